"""The three columns of an open campaign: roster, panels and dice."""

from collections.abc import Callable

from PySide6.QtWidgets import QSplitter, QStackedWidget, QWidget

from swdesk_ui import preferences
from swdesk_ui.panels.character.panel import CharacterPanel
from swdesk_ui.panels.dice import DicePanel
from swdesk_ui.panels.roster import RosterPanel
from swdesk_ui.panels.welcome import invitation
from swdesk_ui.session import Session
from swdesk_ui.subject import Selected
from swdesk_ui.widgets.basics import button, row

_COLUMNS = [268, 790, 284]


class Workspace(QWidget):
    def __init__(
        self, session: Session, generate: Callable[[], object], create: Callable[[], object]
    ) -> None:
        super().__init__()
        self.session = session
        session.setParent(self)
        self.roster = RosterPanel(session)
        self.dice = DicePanel(session)
        self._sheet: CharacterPanel | None = None
        self._nobody = invitation(
            "¿Quién sale de aventura?",
            "Elige a alguien de la plantilla, o añade personajes.",
            button("Generar al azar…", generate, "primary"),
            button("Nuevo personaje, paso a paso…", create),
        )
        self._centre = QStackedWidget()
        self._centre.addWidget(self._nobody)
        self._columns = QSplitter()
        for part in (self.roster, self._centre, self.dice):
            self._columns.addWidget(part)
        self._columns.setChildrenCollapsible(False)
        self._columns.setHandleWidth(14)
        self._columns.setStretchFactor(1, 1)
        if not self._columns.restoreState(preferences.layout("columns")):
            self._columns.setSizes(_COLUMNS)
        self.setLayout(row(self._columns, margin=8))
        session.selected.connect(self._show_current)
        session.changed.connect(self._show_current)
        self.roster.select_first()

    @property
    def sheet(self) -> CharacterPanel:
        """Made when there is first someone to show."""
        if self._sheet is None:
            assert self.session.current
            subject = Selected(self.session, self.session.current)
            subject.setParent(self)
            self._sheet = CharacterPanel(subject)
            self._centre.addWidget(self._sheet)
        return self._sheet

    def remember_layout(self) -> None:
        preferences.remember("columns", self._columns.saveState())

    def _show_current(self) -> None:
        self._centre.setCurrentWidget(self.sheet if self.session.current else self._nobody)
