"""The referee's tables: the part of the rule packs that loads only when the table needs it."""

from collections.abc import Container, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Annotated, Literal, Protocol, TypeVar

from msgspec import Meta

from swdesk.dice.notation import parse
from swdesk.errors import SwdeskError
from swdesk.rules.adventure.creature import Creature
from swdesk.rules.adventure.stat_line import checked_creature
from swdesk.rules.character import Ward
from swdesk.rules.packs import resolve
from swdesk.rules.ruleset import Entry, Ruleset, Section

T = TypeVar("T")
Rows = Annotated[tuple[T, ...], Meta(min_length=1, max_length=1_000)]
Count = Annotated[int, Meta(ge=1, le=100)]
Percent = Annotated[int, Meta(ge=0, le=100)]
Figure = Annotated[int, Meta(ge=-10, le=10)]
InSix = Annotated[int, Meta(ge=0, le=6)]
Face = Annotated[int, Meta(ge=1, le=1_000)]


class Size(Section, frozen=True):
    hit_dice: str
    rating: str = ""
    damage: str = ""
    count: Annotated[int, Meta(ge=0, le=20)] = 0


class Monster(Creature, frozen=True, kw_only=True):
    """A bestiary entry. With `sizes` or `ages`, it stands for several creatures."""

    id: str
    sizes: tuple[Size, ...] = ()
    ages: bool = False


class Kind(Entry, frozen=True):
    """A `steadfast` creature never checks morale."""

    plural: str
    steadfast: bool = False
    turnable: bool = False


class Condition(Entry, frozen=True):
    disables: bool = False
    to_hit: Figure = 0
    to_be_hit: Figure = 0


class Fighting(Section, frozen=True):
    surprised_on: InSix
    best_attack: Count
    worst_save: Count
    best_save: Count
    silver: str
    surrenders_up_to: int
    flees_up_to: int
    turned: str


class Rivals(Section, frozen=True):
    """With no class, a mixed party."""

    class_id: str
    level: Count | None = None


class EncounterList(Section, frozen=True):
    """Of a monster's sizes, a list with a `level` takes the one rated nearest to it."""

    name: str
    rows: Rows[str | Rivals]
    level: Count | None = None


class Terrain(EncounterList, frozen=True, kw_only=True):
    lost: InSix
    chance: InSix


class LightSource(Section, frozen=True):
    name: str
    fuel: str
    burns: Literal["torch_turns", "oil_turns"]
    needs: str = ""


class Exploring(Section, frozen=True):
    check_every_turns: Count
    dungeon_chance: InSix
    strength: str
    most_appearing: Count
    party_size: str
    most_rivals: Annotated[int, Meta(ge=1, le=20)]
    rival_alignments: Rows[str]
    ages: Annotated[tuple[str, ...], Meta(min_length=1, max_length=20)]
    dungeon: Rows[Rows[str]]
    lights: dict[str, LightSource]
    terrains: dict[str, Terrain]
    lists: dict[str, EncounterList]


class Value(Section, frozen=True):
    up_to: Face
    times_xp: Count
    copper: Percent
    silver: Percent
    gold: Percent


class GemRow(Section, frozen=True):
    up_to: Face
    dice: str


class MagicRow(Section, frozen=True):
    up_to: Face
    table: str
    dice: str
    times: Annotated[int, Meta(ge=1, le=10)] = 1


class Grade(Section, frozen=True):
    """What this much `gold` may be traded for."""

    gold: Annotated[int, Meta(ge=10)]
    gems: Rows[GemRow]
    magic: Rows[MagicRow]


class Find(Section, frozen=True):
    """A row of magic items. `bane` is a further bonus against a kind of creature."""

    up_to: Face
    name: str = "{}"
    looks: str = ""
    tables: Annotated[tuple[str, ...], Meta(max_length=3)] = ()
    times: Annotated[int, Meta(ge=1, le=10)] = 1
    ware: str = ""
    quantity: str = ""
    weight: Annotated[int, Meta(ge=0, le=9_999)] | None = None
    bonus: Figure = 0
    damage_bonus: Figure = 0
    bane: Figure = 0
    wards: tuple[Ward, ...] = ()
    armour: Annotated[int, Meta(ge=0, le=40)] | None = None
    charges: Face | None = None
    cursed: bool = False
    heals: str = ""
    lasts: str = ""
    spell_level: str = ""
    spell_list: str = ""


