"""A flat table of values, described by its columns."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QAbstractTableModel, QMimeData, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor

from swdesk_ui.theme import colours
from swdesk_ui.widgets.basics import plain_tip

T = TypeVar("T")
Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
ROOT = QModelIndex()


@dataclass(frozen=True)
class Column(Generic[T]):
    """`edit` gets the typed text, or the key of one of the `choices`. `tip` gives HTML."""

    title: str
    text: Callable[[T], str]
    numeric: bool = False
    stretch: bool = False
    tip: Callable[[T], str] | None = None
    edit: Callable[[T, Any], object] | None = None
    choices: Mapping[Any, str] | None = None
    ticked: Callable[[T], bool] | None = None


class RowsModel(QAbstractTableModel, Generic[T]):
    def __init__(self, columns: Sequence[Column[T]], key: Callable[[T], Hashable]) -> None:
        super().__init__()
        self.columns = columns
        self.key = key
        self.rows: list[T] = []
        self.dimmed: Callable[[T], bool] = lambda row: False
        self.dragged: Callable[[T], QMimeData] | None = None
        self.guard: Callable[[Callable[[], object]], object] = lambda action: action()

    def show_rows(self, rows: Sequence[T]) -> None:
        """The same rows with new values keep their selection and any open editor."""
        if list(map(self.key, rows)) != list(map(self.key, self.rows)):
            self.beginResetModel()
            self.rows = list(rows)
            self.endResetModel()
        elif rows:
            self.rows = list(rows)
            self.dataChanged.emit(
                self.index(0, 0), self.index(len(rows) - 1, len(self.columns) - 1)
            )

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == Role.TextAlignmentRole:
            return alignment(self.columns[section].numeric)
        return self.columns[section].title if role == Role.DisplayRole else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        row, column = self.rows[index.row()], self.columns[index.column()]
        if role in (Role.DisplayRole, Role.EditRole):
            return column.text(row).replace("\n", " ")
        if role == Role.ToolTipRole:
            return column.tip(row) if column.tip else plain_tip(column.text(row))
        if role == Role.TextAlignmentRole:
            return alignment(column.numeric)
        if role == Role.ForegroundRole and self.dimmed(row):
            return QColor(colours().muted)
        if role == Role.CheckStateRole and column.ticked:
            return Qt.CheckState.Checked if column.ticked(row) else Qt.CheckState.Unchecked
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        if not index.isValid():
            return flags
        column = self.columns[index.column()]
        if column.edit:
            flags |= (
                Qt.ItemFlag.ItemIsUserCheckable if column.ticked else Qt.ItemFlag.ItemIsEditable
            )
        return flags | Qt.ItemFlag.ItemIsDragEnabled if self.dragged else flags

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        edit = self.columns[index.column()].edit if index.isValid() else None
        if edit is None or value == self.data(index):
            return False
        row = self.rows[index.row()]
        if role == Role.CheckStateRole:
            value = Qt.CheckState(value) == Qt.CheckState.Checked
        return bool(self.guard(lambda: edit(row, value)))

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        return self.dragged(self.rows[indexes[0].row()]) if self.dragged else QMimeData()


def alignment(numeric: bool) -> Qt.AlignmentFlag:
    side = Qt.AlignmentFlag.AlignRight if numeric else Qt.AlignmentFlag.AlignLeft
    return side | Qt.AlignmentFlag.AlignVCenter
