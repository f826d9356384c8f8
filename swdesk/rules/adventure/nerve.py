"""What makes a side break: morale, and a cleric's turning."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from swdesk.dice.notation import parse
from swdesk.errors import SwdeskError
from swdesk.rules import loyalty, rolls
from swdesk.rules.adventure import effects
from swdesk.rules.adventure.blows import require_able
from swdesk.rules.adventure.fighter import EXIT_NAMES, Fighter
from swdesk.rules.adventure.play import Play
from swdesk.rules.adventure.scene import Exit, Side
from swdesk.rules.checks import Check
from swdesk.rules.ruleset import TurningRow
from swdesk.rules.tracks import is_animal


def by_kind(fighters: Iterable[Fighter]) -> dict[str, list[Fighter]]:
    """Creatures by their name, and all the classed ones together."""
    kinds: dict[str, list[Fighter]] = {}
    for fighter in fighters:
        creature = fighter.combatant.creature
        kinds.setdefault(creature.name if creature else "Los rivales", []).append(fighter)
    return kinds


def _has_kind(play: Play, fighter: Fighter, quality: str) -> bool:
    return any(getattr(play.lore.kinds.get(kind), quality, False) for kind in fighter.kinds)


def check_morale(play: Play, side: Side) -> None:
    """Monsters roll once for each kind, and retainers one by one. Adventurers never do."""
    table = play.rules.service.morale
    able = [it for it in play.fighters(side) if it.able and not _has_kind(play, it, "steadfast")]
    tests: list[tuple[Check, list[Fighter]]] = []
    for fighter in able if side == "party" else ():
        retainer = fighter.character
        if retainer and retainer.employer_id and not is_animal(retainer, play.rules):
            employer = play.characters[retainer.employer_id]
            tests.append((loyalty.morale_check(retainer, employer, play.rules), [fighter]))
    monsters = (it for it in able if side == "foes" or it.combatant.creature)
    for name, members in by_kind(monsters).items():
        tests.append((Check(title="Moral", who=name, dice=parse(table.dice), table=table), members))
    if not tests:
        raise SwdeskError(
            "No queda ningún figurante en pie que pruebe su moral."
            if side == "party"
            else "Ningún enemigo prueba su moral: los muertos vivientes y los que no tienen mente "
            "nunca lo hacen."
        )
    for check, members in tests:
        outcome, _ = play.tray.roll(check)
        play.tell(f"Moral de {check.who}: {outcome.verdict.lower()}.")
        if outcome.total <= play.lore.fighting.flees_up_to:
            gives_up = outcome.total <= play.lore.fighting.surrenders_up_to
            for member in members:
                play.set_combatant(member.id, exit="surrendered" if gives_up else "fled")
    play.tray.require_all_used()


def set_exit(play: Play, combatant_ids: Sequence[int], way: Exit | None) -> None:
    for combatant_id in combatant_ids:
        play.set_combatant(combatant_id, exit=way)
        what = EXIT_NAMES[way].lower() if way else "vuelve al combate"
        play.tell(f"{play.fighter(combatant_id).name} {what}.")


def turners(play: Play) -> list[Fighter]:
    party = play.fighters("party")
    return [it for it in party if it.character and rolls.turns_undead(it.character, play.rules)]


def undead(play: Play) -> dict[str, list[Fighter]]:
    return by_kind(
        it for it in play.fighters("foes") if it.present and _has_kind(play, it, "turnable")
    )


def _turning_row(play: Play, fighter: Fighter) -> TurningRow:
    creature = fighter.combatant.creature
    assert creature
    if creature.turned_as == "-":
        raise SwdeskError(f"{creature.name}: no se le puede expulsar.")
    dice = int(creature.turned_as or fighter.hit_dice.whole)
    return replace(play.rules.turning.rows[: dice + 1][-1], example=creature.name)


def turn_undead(play: Play, cleric_id: int, kind: str) -> None:
    cleric, targets = play.fighter(cleric_id), undead(play)[kind]
    assert cleric.character
    require_able(play, cleric)
    if cleric.combatant.has_turned:
        raise SwdeskError(f"{cleric.name} ya lo ha intentado: solo hay un intento por encuentro.")
    check = rolls.turn_undead(cleric.character, play.rules, _turning_row(play, targets[0]))
    play.tray.as_one_throw()
    outcome, flight = play.tray.roll(check)
    play.tell(f"{cleric.name} intenta expulsar ({kind}): {outcome.verdict.lower()}.")
    if flight:
        effects.impose(
            play, [it.id for it in targets], play.lore.fighting.turned, max(1, flight.total)
        )
    elif outcome.success:
        for target in targets:
            play.kill(target.id)
    play.set_combatant(cleric_id, has_turned=True)
    play.set_acted(cleric_id)
