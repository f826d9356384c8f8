"""Sharing the faces of real dice between a check and the roll that follows it."""

import re

from swdesk.rules.checks import Check


def share_faces(check: Check, typed: str) -> tuple[str, str]:
    """An attack takes the first face, and its damage the rest, if there are any."""
    if check.then is None:
        return typed, ""
    words, own = re.findall(r"[^\s,;+]+", typed), len(check.dice.sides)
    return " ".join(words[:own]), " ".join(words[own:])
