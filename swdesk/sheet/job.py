"""What a print job is given, and what it gives back. Importing this loads no PDF library."""

from datetime import date
from typing import Literal

from msgspec import Struct

from swdesk.rules.character import Character
from swdesk.rules.ruleset import Ruleset

Paper = Literal["a4", "carta"]
PAPER_NAMES: dict[Paper, str] = {"a4": "A4", "carta": "Carta"}


class Sitter(Struct, frozen=True):
    """A character to print, with what the campaign knows about them."""

    character: Character
    group: str = ""
    portrait: bytes | None = None
    employer: str = ""
    retainers: tuple[Character, ...] = ()


class Job(Struct, frozen=True, kw_only=True):
    """Unless `referee` is set, the sitters have already been stripped of every secret."""

    rules: Ruleset
    campaign: str
    day: int
    printed: date
    paper: Paper = "a4"
    referee: bool = False


class Printout(Struct, frozen=True):
    """`missing` holds the characters that the font lacks, each printed as a question mark."""

    pdf: bytes
    pages: int
    missing: frozenset[str] = frozenset()
