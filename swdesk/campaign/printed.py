"""Whose sheet has changed since it was last printed.

A fingerprint covers what the players' sheet shows, but for its date. Nothing here draws.
"""

from hashlib import blake2b
from weakref import WeakKeyDictionary

import msgspec
from msgspec.structs import replace

from swdesk.campaign import retainers
from swdesk.campaign.gate import Campaign
from swdesk.rules import defence, health, items, magic, tracks
from swdesk.rules.character import Character
from swdesk.rules.derived import as_players_know, calling, derive
from swdesk.rules.ruleset import Ruleset
from swdesk.sheet.job import WITH_SHEETS, Job


class _Memo:
    """What has been worked out since the campaign last changed."""

    def __init__(self, campaign: Campaign) -> None:
        self.revision = campaign.revision
        self.staffs = retainers.staffs(campaign)
        self.fingerprints: dict[int, tuple[Character, str]] = {}


_MEMOS: WeakKeyDictionary[Campaign, _Memo] = WeakKeyDictionary()


def is_outdated(campaign: Campaign, character: Character) -> bool:
    """Printed before, and different now."""
    last = campaign.file.prints.read(character.id)
    return last is not None and last.fingerprint != _fingerprint(campaign, character)


def is_due(campaign: Campaign, character: Character) -> bool:
    """Outdated, or never printed."""
    return character.id not in campaign.file.prints or is_outdated(campaign, character)


def fingerprints(campaign: Campaign, job: Job) -> dict[int, str]:
    """For `Campaign.record_prints`, once the job is out. In a packet, a card counts as a sheet.

    The referee's copy counts for nothing: the players still hold their old sheets.
    """
    sitters = (*job.sheets, *job.cards) if job.kind in WITH_SHEETS and not job.referee else ()
    characters = (campaign.character(sitter.character.id) for sitter in sitters)
    return {it.id: _fingerprint(campaign, it) for it in characters}


def _fingerprint(campaign: Campaign, character: Character) -> str:
    memo = _MEMOS.get(campaign)
    if memo is None or memo.revision != campaign.revision:
        memo = _MEMOS[campaign] = _Memo(campaign)
    seen, fingerprint = memo.fingerprints.get(character.id, (None, ""))
    if seen is not character:
        shown = _shown(campaign, character, memo.staffs.get(character.id, []))
        fingerprint = blake2b(msgspec.json.encode(shown), digest_size=16).hexdigest()
        memo.fingerprints[character.id] = character, fingerprint
    return fingerprint


def _shown(campaign: Campaign, character: Character, staff: list[Character]) -> object:
    rules, known, contract = campaign.rules, as_players_know(character), character.contract
    known = replace(
        known,
        history=(),
        accepted_warnings=(),
        contract=contract and replace(contract, debt=0, excused_until=0),
        items=tuple(replace(item, id=0) for item in known.items),
    )
    return (
        known,
        # What the rules in force make of those facts.
        derive(known, rules),
        calling(known, rules),
        tracks.traits(known, rules),
        [items.item_name(item, rules) for item in known.items],
        [spell.name for spell in magic.preparable(known, rules)],
        campaign.group(known.group_id).name if known.group_id else "",
        retainers.employer_of(campaign, known).name if contract else "",
        [_listed(as_players_know(retainer), rules) for retainer in staff],
    )


def _listed(retainer: Character, rules: Ruleset) -> object:
    """A retainer's line on their employer's sheet."""
    return (
        retainer.name,
        retainer.status,
        calling(retainer, rules),
        health.hit_points(retainer, rules),
        health.max_hit_points(retainer, rules).value,
        defence.armour_class(retainer, rules).value,
    )
