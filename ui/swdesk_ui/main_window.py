"""The main window: which campaign is open, and the frame around it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QPoint, QSize, Qt, QTimer
from PySide6.QtGui import QActionGroup, QCloseEvent
from PySide6.QtWidgets import QMainWindow, QMenu

from swdesk.campaign.gate import SUFFIX, Campaign, Change
from swdesk.dice.sources import Dice, RandomDice
from swdesk.errors import SwdeskError
from swdesk_ui import dialogs, preferences, theme
from swdesk_ui.actions import Actions
from swdesk_ui.commands.table import CREATE, DELETE, GENERATE, SET_DAY
from swdesk_ui.menus.exchange import EXCHANGE
from swdesk_ui.panels.welcome import welcome_page
from swdesk_ui.session import Session
from swdesk_ui.widgets.basics import ElidedLabel, button, no_mnemonic
from swdesk_ui.widgets.fields import commit_pending
from swdesk_ui.widgets.tab_order import order_tabs
from swdesk_ui.widgets.toast import Toast
from swdesk_ui.workspace import Workspace

_CAMPAIGNS = f"Campañas de swdesk (*{SUFFIX})"
_IDEAL = QSize(1366, 768)


class MainWindow(QMainWindow):
    def __init__(self, dice: Dice | None = None) -> None:
        super().__init__()
        self._dice = dice or RandomDice()
        self.workspace: Workspace | None = None
        self._warned = False
        files = self.menuBar().addMenu("&Archivo")
        self.commands = Actions(self, lambda: self.workspace)
        self._fill_file_menu(files)
        self._add_theme_menu(self.commands.menus["&Ver"])
        self.menuBar().addMenu("A&yuda").addAction("&Acerca de swdesk", self._about)
        self.day = button("", partial(self.commands.run, SET_DAY), "link", "Cambiar el día")
        self.saved = ElidedLabel(role="muted")
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().addWidget(self.day)
        self.statusBar().addWidget(self.saved, 1)
        if not self.restoreGeometry(preferences.layout("window")):
            self.resize(_IDEAL)
            room = self.screen().availableSize()
            if room.width() <= _IDEAL.width() or room.height() <= _IDEAL.height():
                self.setWindowState(Qt.WindowState.WindowMaximized)

    def start(self, path: Path | None) -> None:
        """Begin with `path` or, failing that, the last campaign."""
        if path := path or next(iter(preferences.recent_files()), None):
            self.open_campaign(path)
        if self.workspace is None:
            self.show_welcome()

    def open_campaign(self, path: Path, opener: Callable[[Path], Campaign] = Campaign) -> None:
        """If it is refused, the one that was open stays open."""
        if not commit_pending(self):
            return
        try:
            campaign = opener(path)
        except SwdeskError as error:
            # Soon, not now: at the start there is no window yet to show it over.
            refusal = partial(dialogs.base.tell, self, "No se ha abierto la campaña", str(error))
            QTimer.singleShot(0, self, refusal)
            return
        self._close_campaign()
        session = Session(campaign, self._dice, partial(commit_pending, self))
        session.players_mode = preferences.text("players_mode") == "on"
        run = self.commands.run
        self.workspace = desk = Workspace(session, partial(run, GENERATE), partial(run, CREATE))
        self.setCentralWidget(desk)
        desk.roster.view.delete_pressed.connect(partial(run, DELETE))
        desk.roster.view.customContextMenuRequested.connect(self._pop_roster_menu)
        desk.roster.view.setFocus()
        session.selected.connect(self.commands.update)
        session.changed.connect(self._show_change)
        preferences.remember_file(path)
        self.setWindowTitle(f"{path.stem} – swdesk")
        self._show_state(f"Todo se guarda al momento en {path.resolve()}")

    def show_welcome(self) -> None:
        if commit_pending(self):
            self._close_campaign()
            self.setCentralWidget(
                welcome_page(self._open_sample, self._new, self._browse, self.open_campaign)
            )
            self.setWindowTitle("swdesk")
            self._show_state("")

    def focusNextPrevChild(self, forward: bool) -> bool:
        order_tabs(self.workspace or self)
        return super().focusNextPrevChild(forward)

    def closeEvent(self, event: QCloseEvent) -> None:
        # A refusal is shown once; closing again gives the typing up.
        warned, self._warned = self._warned, not commit_pending(self)
        if self._warned and not warned:
            event.ignore()
            return
        preferences.remember("window", self.saveGeometry())
        self._close_campaign()

    def changeEvent(self, event: QEvent) -> None:
        if (
            event.type() == QEvent.Type.ActivationChange
            and self.isActiveWindow()
            and self.workspace
        ):
            try:
                self.workspace.session.campaign.catch_up()
            except SwdeskError as error:
                Toast.of(self).say(str(error), refused=True)
        super().changeEvent(event)

    def _close_campaign(self) -> None:
        if desk := self.workspace:
            self.workspace = None
            desk.remember_layout()
            preferences.remember("players_mode", "on" if desk.session.players_mode else "off")
            self.takeCentralWidget()
            desk.deleteLater()
            desk.session.campaign.close()

    def _show_change(self, change: Change) -> None:
        toast = Toast.of(self)
        if change.everything or not toast.property("refused"):
            toast.hide()  # its offer to undo would now undo something else
        self._warned = False
        self._show_state(f"Guardado · {change.label}" if change.label else "Guardado")

    def _show_state(self, saved: str) -> None:
        hiding = self.workspace is not None and self.workspace.session.players_mode
        self.saved.setText("Modo jugadores: los secretos están ocultos" if hiding else saved)
        self.statusBar().setVisible(self.workspace is not None)
        if self.workspace:
            campaign = self.workspace.session.campaign
            self.day.setText(campaign.settings.moment(campaign.rules.time.minutes_per_turn))
        self.commands.update()

    def _pop_roster_menu(self, point: QPoint) -> None:
        if self.workspace:
            self.commands.roster_menu.popup(
                self.workspace.roster.view.viewport().mapToGlobal(point)
            )

    def _fill_file_menu(self, menu: QMenu) -> None:
        menu.addAction("&Nueva campaña…", "Ctrl+Shift+N", self._new)
        menu.addAction("&Abrir…", "Ctrl+O", self._browse)
        self._recent = menu.addMenu("Abrir una &reciente")
        self._recent.aboutToShow.connect(self._list_recent)
        menu.addAction("Campaña de &ejemplo", self._open_sample)
        self.commands.add_to(menu, [None, *EXCHANGE, None])
        menu.addAction("&Cerrar la campaña", self.show_welcome)
        menu.addAction("&Salir", "Ctrl+Q", self.close)

    def _list_recent(self) -> None:
        self._recent.clear()
        for path in preferences.recent_files():
            text = no_mnemonic(f"{path.stem}  ({path.parent})")
            self._recent.addAction(text, partial(self.open_campaign, path))
        if not self._recent.actions():
            self._recent.addAction("Ninguna todavía").setEnabled(False)

    def _add_theme_menu(self, view: QMenu) -> None:
        menu, group = view.addMenu("&Tema"), QActionGroup(self)
        for choice, name in theme.CHOICES.items():
            action = group.addAction(menu.addAction(name, partial(self._use_theme, choice)))
            action.setCheckable(True)
            action.setChecked(choice == preferences.theme())

    def _use_theme(self, choice: str) -> None:
        preferences.remember("theme", choice)
        theme.switch(choice)
        self.commands.tint_icons()

    def _new(self) -> None:
        create = partial(self.open_campaign, opener=Campaign.create)
        dialogs.base.ask_file(
            self, "Nueva campaña", _CAMPAIGNS, create, f"Mi campaña{SUFFIX}", may_replace=False
        )

    def _browse(self) -> None:
        dialogs.base.ask_file(
            self, "Abrir una campaña", f"{_CAMPAIGNS};;Todos los archivos (*)", self.open_campaign
        )

    def _open_sample(self) -> None:
        from swdesk.campaign.sample import create_sample  # brings the whole generator

        path = preferences.documents_folder() / f"Campaña de ejemplo{SUFFIX}"
        self.open_campaign(path, Campaign if path.exists() else create_sample)

    def _about(self) -> None:
        dialogs.about.AboutDialog(self).open()