class Treasure(Section, frozen=True):
    trade_percent: Percent
    magic_in_twenty: Annotated[int, Meta(ge=0, le=20)]
    scroll_lists: Rows[str]
    gem: str
    bane_kinds: Rows[str]
    values: Rows[Value]
    gem_names: Rows[str]
    grades: tuple[Grade, ...]
    tables: dict[str, Rows[Find]]


class Lore(Section, frozen=True):
    monsters: dict[str, Monster]
    kinds: dict[str, Kind]
    conditions: dict[str, Condition]
    fighting: Fighting
    exploring: Exploring
    treasure: Treasure


class Ranged(Protocol):
    @property
    def up_to(self) -> int: ...


R = TypeVar("R", bound=Ranged)


def row_at(rows: Sequence[R], total: int) -> R:
    return next((row for row in rows if total <= row.up_to), rows[-1])


@lru_cache(maxsize=4)
def load_lore(overlays: tuple[str, ...] = ()) -> Lore:
    return resolve(Lore, "lore", overlays)


def verify_lore(lore: Lore, rules: Ruleset) -> None:
    """Refuse tables that name what no pack defines, or whose dice cannot be read."""
    from swdesk.rules.adventure.bestiary import every_form  # it reads these very tables

    for monster in lore.monsters.values():
        for creature in every_form(monster, lore):
            checked_creature(creature)
    for place, dice in _dice(lore):
        try:
            parse(dice)
        except SwdeskError as error:
            raise SwdeskError(f"En {place}: {error}") from error
    for place, what, used, known in _references(lore, rules):
        for entry_id in filter(None, used):
            if entry_id not in known:
                raise SwdeskError(f"En {place} se usa {what} «{entry_id}», que no existe.")


def _dice(lore: Lore) -> Iterator[tuple[str, str]]:
    yield "exploring.strength", lore.exploring.strength
    yield "exploring.party_size", lore.exploring.party_size
    for grade in lore.treasure.grades:
        yield from (("treasure.grades", gem.dice) for gem in grade.gems)
        yield from (("treasure.grades", row.dice) for row in grade.magic)
    for key, finds in lore.treasure.tables.items():
        for find in finds:
            for dice in filter(None, (find.quantity, find.heals, find.lasts, find.spell_level)):
                yield f"treasure.tables.{key}", dice


def _references(
    lore: Lore, rules: Ruleset
) -> Iterator[tuple[str, str, Iterable[str], Container[str]]]:
    exploring, treasure = lore.exploring, lore.treasure
    for key, monster in lore.monsters.items():
        perils = [strike.peril for strike in monster.strikes if strike.peril]
        dangers = [*monster.saves, *(danger for peril in perils for danger in peril.dangers)]
        yield f"monsters.{key}", "el tipo de criatura", monster.kinds, lore.kinds
        yield f"monsters.{key}", "el peligro", dangers, rules.dangers
    for faces in exploring.dungeon:
        yield "exploring.dungeon", "la lista", faces, exploring.lists
    yield "exploring", "el alineamiento", exploring.rival_alignments, rules.alignments
    for key, light in exploring.lights.items():
        yield f"exploring.lights.{key}", "el objeto", (light.fuel, light.needs), rules.items
    for part, lists in (("lists", exploring.lists), ("terrains", exploring.terrains)):
        for key, table in lists.items():
            named = [row for row in table.rows if isinstance(row, str)]
            classes = [row.class_id for row in table.rows if isinstance(row, Rivals)]
            place = f"exploring.{part}.{key}"
            yield place, "el monstruo o la lista", named, {*lore.monsters, *exploring.lists}
            yield place, "la clase", classes, rules.callings
    spell_lists = {spell.list for spell in rules.spells.values()}
    yield "treasure", "el objeto", [treasure.gem], rules.items
    yield "treasure", "el tipo de criatura", treasure.bane_kinds, lore.kinds
    yield "treasure", "la lista de conjuros", treasure.scroll_lists, spell_lists
    for grade in treasure.grades:
        yield "treasure.grades", "la tabla", (row.table for row in grade.magic), treasure.tables
    for key, finds in treasure.tables.items():
        for find in finds:
            place = f"treasure.tables.{key}"
            yield place, "la tabla", find.tables, treasure.tables
            yield place, "el objeto", [find.ware], rules.items
            yield place, "la lista de conjuros", [find.spell_list], spell_lists
