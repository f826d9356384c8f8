"""Character sheets as a PDF file."""

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from pathlib import Path

from swdesk.campaign.gate import Campaign
from swdesk.campaign.portraits import portrait_of
from swdesk.campaign.retainers import staffs
from swdesk.campaign.roster import everyone, find_by_names
from swdesk.errors import SwdeskError
from swdesk.files import written_whole
from swdesk.rules.character import Character
from swdesk.rules.derived import as_players_know
from swdesk.sheet.job import PAPER_NAMES, Job, Paper, Printout, Sitter
from swdesk.text import listed, one_of


def export_sheets(
    campaign: Campaign,
    characters: Iterable[Character],
    path: Path,
    paper: Paper = "a4",
    *,
    referee: bool = False,
) -> Printout:
    require_pdf_name(path)
    if os.path.exists(path) and path.samefile(campaign.path):  # noqa: PTH110 - never raises
        raise SwdeskError(f"«{path.name}» es la propia campaña. Elige otro nombre para el PDF.")
    if not campaign.characters:
        raise SwdeskError("La campaña no tiene personajes que imprimir.")
    from swdesk.sheet.character_sheet import render_sheets  # reportlab is slow to import

    job = Job(
        rules=campaign.rules,
        campaign=campaign.path.stem,
        day=campaign.settings.day,
        printed=date.today(),
        paper=paper,
        referee=referee,
    )
    with written_whole(path) as scratch:
        printout = render_sheets(job, _sitters(campaign, characters, referee))
        scratch.write_bytes(printout.pdf)
    return printout


def export_named(
    file: Path,
    out: Path,
    names: Sequence[str] | None = None,
    paper: str = "a4",
    *,
    referee: bool = False,
) -> Printout:
    """For callers that have no window. With no names, everyone."""
    size = one_of(paper, PAPER_NAMES, "Papel")
    with Campaign(file) as campaign:
        chosen = find_by_names(campaign, names) if names else everyone(campaign)
        return export_sheets(campaign, chosen, out, size, referee=referee)


def require_pdf_name(path: Path) -> None:
    """A slip of the hand must not put a PDF in the place of a campaign."""
    if path.suffix.lower() != ".pdf":
        raise SwdeskError(f"El nombre del PDF debe terminar en .pdf, y «{path.name}» no lo hace.")


def _sitters(
    campaign: Campaign, characters: Iterable[Character], referee: bool
) -> Iterator[Sitter]:
    def shown(character: Character) -> Character:
        return character if referee else as_players_know(character)

    staff = staffs(campaign)
    for character in characters:
        yield Sitter(
            character=shown(character),
            group=campaign.group(character.group_id).name if character.group_id else "",
            portrait=portrait_of(campaign, character),
            employer=campaign.character(character.employer_id).name
            if character.employer_id
            else "",
            retainers=tuple(map(shown, staff.get(character.id, ()))),
        )


def missing_glyphs_warning(printout: Printout) -> str:
    if not printout.missing:
        return ""
    names = [f"«{it}» (U+{ord(it):04X})" for it in sorted(printout.missing)]
    shown = names if len(names) <= 12 else [*names[:12], f"{len(names) - 12} más"]
    return f"La letra de la hoja no tiene {listed(shown)}: en su lugar sale «?»."


def suggested_file_name(campaign: Campaign, characters: Sequence[Character]) -> str:
    """Safe on every system, whatever the character is called."""
    title = characters[0].name if len(characters) == 1 else campaign.path.stem
    words = re.findall(r"\w+", unicodedata.normalize("NFC", title))
    return (
        " ".join(["Hoja de" if len(characters) == 1 else "Hojas de", *words])[:60].strip() + ".pdf"
    )
