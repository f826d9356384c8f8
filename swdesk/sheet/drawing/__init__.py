"""Type, shapes and page layout. Nothing here knows what a character is."""
