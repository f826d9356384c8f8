"""What is printed, and its drawing. The only package that uses reportlab."""
