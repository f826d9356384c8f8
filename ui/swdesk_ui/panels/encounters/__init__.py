"""The «Encuentros» panel."""
