"""Resolving the base pack and a campaign's overlays into one `Ruleset`."""

import tomllib
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, TypeVar, get_args, get_origin

import msgspec

import swdesk_resources
from swdesk.errors import SwdeskError
from swdesk.rules.integrity import verify_rules
from swdesk.rules.options import Options
from swdesk.rules.ruleset import Ruleset, Section
from swdesk.text import sort_key

Table = dict[str, Any]


S = TypeVar("S", bound=Section)

# These tables of a pack belong to the referee's `Lore`, which loads apart to spare the start.
LORE_TABLES = ("monsters", "kinds", "conditions", "fighting", "exploring", "treasure")


def resolve(shape: type[S], folder: str, overlays: Iterable[str]) -> S:
    """Each overlay is TOML text. Its tables merge key by key; any other value replaces."""
    pack: Table = {}
    try:
        for file in sorted((swdesk_resources.ROOT / folder).glob("*.toml")):
            _merge(pack, tomllib.loads(file.read_text(encoding="utf-8")))
        for source in overlays:
            tables = tomllib.loads(source).items()
            _merge(pack, {k: v for k, v in tables if (k in LORE_TABLES) != (shape is Ruleset)})
        _add_ids(pack, shape)
        return msgspec.convert(pack, shape)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        raise SwdeskError("Las reglas propias de la campaña no se pueden leer.") from error


@lru_cache(maxsize=8)
def load_ruleset(overlays: tuple[str, ...] = (), options: Options | None = None) -> Ruleset:
    rules = resolve(Ruleset, "rules", overlays)
    verify_rules(rules)
    spells = sorted(rules.spells.values(), key=lambda it: (it.list, it.level, sort_key(it.name)))
    by_id = {spell.id: spell for spell in spells}
    return msgspec.structs.replace(rules, spells=by_id, options=options or Options())


def _merge(base: Table, overlay: Table) -> None:
    for key, value in overlay.items():
        if isinstance(value, dict) and isinstance(base.get(key), dict):
            _merge(base[key], value)
        else:
            base[key] = value


def _add_ids(pack: Table, shape: type[Section]) -> None:
    for field in msgspec.structs.fields(shape):
        keyed = get_origin(field.type) is dict and "id" in get_args(field.type)[1].__struct_fields__
        if keyed and isinstance(pack[field.name], dict):
            for key, entry in pack[field.name].items():
                if isinstance(entry, dict):
                    entry["id"] = key
