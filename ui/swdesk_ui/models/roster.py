"""The roster as a tree: groups, their characters, and retainers under their employers."""

from collections.abc import Sequence
from typing import Any

from msgspec import json
from PySide6.QtCore import QAbstractItemModel, QMimeData, QModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QFont

from swdesk.campaign import printed
from swdesk.campaign.gate import Campaign, Change
from swdesk.campaign.roster import groups_in_order
from swdesk.rules import health, tracks
from swdesk.rules.character import KIND_NAMES, STATUS_NAMES, Character
from swdesk.rules.derived import calling
from swdesk.rules.ruleset import Ruleset
from swdesk.text import fold, matches, sort_key
from swdesk_ui.icons import icon
from swdesk_ui.models.rows import ROOT, Index, Role, alignment
from swdesk_ui.theme import colours
from swdesk_ui.widgets.basics import plain_tip

CHARACTERS_MIME = "application/x-swdesk-characters"
ITEM_MIME = "application/x-swdesk-item"
NO_GROUP = "Sin grupo"
NAME, CLASS, HIT_POINTS = range(3)
_TITLES = ("Nombre", "Clase", "PG")


def packed(mime_type: str, ids: Sequence[int]) -> QMimeData:
    data = QMimeData()
    data.setData(mime_type, json.encode(ids))
    return data


def _short_role(character: Character, rules: Ruleset) -> str:
    if tracks.is_classless(character, rules):
        other_names = rules.trades[character.trade].aliases if character.trade else ()
        return min((tracks.role(character, rules), *other_names), key=len)
    ready = " ▲" if tracks.can_level_up(character, rules) else ""
    return f"{tracks.active_class(character, rules).name[:3]} {character.track.level}{ready}"


class Node:
    """A group's heading, or a character. `group_id` is None for those with no group."""

    __slots__ = ("character_id", "children", "group_id", "parent", "row")

    def __init__(self, group_id: int | None = None, character_id: int = 0) -> None:
        self.group_id = group_id
        self.character_id = character_id
        self.parent: Node | None = None
        self.children: list[Node] = []
        self.row = 0

    def adopt(self, child: "Node") -> None:
        child.parent, child.row = self, len(self.children)
        self.children.append(child)


