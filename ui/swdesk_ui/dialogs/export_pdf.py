"""Saving character sheets as a PDF."""

from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QCheckBox, QDialog, QWidget

from swdesk.campaign import printing
from swdesk.sheet.job import PAPER_NAMES
from swdesk.text import counted
from swdesk_ui import preferences
from swdesk_ui.casts import casts
from swdesk_ui.dialogs.base import Dialog, ask_file, with_progress
from swdesk_ui.session import Session
from swdesk_ui.widgets.basics import form
from swdesk_ui.widgets.fields import Choice
from swdesk_ui.widgets.toast import Toast


class ExportPdfDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Hojas de personaje", "Guardar PDF…")
        self._session = session
        self._casts = casts(session)
        self.who = Choice("Personajes", {name: name for name in self._casts})
        self.paper = Choice("Papel", PAPER_NAMES)
        self.paper.select("carta" if preferences.text("paper") == "carta" else "a4")
        self.referee = QCheckBox("Copia del &Árbitro, con sus secretos")
        self.lay_out(form(("&Personajes", self.who), ("Pape&l", self.paper), ("", self.referee)))

    def accept(self) -> None:
        name = printing.suggested_file_name(self._session.campaign, self._casts[self.who.key])
        ask_file(self, "Guardar las hojas", "PDF (*.pdf)", self._export, name)

    def _export(self, path: Path) -> None:
        cast = self._casts[self.who.key]
        printout = printing.export_sheets(
            self._session.campaign,
            with_progress(self, "Dibujando las hojas…", cast, len(cast)),
            path,
            self.paper.key,
            referee=self.referee.isChecked(),
        )
        preferences.remember("paper", self.paper.key)
        saved = f"Guardado «{path.name}»: {counted(printout.pages, 'página')}."
        Toast.of(self.parentWidget() or self).say(
            f"{saved} {printing.missing_glyphs_warning(printout)}".strip(),
            ("Abrir para imprimir", lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(path))),
        )
        QDialog.accept(self)
