"""The workbook in which the lecturer marks sentences, with a tab for each question."""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

from openpyxl import load_workbook

from workedout.bank import Part

from .class_list import Student
from .sheet import Question
from .spreadsheets import Rows, Value, write_workbook
from .text import InputError, Notice, as_marks, one_line

NAME = "sentences.xlsx"
WIDTHS = {
    "answer": 70,
    "marks": 8,
    "out of": 8,
    "comment": 40,
    "a good answer": 70,
    "question": 50,
    "their other answers": 30,
    "id": 14,
    "key": 18,
}
READ_BACK = ("key", "marks", "out of", "comment")
OUR_TAB = re.compile(r"\d+[a-z] .+")


class Sentences:
    """A row is known by its key, which changes with the answer. So rows may be sorted at will."""

    def __init__(self, folders: Iterable[Path]) -> None:
        """`folders` have the latest first."""
        self._given: dict[str, dict[str, Any]] = {}
        for path in reversed([each / NAME for each in folders if (each / NAME).exists()]):
            self._given |= _rows_by_key(path)
        self._tabs: dict[str, list[list[Value]]] = {}
        self.notices: list[Notice] = []

    def marked(
        self, student: Student, question: Question, part: Part, typed: str, others: str, tab: str
    ) -> tuple[Decimal | None, str]:
        """The lecturer's marks, if there are any yet, and their comment."""
        about = [student.id, question.box_of(part), question.fingerprint, typed]
        key = f"k{hashlib.sha256(json.dumps(about).encode()).hexdigest()[:15]}"
        row, out_of = self._given.get(key, {}), question.marks_of(part)
        text, comment, was_out_of = (row.get(each, "") for each in ("marks", "comment", "out of"))
        marks, trouble = as_marks(text), ""
        if text and (marks is None or marks > out_of):
            trouble = f"“{text}” is not a number from 0 to {out_of}."
        elif text and as_marks(was_out_of) != out_of:
            trouble = (
                f"It is now out of {out_of}. Mend its marks, and the {was_out_of} beside them."
            )
        if trouble:
            self.notices.append(Notice("sentences", f"{NAME}, {tab}, {student.id}", trouble))
            marks = None
        self._tabs.setdefault(tab, []).append(
            [
                typed,
                text if marks is None else marks,
                was_out_of if trouble else out_of,
                comment,
                *(_plain(each) for each in (part.solution, part.question)),
                others,
                student.id,
                key,
            ]
        )
        return marks, comment

    def write(self, folder: Path) -> None:
        if self._tabs:
            order = sorted(self._tabs, key=lambda tab: (len(tab.split()[0]), tab))
            tables: dict[str, Rows] = {tab: [list(WIDTHS), *self._tabs[tab]] for tab in order}
            write_workbook(folder / NAME, tables, widths=list(WIDTHS.values()))


def _plain(markdown: str) -> str:
    return re.sub(r"[$*]|\\(?=[^\w\s])", "", markdown)


def _rows_by_key(path: Path) -> dict[str, dict[str, str]]:
    try:
        tabs = {tab.title: list(tab.values) for tab in load_workbook(path, data_only=True)}
    except (BadZipFile, LookupError, OSError, SyntaxError, ValueError):
        raise InputError(f"{path} cannot be read. Save it again as an .xlsx workbook.") from None
    rows: dict[str, dict[str, str]] = {}
    for title, tab in tabs.items():
        for row in _rows(f"{path}, tab “{title}”", tab, bool(OUR_TAB.fullmatch(title))):
            first = rows.setdefault(row["key"], row)
            for name in "marks", "comment":
                if first[name] and row[name] and first[name] != row[name]:
                    raise InputError(
                        f"{path}: two rows with the key {row['key']} differ in {name}."
                    )
                first[name] = first[name] or row[name]
    if not rows:
        raise InputError(f"{path} has no column “key”. Undo the change that removed it.")
    return rows


def _rows(place: str, tab: list[tuple[object, ...]], is_ours: bool) -> Iterator[dict[str, str]]:
    """A tab of the lecturer's own is passed over."""
    texts = [["" if cell is None else one_line(str(cell)) for cell in row] for row in tab]
    folded = ([cell.casefold() for cell in row] for row in texts)
    top, header = next(((n, row) for n, row in enumerate(folded) if "key" in row), (len(tab), []))
    if (is_ours or header) and (lost := [name for name in READ_BACK if header.count(name) != 1]):
        raise InputError(f"{place} needs one column “{lost[0]}”. Undo the change to its header.")
    for cells in texts[top + 1 :]:
        if (row := dict(zip(header, cells, strict=True)))["key"]:
            yield row
