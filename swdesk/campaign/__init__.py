"""The use cases, a module per area. The only package that writes to the store."""
