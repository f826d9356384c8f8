"""Creating and opening the file. One that is not a sound campaign is refused untouched."""

import sqlite3
from contextlib import closing
from pathlib import Path

from swdesk.errors import SwdeskError
from swdesk.files import cause_of
from swdesk.store import schema
from swdesk.store.faults import FileFault, LostFile, explaining

_OLDEST_SQLITE = (3, 37)  # STRICT tables


def initialise(path: Path) -> None:
    """Turn an empty file into an empty campaign."""
    with explaining("crear", path), closing(connect(path)) as db:
        schema.migrate(db, 0)


def open_database(path: Path) -> sqlite3.Connection:
    """The file as it is, which may be in an older format."""
    header_of(path)
    with explaining("abrir", path):
        db = connect(path)
        try:
            sound = format_of(db, path) > 0
            sound = sound and db.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
            if not sound or db.execute("PRAGMA foreign_key_check").fetchone():
                raise sqlite3.DatabaseError
            db.execute("PRAGMA synchronous = FULL")
        except BaseException:
            db.close()
            raise
    return db


def connect(path: Path) -> sqlite3.Connection:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise SwdeskError("Este Python trae un SQLite anterior al 3.37: instala uno más reciente.")
    # mode=rw, because SQLite would create a file that is missing.
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True, isolation_level=None)


def header_of(path: Path) -> bytes:
    """Read by ourselves: SQLite may write to another program's database on opening it.

    Never call this during a transaction: on POSIX, closing a file drops every lock on it.
    """
    try:
        with path.open("rb") as file:
            header = file.read(100)
    except OSError as error:
        raise LostFile(f"No se puede abrir «{path}»: {cause_of(error)}.") from error
    if not header:
        raise LostFile(f"«{path.name}» está vacío: no contiene ninguna campaña.")
    marked = header[68:72] == schema.APPLICATION_ID.to_bytes(4)
    if not (header.startswith(b"SQLite format 3\0") and marked):
        raise LostFile(f"«{path.name}» no es una campaña de swdesk.")
    return header


def format_of(db: sqlite3.Connection, path: Path) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > schema.FORMAT_VERSION:
        raise FileFault(
            f"«{path.name}» se guardó con una versión más nueva de swdesk. "
            "Actualiza el programa para abrirla."
        )
    return version


def upgrade(db: sqlite3.Connection, path: Path) -> None:
    """Bring it to the present format, whole or not at all."""
    with db:
        db.execute("BEGIN IMMEDIATE")  # first, or two programs could both migrate it
        if (version := format_of(db, path)) < schema.FORMAT_VERSION:
            schema.migrate(db, version)


def in_memory(db: sqlite3.Connection) -> sqlite3.Connection:
    """A copy that can be changed without touching the file."""
    copy = sqlite3.connect(":memory:", uri=True, isolation_level=None)
    with db:
        # Lock first: this gives up on a busy file, where `backup` would wait for ever.
        db.execute("BEGIN")
        db.execute("PRAGMA user_version").fetchall()
        db.backup(copy)
    return copy
