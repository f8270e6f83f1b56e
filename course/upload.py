"""The gradebook that goes back to the university's system, with one column of marks."""

import re
from collections.abc import Mapping
from decimal import Decimal, InvalidOperation
from pathlib import Path

from . import systems
from .class_list import ClassList, Student
from .sheet import EXCUSED, Sheet, in_hundredths
from .spreadsheets import Value, write_csv
from .systems import matching
from .text import listed


class Upload:
    """`named` and `out_of` are the lecturer's, if they have said."""

    def __init__(
        self, group: ClassList, sheet: Sheet, named: str = "", out_of: Decimal | None = None
    ) -> None:
        self._group, self._sheet, self._existing = group, sheet, _marks_columns(group)
        title = named or sheet.title
        self._column = _column_for(title, self._existing, group) or title
        self._stated = out_of or _out_of(group, self._column)
        self._out_of = self._stated or sheet.marks

    @property
    def excused(self) -> list[Student]:
        """Those whom the system itself has excused."""
        return [s for s in self._group.students if s.cells.get(self._column, "").upper() == "EX"]

    @property
    def description(self) -> str:
        marks, titles = self._sheet.marks, list(self._existing)
        scaled = f", scaled from {marks}" if self._out_of != marks else ""
        said = f"Its column is “{self._column}”, out of {self._out_of}{scaled}."
        if titles and self._column not in titles:
            said += f" That is new: to fill {listed(titles)}, set `column` in adjustments.yml."
        if not self._stated and self._group.system is not systems.CANVAS:
            said += " If your system's maximum is different, set `out of` in adjustments.yml."
        return said

    def write(self, path: Path, marks: Mapping[Student, Decimal | str]) -> None:
        group = self._group
        who = group.id_column, *systems.name_columns(group.columns)
        kept = matching(group.system.kept, group.columns) or [c for c in group.columns if c in who]
        rows: list[list[Value]] = [[*kept, self._column]]
        if group.system is systems.CANVAS:
            rows.append(["Points Possible", *[""] * (len(kept) - 1), self._out_of])
        for student in group.students:
            rows.append([*map(student.cells.get, kept), self._cell(student, marks[student])])
        write_csv(path, rows, for_import=True)

    def _cell(self, student: Student, mark: Decimal | str) -> Value:
        """A student with no mark keeps what the export had."""
        if isinstance(mark, Decimal):
            return in_hundredths(mark * self._out_of / self._sheet.marks)
        is_excusable = mark == EXCUSED and self._group.system is systems.CANVAS
        return "EX" if is_excusable else student.cells.get(self._column, "")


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
