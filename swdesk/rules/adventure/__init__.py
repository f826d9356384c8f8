"""The referee's side of the rules: monsters, encounters, treasure, combat and the clock."""
