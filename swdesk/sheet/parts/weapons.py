"""A line for each way of attacking, with every bonus already added."""

from swdesk.rules.attacks import AttackLine, line_remarks
from swdesk.sheet.drawing.blocks import Cell, panel, pencil_lines, row
from swdesk.sheet.drawing.flow import Strip
from swdesk.sheet.drawing.fonts import Span
from swdesk.sheet.drawing.pen import Align
from swdesk.sheet.drawing.styles import BODY, CAPTION, REMINDER, SMALL, STRONG
from swdesk.sheet.drawing.wrapping import shrunk
from swdesk.sheet.parts.subject import Subject, mark, marked
from swdesk.text import signed, thousands

_COLUMNS: tuple[tuple[str, float, Align], ...] = (
    ("Arma", 0.255, "left"),
    ("Ataque", 0.105, "centre"),
    ("Daño", 0.11, "centre"),
    ("Alcance y uso", 0.405, "left"),
    ("Munición", 0.125, "left"),
)


def weapons_panel(subject: Subject, width: float) -> list[Strip]:
    derived = subject.derived
    strips = row(_cells([CAPTION(title.upper()) for title, _, _ in _COLUMNS], width), 9.5)
    for line in derived.weapons:
        strips += row(_cells(_weapon(line, subject), width))
    bare = ", ".join(
        f"{it.name.lower()} {marked(it.to_hit)}" for it in (derived.melee, derived.missile)
    )
    ranges = ", ".join(
        f"{band.name.lower()} {signed(band.bonus)}" for band in subject.rules.combat.ranges
    )
    foot = row(
        [Cell([REMINDER(f"Con otra arma: {bare}. Distancia {ranges}.")], width)], 11, ruled=False
    )
    hint = "Impacta con d20 + ataque ≥ la CA entre corchetes"
    return panel(
        "Armas", [*strips, pencil_lines(0 if derived.weapons else 1, stretch=2), *foot], width, hint
    )


def _weapon(line: AttackLine, subject: Subject) -> list[Span]:
    left = line.ammunition.quantity if line.ammunition else 0
    return [
        BODY(line.name),
        STRONG(marked(line.to_hit)),
        STRONG(line.damage + mark(line.damage_bonus)),
        SMALL(", ".join(line_remarks(line, subject.rules))),
        BODY(thousands(left) if line.needs_ammunition else ""),
    ]


def _cells(spans: list[Span], width: float) -> list[Cell]:
    return [
        Cell(shrunk([span], width * share - 2, min(7.5, span.style.size)), width * share, align)
        for span, (_, share, align) in zip(spans, _COLUMNS, strict=True)
    ]
