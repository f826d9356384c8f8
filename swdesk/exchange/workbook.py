"""The sheets of an xlsx or ods file."""

import io
import zipfile
from collections.abc import Iterator
from datetime import date

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from swdesk.errors import SwdeskError
from swdesk.exchange.cells import number_text
from swdesk.exchange.columns import Columns
from swdesk.exchange.grid import Grid, grid_of
from swdesk.exchange.watching import Watch
from swdesk.exchange.workbook_size import require_modest


def grids_of_workbook(data: bytes, name: str, columns: Columns, watch: Watch) -> list[Grid]:
    """A sheet that cannot be a roster is passed over, unless no other is one."""
    grids, refusals = [], []
    for title, lines in _sheets(data, name, watch):
        try:
            grids.append(grid_of((list(map(_text, it)) for it in lines), columns, title))
        except SwdeskError as refusal:
            if any(columns.fitness(list(map(_text, it))) > 2 for it in lines[:100]):
                raise
            refusals.append(refusal)
    if refusals and not any(grid.fitness for grid in grids):
        raise refusals[0]
    return grids


def _sheets(data: bytes, name: str, watch: Watch) -> Iterator[tuple[str, list[list[object]]]]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            require_modest(archive, name, watch)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for sheet in book.sheets_metadata:
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible:
                lines = book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
                yield sheet.name, lines  # type: ignore[misc]
    except (SwdeskError, KeyboardInterrupt, GeneratorExit):
        raise
    except BaseException as error:  # zip, XML and calamine errors; a Rust panic is no Exception
        raise SwdeskError(
            f"«{name}» está dañado, tiene contraseña o no es una hoja de cálculo xlsx ni ods."
        ) from error


def _text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "Sí" if value else "No"
    if isinstance(value, float):
        return number_text(value)
    return f"{value:%d/%m/%Y}" if isinstance(value, date) else str(value)
