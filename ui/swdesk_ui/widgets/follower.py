"""A widget that redraws when its data change, but not while nobody can see it."""

from PySide6.QtCore import SignalInstance
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget


class Follower(QWidget):
    def __init__(self, *signals: SignalInstance) -> None:
        super().__init__()
        self._stale = True
        for signal in signals:
            signal.connect(self._invalidate)

    def refresh(self) -> None:
        raise NotImplementedError

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self._stale = False
            self.refresh()

    def _invalidate(self) -> None:
        self._stale = not self.isVisible()
        if not self._stale:
            self.refresh()
