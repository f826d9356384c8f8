"""Sharing the faces of real dice between a check and the roll that follows it."""

from swdesk.dice.sources import face_words
from swdesk.errors import SwdeskError
from swdesk.rules.checks import Check
from swdesk.text import counted


def share_faces(check: Check, typed: str) -> tuple[str, str]:
    """An attack takes the first face, and its damage the rest, if there are any."""
    if check.then is None:
        return typed, ""
    words, own = face_words(typed), len(check.dice.sides)
    more = len(check.then.dice.sides)
    if len(words) not in (0, own, own + more):
        raise SwdeskError(
            f"Escribe {counted(own, 'cara')}, las de {check.dice}, o {own + more} con las de "
            f"{check.then.dice}. Has escrito {len(words)}."
        )
    return " ".join(words[:own]), " ".join(words[own:])
