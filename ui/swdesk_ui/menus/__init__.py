"""The entries that each area adds to the menus. `commands/table.py` puts them together."""
