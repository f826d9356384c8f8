"""Writing a file whole or not at all."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from swdesk.errors import SwdeskError

_CAUSES = {
    errno.ENOENT: "no existe ese archivo o su carpeta",
    errno.ENOTDIR: "no existe esa carpeta",
    errno.EISDIR: "es una carpeta, no un archivo",
    errno.EACCES: "no hay permiso, u otro programa lo tiene abierto",
    errno.EPERM: "no hay permiso",
    errno.EROFS: "el disco es de solo lectura",
    errno.ENOSPC: "el disco está lleno",
    errno.ENAMETOOLONG: "el nombre es demasiado largo",
}


def cause_of(error: OSError) -> str:
    return _CAUSES.get(error.errno or 0, f"el sistema dio el error {error.errno}")


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """Yield an empty scratch file that takes the place of `path` if the block succeeds."""
    scratch = path.parent / f".swdesk-{os.urandom(6).hex()}.tmp"
    try:
        scratch.touch(exist_ok=False)
        yield scratch
        scratch.replace(path)
    except OSError as error:
        raise SwdeskError(f"No se puede escribir «{path}»: {cause_of(error)}.") from error
    finally:
        with suppress(OSError):
            scratch.unlink()
