"""A PDF in the making: its paper, and the head and foot that all its pages share."""

from collections.abc import Iterable
from io import BytesIO

from reportlab import rl_config
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfgen.canvas import Canvas

from swdesk.errors import SwdeskError
from swdesk.sheet.drawing import shapes
from swdesk.sheet.drawing.blocks import Cell, paragraph, row, space
from swdesk.sheet.drawing.flow import Band, Strip, draw_bands, draw_strips, height_of, paginate
from swdesk.sheet.drawing.fonts import Style, font_name, printable
from swdesk.sheet.drawing.pen import Box, Pen
from swdesk.sheet.drawing.styles import CAPTION, HAIRLINE, REMINDER
from swdesk.sheet.drawing.wrapping import shrunk
from swdesk.sheet.job import Job, Paper, Printout
from swdesk.text import thousands

MARGIN = 28.0

# Streams stay binary: reportlab's ASCII encoding is slow, and makes them a quarter larger.
rl_config.useA85 = 0

_SIZES: dict[Paper, tuple[float, float]] = {"a4": A4, "carta": LETTER}
_RUNNING_HEAD = Style("Bold", 16)
_MONTHS = (
    *("enero", "febrero", "marzo", "abril", "mayo", "junio", "julio", "agosto"),
    *("septiembre", "octubre", "noviembre", "diciembre"),
)


class Document:
    def __init__(self, job: Job, title: str) -> None:
        self._job = job
        self._file = BytesIO()
        size = _SIZES[job.paper]
        self._canvas = Canvas(
            self._file,
            size,
            invariant=1,
            # Or Helvetica, which is not embedded, would be named on every page.
            initialFontName=font_name("Regular"),  # type: ignore[arg-type]
            lang="es",
        )
        self._canvas.setTitle(printable(f"{title}: {job.campaign}")[0])
        self._canvas.setSubject(title)
        self._canvas.setAuthor("swdesk")
        self._canvas.setCreator("swdesk")
        self._pen = Pen(self._canvas, size[1])
        self._pages = 0
        self._area = Box(0, 0, *size).inset(MARGIN, MARGIN)

    @property
    def width(self) -> float:
        return self._area.width

    def add(self, name: str, bands: Iterable[Band]) -> None:
        """Pour the bands from a new page on. `name` is their bookmark and their running head."""
        head = self._running_head(name)
        room = self._area.height - height_of(self._foot(""))
        pages = paginate(bands, room, room - height_of(head))
        self._canvas.bookmarkPage(str(self._pages))
        self._canvas.addOutlineEntry(printable(name)[0], str(self._pages))
        for number, page in enumerate(pages, start=1):
            above = head if number > 1 else []
            top = height_of(above)
            foot = self._foot(f"Página {number} de {len(pages)}")
            draw_strips(self._pen, above, self._area.rows(0, top))
            draw_bands(self._pen, page, self._area.rows(top, room - top))
            draw_strips(self._pen, foot, self._area.rows(room, height_of(foot)))
            self._canvas.showPage()
        self._pages += len(pages)

    def finish(self) -> Printout:
        if not self._pages:
            raise SwdeskError("No hay nada que imprimir.")
        self._canvas.save()
        return Printout(self._file.getvalue(), self._pages, self._pen.missing)

    def _running_head(self, name: str) -> list[Strip]:
        def rule(pen: Pen, box: Box) -> None:
            shapes.double_rule(pen, box.x, box.y + 2, box.width)

        lines = paragraph(shrunk([_RUNNING_HEAD(name)], self.width, 10), self.width)
        return [space(2), *lines, Strip(13, rule)]

    def _foot(self, folio: str) -> list[Strip]:
        def rule(pen: Pen, box: Box) -> None:
            middle, arm = box.y + 9, box.width / 2 - 14
            pen.rule(box.x, middle, arm, HAIRLINE)
            pen.rule(box.right - arm, middle, arm, HAIRLINE)
            for offset, radius in ((-8, 1.3), (0, 2.6), (8, 1.3)):
                shapes.lozenge(pen, box.x + box.width / 2 + offset, middle, radius)

        job, printed = self._job, self._job.printed
        date = f"{printed.day} de {_MONTHS[printed.month - 1]} de {printed.year}"
        origin = REMINDER(f"{job.campaign} · Día {thousands(job.day)} de la campaña · {date}")
        copy = CAPTION("COPIA DEL ÁRBITRO · " if job.referee else "")
        cells = [Cell([origin], self.width - 165), Cell([copy, REMINDER(folio)], 165, "right")]
        return [Strip(11, rule), *row(cells, 10, ruled=False)]
