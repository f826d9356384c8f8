"""How the screen sets its rules and its tables."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest

from msgspec.structs import replace

from swdesk.sheet.drawing.blocks import paragraph, space
from swdesk.sheet.drawing.flow import Strip
from swdesk.sheet.drawing.styles import BODY, STRONG
from swdesk.sheet.drawing.tables import Head, table

# Larger than on a sheet: a screen is read at arm's length.
_PLAIN, _BOLD = replace(BODY, size=10), replace(STRONG, size=10)
_ROW = 12.8


def rulings(texts: Mapping[str, str], width: float) -> list[Strip]:
    return [
        strip
        for name, text in texts.items()
        for strip in (space(3), *paragraph([_BOLD(f"{name}. "), _PLAIN(text)], width))
    ]


def figures(heads: Sequence[Head], rows: Iterable[Sequence[object]], width: float) -> list[Strip]:
    """The column that a row is looked up by is bold, each time that it comes."""
    styles = [_BOLD if head == heads[0] else _PLAIN for head in heads]
    spans = ([style(str(it)) for style, it in zip(styles, row, strict=True)] for row in rows)
    return table(heads, spans, width, _ROW)


def folded(
    heads: Sequence[Head], rows: Sequence[Sequence[object]], width: float, times: int
) -> list[Strip]:
    """A long, narrow table, cut into lengths that stand side by side."""
    length = -(-len(rows) // times)
    parts = [rows[at * length : (at + 1) * length] for at in range(times)]
    lines = zip_longest(*parts, fillvalue=[""] * len(heads))
    return figures([*heads] * times, ([it for row in line for it in row] for line in lines), width)


def spans_of(limits: Sequence[int], lowest: int | None = None) -> list[str]:
    """«3-6», «7-14»… from where each band ends. With no `lowest`, both ends are open."""
    starts = [lowest or 0, *(limit + 1 for limit in limits)]
    names = [str(b) if a == b else f"{a}-{b}" for a, b in zip(starts, limits, strict=False)]
    if lowest is None and len(limits) > 1:
        names[0], names[-1] = f"{limits[0]} o menos", f"{starts[-2]} o más"
    return names
