"""Rule packs as files: reading one, saving one, and the example that comes with the program."""

from pathlib import Path

import swdesk_resources
from swdesk.errors import SwdeskError
from swdesk.exchange.incoming import decoded
from swdesk.files import cause_of, written_whole
from swdesk.rules.world import Overlay
from swdesk.text import clean_name

MAX_BYTES = 2 * 1024 * 1024
SUFFIX = ".toml"


def read_pack(path: Path) -> Overlay:
    """Its rules are vetted later, along with the campaign's other packs."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise SwdeskError(f"No se puede abrir «{path}»: {cause_of(error)}.") from error
    if len(data) > MAX_BYTES:
        raise SwdeskError(f"«{path.name}» ocupa más de 2 MB, el límite de un paquete de reglas.")
    text = decoded(data, path.name).removeprefix("\ufeff").replace("\r\n", "\n")
    return Overlay(clean_name(path.name, "Nombre del paquete"), text)


def example_pack() -> Overlay:
    return read_pack(swdesk_resources.ROOT / "packs/caminos.toml")


def save_pack(pack: Overlay, path: Path) -> None:
    if path.suffix.lower() != SUFFIX:
        raise SwdeskError(f"El nombre de un paquete termina en {SUFFIX}, y «{path.name}» no.")
    with written_whole(path) as scratch:
        scratch.write_text(pack.toml, encoding="utf-8")
