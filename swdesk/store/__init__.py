"""The campaign file. The only package that speaks SQL."""
