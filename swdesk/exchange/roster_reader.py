"""What a table would add to a campaign, as its columns are assigned and its rows left out.

A row is read when it is first asked for, so that a preview of a long table opens at once.
"""

from collections.abc import Iterable
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from swdesk.dice.sources import Dice
from swdesk.errors import SwdeskError
from swdesk.exchange.cells import NOTHING, unguarded
from swdesk.exchange.columns import DERIVED, LEFT_OUT, REPEATABLE, TO_NOTES, Columns
from swdesk.exchange.employers import Employers, Person, name_key
from swdesk.exchange.grid import Grid, Row, letters
from swdesk.exchange.roster_row import Lexicon, Reading, RowReader
from swdesk.exchange.vocabulary import squashed
from swdesk.rules import contracts, tracks
from swdesk.rules.character import Character
from swdesk.rules.money import fewest_coins
from swdesk.rules.ruleset import Ruleset
from swdesk.text import clean_name, listed, shortened

_VERBATIM = ("name", "notes", "secret_notes", TO_NOTES)
_GONE = ("dismissed", "deserted")
_SUMMARIES = ("total", "totales", "totals", "suma", "media", "promedio", "average")


class Verdict(Struct, frozen=True):
    """A row's character, with what was assumed, or else the `problem` that keeps it out."""

    character: Character | None = None
    group: str = ""
    employer: Person | None = None
    terms: contracts.Terms | None = None
    assumed: list[str] = []
    problem: str = ""


