"""The title band: name, who the character is, and the portrait."""

from collections.abc import Sequence
from contextlib import suppress

from swdesk.rules import tracks
from swdesk.rules.character import KIND_NAMES, STATUS_NAMES
from swdesk.rules.money import fewest_coins
from swdesk.sheet.drawing import shapes
from swdesk.sheet.drawing.blocks import beside, paragraph, space
from swdesk.sheet.drawing.fields import lined_field
from swdesk.sheet.drawing.flow import Column, Strip
from swdesk.sheet.drawing.pen import Box, Pen
from swdesk.sheet.drawing.styles import GUTTER, TITLE
from swdesk.sheet.drawing.wrapping import shrunk
from swdesk.sheet.job import Job, Sitter

_PORTRAIT = 90.0
_STAMP = 112.0
_FIELD_GAP = 9.0

# A label, its value, and its share of the row.
_Field = tuple[str, str, int]


def title_band(sitter: Sitter, job: Job, width: float) -> list[Strip]:
    character, rules = sitter.character, job.rules
    wide = width - _PORTRAIT - GUTTER
    nature = [
        ("Raza", rules.races[character.race].name, 4),
        ("Clase y nivel", tracks.role(character, rules), 6),
        ("Alineamiento", rules.alignments[character.alignment].name, 7),
        ("Tipo", KIND_NAMES[character.kind], 7),
    ]
    ties = [("Jugador", character.player, 10), ("Grupo", sitter.group, 14)]
    stamps = [STATUS_NAMES[character.status]] if character.status != "active" else []
    if job.referee:
        stamps.append("Copia del Árbitro")
    words = [
        _name(character.name, stamps, wide),
        Strip(8, lambda pen, box: shapes.double_rule(pen, box.x, box.y + 1.5, box.width)),
        _fields(nature, wide),
        space(2),
        _fields([*ties, *_employment(sitter)], wide),
    ]
    portrait = Column(width - _PORTRAIT, _PORTRAIT, [_portrait(sitter.portrait)])
    return [beside([Column(0, wide, words), portrait])]


def _employment(sitter: Sitter) -> list[_Field]:
    contract = sitter.character.contract
    employer = [("Patrón", sitter.employer, 14)] if sitter.employer else []
    return employer + (
        [("Salario semanal", str(fewest_coins(contract.wage)), 10)] if contract else []
    )


def _name(name: str, stamps: Sequence[str], width: float) -> Strip:
    def draw_stamps(pen: Pen, box: Box) -> None:
        for index, stamp in enumerate(reversed(stamps), start=1):
            shapes.ribbon(pen, box.rows(box.height - 16 * index, 12.5), stamp)

    room = width - (_STAMP + GUTTER if stamps else 0)
    lines = paragraph(shrunk([TITLE(name)], room, 13), room)
    return beside(
        [
            Column(0, room, [space(1.5, stretch=1), *lines]),
            Column(width - _STAMP, _STAMP, [Strip(35, draw_stamps, stretch=1)]),
        ]
    )


def _fields(fields: Sequence[_Field], width: float) -> Strip:
    unit = (width + _FIELD_GAP) / sum(share for _, _, share in fields)
    columns, x = [], 0.0
    for label, value, share in fields:
        room = unit * share - _FIELD_GAP
        columns.append(Column(x, room, lined_field(label, value, room)))
        x += unit * share
    return beside(columns)


def _portrait(jpeg: bytes | None) -> Strip:
    def draw(pen: Pen, box: Box) -> None:
        if jpeg:
            # A damaged picture must not cost the player the sheet.
            with suppress(OSError):
                pen.picture(jpeg, box.inset(8, 8))
        shapes.framed(pen, box, shapes.plaque)

    return Strip(_PORTRAIT, draw)
