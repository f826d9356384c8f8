"""Those who can be hired: hirelings of a trade, followers with a class, and animals."""

from msgspec.structs import replace

from swdesk.dice.notation import parse
from swdesk.dice.rolling import roll_total
from swdesk.dice.sources import Dice, pick, pick_several
from swdesk.rules import creation
from swdesk.rules.character import Character, Track
from swdesk.rules.checks import Check
from swdesk.rules.explained import Term
from swdesk.rules.generator import Wish, generate_one
from swdesk.rules.health import at_level
from swdesk.rules.inventory import receive
from swdesk.rules.ruleset import Ruleset, Settlement, Trade, band_value
from swdesk.text import within

MAX_RECRUITS = 200
# Most who work for a wage are of the commonest race, far more so than adventurers.
_COMMONER_WEIGHT = 4


def of_trade(rules: Ruleset, trade: Trade, dice: Dice, race: str = "") -> Character:
    track = at_level(Track(trade.class_id), rules, 1, dice)
    recruit = replace(creation.blank(rules), kind="retainer", trade=trade.id, tracks=(track,))
    if trade.race:
        name = pick(dice, rules.colour.animal_names)
        neutral = list(rules.alignments)[len(rules.alignments) // 2]
        return replace(recruit, race=trade.race, name=name, alignment=neutral)
    peoples = rules.peoples.values()
    weighted = [
        it.id for it in peoples for _ in range(it.frequency * (_COMMONER_WEIGHT if it.human else 1))
    ]
    recruit = replace(recruit, race=race or pick(dice, weighted))
    for step in (creation.roll_scores, creation.roll_alignment, creation.roll_name):
        recruit = step(recruit, rules, dice)
    for ware in trade.gear:
        recruit = receive(recruit, rules, ware)
    return recruit


def _with_quirks(recruits: list[Character], rules: Ruleset, dice: Dice) -> list[Character]:
    quirks = pick_several(dice, rules.colour.quirks, len(recruits))
    return [
        recruit
        if rules.races[recruit.race].animal
        else replace(recruit, notes=quirks[at % len(quirks)])
        for at, recruit in enumerate(recruits)
    ]


def squad(rules: Ruleset, trade: Trade, count: int, dice: Dice) -> list[Character]:
    """Several of one trade, all of the first race, so that one wage suits them all."""
    within(count, 1, MAX_RECRUITS, "Cuántos")
    race = creation.blank(rules).race
    return _with_quirks([of_trade(rules, trade, dice, race) for _ in range(count)], rules, dice)


def candidates(rules: Ruleset, settlement: Settlement, dice: Dice) -> list[Character]:
    kinds: list[Trade | None] = [None] * settlement.followers
    kinds += [it for it in rules.trades.values() for _ in range(it.odds.get(settlement.id, 0))]
    found = []
    for _ in range(roll_total(settlement.candidates, dice)):
        if trade := pick(dice, kinds):
            found.append(of_trade(rules, trade, dice))
        else:
            wish = Wish(dice.roll(settlement.top_level))
            found.append(replace(generate_one(rules, wish, dice), kind="retainer"))
    return _with_quirks(found, rules, dice)


def reaction_check(candidate: Character, rules: Ruleset, asked: int, offered: int) -> Check:
    bands = rules.service.offer_modifier
    generosity = min(offered * 100 // asked if asked else 100, bands[-1].up_to)
    return Check(
        title="Reacción a la oferta",
        who=candidate.name,
        dice=parse(rules.service.reaction.dice),
        terms=(Term("por la oferta", band_value(bands, generosity)),),
        table=rules.service.reaction,
    )
