"""«Cierre de partida»."""
