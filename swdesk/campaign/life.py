"""Changes to characters that involve more than one rule or more than one record."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from swdesk.campaign.gate import Campaign
from swdesk.errors import SwdeskError
from swdesk.exchange.stat_block import stat_block
from swdesk.rules import health
from swdesk.rules.adventure.timers import elapsed, require_peace
from swdesk.rules.character import Character
from swdesk.rules.world import MAX_DAY, MINUTES_PER_DAY
from swdesk.text import clean_notes, counted, within

MAX_EVENT = 2_000


def set_day(campaign: Campaign, day: int) -> None:
    """Another day starts at its first turn. Lights and effects run down by the whole days."""
    with campaign.edit("Cambiar el día"):
        if days := within(day, 1, MAX_DAY, "Día") - campaign.settings.day:
            require_peace(campaign.scene)
            minute = (day - 1) * MINUTES_PER_DAY
            campaign.file.settings.put(replace(campaign.settings, minute=minute))
            scene = elapsed(campaign.scene, max(0, days) * MINUTES_PER_DAY)
            campaign.file.scene.put(replace(scene, unchecked=0))


def rest(campaign: Campaign, character_ids: Sequence[int], days: int, *, pass_time: bool) -> None:
    """A night, 0 days, heals nothing and still ends on the next day. The dead are left out."""
    with campaign.edit("Descansar"):
        require_peace(campaign.scene)
        if pass_time:
            set_day(campaign, campaign.settings.day + max(1, days))
        chosen = [campaign.character(it) for it in character_ids]
        # With nobody alive, the rule refuses and says why.
        for character in [it for it in chosen if not it.dead] or chosen:
            events = [f"Descansa {counted(days, 'día')}."] if days else []
            campaign.save(health.rest(character, campaign.rules, days), *events)


def adopt_draft(campaign: Campaign, label: str, original: Character, draft: Character) -> None:
    """Store, as one step, all that a dialog did to its copy of a character."""
    with campaign.edit(label):
        if campaign.character(original.id) != original:
            raise SwdeskError(f"{original.name} ha cambiado mientras tanto. Vuelve a empezar.")
        campaign.save(draft)


def add_event(campaign: Campaign, character_id: int, text: str) -> None:
    line = clean_notes(text, "Historial", MAX_EVENT).strip()
    if not line:
        raise SwdeskError("Escribe primero qué ha pasado.")
    with campaign.edit("Anotar en el historial"):
        campaign.save(campaign.character(character_id), line)


def as_text(campaign: Campaign, characters: Iterable[Character]) -> str:
    return "\n\n".join(stat_block(character, campaign.rules) for character in characters)
