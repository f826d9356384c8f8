"""The dice widget: rolls anything, and shows every roll made from the sheet."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QWidget

from swdesk.dice.notation import NotationError
from swdesk.rules.checks import Check, Outcome
from swdesk.rules.rolls import free_roll
from swdesk.rules.world import LoggedRoll
from swdesk.text import shortened, thousands
from swdesk_ui.models.roll_log import RollLogModel
from swdesk_ui.session import Session
from swdesk_ui.widgets.basics import (
    ElidedLabel,
    Label,
    button,
    card,
    column,
    restyle,
    row,
    shares,
)
from swdesk_ui.widgets.dice_faces import DiceFaces
from swdesk_ui.widgets.double_switch import DoubleSwitch
from swdesk_ui.widgets.fields import Line
from swdesk_ui.widgets.odds_chart import OddsChart
from swdesk_ui.widgets.roll_log_view import RollLogView
from swdesk_ui.widgets.toast import attempt

SIDES = (4, 6, 8, 10, 12, 20, 100)


class Result(QWidget):
    """The last roll, term by term, with the one that followed from it."""

    def __init__(self) -> None:
        super().__init__()
        self.title = ElidedLabel("Aún no has tirado", "strong")
        self.who = ElidedLabel(role="caption")
        self.total = Label(role="total")
        self.verdict = Label("Pulsa un dado, o un número azul de la ficha.", wrap=True)
        self.faces = DiceFaces()
        self.detail = Label(role="caption", wrap=True)
        self.sequel = Label(role="strong", wrap=True)
        self.sequel_detail = Label(role="caption", wrap=True)
        heading = column(self.title, self.who, spacing=0)
        outcome = shares(row(self.total, self.verdict, spacing=10), 0, 1)
        parts = (self.faces, self.detail, self.sequel, self.sequel_detail)
        self.setLayout(column(heading, outcome, *parts, spacing=2))
        for part in (self.who, self.total, *parts):
            part.hide()

    def show_outcomes(self, outcomes: Sequence[Outcome]) -> None:
        first, *rest = outcomes
        self.title.setText(first.title)
        self.who.show_text(first.who)
        self.total.show_text(thousands(first.total) if first.faces or not first.verdict else "–")
        self.verdict.setText(f"{first.verdict} ({first.chance})" if first.chance else first.verdict)
        for label in (self.total, self.verdict):
            restyle(label, "tone", {True: "good", False: "bad", None: ""}[first.success])
        self.faces.show_faces(tuple(face for outcome in outcomes for face in outcome.faces))
        self.detail.show_text(shortened(first.detail, 220))
        self.sequel.show_text("".join(f"{it.title.partition(':')[0]}: {it.total}" for it in rest))
        self.sequel_detail.show_text("".join(shortened(it.detail, 160) for it in rest))


class DicePanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.notation = Line("Tirada", "3d6+1, d%, 4d6kh3…")
        self.problem = Label(role="caption", wrap=True)
        self.problem.setProperty("tone", "bad")
        self.real_faces = Line("Dados reales", "¿Dados reales? Escribe sus caras")
        self.real_faces.setToolTip(
            "<qt>Escribe lo que ha salido en la mesa: la próxima tirada usará esas caras.</qt>"
        )
        self.double = DoubleSwitch()
        self.result = Result()
        self.chart = OddsChart()
        self.log = RollLogModel(session.campaign)
        self.log_view = RollLogView(self.log)
        dice = (button(f"d{it}", partial(self._roll, f"1d{it}"), "tight") for it in SIDES)
        layout = column(
            Label("Dados", "heading"),
            row(*dice, spacing=3),
            row(self.notation, button("Tirar", self._roll_typed, "primary")),
            self.problem,
            self.double,
            self.real_faces,
            card(column(self.result, self.chart)),
            self.log_view,
        )
        layout.setStretchFactor(self.log_view, 1)
        self.setLayout(layout)
        self.problem.hide()
        self.notation.textEdited.connect(self._preview)
        self.notation.returnPressed.connect(self._roll_typed)
        self.real_faces.textEdited.connect(self._arm)
        self.double.switched.connect(self._arm)
        self.double.switched.connect(self._preview)
        self.log_view.selectionModel().currentChanged.connect(self._recall)
        session.rolled.connect(self._show_roll)
        if self.log.rowCount():
            self.result.show_outcomes([self.log.outcome(0)])

    def take_focus(self) -> None:
        self.notation.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def _arm(self) -> None:
        self._session.double = self.double.double
        self._session.real_faces = self.real_faces.text()

    def _preview(self) -> None:
        self.problem.hide()
        try:
            self.chart.show_check(free_roll(self.notation.text()).doubled(self.double.double))
        except NotationError:
            self.chart.clear()  # half typed; the fault is named on rolling

    def _roll_typed(self) -> None:
        try:
            free_roll(self.notation.text())
        except NotationError as error:
            self.problem.show_text(str(error))
            self.notation.setFocus()
            self.notation.setCursorPosition(error.position)
            self.notation.cursorForward(True)
            return
        self._roll(self.notation.text())
        self.notation.selectAll()

    def _roll(self, notation: str) -> None:
        attempt(self, lambda: self._session.roll(free_roll(notation)))

    def _show_roll(self, check: Check | None, logged: list[LoggedRoll]) -> None:
        self.problem.hide()
        self.log.add(logged)
        self.log_view.clearSelection()
        self.log_view.scrollToTop()
        self.result.show_outcomes([roll.outcome for roll in logged])
        if check:
            self.chart.show_check(check, logged[0].outcome.total)
        self.double.select(self._session.double)
        self.real_faces.setText(self._session.real_faces)

    def _recall(self, index: QModelIndex) -> None:
        if index.isValid():
            self.result.show_outcomes([self.log.outcome(index.row())])
            self.chart.clear()
