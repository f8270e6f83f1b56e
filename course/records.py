"""What `sheets` keeps with its private results: the seed, and each question as it was set."""

import re
from collections.abc import Iterator
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path
from typing import Any

from workedout.bank import Draw, Mistake, Part, Variant

from .class_list import Student
from .sheet import Question, Sheet, Task
from .stored import load, store

KIND = "homework-record"
SHEET = "private/record/sheet.json"
QUESTIONS = "private/record/{code}.json"


def keep_sheet(out: Path, sheet: Sheet, term: str = "") -> None:
    problems = [task.problem for task in sheet.tasks]
    store(out / SHEET, KIND, seed=sheet.seed, problems=problems, term=term)


def keep_questions(out: Path, code: str, questions: list[Question]) -> None:
    by_problem = {
        each.task.problem: {
            "title": each.title,
            "question": each.variant.question,
            "parts": [asdict(part) for part in each.variant.parts],
            "draw": asdict(each.variant.draw),
            "pictures": each.variant.pictures(),
        }
        for each in questions
    }
    store(out / QUESTIONS.format(code=code), KIND, questions=by_problem)


def _question(task: Task, kept: dict[str, Any]) -> Question:
    parts = tuple(
        Part(**part | {"mistakes": tuple(Mistake(**each) for each in part["mistakes"])})
        for part in kept["parts"]
    )
    variant = Variant(kept["question"], parts, Draw(**kept["draw"]), {}, kept["pictures"].copy)
    return Question(task, kept["title"], variant)


class Records:
    """Those in `out`, and then those that --replace has moved aside, the latest first."""

    def __init__(self, out: Path) -> None:
        earlier = sorted(out.glob("earlier-*"), key=lambda path: (len(path.name), path.name))
        self.folders = [out, *reversed(earlier)]
        sheets = list(self._read(SHEET))
        self.seed: str = sheets[0]["seed"] if sheets else ""
        self.term: str = sheets[0]["term"] if sheets else ""
        self._records_of = lru_cache(1)(lambda code: list(self._read(QUESTIONS.format(code=code))))
        self.problems: set[str] = {name for each in sheets for name in each["problems"]}

    def __reduce__(self) -> tuple[type, tuple[Path]]:
        return Records, (self.folders[0],)

    def lacks(self, code: str) -> bool:
        """Whether there is a record, and the page with this code is not in it."""
        return bool(self.seed) and not self._records_of(code)

    def questions(self, code: str, task: Task) -> Iterator[Question]:
        for record in self._records_of(code):
            if kept := record["questions"].get(task.problem):
                yield _question(task, kept)

    def fingerprints_on_page(self, code: str, student: Student) -> dict[str, str]:
        """By problem. A sheet that c435b3c set has no record but its pages."""
        found: dict[str, str] = {}
        for folder in reversed(self.folders):
            page = folder / "students" / f"{student.file_stem}.html"
            if page.exists() and code in (text := page.read_text(encoding="utf-8")):
                found |= re.findall(r'data-problem="(.+?)" data-fingerprint="(.+?)"', text)
        return found

    def _read(self, name: str) -> Iterator[dict[str, Any]]:
        paths = (folder / name for folder in self.folders)
        return (load(path, KIND) for path in paths if path.exists())
