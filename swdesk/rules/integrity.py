"""Whether a ruleset holds together, and whether a character's facts make sense under it."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import chain

from msgspec.structs import asdict

from swdesk.dice.notation import parse
from swdesk.errors import SwdeskError
from swdesk.rules.character import Character, Item
from swdesk.rules.ruleset import CharacterClass, Entry, Ruleset
from swdesk.text import shortened, within

# The keys, and the indexes of lists, that lead to a value of a pack.
Place = tuple[str | int, ...]
# Where it is made, the kind of thing that it names, the ids that it uses and those that exist.
Reference = tuple[Place, str, Iterable[str], Collection[str]]
# A kind of entry, the ids that are used, and those that exist.
Usage = tuple[str, set[str], Mapping[str, Entry]]


def entries_used(character: Character, rules: Ruleset) -> list[Usage]:
    """Of each kind of entry but items."""
    return _entries_used([character], rules)


def _entries_used(people: Collection[Character], rules: Ruleset) -> list[Usage]:
    spells = {spell for it in people for spell in it.spellbook}
    skills = {skill for it in people for raised in it.skill_points for skill in raised}
    return [
        ("la raza", {it.race for it in people}, rules.races),
        ("el oficio", {it.trade for it in people} - {""}, rules.trades),
        ("el alineamiento", {it.alignment for it in people}, rules.alignments),
        ("la clase", {track.class_id for it in people for track in it.tracks}, rules.classes),
        ("el conjuro", spells | {p.spell for it in people for p in it.prepared}, rules.spells),
        ("la habilidad", skills, rules.skills),
    ]


def verify(character: Character, rules: Ruleset) -> None:
    """Refuse a character whose numbers could not be derived."""
    for what, used, known in entries_used(character, rules):
        if unknown := [it for it in used if it not in known]:
            who, entry_id = shortened(character.name), unknown[0]
            raise SwdeskError(f"{who} usa {what} «{entry_id}», que no está en las reglas.")
    _verify_figures(character, rules)
    verify_items(shortened(character.name), character.items, rules)


def verify_all(people: Collection[Character], rules: Ruleset) -> None:
    """As `verify` on each, but what thousands have in common is looked at once."""
    sound = all(used <= known.keys() for _, used, known in _entries_used(people, rules))
    items = [item for it in people for item in it.items]
    plain = {it.ware for it in items} <= {"", *rules.items}
    if sound and plain:
        verify_items("", [it for it in items if it.damage or it.heals or it.lasts], rules)
    for character in people:
        (_verify_figures if sound and plain else verify)(character, rules)


def _verify_figures(character: Character, rules: Ruleset) -> None:
    who = shortened(character.name)
    lowest, highest = rules.scores.lowest, rules.scores.highest
    for attribute in rules.attributes.values():
        # Asked first, to spare the wording of thousands of refusals that are never made.
        if not lowest <= (score := character.scores.get(attribute.id, 0)) <= highest:
            within(score, lowest, highest, f"{attribute.short} de {who}")
    for track in character.tracks:
        if track.level > (top := len(rules.classes[track.class_id].levels)) or track.level < 1:
            within(track.level, 1, top, f"Nivel de {who}")
        if track.paper:
            within(track.paper.level, 1, track.level, f"Nivel de los PG de {who}")


def verify_items(owner: str, items: Iterable[Item], rules: Ruleset) -> None:
    for item in items:
        if item.ware and item.ware not in rules.items:
            raise SwdeskError(f"{owner} usa el objeto «{item.ware}», que no está en las reglas.")
        for dice in filter(None, (item.damage, item.heals, item.lasts)):
            parse(dice)


def verify_rules(rules: Ruleset) -> None:
    """Refuse rules that name what they do not define. A new pack must pass `vetting` too."""
    for _, what, used, known in references(rules):
        for entry_id in used:
            if entry_id not in known:
                raise SwdeskError(f"Las reglas usan {what} «{entry_id}», que no definen.")
    for entry in rules.classes.values():
        within(len(entry.levels), 1, 99, f"Niveles de {entry.name}")


def references(rules: Ruleset) -> Iterator[Reference]:
    for effect, attribute in asdict(rules.governs).items():
        if attribute or effect != "armour":
            yield ("governs", effect), "el atributo", [attribute], rules.attributes
    for key, skill in rules.skills.items():
        yield ("skills", key, "attribute"), "el atributo", [skill.attribute], rules.attributes
    for key in rules.names:
        yield ("names", key), "la raza", [key], rules.races
    for key, race in rules.races.items():
        for class_id in race.classes:
            yield ("races", key, "classes", class_id), "la clase", [class_id], rules.classes
        yield ("races", key, "traits"), "el rasgo", race.traits, rules.traits
    for key, trade in rules.trades.items():
        yield ("trades", key, "class_id"), "la clase", [trade.class_id], rules.classes
        yield ("trades", key, "race"), "la raza", filter(None, [trade.race]), rules.races
        yield ("trades", key, "gear"), "el objeto", trade.gear, rules.items
        yield ("trades", key, "odds"), "la población", trade.odds, rules.settlements
    on_sale = {ware.id for ware in rules.items.values() if ware.cost is not None}
    for key, entry in rules.classes.items():
        for place, what, used, known in _class_references(entry, rules, on_sale):
            yield ("classes", key, *place), what, used, known


def _class_references(
    entry: CharacterClass, rules: Ruleset, on_sale: Collection[str]
) -> Iterator[Reference]:
    yield ("prime",), "el atributo", filter(None, [entry.prime]), rules.attributes
    yield ("alignments",), "el alineamiento", entry.alignments or (), rules.alignments
    yield ("traits",), "el rasgo", entry.traits, rules.traits
    yield ("favoured_skills",), "la habilidad", entry.favoured_skills, rules.skills
    yield ("weapons",), "el objeto", entry.weapons or (), rules.items
    yield ("armour",), "el objeto", entry.armour or (), rules.items
    for at, step in enumerate(entry.kit):
        yield ("kit", at), "el objeto a la venta", chain(*step.options), on_sale
    if magic := entry.magic:
        yield ("magic", "book"), "el objeto", filter(None, [magic.book]), rules.items
        yield ("magic", "first_spells"), "el conjuro", magic.first_spells, rules.spells
        reversers = filter(None, [magic.reversed_for])
        yield ("magic", "reversed_for"), "el alineamiento", reversers, rules.alignments
