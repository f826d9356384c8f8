"""The "Ficha" panel. Its editors also serve the dialogs that work on a draft."""
