"""Labelled places for a value: on a line, in a box behind a tab, or along a scale."""

from collections.abc import Sequence

from swdesk.sheet.drawing import shapes
from swdesk.sheet.drawing.blocks import paragraph, space
from swdesk.sheet.drawing.flow import Strip, draw_strips, height_of
from swdesk.sheet.drawing.pen import Box, Pen
from swdesk.sheet.drawing.styles import CAPTION, ENTRY, FIGURE, HAIRLINE, SMALL, TAB
from swdesk.sheet.drawing.wrapping import shrunk

SCALE_TAB = 27.0


def lined_field(label: str, value: str, width: float) -> list[Strip]:
    """The value sits on the line, with the label under it."""

    def caption(pen: Pen, box: Box) -> None:
        pen.rule(box.x, box.y, box.width, HAIRLINE)
        pen.write([CAPTION(label.upper())], box.rows(1.5, 8))

    lines = paragraph(shrunk([ENTRY(value)], width, 8), width)
    return [space(max(0, 12.5 - height_of(lines)), stretch=1), *lines, Strip(10, caption)]


def boxed_field(label: str, value: str, width: float, height: float = 18) -> Strip:
    """The value keeps to the left, and leaves the rest of the box to the pencil."""
    tab_width = max(22, TAB(label.upper()).width + 7)
    room = width - tab_width - 6
    lines = paragraph(shrunk([ENTRY(value)], room), room)
    tall = height_of(lines)

    def draw(pen: Pen, box: Box) -> None:
        pen.rectangle(box)
        shapes.tab(pen, box.columns(0, tab_width), label)
        inside = box.columns(tab_width + 3.5, room)
        draw_strips(pen, lines, inside.rows((box.height - tall) / 2, tall))

    return Strip(max(height, tall + 4), draw)


def scale(labels: tuple[str, str], steps: Sequence[tuple[str, str]]) -> Strip:
    """A two-row table: each step's name above, and its figure below."""

    def draw(pen: Pen, box: Box) -> None:
        names, figures = box.rows(0, 11), box.rows(11, box.height - 11)
        shapes.tab(pen, names.columns(0, SCALE_TAB), labels[0])
        pen.rectangle(figures.columns(0, SCALE_TAB), solid=True)
        pen.write([TAB(labels[1])], figures.columns(0, SCALE_TAB), "centre")
        pen.rule(box.x, figures.y, SCALE_TAB, HAIRLINE, grey=1)
        width = (box.width - SCALE_TAB) / len(steps)
        for index, (name, figure) in enumerate(steps):
            x = SCALE_TAB + index * width
            pen.write(shrunk([SMALL(name)], width - 3), names.columns(x, width), "centre")
            pen.write(shrunk([FIGURE(figure)], width - 3), figures.columns(x, width), "centre")
            pen.stroke([(box.x + x, box.y), (box.x + x, box.bottom)], HAIRLINE)
        pen.rule(box.x + SCALE_TAB, figures.y, box.width - SCALE_TAB, HAIRLINE)
        pen.rectangle(box)

    return Strip(26, draw)
