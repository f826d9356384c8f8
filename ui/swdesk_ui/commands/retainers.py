"""Hiring, testing, paying and parting with the selected retainers."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Literal

from PySide6.QtWidgets import QWidget

from swdesk.campaign import retainers, roster
from swdesk.errors import SwdeskError
from swdesk.rules import contracts, loyalty
from swdesk.rules.character import Character
from swdesk.rules.money import fewest_coins
from swdesk.text import listed, shortened
from swdesk_ui.dialogs.retainers.fates import FatesDialog
from swdesk_ui.dialogs.retainers.hire import HireDialog
from swdesk_ui.dialogs.retainers.service import ContractDialog, PromoteDialog, TreatmentDialog
from swdesk_ui.dialogs.retainers.wages import WagesDialog
from swdesk_ui.session import Session
from swdesk_ui.widgets.toast import Toast


def _selected(session: Session) -> list[Character]:
    hired = [character for character in session.chosen() if character.contract]
    if not hired:
        raise SwdeskError("Elige antes a un figurante con contrato.")
    return hired


def hire(origin: QWidget, session: Session) -> None:
    HireDialog(origin, session).open()


def pay_wages(origin: QWidget, session: Session) -> None:
    WagesDialog(origin, session).open()


def edit_contract(origin: QWidget, session: Session) -> None:
    ContractDialog(origin, session, _selected(session)[0]).open()


def treat(origin: QWidget, session: Session) -> None:
    TreatmentDialog(origin, session, _selected(session)).open()


def promote(origin: QWidget, session: Session) -> None:
    retainer = _selected(session)[0]
    contracts.require_promotable(retainer, session.rules)
    PromoteDialog(origin, session, retainer).open()


def clear_marks(origin: QWidget, session: Session) -> None:
    with session.campaign.edit("Quitar la marca"):
        for retainer in _selected(session):
            session.campaign.revise(retainer.id, "", loyalty.clear_marks)


def _roll(
    kind: Literal["loyalty", "morale"], session: Session, tested: Iterable[Character]
) -> None:
    ids = [retainer.id for retainer in tested]
    checks, logged = retainers.roll_for_each(
        session.campaign, ids, kind, session.dice, session.real_faces
    )
    session.announce(checks[0], logged)


def check_loyalty(origin: QWidget, session: Session) -> None:
    _roll("loyalty", session, _selected(session))


def check_morale(origin: QWidget, session: Session) -> None:
    _roll("morale", session, _selected(session))


def _at_hand(session: Session) -> list[Character]:
    """The retainers of the group in hand or, if it has none, all of them."""
    campaign = session.campaign
    near = retainers.answerable(campaign, roster.members(campaign, session.current_group_id))
    return near or roster.everyone(campaign)


def check_all_loyalty(origin: QWidget, session: Session) -> None:
    _roll("loyalty", session, _at_hand(session))


def check_all_morale(origin: QWidget, session: Session) -> None:
    _roll("morale", session, _at_hand(session))


def _end(how: Literal["dismissed", "deserted"], origin: QWidget, session: Session) -> None:
    campaign, leaving = session.campaign, _selected(session)
    owed = sum(contracts.arrears(it, session.rules, campaign.settings.day) for it in leaving)
    who = shortened(listed(retainer.name for retainer in leaving), 80)
    retainers.end(campaign, [retainer.id for retainer in leaving], how)
    debt = f" Quedan sin pagar {fewest_coins(owed)}." if owed else ""
    Toast.of(origin).say(f"Fin del contrato de {who}.{debt}", ("Deshacer", campaign.undo))


dismiss = partial(_end, "dismissed")
desert = partial(_end, "deserted")


def mourn(origin: QWidget, session: Session, dead_ids: Sequence[int]) -> None:
    """Ask what becomes of those whom these deaths leave with no employer."""
    campaign = session.campaign
    orphans = [it for it in roster.orphaned_by(campaign, dead_ids) if it.active]
    if orphans:
        names = listed(campaign.character(it).name for it in dead_ids)
        decided = partial(retainers.settle_fates, campaign)
        dialog = FatesDialog(
            origin,
            session,
            f"Muere {names}. ¿Qué es de sus figurantes?",
            orphans,
            dead_ids,
            decided,
        )
        dialog.cancel.setText("Decidirlo luego")
        dialog.open()
