"""Reads a table from a CSV or Excel file, as people save them. What is unclear is refused."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from itertools import islice, zip_longest
from zipfile import BadZipFile, ZipFile

from .inputs import Refusal

MOST_UNPACKED_BYTES = 40_000_000
MOST_CELLS = 1_000_000
SEPARATORS = "\t;|,"  # on a tie the comma loses, since numbers and prose have commas too
SAMPLED_LINES = 200
GAPS = {"", "na", "n/a", "#n/a", "nan", "null", "?", "-", "–", "."}
WITH_POINT = re.compile(r"[-+]?(\d+|[1-9]\d{0,2}(,\d{3})+|(?=\.\d))(\.\d*)?([eE][-+]?\d+)?")
SWAP_MARKS = str.maketrans(",.−", ".,-")
TOTAL = re.compile(r"(grand )?(totals?|sum|mean|average):?", re.I)

Rows = list[list[str]]


@dataclass
class Sheet:
    names: list[str]
    rows: Rows
    numbers: set[str] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)


def is_workbook(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def read_sheet(content: bytes) -> Sheet:
    notes: list[str] = []
    rows, separator = (excel_rows(content, notes), ",") if is_workbook(content) else _csv(content)
    names, *rows = _table(rows)
    sheet, columns = Sheet(names, [], notes=notes), []
    for name, cells in zip(names, zip(*rows, strict=True), strict=True):
        numbers = _as_numbers(name, list(cells), separator, notes)
        columns.append(numbers or cells)
        sheet.numbers |= {name} if numbers else set()
    sheet.rows = [list(row) for row in zip(*columns, strict=True)]
    return sheet


def excel_rows(content: bytes, notes: list[str]) -> Rows:
    from openpyxl import load_workbook

    file = io.BytesIO(content)
    try:
        if sum(part.file_size for part in ZipFile(file).filelist) > MOST_UNPACKED_BYTES:
            raise Refusal(f"Unpacked, it is over the limit of {MOST_UNPACKED_BYTES:,} bytes.")
        book = load_workbook(file, read_only=True, data_only=True)
        page = book.worksheets[0]
        page.reset_dimensions()  # which some programs get wrong
        rows, cells = [], 0
        for row in page.values:
            _check_size(cells := cells + len(row) + 1)
            rows.append(["" if value is None else str(value) for value in row])
    except (BadZipFile, LookupError, OSError, SyntaxError, ValueError):
        raise Refusal("It is not an .xlsx workbook. Save it again as one, or as CSV.") from None
    if len(book.worksheets) > 1:
        notes.append(f"Only the first sheet, “{page.title}”, was read.")
    return rows


def text_lines(content: bytes) -> list[str]:
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise Refusal("It is not UTF-8 text. Save it again as “CSV UTF-8”, or as .xlsx.")
    return io.StringIO(text, newline=None).readlines()


def _csv(content: bytes) -> tuple[Rows, str]:
    lines = text_lines(content)
    if lines and lines[0].lower().startswith("sep="):  # a hint for Excel
        del lines[0]
    try:
        separator = max(SEPARATORS, key=lambda each: _lines_that_agree(lines, each))
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
        return list(reader), separator
    except csv.Error as error:
        raise Refusal(f"Check its quotation marks ({error}).") from None


def _lines_that_agree(lines: list[str], separator: str) -> int:
    """How many have the commonest number of cells. Without a header there are none."""
    rows = list(islice(csv.reader(filter(str.strip, lines), delimiter=separator), SAMPLED_LINES))
    widths = Counter(len(row) for row in rows if len(row) > 1).most_common(1)
    for width, count in widths:
        first = next(row for row in rows if len(row) == width)
        is_header = not all(WITH_POINT.fullmatch(cell.strip()) for cell in first)
        return count if is_header and 2 * count >= len(rows) else 0
    return 0


def _check_size(cells: int) -> None:
    if cells > MOST_CELLS:
        raise Refusal(f"It has more than the limit of {MOST_CELLS:,} cells.")


def _table(rows: Rows) -> Rows:
    """From the header down, without empty rows or columns. A title has few cells."""
    _check_size(len(rows) * max(map(len, rows), default=0))
    rows = [[" ".join(unicodedata.normalize("NFC", cell).split()) for cell in row] for row in rows]
    rows = [row for row in rows if any(row)]
    filled = [sum(map(bool, row)) for row in rows]
    widest = max(filled, default=0)
    top = next((n for n, count in enumerate(filled) if count > widest / 2), 0)
    if len(rows := rows[top:]) < 2:
        raise Refusal("It needs a row of column names, and some rows of data below that.")
    columns = [column for column in zip_longest(*rows, fillvalue="") if any(column)]
    if not columns[0][0] and all(cell.isdecimal() for cell in columns[0][1:]):
        del columns[0]  # the row numbers that pandas and R save
    names = [column[0] for column in columns]
    if "" in names:
        raise Refusal(f"Column {names.index('') + 1} has no name. The names are {_quoted(names)}.")
    if not any(map(str.isalpha, "".join(names))):
        raise Refusal(f"Its first row holds numbers, {_quoted(names)}. Add a row of column names.")
    if twice := [name for name, count in Counter(names).items() if count > 1]:
        raise Refusal(f"Two columns are called “{twice[0]}”.")
    totals = [c[-1] for c in columns if TOTAL.fullmatch(c[-1]) and c.count(c[-1]) == 1]
    if totals:
        raise Refusal(f"Its last row says “{totals[0]}”, and would count as data. Delete that row.")
    return [list(row) for row in zip(*columns, strict=True)]


def _as_numbers(name: str, cells: list[str], separator: str, notes: list[str]) -> list[str] | None:
    """As Python writes them, if that is what they are. Only among numbers is “NA” a gap."""
    cells_given = ["" if cell.lower() in GAPS else cell.replace("−", "-") for cell in cells]
    swapped = [cell.translate(SWAP_MARKS) for cell in cells_given]
    readings = [
        [cell.replace(",", "") for cell in each]
        for each in (cells_given, swapped)
        if any(each) and all(WITH_POINT.fullmatch(cell) for cell in each if cell)
    ]
    if len(readings) > 1 and readings[0] != readings[1] and separator != ",":
        example = next(cell for cell in cells if "," in cell or "." in cell)
        if "," in example or separator == ";":
            raise Refusal(
                f"In “{name}”, {example} could have a decimal mark or a thousands mark. "
                "Save the sheet as .xlsx, which keeps the numbers themselves."
            )
    words = [cell for cell in cells_given if cell and not WITH_POINT.fullmatch(cell)]
    if not readings and words and sum(cell[:1].isdecimal() for cell in cells) > len(cells) / 2:
        notes.append(f"“{name}” is read as text, because “{words[0]}” is not a plain number.")
    return readings[0] if readings else None


def _quoted(names: list[str]) -> str:
    return ", ".join(f"“{name[:30]}”" for name in names[:8])
