"""Small reusable widgets. They hold no rules."""
