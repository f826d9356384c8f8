"""The «Bestiario» panel."""
