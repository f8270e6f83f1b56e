"""What lasts from week to week, in a folder `term` beside the weeks' own: codes, and totals."""

import hashlib
import re
import secrets
from collections.abc import Collection, Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any

from . import systems
from .class_list import ClassList, Student
from .output import hide_from_git
from .sealing import new_code
from .sheet import Sheet, in_hundredths
from .spreadsheets import Value, write_csv, write_workbook
from .stored import load, store
from .text import InputError, counted

NOT_COUNTED = ("excused", "not set")


class Term:
    """`expected` is the id of the term in which this week's file was sealed, if it has been."""

    def __init__(self, out: Path, expected: str = "") -> None:
        self.folder = out.resolve().parent / "term"
        if self.folder == out.resolve():
            raise InputError(f"{out} is where the term's codes go. Name another folder.")
        self._record = self.folder / "record.json"
        kept = load(self._record, "term") if self._record.exists() else {}
        self.id: str = kept.get("id") or secrets.token_hex(8)
        self.id_column: str = kept.get("id_column", "")
        self._codes: dict[str, dict[str, str]] = kept.get("codes", {})
        self._new: list[Student] = []
        if expected and expected != self.id:
            raise InputError(
                f"The students' codes for {out} are not in {self.folder}. "
                "Put back the folder `term` that was beside it."
            )

    def code_of(self, student: Student, sheet: Sheet) -> str:
        if student.id.casefold() not in self._codes:
            self._codes[student.id.casefold()] = {"code": new_code(), "since": sheet.title}
            self._new.append(student)
        return self._codes[student.id.casefold()]["code"]

    def keep_codes(self, group: ClassList) -> None:
        merge = self.folder / "codes.csv"
        if not self._new and merge.exists():
            return
        hide_from_git(self.folder, ["record.json", "codes.csv", "totals.*", "marks", ".*.json"])
        rows: list[list[Value]] = [["id", "name", "email", "username", "code", "since"]]
        for each in group.students:
            given = self._codes[each.id.casefold()]
            login = each.cell(systems.USERNAME)
            rows.append([each.id, each.name, each.email, login, given["code"], given["since"]])
        write_csv(merge, rows)
        store(self._record, "term", id=self.id, id_column=group.id_column, codes=self._codes)

    def withdraw_codes(self, ids: Collection[str], group: ClassList) -> None:
        known = {student.id.casefold() for student in group.students}
        for id in ids:
            if id.casefold() not in known:
                raise InputError(f"“{id}” is not an id in the class list.")
            self._codes.pop(id.casefold(), None)

    def news(self, sheet: Sheet) -> str:
        if not self._new:
            return "Everyone already has their code."
        return (
            f"Send {counted(len(self._new), 'student')} their code for the term, by a mail merge: "
            f"the rows of {self.folder / 'codes.csv'} whose `since` is “{sheet.title}”."
        )

    def keep_marks(self, sheet: Sheet, marks: Mapping[Student, Decimal | str]) -> None:
        """A student who has no mark has the reason. Marking a title again replaces its marks."""
        by_id = {student.id.casefold(): str(mark) for student, mark in marks.items()}
        name = f"{sheet.slug}-{hashlib.sha256(sheet.title.encode()).hexdigest()[:8]}.json"
        week = {"title": sheet.title, "out_of": str(sheet.marks), "marks": by_id}
        store(self.folder / "marks" / name, "term", **week)
        weeks = [load(path, "term") for path in self.folder.glob("marks/[!.]*.json")]
        # Another class may keep its folders here too.
        weeks = [each for each in weeks if by_id.keys() & each["marks"].keys()]
        weeks.sort(key=lambda each: re.sub(r"\d+", lambda n: n[0].zfill(9), each["title"]))
        header = ["id", "name", "total", "out of", "percent", *(each["title"] for each in weeks)]
        rows: list[list[Value]] = [[*header], *(_totals(student, weeks) for student in marks)]
        write_csv(self.folder / "totals.csv", rows)
        write_workbook(self.folder / "totals.xlsx", {"Totals": rows})


def _totals(student: Student, weeks: list[dict[str, Any]]) -> list[Value]:
    """Missing work counts as 0. Work that waits for the lecturer leaves the total open."""
    texts = [each["marks"].get(student.id.casefold(), "not set") for each in weeks]
    cells = [Decimal(text) if text[0].isdigit() else text for text in texts]
    counts = [each for each, cell in zip(weeks, cells, strict=True) if cell not in NOT_COUNTED]
    out_of = sum((Decimal(each["out_of"]) for each in counts), Decimal(0))
    total = percent = None
    if out_of and all(isinstance(c, Decimal) or c in ("missing", *NOT_COUNTED) for c in cells):
        total = sum((cell for cell in cells if isinstance(cell, Decimal)), Decimal(0))
        percent = in_hundredths(100 * total / out_of)
    return [
        student.id,
        student.name,
        total and in_hundredths(total),
        in_hundredths(out_of),
        percent,
        *cells,
    ]
