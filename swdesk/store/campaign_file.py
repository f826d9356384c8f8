"""An open campaign file: its tables, its transactions and its undo history."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from swdesk.rules.adventure.creature import OwnMonster
from swdesk.rules.adventure.encounter import Encounter
from swdesk.rules.adventure.scene import Scene
from swdesk.rules.character import Character
from swdesk.rules.facts import Record
from swdesk.rules.world import DiaryEntry, Group, LedgerLine, LoggedRoll, Portrait, Settings
from swdesk.store.journal import Journal, Touched
from swdesk.store.opening import explaining, open_database
from swdesk.store.tables import HeldTable, Table


class PrintedSheet(Record, frozen=True):
    """What the character with this id looked like on their last sheet."""

    fingerprint: str


class CampaignFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._db = db = open_database(path)
        self.settings = HeldTable(db, path, "settings", Settings)
        self.groups = HeldTable(db, path, "groups", Group)
        self.characters = HeldTable(db, path, "characters", Character)
        self.portraits = Table(db, path, "portraits", Portrait)
        self.ledger = Table(db, path, "ledger", LedgerLine)
        self.diary = Table(db, path, "diary", DiaryEntry)
        self.rolls = Table(db, path, "rolls", LoggedRoll)
        self.prints = HeldTable(db, path, "prints", PrintedSheet)
        self.monsters = HeldTable(db, path, "monsters", OwnMonster)
        self.encounters = HeldTable(db, path, "encounters", Encounter)
        self.scene = HeldTable(db, path, "scene", Scene)
        edited: list[HeldTable[Any]] = [
            *(self.settings, self.groups, self.characters),
            *(self.monsters, self.encounters, self.scene),
        ]
        self._held = [*edited, self.prints]
        self._seen_version: int | None = None
        try:
            with explaining("abrir", path):
                undoable = [
                    table.name for table in (*edited, self.portraits, self.ledger, self.diary)
                ]
                self.journal = Journal(db, undoable)
                self.catch_up()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._db.close()

    def catch_up(self) -> bool:
        """Load what another program has written since we last looked, and say if there was any."""
        with explaining("leer", self.path):
            (version,) = self._db.execute("PRAGMA data_version").fetchone()
        if version == self._seen_version:
            return False
        for table in self._held:
            table.load()
        self._seen_version = version
        return True

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing, in the file and in memory."""
        try:
            with explaining("guardar", self.path), self._db:
                self._db.execute("BEGIN IMMEDIATE")
                yield
        except BaseException:
            for table in self._held:
                table.roll_back()
            raise
        finally:
            for table in self._held:
                table.originals.clear()

    def step_label(self, *, redo: bool) -> str | None:
        with explaining("leer", self.path):
            step = self.journal.next_step(redo=redo)
        return step[1] if step else None

    def replay(self, *, redo: bool) -> tuple[str, Touched] | None:
        """Undo or redo one step, inside a transaction."""
        step = self.journal.next_step(redo=redo)
        if step is None:
            return None
        touched = self.journal.replay(step[0], redo=redo)
        for table in self._held:
            table.reload(touched.get(table.name, ()))
        return step[1], touched
