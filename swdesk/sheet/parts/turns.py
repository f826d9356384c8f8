"""Turns to cross off, an hour to a line, with where each light goes out."""

from functools import partial

from msgspec.structs import replace

from swdesk.sheet.drawing import shapes
from swdesk.sheet.drawing.blocks import panel, pencil_lines, space
from swdesk.sheet.drawing.flow import Strip
from swdesk.sheet.drawing.fonts import SMALLEST
from swdesk.sheet.drawing.pen import Box, Pen
from swdesk.sheet.drawing.styles import PENCIL_GREY, REMINDER, SMALL
from swdesk.text import listed

MINUTES_PER_TURN = 10
BURNING_TURNS = {"antorcha": 6, "aceite": 24}

_PER_HOUR = 60 // MINUTES_PER_TURN
_TAB, _BOX = 24.0, 17.5
_NUMBER = replace(SMALL, size=SMALLEST, grey=PENCIL_GREY)


def turns_panel(hours: int, width: float) -> list[Strip]:
    lines = [Strip(15, partial(_hour, hour)) for hour in range(hours)]
    return panel(
        "Turnos y luz", [space(1), *lines, pencil_lines()], width, "Por horas, y qué se agota"
    )


def _hour(hour: int, pen: Pen, box: Box) -> None:
    line = box.inset(0, 1.3)
    shapes.tab(pen, line.columns(0, _TAB), f"{hour + 1}.ª")
    turns = range(hour * _PER_HOUR + 1, (hour + 1) * _PER_HOUR + 1)
    for place, turn in enumerate(turns):
        square = line.columns(_TAB + place * _BOX, _BOX)
        pen.rectangle(square)
        pen.write([_NUMBER(str(turn))], square, "centre")
    spent = (light for light, life in BURNING_TURNS.items() if any(not it % life for it in turns))
    pen.write([REMINDER(listed(spent))], line, "right")
