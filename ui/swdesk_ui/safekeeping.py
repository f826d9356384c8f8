"""Watching over the open campaign's file: its backups, other windows on it, and its failures."""

from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from swdesk.campaign.gate import Campaign, FileFault
from swdesk_ui.presence import Presence

_AFTER_FIRST_PAINT = 400  # ms
_SHARED = "Esta campaña está abierta también en otra ventana. Cada una deshace solo sus cambios."


class Safekeeper(QObject):
    """`fault` says why changes are not being saved, and `warning` any lesser trouble."""

    changed = Signal()

    def __init__(self, campaign: Campaign, parent: QObject) -> None:
        super().__init__(parent)
        self.campaign = campaign
        self.fault = ""
        self.warning = ""
        self._backup = QTimer(self, singleShot=True, interval=_AFTER_FIRST_PAINT)
        self._backup.timeout.connect(lambda: campaign.back_up())
        campaign.warn = self.warn
        campaign.report_fault = self._set_fault
        self._arrive()

    def look(self) -> None:
        """For what has happened to the file while the window was behind others."""
        try:
            self.campaign.catch_up()
        except FileFault as fault:
            self._set_fault(fault)

    def go_on_in(self, path: Path) -> None:
        self.campaign.reopen(path)
        self.presence.leave()
        self.fault = self.warning = ""
        self._arrive()
        self.changed.emit()

    def warn(self, warning: str) -> None:
        self.warning = warning
        self.changed.emit()

    def close(self) -> None:
        """A backup that fails now is tried again, and told, at the next opening."""
        self._backup.blockSignals(True)
        self.blockSignals(True)
        self.campaign.back_up("cerrar")
        self.campaign.close()
        self.presence.leave()

    def _arrive(self) -> None:
        self.presence = Presence(self.campaign.path)
        alone = self.presence.alone()
        if not alone:
            self.warning = _SHARED
        try:
            self.campaign.keep_to_own_steps(inherit=alone)
            self.campaign.file.require_writable()
        except FileFault as fault:
            self.fault = str(fault)
        # Counted from when the window is built, however long that takes.
        QTimer.singleShot(0, self, self._backup.start)

    def _set_fault(self, fault: FileFault | None) -> None:
        if fault or self.fault:
            self.fault = str(fault or "")
            self.changed.emit()
