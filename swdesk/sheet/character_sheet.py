"""The character sheet: which part goes where."""

from collections.abc import Iterable, Iterator

from swdesk.sheet.document import Document
from swdesk.sheet.drawing.blocks import stacked
from swdesk.sheet.drawing.flow import Band, Column, Strip
from swdesk.sheet.drawing.styles import GUTTER
from swdesk.sheet.job import Job, Printout, Sitter
from swdesk.sheet.parts.combat import combat_panel
from swdesk.sheet.parts.experience import experience_panel
from swdesk.sheet.parts.gear import gear_panel
from swdesk.sheet.parts.notes import adjustments_panel, notes_panel
from swdesk.sheet.parts.retainers import retainers_panel
from swdesk.sheet.parts.scores import scores_panel
from swdesk.sheet.parts.spells import spells_panel
from swdesk.sheet.parts.subject import subject_of
from swdesk.sheet.parts.title import title_band
from swdesk.sheet.parts.training import backgrounds_panel, skills_panel
from swdesk.sheet.parts.traits import traits_panel, turning_panel
from swdesk.sheet.parts.weapons import weapons_panel

_NARROW = 172.0


def render_sheets(job: Job, sitters: Iterable[Sitter]) -> Printout:
    document = Document(job, "Hojas de personaje")
    for sitter in sitters:
        bands = _bands(job, sitter, document.width)
        document.add(sitter.character.name, (band for band in bands if band.height))
    return document.finish()


def _bands(job: Job, sitter: Sitter, width: float) -> Iterator[Band]:
    character, subject = sitter.character, subject_of(sitter.character, job.rules)
    wide = width - _NARROW - GUTTER

    def whole(strips: list[Strip], stretch: int = 0, *, optional: bool = False) -> Band:
        return Band([Column(0, width, strips)], stretch, optional)

    def split(left: list[Strip], right: list[Strip], stretch: int = 0) -> Band:
        return Band([Column(0, _NARROW, left), Column(width - wide, wide, right)], stretch)

    yield whole(title_band(sitter, job, width))
    yield split(scores_panel(subject, _NARROW), combat_panel(subject, wide))
    yield split(
        stacked(skills_panel(subject, _NARROW), backgrounds_panel(subject, _NARROW)),
        stacked(
            weapons_panel(subject, wide), traits_panel(subject, wide), turning_panel(subject, wide)
        ),
        stretch=1,
    )
    yield whole(spells_panel(subject, width))
    retainers = retainers_panel(subject, sitter.retainers, _NARROW)
    yield split(
        stacked(experience_panel(subject, _NARROW), retainers), gear_panel(subject, wide), stretch=3
    )
    yield whole(adjustments_panel(subject, width))
    notes = notes_panel("Notas", character.notes, width)
    yield whole(notes, stretch=3, optional=not character.notes.strip())
    if job.referee and character.secret_notes.strip():
        secret = notes_panel(
            "Notas secretas", character.secret_notes, width, "Solo para el Árbitro"
        )
        yield whole(secret, stretch=1)
