"""The "Grupo" panel."""
