"""Whether a character's facts make sense under a ruleset."""

from collections.abc import Container

from swdesk.dice.notation import parse
from swdesk.errors import SwdeskError
from swdesk.rules.character import Character
from swdesk.rules.ruleset import Ruleset
from swdesk.text import shortened, within


def verify(character: Character, rules: Ruleset) -> None:
    """Refuse a character whose numbers could not be derived."""
    references: list[tuple[str, set[str], Container[str]]] = [
        ("la raza", {character.race}, rules.races),
        ("el alineamiento", {character.alignment}, rules.alignments),
        ("la clase", {track.class_id for track in character.tracks}, rules.classes),
        ("el objeto", {item.ware for item in character.items if item.ware}, rules.items),
        (
            "el conjuro",
            {*character.spellbook, *(p.spell for p in character.prepared)},
            rules.spells,
        ),
        ("la habilidad", {s for raised in character.skill_points for s in raised}, rules.skills),
    ]
    who = shortened(character.name)
    for what, used, known in references:
        for entry_id in used:
            if entry_id not in known:
                raise SwdeskError(f"{who} usa {what} «{entry_id}», que no está en las reglas.")
    for attribute in rules.attributes.values():
        score = character.scores.get(attribute.id, 0)
        within(score, rules.scores.lowest, rules.scores.highest, f"{attribute.short} de {who}")
    for track in character.tracks:
        within(track.level, 1, len(rules.classes[track.class_id].levels), f"Nivel de {who}")
        if track.paper:
            within(track.paper.level, 1, track.level, f"Nivel de los PG de {who}")
    for item in character.items:
        if item.damage:
            parse(item.damage)
