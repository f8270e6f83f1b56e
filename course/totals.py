"""Each student's marks over the term."""

import hashlib
import re
from collections.abc import Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any

from .class_list import Student
from .sheet import EXCUSED, NOT_SET, Sheet, in_hundredths
from .spreadsheets import Value, write_csv, write_workbook
from .stored import load, store
from .text import InputError, listed

Week = dict[str, Any]


def _weeks(folder: Path) -> list[Week]:
    weeks = [load(path, "term") for path in folder.glob("marks/[!.]*.json")]
    return sorted(weeks, key=lambda each: re.sub(r"\d+", lambda n: n[0].zfill(9), each["title"]))


def check_replaced(folder: Path, sheet: Sheet) -> None:
    titles = [each["title"] for each in _weeks(folder) if not each["replaces"]]
    if sheet.replaces and sheet.replaces not in set(titles) - {sheet.title}:
        marked = f"It could be {listed(titles)}." if titles else "There is none yet."
        raise InputError(f"`replaces` needs the title of a sheet that has been marked. {marked}")


def keep_totals(folder: Path, sheet: Sheet, marks: Mapping[Student, Decimal | str]) -> None:
    """A student who has no mark has the reason. Those who are not in `marks` keep theirs."""
    name = f"{sheet.slug}-{hashlib.sha256(sheet.title.encode()).hexdigest()[:8]}.json"
    path = folder / "marks" / name
    by_id = load(path, "term")["marks"] if path.exists() else {}
    by_id |= {student.id: [str(mark), str(sheet.marks)] for student, mark in marks.items()}
    store(path, "term", title=sheet.title, replaces=sheet.replaces, marks=by_id)
    weeks = _weeks(folder)
    header = ["id", "name", "total", "out of", "percent", *(each["title"] for each in weeks)]
    rows: list[list[Value]] = [[*header], *(_row(student, weeks) for student in marks)]
    write_csv(folder / "totals.csv", rows)
    write_workbook(folder / "totals.xlsx", {"Totals": rows})


def _row(student: Student, weeks: list[Week]) -> list[Value]:
    """Missing work counts as 0. Work that waits for the lecturer leaves the total open."""
    cells, counted = list[Value](), dict[str, tuple[Decimal | str, Decimal]]()
    resits = {}
    for week in weeks:
        text, out_of = week["marks"].get(student.id, [NOT_SET, "0"])
        cells.append(mark := Decimal(text) if text[0].isdigit() else text)
        if week["replaces"] and text not in ("missing", EXCUSED, NOT_SET):
            resits[week["replaces"]] = mark, Decimal(out_of)
        elif not week["replaces"] and text not in (EXCUSED, NOT_SET):
            counted[week["title"]] = Decimal(0) if text == "missing" else mark, Decimal(out_of)
    counted |= resits
    most = in_hundredths(sum((out_of for _, out_of in counted.values()), Decimal(0)))
    marks = [mark for mark, _ in counted.values() if isinstance(mark, Decimal)]
    if not most or len(marks) < len(counted):
        return [student.id, student.name, None, most, None, *cells]
    total = in_hundredths(sum(marks, Decimal(0)))
    return [student.id, student.name, total, most, in_hundredths(100 * total / most), *cells]
