"""Who is in the campaign, and in which group."""

from collections.abc import Collection, Iterable, Sequence

from msgspec.structs import replace

from swdesk.campaign.gate import Campaign
from swdesk.campaign.portraits import drop_unused_portraits
from swdesk.errors import SwdeskError
from swdesk.rules.character import Character
from swdesk.rules.world import Group
from swdesk.text import MAX_NAME, clean_name, counted, fold, listed, shortened, sort_key


def in_order(characters: Iterable[Character]) -> list[Character]:
    return sorted(characters, key=lambda character: (sort_key(character.name), character.id))


def groups_in_order(campaign: Campaign) -> list[Group]:
    return sorted(campaign.groups.values(), key=lambda group: (sort_key(group.name), group.id))


def members(campaign: Campaign, group_id: int | None) -> list[Character]:
    return in_order(it for it in campaign.characters.values() if it.group_id == group_id)


def everyone(campaign: Campaign) -> list[Character]:
    """Group by group, and those with no group last."""
    places = {group.id: place for place, group in enumerate(groups_in_order(campaign))}
    named = in_order(campaign.characters.values())
    return sorted(named, key=lambda it: places.get(it.group_id or 0, len(places)))


def find_by_names(campaign: Campaign, names: Sequence[str]) -> list[Character]:
    """A whole name finds all who bear it; the start of one must fit a single character."""
    roster = [(fold(character.name), character) for character in everyone(campaign)]
    found: dict[int, Character] = {}
    for name in names:
        wanted = fold(" ".join(name.split()))
        exact = [character for folded, character in roster if folded == wanted]
        partial = [character for folded, character in roster if folded.startswith(wanted + " ")]
        if not exact and not partial:
            raise SwdeskError(f"No hay ningún personaje llamado «{shortened(name)}».")
        if not exact and len(partial) > 1:
            options = listed((character.name for character in partial[:5]), "o")
            raise SwdeskError(f"«{name}» puede ser {options}. Escribe el nombre completo.")
        found.update((character.id, character) for character in exact or partial)
    return list(found.values())


def add_characters(
    campaign: Campaign, label: str, characters: Iterable[Character], group_id: int | None = None
) -> list[Character]:
    with campaign.edit(label):
        if group_id is not None:
            campaign.group(group_id)
        return [
            campaign.save(replace(it, id=0, group_id=group_id, name=clean_name(it.name, "Nombre")))
            for it in characters
        ]


def duplicate(campaign: Campaign, character_ids: Sequence[int]) -> list[Character]:
    suffix = " (copia)"
    with campaign.edit("Duplicar"):
        return [
            campaign.save(
                replace(it, id=0, name=it.name[: MAX_NAME - len(suffix)] + suffix, history=())
            )
            for it in map(campaign.character, character_ids)
        ]


def move(campaign: Campaign, character_ids: Collection[int], group_id: int | None) -> None:
    with campaign.edit("Cambiar de grupo"):
        if group_id is not None:
            campaign.group(group_id)
        for character in map(campaign.character, character_ids):
            campaign.save(replace(character, group_id=group_id))


def delete(
    campaign: Campaign, character_ids: Collection[int], group_ids: Collection[int] = ()
) -> None:
    """The members of a deleted group stay, with no group."""
    names = [campaign.character(it).name for it in character_ids]
    names += [campaign.group(it).name for it in group_ids]
    what = f"«{shortened(names[0])}»" if len(names) == 1 else counted(len(names), "elemento")
    with campaign.edit(f"Eliminar {what}"):
        portraits = [campaign.character(it).portrait_id for it in character_ids]
        for character_id in character_ids:
            campaign.file.characters.delete(character_id)
        drop_unused_portraits(campaign, portraits)
        for group_id in group_ids:
            move(campaign, [member.id for member in members(campaign, group_id)], None)
            campaign.file.groups.delete(group_id)


def add_group(campaign: Campaign, name: str) -> Group:
    with campaign.edit("Nuevo grupo"):
        return campaign.file.groups.add(Group(name=_free_group_name(campaign, name)))


def unused_group_name(campaign: Campaign) -> str:
    used = {fold(group.name) for group in campaign.groups.values()}
    names = (f"Grupo {number}" for number in range(1, len(used) + 2))
    return next(name for name in names if fold(name) not in used)


def rename_group(campaign: Campaign, group_id: int, name: str) -> None:
    with campaign.edit("Renombrar el grupo"):
        name = _free_group_name(campaign, name, group_id)
        campaign.file.groups.put(replace(campaign.group(group_id), name=name))


def _free_group_name(campaign: Campaign, typed: str, own_id: int = 0) -> str:
    name = clean_name(typed, "Nombre del grupo")
    if any(fold(it.name) == fold(name) and it.id != own_id for it in campaign.groups.values()):
        raise SwdeskError(f"Ya hay un grupo llamado «{shortened(name)}».")
    return name
