"""The "Reglas" panel."""
