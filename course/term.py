"""Who is in a class from week to week, and their codes, in a folder `term` beside the weeks'."""

import secrets
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

from . import systems
from .class_list import ClassList, Student
from .output import hide_from_git
from .sealing import new_code
from .spreadsheets import write_csv
from .stored import load, store
from .text import InputError, counted

MERGE_COLUMNS = ("id", "name", "email", "username", "code", "batch")


class Term:
    """Codes go out in batches. One is counted as sent once the lecturer has been told of it."""

    def __init__(self, folder: Path) -> None:
        self.folder, self._record = folder, folder / "record.json"
        kept = load(self._record, "term") if self._record.exists() else {}
        self.id: str = kept.get("id") or secrets.token_hex(8)
        self.id_column: str = kept.get("id_column", "")
        self._sent: int = kept.get("sent", 0)
        self._students: dict[str, dict[str, Any]] = kept.get("students", {})
        self._first_ids: dict[str, str] = kept.get("first_ids", {})

    def knows(self, student: Student) -> bool:
        return any(student.id.casefold() in ids for ids in (self._students, self._first_ids))

    def enrol(self, group: ClassList, renamed: Iterable[Sequence[str]]) -> ClassList:
        """Everyone keeps the id that they first had, since their questions come from it."""
        for old, new in renamed:
            self._first_ids[new.casefold()] = first = self._entry(old)["id"]
            if first.casefold() != new.casefold():
                self._students.pop(new.casefold(), None)
        students = []
        for listed in group.students:
            id = self._first_ids.get(listed.id.casefold(), listed.id)
            entry = self._students.setdefault(id.casefold(), {"id": id, **self._new_code()})
            entry |= {"name": listed.name, "email": listed.email}
            entry["username"] = listed.cell(systems.USERNAME)
            students.append(replace(listed, id=entry["id"]))
        if len({each.id for each in students}) < len(students):
            raise InputError("The class list has a student under both an old id and a new one.")
        self.id_column = group.id_column
        return replace(group, students=students)

    def code_of(self, student: Student) -> str:
        return str(self._entry(student.id)["code"])

    def change_code(self, id: str) -> None:
        self._entry(id).update(self._new_code())

    def _new_code(self) -> dict[str, object]:
        return {"code": new_code(), "batch": self._sent + 1}

    def _entry(self, id: str) -> dict[str, Any]:
        if not (entry := self._students.get(self._first_ids.get(id.casefold(), id).casefold())):
            raise InputError(f"“{id}” is not an id in {self.folder / 'codes.csv'}.")
        return entry

    def keep(self) -> None:
        """Call this before any file that the codes open is in place."""
        hide_from_git(self.folder, ["record.json", "codes.csv", "totals.*", "marks", ".*.json"])
        about = {"id": self.id, "id_column": self.id_column, "sent": self._sent}
        store(self._record, "term", **about, students=self._students, first_ids=self._first_ids)

    def announce_codes(self) -> str:
        merge, students = self.folder / "codes.csv", self._students.values()
        rows = ([each[name] for name in MERGE_COLUMNS] for each in students)
        write_csv(merge, [MERGE_COLUMNS, *rows])
        if not (new := sum(each["batch"] > self._sent for each in students)):
            return "Everyone already has their code."
        self._sent += 1
        self.keep()
        sending = (
            f"Send {counted(new, 'student')} their code for the term, by a mail merge from {merge}"
        )
        if self._sent == 1:
            return f"{sending}."
        return (
            f"{sending}: those in batch {self._sent}. If one only has a new id, "
            "run this again with --replace --renamed OLD NEW."
        )


def term_of(out: Path, expected: str, read: Callable[[str], ClassList]) -> tuple[Term, ClassList]:
    """The term that sealed this week's file, or else has some of these students, or a new one.

    `read` gives the class, from the name of the term's column of ids.
    """
    beside = out.resolve().parent
    if out.resolve().name == "term":
        raise InputError(f"{out} is where the term's codes go. Name another folder.")
    for term in (Term(each.parent) for each in sorted(beside.glob("term*/record.json"))):
        if term.id == expected:
            return term, read(term.id_column)
        with suppress(InputError):
            if not expected and any(map(term.knows, (group := read(term.id_column)).students)):
                return term, group
    if expected:
        raise InputError(
            f"The students' codes for {out} are not in {beside}. "
            "Put back the folder `term` that was beside it."
        )
    folders = (beside / f"term-{n}".removesuffix("-1") for n in count(1))
    return Term(next(each for each in folders if not each.exists())), read("")
