"""What the menus do, a module per area."""
