import io
import struct

import pytest
from PIL import Image, ImageOps

from swdesk.errors import SwdeskError
from swdesk.exchange.images import read_portrait


@pytest.fixture
def path(tmp_path):
    return tmp_path / "cara.png"


def portrait(path):
    return Image.open(io.BytesIO(read_portrait(path)))


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF"])
def test_a_picture_is_scaled_down_in_proportion(path, kind):
    Image.new("RGB", (960, 480), "red").save(path, kind)
    assert portrait(path).size == (480, 240)


def test_a_photo_is_turned_upright_and_loses_its_metadata(path):
    exif = Image.Exif()
    exif[0x112] = 6
    Image.new("RGB", (40, 20)).save(path, "JPEG", exif=exif)
    assert (portrait(path).size, dict(portrait(path).getexif())) == ((20, 40), {})


@pytest.mark.parametrize(("mode", "colour", "grey"), [("RGBA", 0, 255), ("I;16", 32768, 128)])
def test_transparency_turns_white_and_deep_greys_stay_grey(path, mode, colour, grey):
    Image.new(mode, (8, 8), colour).save(path)
    assert portrait(path).getpixel((4, 4)) == (grey, grey, grey)


def test_a_file_is_accepted_up_to_20_mb(path):
    Image.new("RGB", (8, 8)).save(path)
    path.write_bytes(path.read_bytes().ljust(20 * 2**20, b"\0"))
    assert portrait(path).size == (8, 8)
    path.write_bytes(path.read_bytes() + b"\0")
    with pytest.raises(SwdeskError, match="20 MB"):
        read_portrait(path)


def test_a_small_file_of_too_many_pixels_is_refused(path):
    Image.new("1", (10_000, 10_000)).save(path)
    with pytest.raises(SwdeskError, match="demasiados píxeles"):
        read_portrait(path)


@pytest.mark.parametrize("length", [0, 5, 60])
def test_a_cut_file_is_refused(path, length):
    Image.linear_gradient("L").save(path)
    path.write_bytes(path.read_bytes()[:length])
    with pytest.raises(SwdeskError, match="dañada"):
        read_portrait(path)


@pytest.mark.parametrize("error", [TypeError, struct.error])
def test_damaged_metadata_is_refused_whatever_pillow_raises(path, monkeypatch, error):
    def fail(picture):
        raise error

    Image.new("RGB", (8, 8)).save(path)
    monkeypatch.setattr(ImageOps, "exif_transpose", fail)
    with pytest.raises(SwdeskError, match="dañada"):
        read_portrait(path)
