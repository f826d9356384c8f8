"""Resolving the base pack and a campaign's overlays into one `Ruleset`."""

import tomllib
from functools import lru_cache
from typing import Any, get_args, get_origin

import msgspec

import swdesk_resources
from swdesk.errors import SwdeskError
from swdesk.rules.integrity import verify_rules
from swdesk.rules.ruleset import Entry, Ruleset
from swdesk.text import sort_key

Table = dict[str, Any]


@lru_cache(maxsize=8)
def load_ruleset(overlays: tuple[str, ...] = ()) -> Ruleset:
    """Each overlay is TOML text. Its tables merge key by key; any other value replaces."""
    files = sorted((swdesk_resources.ROOT / "rules").glob("*.toml"))
    pack: Table = {}
    try:
        for source in [*(file.read_text(encoding="utf-8") for file in files), *overlays]:
            _merge(pack, tomllib.loads(source))
        _add_ids(pack)
        rules = msgspec.convert(pack, Ruleset)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        raise SwdeskError("Las reglas propias de la campaña no se pueden leer.") from error
    verify_rules(rules)
    spells = sorted(rules.spells.values(), key=lambda it: (it.list, it.level, sort_key(it.name)))
    return msgspec.structs.replace(rules, spells={spell.id: spell for spell in spells})


def _merge(base: Table, overlay: Table) -> None:
    for key, value in overlay.items():
        if isinstance(value, dict) and isinstance(base.get(key), dict):
            _merge(base[key], value)
        else:
            base[key] = value


def _add_ids(pack: Table) -> None:
    for field in msgspec.structs.fields(Ruleset):
        keyed = get_origin(field.type) is dict and issubclass(get_args(field.type)[1], Entry)
        if keyed and isinstance(pack[field.name], dict):
            for key, entry in pack[field.name].items():
                if isinstance(entry, dict):
                    entry["id"] = key
