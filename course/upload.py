"""The gradebook that goes back to the university's system, with one column of marks."""

import re
from collections.abc import Mapping
from decimal import Decimal, InvalidOperation
from pathlib import Path

from . import systems
from .class_list import ClassList, Student
from .sheet import Sheet, in_hundredths
from .spreadsheets import Value, write_csv
from .systems import matching
from .text import listed

EXCUSED = "excused"


def write_upload(
    path: Path,
    group: ClassList,
    sheet: Sheet,
    marks: Mapping[Student, Decimal | str | None],
    named: str,
) -> str:
    """Says which column it filled. A student with no mark keeps what the export had."""
    system = group.system
    kept = matching(system.kept, group.columns) or [
        each
        for each in group.columns
        if each in (group.id_column, *systems.name_columns(group.columns))
    ]
    existing = _marks_columns(group)
    column = _column_for(named or sheet.title, existing, group) or named or sheet.title
    out_of = _out_of(group, column) or sheet.marks

    def cell(student: Student) -> Value:
        if isinstance(mark := marks[student], Decimal):
            return in_hundredths(mark * out_of / sheet.marks)
        is_excusable = mark == EXCUSED and system is systems.CANVAS
        return "EX" if is_excusable else student.cells.get(column, "")

    rows: list[list[Value]] = [[*kept, column]]
    if system is systems.CANVAS:
        rows.append(["Points Possible", *[""] * (len(kept) - 1), out_of])
    rows += [[*(each.cells[name] for name in kept), cell(each)] for each in group.students]
    write_csv(path, rows, for_import=True)

    scaled = f", scaled from {sheet.marks}" if out_of != sheet.marks else ""
    said = f"Its column is “{column}”, out of {out_of}{scaled}."
    if existing and column not in group.columns:
        said += f" That is new: to fill {listed(list(existing))}, set `column` in adjustments.yml."
    return said


def _marks_columns(group: ClassList) -> dict[str, str]:
    """Each with the title that it has in the system."""
    found = (re.fullmatch(group.system.marks, each, re.I) for each in group.columns)
    return {each[0]: each.groupdict().get("title", "") for each in found if each}


def _column_for(title: str, existing: dict[str, str], group: ClassList) -> str:
    """“Homework 1: events” also finds “Homework 1”. Two that fit equally are as good as none."""
    if group.system is systems.WORKSHEET:
        return next(iter(existing))
    for wanted in title.casefold(), title.casefold().partition(":")[0].strip():
        fitting = [
            each for each in existing if wanted in (each.casefold(), existing[each].casefold())
        ]
        if len(fitting) == 1:
            return fitting[0]
    return ""


def _out_of(group: ClassList, column: str) -> Decimal | None:
    header = re.fullmatch(group.system.marks, column, re.I)
    stated = group.points.get(column) or (header and header.groupdict().get("out_of"))
    try:
        return in_hundredths(
            Decimal((stated or group.students[0].cell("maximum grade")).replace(",", "."))
        )
    except InvalidOperation:
        return None
