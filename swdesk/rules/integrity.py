"""Whether a ruleset holds together, and whether a character's facts make sense under it."""

from collections.abc import Container, Iterable, Iterator

from msgspec.structs import astuple

from swdesk.dice.notation import parse
from swdesk.errors import SwdeskError
from swdesk.rules.character import Character, Item
from swdesk.rules.ruleset import Ruleset
from swdesk.text import shortened, within


def verify(character: Character, rules: Ruleset) -> None:
    """Refuse a character whose numbers could not be derived."""
    references: list[tuple[str, set[str], Container[str]]] = [
        ("la raza", {character.race}, rules.races),
        ("el oficio", {character.trade} - {""}, rules.trades),
        ("el alineamiento", {character.alignment}, rules.alignments),
        ("la clase", {track.class_id for track in character.tracks}, rules.classes),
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
    verify_items(who, character.items, rules)


def verify_items(owner: str, items: Iterable[Item], rules: Ruleset) -> None:
    for item in items:
        if item.ware and item.ware not in rules.items:
            raise SwdeskError(f"{owner} usa el objeto «{item.ware}», que no está en las reglas.")
        for dice in filter(None, (item.damage, item.heals, item.lasts)):
            parse(dice)


def verify_rules(rules: Ruleset) -> None:
    """Refuse a pack that names what it does not define."""
    for what, used, known in _references(rules):
        for entry_id in used:
            if entry_id not in known:
                raise SwdeskError(f"Las reglas usan {what} «{entry_id}», que no definen.")
    for entry in rules.classes.values():
        within(len(entry.levels), 1, 99, f"Niveles de {entry.name}")


def _references(rules: Ruleset) -> Iterator[tuple[str, Iterable[str], Container[str]]]:
    governing = [*astuple(rules.governs), *(skill.attribute for skill in rules.skills.values())]
    yield "el atributo", governing, rules.attributes
    yield "la raza", rules.names, rules.races
    for race in rules.races.values():
        yield "la clase", race.classes, rules.classes
        yield "el rasgo", race.traits, rules.traits
    for trade in rules.trades.values():
        yield "la clase", [trade.class_id], rules.classes
        yield "la raza", filter(None, [trade.race]), rules.races
        yield "el objeto", trade.gear, rules.items
        yield "la población", trade.odds, rules.settlements
    on_sale = {ware.id for ware in rules.items.values() if ware.cost is not None}
    for entry in rules.classes.values():
        yield "el atributo", filter(None, [entry.prime]), rules.attributes
        yield "el alineamiento", entry.alignments or (), rules.alignments
        yield "el rasgo", entry.traits, rules.traits
        yield "la habilidad", entry.favoured_skills, rules.skills
        yield "el objeto", (*(entry.weapons or ()), *(entry.armour or ())), rules.items
        kit = (ware for step in entry.kit for option in step.options for ware in option)
        yield "el objeto a la venta", kit, on_sale
        if entry.magic:
            yield "el objeto", filter(None, [entry.magic.book]), rules.items
            yield "el conjuro", entry.magic.first_spells, rules.spells
            yield "el alineamiento", filter(None, [entry.magic.reversed_for]), rules.alignments
