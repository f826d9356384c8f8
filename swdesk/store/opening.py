"""Creating and opening the file. One that is not a sound campaign is refused untouched."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec

from swdesk.errors import SwdeskError
from swdesk.files import cause_of
from swdesk.store.schema import APPLICATION_ID, FORMAT_VERSION, migrate

_DAMAGED = "el archivo está dañado"
_CAUSES = {
    sqlite3.SQLITE_BUSY: "otro programa la está usando; inténtalo de nuevo",
    sqlite3.SQLITE_READONLY: "el archivo es de solo lectura, o se ha movido o borrado",
    sqlite3.SQLITE_FULL: "el disco está lleno",
    sqlite3.SQLITE_IOERR: "el disco no responde",
    sqlite3.SQLITE_CANTOPEN: "no hay acceso al archivo o a su carpeta",
    sqlite3.SQLITE_CONSTRAINT: "el cambio dejaría datos incoherentes",
}
_OLDEST_SQLITE = (3, 37)  # STRICT tables


@contextmanager
def explaining(action: str, path: Path) -> Iterator[None]:
    """Turn a fault of the file into a Spanish message."""
    try:
        yield
    except sqlite3.ProgrammingError:
        raise
    except (sqlite3.DatabaseError, msgspec.DecodeError, UnicodeDecodeError) as error:
        cause = _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, _DAMAGED)
        raise SwdeskError(f"No se puede {action} la campaña «{path.name}»: {cause}.") from error


def initialise(path: Path) -> None:
    """Turn an empty file into an empty campaign."""
    with explaining("crear", path), closing(_connect(path)) as db:
        migrate(db, 0)


def open_database(path: Path) -> sqlite3.Connection:
    _require_campaign(path)
    with explaining("abrir", path):
        db = _connect(path)
        try:
            _prepare(db, path)
        except BaseException:
            db.close()
            raise
    return db


def _connect(path: Path) -> sqlite3.Connection:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise SwdeskError("Este Python trae un SQLite anterior al 3.37: instala uno más reciente.")
    # mode=rw, because SQLite would create a file that is missing.
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True, isolation_level=None)


def _require_campaign(path: Path) -> None:
    """Read the header ourselves: SQLite may write to another program's database on opening it."""
    try:
        with path.open("rb") as file:
            header = file.read(100)
    except OSError as error:
        raise SwdeskError(f"No se puede abrir «{path}»: {cause_of(error)}.") from error
    if not header:
        raise SwdeskError(f"«{path.name}» está vacío: no contiene ninguna campaña.")
    ours = header.startswith(b"SQLite format 3\0") and header[68:72] == APPLICATION_ID.to_bytes(4)
    if not ours:
        raise SwdeskError(f"«{path.name}» no es una campaña de swdesk.")


def _prepare(db: sqlite3.Connection, path: Path) -> None:
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version > FORMAT_VERSION:
        raise SwdeskError(
            f"«{path.name}» se guardó con una versión más nueva de swdesk. "
            "Actualiza el programa para abrirla."
        )
    sound = version > 0 and db.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
    if not sound or db.execute("PRAGMA foreign_key_check").fetchone():
        raise sqlite3.DatabaseError
    db.execute("PRAGMA synchronous = FULL")
    if version < FORMAT_VERSION:
        migrate(db, version)
    db.execute("PRAGMA foreign_keys = ON")
