"""Reads a class, as a university's system exports it or a spreadsheet saves it."""

import hashlib
import re
from dataclasses import dataclass, field
from pathlib import Path

from . import systems
from .systems import System, matching
from .tables import read_table
from .text import InputError, listed

MOST_STUDENTS = 10_000
LONGEST = {"id": 254, "name": 200}
LONGEST_FILE_STEM = 64
PLAIN_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9@._-]*")
RESERVED_BY_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.I)
ROUNDED_NUMBER = re.compile(r"\d[.,]\d+E\+\d+", re.I)
CANVAS_TEST_STUDENT = {"Student, Test", "Test Student"}

Cells = dict[str, str]


@dataclass(frozen=True)
class Student:
    """`cells` is their row of the class list."""

    id: str
    name: str
    cells: Cells = field(default_factory=dict, compare=False, repr=False)

    def cell(self, pattern: str) -> str:
        return next(filter(None, map(self.cells.get, matching(pattern, self.cells))), "")

    @property
    def email(self) -> str:
        login = self.cell(systems.USERNAME)
        return self.cell(systems.EMAIL) or (login if "@" in login else "")

    @property
    def file_stem(self) -> str:
        """The id, if every system allows that. No two students share one, in any letter case."""
        is_plain = PLAIN_ID.fullmatch(self.id) and not RESERVED_BY_WINDOWS.fullmatch(self.id)
        if is_plain and len(self.id) <= LONGEST_FILE_STEM:
            return self.id
        readable = re.sub(r"[^A-Za-z0-9]", "_", self.id)[:LONGEST_FILE_STEM]
        return f"{readable}+{hashlib.sha256(self.id.encode()).hexdigest()[:12]}"


@dataclass(frozen=True)
class ClassList:
    """`points` is Canvas's row of what each column is out of."""

    system: System
    columns: list[str]
    id_column: str
    students: list[Student]
    points: Cells


def read_class(path: Path, id_column: str = "", usual_column: str = "") -> ClassList:
    """The ids are in `id_column`, or else in `usual_column` if there is one of that name."""
    columns, rows = _rows(path)
    system, names = systems.system_of(columns), systems.name_columns(columns)
    points: Cells = {}
    if system is systems.CANVAS:
        points = next((row for row in rows.values() if "Points Possible" in row.values()), {})
        rows = {line: row for line, row in rows.items() if _is_canvas_student(row, names)}
    if not rows:
        raise InputError(f"{path} has no students below its header.")
    if len(rows) > MOST_STUDENTS:
        raise InputError(f"{path} has more than the limit of {MOST_STUDENTS:,} students.")
    named = [re.escape(id_column)] if id_column else [re.escape(usual_column), *system.ids]
    chosen = next(filter(None, (matching(each, columns) for each in named if each)), [])
    if len(chosen) != 1:
        raise InputError(_unclear_id(path, chosen, names, list(rows.values())))
    students, lines = [], dict[str, int]()
    for line, row in rows.items():
        student = Student(row[chosen[0]], " ".join(row[each] for each in names).strip(), row)
        _check(f"{path}, line {line}", student)
        if (first := lines.setdefault(student.id.casefold(), line)) != line:
            raise InputError(f"{path}, line {line}: the id “{student.id}” repeats line {first}.")
        students.append(student)
    return ClassList(system, columns, chosen[0], students, points)


def _rows(path: Path) -> tuple[list[str], dict[int, Cells]]:
    def is_header(cells: list[str]) -> bool:
        return bool(systems.name_columns(cells)) and sum(map(bool, cells)) > 1

    (top, header), *below = read_table(path, is_header, "a header with an id and a name")
    folded = [column.casefold() for column in header]
    for name in "id", "name":
        if folded.count(name) > 1:
            raise InputError(f"{path}, line {top}: two columns are called “{name}”.")
    rows = {}
    for line, cells in below:
        if any(cells[len(header) :]):
            raise InputError(
                f"{path}, line {line}: there are more cells than the header has. "
                "A name that holds the separator needs quotation marks around it."
            )
        if [cell.casefold() for cell in cells] != folded:  # two lists, one pasted below the other
            rows[line] = dict.fromkeys(header, "") | dict(zip(header, cells, strict=False))
    return list(dict.fromkeys(filter(None, header))), rows


def _is_canvas_student(row: Cells, names: list[str]) -> bool:
    name = " ".join(row[each] for each in names).strip()
    return bool(name) and name not in {"Points Possible", *CANVAS_TEST_STUDENT}


def _unclear_id(path: Path, likely: list[str], names: list[str], rows: list[Cells]) -> str:
    def tells_apart(column: str) -> bool:
        return len({row[column].casefold() for row in rows} - {""}) == len(rows)

    usable = [each for each in likely or rows[0] if each not in names and tells_apart(each)]
    if not usable:
        return f"{path} needs a column of ids, in which every student has one of their own."
    return (
        f"{path}: it is not clear which column holds the id. It could use {listed(usable)}. "
        f'Choose with --id "{usable[0]}".'
    )


def _check(place: str, student: Student) -> None:
    for name, longest in LONGEST.items():
        if not getattr(student, name):
            raise InputError(f"{place}: the {name} is missing.")
        if len(getattr(student, name)) > longest:
            raise InputError(f"{place}: the {name} has more than {longest} characters.")
    if ROUNDED_NUMBER.fullmatch(student.id):
        raise InputError(
            f"{place}: a spreadsheet has rounded the id to “{student.id}”. "
            "Format that column as text, and fill it in again."
        )
