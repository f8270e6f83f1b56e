"""Draws a sheet's questions, and finds again the ones that a student was shown."""

import zipfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import cast

from workedout.bank import Homework, Problem, ProblemError, read_problem

from .class_list import Student
from .records import Records
from .sheet import Question, Sheet, Task
from .text import Notice

# c435b3c kept no record of the questions that it set, so its problems are kept instead.
# They come from `git archive --format=zip c435b3c:book/problems`, and are never edited.
RELEASED_BANK = Path(__file__).with_name("c435b3c-problems.zip")
# Raise this with any change to how a seed becomes a question. The first draw is `_as_released`.
DRAW = "draw 2"
DRAWS_PER_VARIANT = 20


def released_files() -> dict[str, Path]:
    return {file.stem: cast(Path, file) for file in zipfile.Path(RELEASED_BANK).iterdir()}


class Questions:
    def __init__(self, sheet: Sheet, files: dict[str, Path], records: Records) -> None:
        self.sheet, self._files, self._records = sheet, files, records
        self.notices: dict[str, Notice] = {}  # by problem
        self._current = cache(lambda name: read_problem(files[name]))
        self._homework = cache(lambda name: Homework(self._current(name)))
        self._released = cache(lambda name: read_problem(released_files()[name]))

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        """Another process reads the files for itself."""
        return Questions, (self.sheet, self._files, self._records)

    def draw(self, task: Task, *whose: str) -> Question:
        homework = self._homework(task.problem)
        variant = homework.variant(self.sheet.keyed(DRAW, self.sheet.title, *whose))
        return Question(task, homework.problem.title, variant)

    def different(self, task: Task, wanted: int, purpose: str) -> list[Question]:
        """There are fewer than are wanted if the problem has no more."""
        found = dict[str, Question]()
        for draw in range(DRAWS_PER_VARIANT * wanted):
            question = self.draw(task, purpose, str(draw))
            found.setdefault(question.fingerprint, question)
            if len(found) == wanted:
                break
        return list(found.values())

    def for_page(self, student: Student) -> Iterator[tuple[Question, bool]]:
        """A student keeps any question already set. True marks one that would now be another."""
        code = self.sheet.code_for(student)
        on_page = self._records.fingerprints_on_page(code, student)
        for task in self.sheet.tasks:
            new = self.draw(task, "student", student.id)
            old = next(self._records.questions(code, task), None)
            if not old and task.problem in on_page:
                old = self.shown(student, task, on_page[task.problem])
            yield (old, True) if old and old.fingerprint != new.fingerprint else (new, False)

    def was_set_to(self, student: Student) -> bool:
        return not self._records.lacks(self.sheet.code_for(student))

    def shown(self, student: Student, task: Task, fingerprint: str) -> Question | None:
        """Where there is a record, a file cannot choose some other question, such as an old one.

        Today's file comes first, so that a corrected key or solution is used if it fits.
        """
        kept = list(self._records.questions(self.sheet.code_for(student), task))
        as_set = next((each for each in kept if each.fingerprint == fingerprint), None)
        if kept and not as_set:
            return None
        try:
            today = self.draw(task, "student", student.id)
            if today.fingerprint == fingerprint:
                return _with_pictures(today, as_set) if as_set else today
            cause = "its file now asks something else."
        except KeyError:
            cause = "its file is not there: has --bank been left out?"
        except ProblemError as error:
            cause = str(error)
        if as_set:
            detail = f"It is marked by the key that it had when it was set, since {cause}"
            self.notices[task.problem] = Notice("old key", task.problem, detail)
            return as_set
        for read in self._current, self._released:
            with suppress(ProblemError, KeyError):
                question = self._as_released(read(task.problem), task, student)
                if question.fingerprint == fingerprint:
                    return question
        return None

    def _as_released(self, problem: Problem, task: Task, student: Student) -> Question:
        variant = problem.variant(self.sheet.keyed("student", student.id), homework=False)
        return Question(task, problem.title, variant)


def _with_pictures(question: Question, as_set: Question) -> Question:
    """Those that the student saw need not be drawn again, unless the solution has gained one."""
    seen = as_set.variant.pictures()
    if not seen.keys() >= question.variant.picture_names:
        return question
    return replace(question, variant=replace(question.variant, pictures=seen.copy))
