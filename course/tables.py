"""Reads a table with a known header from a CSV or Excel file, as spreadsheets save it."""

import csv
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from workedout.runtime.inputs import Refusal
from workedout.runtime.sheets import SEPARATORS, excel_rows, is_workbook, text_lines

from .text import InputError, one_line, read_bytes

MOST_BYTES = 10_000_000
MOST_LINES_ABOVE = 50
KEPT_AS_TEXT = re.compile(r'^="(.*)"$')  # how some exports protect an id such as 007

Row = tuple[int, list[str]]


def read_table(path: Path, is_header: Callable[[list[str]], bool], wanted: str) -> list[Row]:
    """From the header down, each row that is not empty, with the line on which it starts."""
    content = read_bytes(path, MOST_BYTES)
    try:
        if is_workbook(content):
            rows = [(n, _tidied(row)) for n, row in enumerate(excel_rows(content, []), 1)]
            lines = [",".join(cells) for _, cells in rows]
            starts = (rows[n:] for n, row in enumerate(rows) if is_header(row[1]))
        else:
            lines = text_lines(content)
            starts = (
                list(_rows(path, lines, skipped, separator))
                for skipped, line in enumerate(lines[:MOST_LINES_ABOVE])
                for separator in SEPARATORS
                if is_header([cell.strip().strip('"').strip() for cell in line.split(separator)])
            )
    except Refusal as refusal:
        raise InputError(f"{path}: {refusal}") from None
    if found := next(starts, None):
        return [row for row in found if any(row[1])]
    first = one_line(next(filter(str.strip, lines), ""))[:80]
    raise InputError(
        f"{path} needs {wanted}. " + (f"It starts “{first}”." if first else "It is empty.")
    )


def _rows(path: Path, lines: list[str], skipped: int, separator: str) -> Iterator[Row]:
    trimmed = (line.rstrip(" \n") + "\n" for line in lines[skipped:])
    reader = csv.reader(trimmed, delimiter=separator, skipinitialspace=True, strict=True)
    line = skipped + 1
    try:
        for row in reader:
            yield line, _tidied(row)
            line = skipped + reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}, line {line}: check its quotation marks ({error}).") from None


def _tidied(row: list[str]) -> list[str]:
    return [KEPT_AS_TEXT.sub(r"\1", one_line(cell)) for cell in row]
