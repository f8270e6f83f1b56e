"""Tables for spreadsheets, in which no name or answer becomes a formula."""

import csv
import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from pathlib import Path

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment
from openpyxl.utils import get_column_letter

from .text import one_line

Value = str | float | Decimal | None
Rows = Iterable[Sequence[Value]]
WRAPPED = Alignment(wrap_text=True, vertical="top")
# In much of the world, a spreadsheet starts a new cell at a semicolon.
START_OF_FORMULA = re.compile(r"(?:^|(?<=;))(?= ?[=+@-])(?!-$)")  # Moodle's blank is a lone dash


def write_csv(path: Path, rows: Rows, for_import: bool = False) -> None:
    """A system's importer may take a quotation mark after the byte-order mark for a fault."""

    def defused(value: Value) -> Value:
        return START_OF_FORMULA.sub("'", one_line(value)) if isinstance(value, str) else value

    # Excel takes a file for UTF-8 only if it has a byte-order mark.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, quoting=csv.QUOTE_MINIMAL if for_import else csv.QUOTE_NONNUMERIC)
        writer.writerows(map(defused, row) for row in rows)


def write_workbook(path: Path, tables: Mapping[str, Rows], widths: Sequence[int] = ()) -> None:
    """Its cells have types, unlike a CSV's. So 007 keeps its zeros, and 1/4 is not a date.

    Text wraps in columns that have `widths`.
    """
    workbook = Workbook(write_only=True)
    for title, rows in tables.items():
        table = workbook.create_sheet(title)
        table.freeze_panes = "A2" if widths else "C2"
        for number, width in enumerate(widths, 1):
            table.column_dimensions[get_column_letter(number)].width = width
        table.sheet_format.defaultColWidth = 20
        for row in rows:
            table.append([_cell(table, value, wraps=bool(widths)) for value in row])
    workbook.save(path)


def _cell(table: object, value: Value, wraps: bool) -> object:
    cell = WriteOnlyCell(table, one_line(value) or None if isinstance(value, str) else value)
    if isinstance(cell.value, str):
        cell.data_type = "s"
    if wraps:
        cell.alignment = WRAPPED
    return cell