class RosterReader:
    """Rows go by their index in the grid. `present` are those already in the campaign."""

    def __init__(
        self, grid: Grid, rules: Ruleset, present: list[Person], day: int, dice: Dice
    ) -> None:
        self.grid = grid
        self.rules = rules
        self.columns = Columns(rules)
        self._lexicon = Lexicon(rules)
        self._present = present
        self._taken = {name_key(person.name) for person in present}
        self._day = day
        self._dice = dice
        self.meanings: dict[int, str] = {}
        self._doubled: list[int] = []
        for at, heading in grid.headings.items():
            meaning = self.columns.meaning(heading)
            if meaning not in REPEATABLE and meaning in self.meanings.values():
                self._doubled.append(at)
                meaning = TO_NOTES
            self.meanings[at] = meaning
        self._start_over()
        self.strays = {at for at in range(len(grid.rows)) if self._is_stray(at)}
        self.skipped = set(self.strays)

    def assign(self, at: int, meaning: str) -> None:
        """The column that had this meaning goes to the notes."""
        for other, its in self.meanings.items():
            if its == meaning and meaning not in REPEATABLE:
                self.meanings[other] = TO_NOTES
        self.meanings[at] = meaning
        self._doubled = []
        self._start_over()

    def skip(self, rows: Iterable[int], skipped: bool = True) -> None:
        self.skipped = self.skipped.union(rows) if skipped else self.skipped.difference(rows)
        self.__dict__.pop("_employers", None)

    @property
    def wanted(self) -> list[int]:
        return [at for at in range(len(self.grid.rows)) if at not in self.skipped]

    def problem(self) -> str:
        """What keeps the whole table out."""
        if "name" not in self._single:
            return "Ninguna columna se llama «Nombre», y es la única imprescindible."
        if not self.grid.rows:
            return "La tabla solo tiene la cabecera: no hay ningún personaje."
        return "No queda ninguna fila que importar." * (len(self.skipped) == len(self.grid.rows))

    def remarks(self) -> list[str]:
        """What was assumed of the whole table."""
        noted = [f"«{shortened(self.grid.title(at))}»" for at in self._with_meaning(TO_NOTES)]
        strays = [str(self.grid.rows[at].number) for at in sorted(self.strays & self.skipped)]
        remarks = [
            f"La columna {letters(at)}, «{self.grid.title(at)}», repite otra: vale la primera."
            for at in self._doubled
        ]
        if noted:
            remarks.append(f"A las notas de cada personaje: {shortened(listed(noted), 300)}.")
        if strays:
            remarks.append(
                f"Se omiten las filas que no parecen personajes: {shortened(listed(strays), 100)}."
            )
        return remarks

    def cell(self, index: int, meaning: str) -> str:
        at = self._single.get(meaning)
        return "" if at is None else _content(self.grid.rows[index], at, meaning)

    def verdict(self, index: int) -> Verdict:
        reading = self._readings.get(index) or self._read(index)
        if isinstance(reading, str):
            return Verdict(problem=reading)
        character, assumed = reading.character, list(reading.assumed)
        if name_key(character.name) in self._taken:
            assumed.insert(0, "Ya hay alguien con este nombre: se añade aparte, sin sustituirlo.")
        group = self._group(index)
        if not self._employer_named(index):
            return Verdict(character, group, assumed=assumed)
        try:
            employer, doubtful = self._employers.of(index)
            self._require_person(employer)
        except SwdeskError as error:
            place = self._places["employer"]
            return Verdict(problem=f"Fila {self.grid.rows[index].number}, {place}: {error}")
        if doubtful:
            assumed.append(f"Hay varios «{shortened(employer.name)}»: sirve al que tiene encima.")
        terms = contracts.usual_terms(character, self.rules)
        if reading.wage is not None:
            terms = replace(terms, wage=reading.wage)
        elif terms.wage:
            assumed.append(f"Sin salario: cobra lo habitual, {fewest_coins(terms.wage)}.")
        return Verdict(character, group, employer, terms, assumed)

    def _start_over(self) -> None:
        self._readings: dict[int, Reading | str] = {}
        self._single = {it: at for at, it in self.meanings.items()}
        self._places = {
            meaning: f"columna «{shortened(self.grid.title(at))}»"
            for meaning, at in self._single.items()
        }
        self.__dict__.pop("_employers", None)

    def _with_meaning(self, meaning: str) -> list[int]:
        return [at for at, its in self.meanings.items() if its == meaning]

    def _employer_named(self, index: int) -> str:
        """Those who have left serve nobody, though a table may say whom they did."""
        name = self.cell(index, "employer")
        left = name and self._lexicon.statuses.find(self.cell(index, "status")) in _GONE
        return "" if left else name

    def _group(self, index: int) -> str:
        return clean_name(self.cell(index, "group")[:200], "Grupo", required=False)

    @cached_property
    def _employers(self) -> Employers:
        people = (
            Person(self.cell(at, "name"), self.cell(at, "group"), self._employer_named(at), row=at)
            for at in self.wanted
        )
        return Employers(people, self._present)

    def _require_person(self, employer: Person) -> None:
        character = employer.character
        if employer.row is not None:
            reading = self._readings.get(employer.row) or self._read(employer.row)
            character = None if isinstance(reading, str) else reading.character
        if character and tracks.is_animal(character, self.rules):
            raise SwdeskError(f"{shortened(employer.name)} es un animal, y no contrata a nadie.")

    def _is_stray(self, index: int) -> bool:
        """A row only numbered, a total, a comment, or a line set apart under a fuller table."""
        rows, row = self.grid.rows, self.grid.rows[index]
        if "name" not in self._single:
            return False
        if not self.cell(index, "name"):
            read = (it for it in self._single if it != TO_NOTES and it not in DERIVED)
            if not any(self.cell(index, meaning) for meaning in read):
                return True
        filled = [cell for cell in row.cells if cell]
        if len(filled[0]) < 12 and squashed(filled[0]) in _SUMMARIES:
            nameless = self.cell(index, "name") in ("", filled[0])
            return nameless and len(self.meanings) > 1 and not self.cell(index, "race")
        if len(filled) > 1 or len(self.meanings) < 2:
            return False
        gaps = (at for at in range(max(1, len(rows) - 5), index + 1) if _follows_gap(rows, at))
        apart = any(all(sum(map(bool, it.cells)) == 1 for it in rows[at:]) for at in gaps)
        return filled[0].startswith(("#", "//")) or (apart and sum(map(bool, rows[0].cells)) > 2)

    def _read(self, index: int) -> Reading | str:
        row = self.grid.rows[index]
        found: Reading | str = f"Fila {row.number}: {row.fault}"
        if not row.fault:
            given, unused = self._given(index)
            try:
                found = RowReader(given, self._places, self._lexicon, self._dice).read(self._day)
                found.assumed.extend(unused)
            except SwdeskError as error:
                found = f"Fila {row.number}, {error}"
        self._readings[index] = found
        return found

    def _given(self, index: int) -> tuple[dict[str, str], list[str]]:
        """The row's cells by meaning, and a word on any that had to go to the notes."""
        given: dict[str, str] = {}
        row, kept, unused = self.grid.rows[index], [], []
        for at, meaning in self.meanings.items():
            if meaning == LEFT_OUT or meaning in DERIVED:
                continue
            if text := _content(row, at, meaning):
                if meaning == TO_NOTES:
                    kept.append(f"{self.grid.title(at)}: {text}")
                else:
                    given[meaning] = f"{given[meaning]}\n{text}" if meaning in given else text
        for meaning in ("employer", "wage"):
            if meaning in given and not self._employer_named(index):
                title = self.columns.titles[meaning]
                kept.append(f"{title}: {given.pop(meaning)}")
                unused.append(f"No sirve a nadie, así que «{title}» va a sus notas.")
        if kept:
            given["notes"] = "\n".join(filter(None, [given.get("notes"), *kept]))
        return given, unused


def _content(row: Row, at: int, meaning: str) -> str:
    cell = row.cell(at)
    empty = len(cell) < 4 and meaning not in _VERBATIM and cell.lower() in NOTHING
    return "" if empty else unguarded(cell)


def _follows_gap(rows: list[Row], at: int) -> bool:
    return rows[at].number > rows[at - 1].number + 1
