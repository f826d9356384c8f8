"""Putting what a search finds in order."""

from swdesk.text import fold, matches


def remoteness(query: str, name: str) -> int:
    """0 for a name that begins with the query, up to 3 for one that does not hold it."""
    wanted, folded = fold(query).strip(), fold(name)
    tests = (folded.startswith(wanted), f" {wanted}" in folded, matches(query, folded), True)
    return tests.index(True)
