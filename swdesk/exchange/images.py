"""Reading a picture file as a small portrait."""

import io
import warnings
from pathlib import Path

from swdesk.errors import SwdeskError
from swdesk.files import read_at_most

MAX_BYTES = 20 * 1024 * 1024
SIDE = 480
FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")


def read_portrait(path: Path) -> bytes:
    """An upright JPEG on white, at most SIDE pixels a side, without the original's metadata."""
    from PIL import Image, ImageOps  # most starts never need it

    too_large = SwdeskError(f"«{path.name}» ocupa más de 20 MB. Elige una imagen más pequeña.")
    data = read_at_most(path, MAX_BYTES, too_large)
    try:
        with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
            picture = Image.open(io.BytesIO(data), formats=FORMATS)
        picture.draft("RGB", (SIDE, SIDE))
        upright = ImageOps.exif_transpose(picture)
        if upright.mode.startswith("I;16"):  # converting would clip its greys to white
            upright = upright.convert("I").point(lambda grey: grey / 256)
        upright = upright.convert("RGBA")
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise SwdeskError(f"«{path.name}» tiene demasiados píxeles para un retrato.") from error
    except Exception as error:  # Pillow raises errors of many types on a damaged file
        raise SwdeskError(
            f"«{path.name}» está dañada, o no es una imagen PNG, JPEG, WebP, GIF, BMP ni TIFF."
        ) from error
    upright.thumbnail((SIDE, SIDE))
    portrait = Image.new("RGB", upright.size, "white")
    portrait.paste(upright, mask=upright)
    encoded = io.BytesIO()
    portrait.save(encoded, "JPEG", quality=88)
    return encoded.getvalue()


def is_portrait(image: bytes) -> bool:
    """Whether it could have come from `read_portrait`, and so can be shown and printed."""
    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore"):
            picture = Image.open(io.BytesIO(image), formats=["JPEG"])
            return max(picture.size) <= SIDE and picture.load() is not None
    except Exception:  # as above
        return False
