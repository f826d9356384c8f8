"""The "Figurantes" panel."""
