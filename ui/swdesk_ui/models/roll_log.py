"""The campaign's rolls, newest first, read from the file a page at a time."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from PySide6.QtCore import QAbstractListModel

from swdesk.campaign.gate import Campaign
from swdesk.campaign.rolling import logged_rolls
from swdesk.rules.checks import Outcome
from swdesk.rules.world import LoggedRoll
from swdesk.text import shortened
from swdesk_ui.models.rows import ROOT, Index, Role
from swdesk_ui.widgets.basics import plain_tip

PAGE = 50


def heading(outcome: Outcome) -> str:
    return f"{outcome.who} · {outcome.title}" if outcome.who else outcome.title


class RollLogModel(QAbstractListModel):
    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self._campaign = campaign
        self._rolls = logged_rolls(campaign, PAGE)
        self._exhausted = len(self._rolls) < PAGE

    def outcome(self, row: int) -> Outcome:
        return self._rolls[row].outcome

    def add(self, rolls: Sequence[LoggedRoll]) -> None:
        self.beginInsertRows(ROOT, 0, len(rolls) - 1)
        self._rolls[:0] = reversed(rolls)
        self.endInsertRows()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._rolls)

    def canFetchMore(self, parent: Index) -> bool:
        return not parent.isValid() and not self._exhausted

    def fetchMore(self, parent: Index) -> None:
        if not self.canFetchMore(parent):
            return
        older = logged_rolls(self._campaign, PAGE, self._rolls[-1])
        self._exhausted = len(older) < PAGE
        if older:
            self.beginInsertRows(ROOT, len(self._rolls), len(self._rolls) + len(older) - 1)
            self._rolls += older
            self.endInsertRows()

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        outcome = self.outcome(index.row())
        if role == Role.DisplayRole:
            return f"{heading(outcome)}: {outcome.total} {outcome.verdict}".strip()
        if role == Role.ToolTipRole:
            when = datetime.fromisoformat(self._rolls[index.row()].time).strftime("%d/%m/%Y %H:%M")
            lines = (heading(outcome), shortened(outcome.detail, 4000), outcome.verdict, when)
            return plain_tip("\n".join(line for line in lines if line))
        return None
