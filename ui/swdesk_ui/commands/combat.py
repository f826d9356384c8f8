"""What combatants do, and what is done to them."""

from collections.abc import Callable
from functools import partial

from swdesk.campaign.table import Action
from swdesk.errors import SwdeskError
from swdesk.rules.adventure import arms, blows, effects, muster, nerve, rounds, saves
from swdesk.rules.adventure.creature import Peril
from swdesk.rules.adventure.play import Play
from swdesk.rules.adventure.saves import Blast
from swdesk.rules.adventure.scene import Exit, Side
from swdesk.rules.derived import known_item
from swdesk.rules.items import item_name
from swdesk_ui import playing
from swdesk_ui.dialogs.adventure.afflict import ConditionDialog, SaveDialog
from swdesk_ui.dialogs.adventure.ending import EndFightDialog
from swdesk_ui.dialogs.adventure.options import OptionDialog
from swdesk_ui.widgets.toast import Toast
from swdesk_ui.workspace import Workspace


def _act(desk: Workspace, label: str, action: Action) -> None:
    desk.show_panel("Mesa")
    playing.act(desk.session, label, action)


def _selected(desk: Workspace) -> list[int]:
    desk.show_panel("Mesa")
    return [fighter.id for fighter in desk.table.selected]


def _for_selected(desk: Workspace, label: str, action: Callable[[Play, list[int]], object]) -> None:
    chosen = _selected(desk)
    if not chosen:
        raise SwdeskError("Elige antes a algún combatiente en la lista.")
    _act(desk, label, lambda play: action(play, chosen))


def advance(desk: Workspace) -> None:
    play = playing.look(desk.session)
    if rounds.is_won(play):
        end(desk)
    else:
        _act(desk, rounds.next_label(play), rounds.advance)


def skip_surprise(desk: Workspace) -> None:
    _act(desk, "Sin sorpresa", rounds.skip_surprise)


def attack(desk: Workspace, attacker_id: int, target_id: int, modifier: int) -> None:
    """A breath or a gaze has no attack roll: it asks who must save."""
    play = playing.look(desk.session)
    attacker = play.fighter(attacker_id)
    arm = arms.chosen_arm(attacker, play)
    if arm and arm.strike and arm.area:
        blows.require_able(play, attacker)
        peril = arm.strike.peril or Peril(arm.name.lower())
        blast = Blast(peril, arm.strike.damage, source=attacker_id)
        SaveDialog(desk, desk.session, [target_id], blast).open()
    else:
        label = f"Ataque de {attacker.name}"
        _act(desk, label, lambda play: blows.attack(play, attacker_id, target_id, modifier))


def attack_as_aimed(desk: Workspace) -> None:
    desk.show_panel("Mesa")
    desk.table.fight.attack()


def attack_with_side(desk: Workspace, side: Side) -> None:
    _act(desk, "Ataca todo un bando", partial(blows.attack_with_side, side=side))


def check_morale(desk: Workspace, side: Side) -> None:
    _act(desk, "Prueba de moral", partial(nerve.check_morale, side=side))


def roll_pending(desk: Workspace) -> None:
    _act(desk, "Tirar las salvaciones", saves.roll_pending)


def dismiss_pending(desk: Workspace) -> None:
    _act(desk, "Descartar las salvaciones", saves.dismiss_pending)


def save(desk: Workspace) -> None:
    """In a fight, a lone selection is only whoever attacks next."""
    chosen = _selected(desk)
    meant = len(chosen) > 1 or not desk.session.campaign.scene.fight
    SaveDialog(desk, desk.session, chosen if meant else []).open()


def impose(desk: Workspace) -> None:
    ConditionDialog(desk, desk.session, _selected(desk)).open()


def lift(desk: Workspace) -> None:
    _for_selected(desk, "Quitar los estados", effects.lift_all)


def set_exit(desk: Workspace, way: Exit | None) -> None:
    label = "Salir del combate" if way else "Volver al combate"
    _for_selected(desk, label, lambda play, chosen: nerve.set_exit(play, chosen, way))


def change_sides(desk: Workspace) -> None:
    _for_selected(desk, "Cambiar de bando", muster.change_sides)


def stand_aside(desk: Workspace) -> None:
    _for_selected(desk, "Apartar del combate", muster.stand_aside)


def enlist(desk: Workspace, side: Side) -> None:
    chosen = [it.id for it in desk.session.chosen() if it.active]
    if not chosen:
        raise SwdeskError("Elige antes en la plantilla a quienes se unen.")
    _act(desk, "Unirse al combate", lambda play: muster.enlist(play, chosen, side))


def turn_undead(desk: Workspace) -> None:
    play = playing.look(desk.session)
    if not nerve.turners(play):
        raise SwdeskError("En este combate no hay ningún Clérigo de la Ley.")
    if not (kinds := nerve.undead(play)):
        raise SwdeskError("No queda ningún muerto viviente al que expulsar.")
    options: dict[str, Action] = {
        f"{cleric.name}: {kind} ×{len(members)}": partial(
            nerve.turn_undead, cleric_id=cleric.id, kind=kind
        )
        for cleric in nerve.turners(play)
        for kind, members in kinds.items()
    }
    OptionDialog(desk, desk.session, "Expulsar muertos vivientes", "Expulsar", options).open()


def drink(desk: Workspace) -> None:
    session, chosen = desk.session, _selected(desk)
    holders = sorted(playing.look(session).fighters("party"), key=lambda it: it.id not in chosen)
    options: dict[str, Action] = {}
    for holder in holders:
        for potion in effects.potions(holder.character) if holder.character else ():
            known = item_name(known_item(potion), session.rules)
            name = known if session.players_mode else potion.true_name or known
            action = partial(effects.drink, combatant_id=holder.id, item_id=potion.id)
            taken = sum(text.startswith(f"{holder.name}: {name}") for text in options)
            options[f"{holder.name}: {name}" + (f" ({taken + 1})" if taken else "")] = action
    if not options:
        raise SwdeskError("Nadie del grupo lleva encima una poción. Repártelas desde el alijo.")
    OptionDialog(desk, session, "Beber una poción", "Beber", options).open()


def end(desk: Workspace) -> None:
    session = desk.session
    play = playing.look(session)
    rounds.require_saves_rolled(play)
    fought = [it.combatant.character_id for it in play.fighters()]

    def ended() -> None:
        desk.show_panel("Mesa")
        Toast.of(desk).say("Combate terminado.", ("Deshacer", session.campaign.undo))
        dead = [it for it in fought if it and session.campaign.character(it).dead]
        desk.mourn(dead)

    EndFightDialog(desk, session, ended).open()