class RosterModel(QAbstractItemModel):
    """Drops and renames are only announced: the panel takes them to the campaign."""

    characters_dropped = Signal(list, object)
    item_dropped = Signal(int, int, int)
    group_renamed = Signal(int, str)

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self._campaign = campaign
        self._rules = campaign.rules
        self._query = ""
        self._order = (NAME, False)
        self._root = Node()
        self._nodes: dict[int, Node] = {}
        self._placings: dict[int, tuple[Any, ...]] = {}
        self._rebuild()

    def search(self, query: str) -> None:
        self._query = query.strip()
        self._rebuild()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        wanted = (column, order == Qt.SortOrder.DescendingOrder)
        if wanted != self._order:
            self._order = wanted
            self._placings.clear()
            self._rebuild()

    def follow(self, change: Change) -> None:
        """An edit that moves no row costs the same in a roster of any size."""
        former_rules, self._rules = self._rules, self._campaign.rules
        moved = change.affects("groups") or self._rules is not former_rules
        if change.everything or self._rules is not former_rules:
            self._placings.clear()
        for character_id in change.characters:
            former = self._placings.pop(character_id, None)
            character = self._campaign.characters.get(character_id)
            moved |= character is None or self._placing(character) != former
        if moved:
            self._rebuild()
            return
        for index in map(self.index_of, change.characters):
            if index.isValid():
                self.dataChanged.emit(index, index.siblingAtColumn(HIT_POINTS))

    def node(self, index: Index) -> Node:
        found: Node = index.internalPointer() if index.isValid() else self._root
        return found

    def index_of(self, character_id: int) -> QModelIndex:
        node = self._nodes.get(character_id)
        return self.createIndex(node.row, NAME, node) if node else ROOT

    def headings(self) -> dict[int | None, QModelIndex]:
        return {node.group_id: self.index(node.row, NAME) for node in self._root.children}

    def first_character(self) -> int | None:
        return next(
            (it.children[0].character_id for it in self._root.children if it.children), None
        )

    def _placing(self, character: Character) -> tuple[Any, ...]:
        """All that decides where a row goes: its sort key, its searched text and its parents."""
        if character.id not in self._placings:
            rules, track = self._campaign.rules, character.track
            rank: object = 0
            if self._order[0] == CLASS:
                rank = (sort_key(rules.classes[track.class_id].name), track.level)
            elif self._order[0] == HIT_POINTS:
                rank = health.hit_points(character, rules)
            words = (character.name, character.player, calling(character, rules))
            searched = fold(
                " ".join((*words, KIND_NAMES[character.kind], STATUS_NAMES[character.status]))
            )
            self._placings[character.id] = (
                (rank, sort_key(character.name), character.id),
                searched,
                character.group_id,
                character.employer_id,
            )
        return self._placings[character.id]

    def _rebuild(self) -> None:
        groups = {group.id: fold(group.name) for group in groups_in_order(self._campaign)}
        shown = [
            it
            for it in self._campaign.characters.values()
            if not self._query
            or matches(self._query, f"{self._placing(it)[1]} {groups.get(it.group_id or 0, '')}")
        ]
        shown.sort(key=lambda it: self._placing(it)[0], reverse=self._order[1])
        self.beginResetModel()
        self._root = Node()
        self._nodes = {it.id: Node(it.group_id, it.id) for it in shown}
        headings = {group_id: Node(group_id) for group_id in (*groups, None)}
        for character in shown:
            employer = self._nodes.get(character.employer_id or 0)
            together = employer and employer.group_id == character.group_id
            parent = employer if employer and together else headings[character.group_id]
            parent.adopt(self._nodes[character.id])
        for heading in headings.values():
            if heading.children or (heading.group_id and not self._query):
                self._root.adopt(heading)
        self.endResetModel()

    def index(self, row: int, column: int, parent: Index = ROOT) -> QModelIndex:
        children = self.node(parent).children
        inside = 0 <= row < len(children) and 0 <= column < len(_TITLES) and parent.column() <= 0
        return self.createIndex(row, column, children[row]) if inside else QModelIndex()

    def parent(self, index: Index = ROOT) -> QModelIndex:  # type: ignore[override]
        above = self.node(index).parent
        return self.createIndex(above.row, NAME, above) if above and above.parent else QModelIndex()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.column() > 0 else len(self.node(parent).children)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(_TITLES)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        if role == Role.TextAlignmentRole:
            return alignment(section == HIT_POINTS)
        return _TITLES[section] if role == Role.DisplayRole else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        node = self.node(index)
        if not node.character_id:
            return self._heading_data(node, index.column(), role)
        character = self._campaign.characters.get(node.character_id)
        return self._character_data(character, index.column(), role) if character else None

    def _heading_data(self, node: Node, column: int, role: int) -> Any:
        group = self._campaign.groups.get(node.group_id or 0)
        name = group.name if group else NO_GROUP
        if column == NAME and role in (Role.DisplayRole, Role.EditRole):
            return name
        if role == Role.FontRole:
            font = QFont()
            font.setBold(True)
            return font
        return plain_tip(name) if role == Role.ToolTipRole else None

    def _character_data(self, character: Character, column: int, role: int) -> Any:
        rules = self._campaign.rules
        if role == Role.DisplayRole:
            if column == NAME:
                return ("† " if character.dead else "") + character.name
            if column == CLASS:
                return _short_role(character, rules)
            return health.hit_points_text(character, rules)
        if role == Role.DecorationRole and column == NAME:
            return icon("print") if printed.is_outdated(self._campaign, character) else None
        if role == Role.ToolTipRole:
            news = "\nPuede subir de nivel" if tracks.can_level_up(character, rules) else ""
            if printed.is_outdated(self._campaign, character):
                news += "\nSu hoja impresa ya no está al día"
            status = health.state_text(character, rules) or STATUS_NAMES[character.status]
            state = f"{KIND_NAMES[character.kind]}, {status.lower()}"
            return plain_tip(f"{character.name}\n{calling(character, rules)}\n{state}{news}")
        if role == Role.ForegroundRole and health.is_unconscious(character, rules):
            return QColor(colours().bad)
        if role == Role.ForegroundRole and (character.status != "active" or column == CLASS):
            return QColor(colours().muted)
        return alignment(column == HIT_POINTS) if role == Role.TextAlignmentRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index) | Qt.ItemFlag.ItemIsDropEnabled
        node = self.node(index)
        if node.character_id:
            return flags | Qt.ItemFlag.ItemIsDragEnabled
        named = node.group_id is not None and index.column() == NAME
        return flags | Qt.ItemFlag.ItemIsEditable if named else flags

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if not self.flags(index) & Qt.ItemFlag.ItemIsEditable:
            return False
        self.group_renamed.emit(self.node(index).group_id, value)
        return True

    def supportedDropActions(self) -> Qt.DropAction:
        return Qt.DropAction.CopyAction | Qt.DropAction.MoveAction

    def mimeTypes(self) -> list[str]:
        return [CHARACTERS_MIME, ITEM_MIME]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        ids = dict.fromkeys(self.node(index).character_id for index in indexes)
        return packed(CHARACTERS_MIME, [character_id for character_id in ids if character_id])

    def canDropMimeData(
        self, data: QMimeData, action: Qt.DropAction, row: int, column: int, parent: Index
    ) -> bool:
        on_character = self.node(parent).character_id != 0
        return data.hasFormat(CHARACTERS_MIME) or (data.hasFormat(ITEM_MIME) and on_character)

    def dropMimeData(
        self, data: QMimeData, action: Qt.DropAction, row: int, column: int, parent: Index
    ) -> bool:
        if not self.canDropMimeData(data, action, row, column, parent):
            return False
        target = self.node(parent)
        mime_type = ITEM_MIME if data.hasFormat(ITEM_MIME) else CHARACTERS_MIME
        ids = json.decode(bytes(data.data(mime_type).data()))
        if mime_type == ITEM_MIME:
            self.item_dropped.emit(*ids, target.character_id)
        else:
            self.characters_dropped.emit(ids, target.group_id)
        return True
