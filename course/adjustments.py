"""The lecturer's decisions about a sheet, in a file that no command changes."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime, time
from decimal import Decimal
from pathlib import Path

from yaml import MappingNode, ScalarNode

from workedout import settings
from workedout.settings import Node, SettingError, fault, items_of, pairs_of, text_of

from . import systems
from .class_list import ClassList, Student
from .deliveries import Delivery
from .sheet import EXCUSED, Sheet
from .text import InputError, Notice, as_marks, read_text

NAME = "adjustments.yml"
MOST_BYTES = 1_000_000
EXAMPLES = {
    "late penalty": "20%",
    "due": "2027-01-15 17:00",
    "late": "[id]",
    "extensions": "[id]",
    "repeated": "last",
    "files": "{id: name}",
    "marks": "{id: 7.5}",
    "column": "Homework 1",
    "out of": "100",
}
TEMPLATE = """\
# Your decisions about this sheet. To use one, delete the # before it, and mark again.

# The share of its marks that late work loses. Without this it is only reported.
# late penalty: 20%

# Canvas's file names and Moodle's grading worksheet say who was late. Blackboard gives times,
# so it needs the deadline. You can also list the ids yourself.
# due: 2027-01-15 17:00
# late: [id, id]

# A new deadline for each, until which they get no feedback.
# It is waived if the system gives no time, or if you leave it blank.
# extensions:
#   id: 2027-01-18 17:00

# If a student's files differ, mark the last attempt or copy, such as `hw (2).json`...
# repeated: last
# ...or name the file. That also accepts one which another student handed in.
# files:
#   id: hw (1).json

# A final total, `excused`, or the marks for a problem or for one of its parts.
# marks:
#   id: 7.5
#   id: excused
#   id: {positive-result: 2, two-positives.c: 1}

# The column of the system's gradebook to fill, if it is not named as the sheet is.
# column: Homework 1

# What that column is out of, if the export does not say. Moodle's grades do not.
# out of: 100
"""


@dataclass
class Personal:
    """What is decided about one student. If any of it is faulty, they get no total."""

    is_late: bool = False
    extension: datetime | None = None
    file: str = ""
    is_excused: bool = False
    total: Decimal | None = None
    marks: dict[str, Decimal] = field(default_factory=dict)
    is_faulty: bool = False


@dataclass
class Adjustments:
    penalty: Decimal = Decimal(0)
    due: datetime | None = None
    takes_last: bool = False
    column: str = ""
    out_of: Decimal | None = None
    personal: dict[Student, Personal] = field(default_factory=dict)
    notices: list[Notice] = field(default_factory=list)

    def of(self, student: Student) -> Personal:
        return self.personal.setdefault(student, Personal())

    def is_late(self, student: Student, delivery: Delivery) -> bool:
        own = self.of(student)
        if own.is_late:
            return True
        if own.extension:
            return bool(delivery.time and delivery.time > own.extension)
        is_overdue = delivery.time and self.due and delivery.time > self.due
        is_said = re.search(r"\blate\b", student.cell("status"))
        return bool(delivery.is_flagged_late or is_overdue or is_said)

    def notices_about(self, deliveries: list[Delivery], group: ClassList) -> list[Notice]:
        """With one more if there is a rule for late work, and no way to tell which it is."""
        can_tell = (
            group.system in (systems.CANVAS, systems.WORKSHEET)
            or any(each.is_flagged_late or (self.due and each.time) for each in deliveries)
            or any(each.is_late for each in self.personal.values())
        )
        advice = (
            "Nothing says who was late. For Moodle, mark with its grading worksheet as the class "
            "list. For Blackboard, set `due`. Or list the ids under `late`."
        )
        is_idle = (self.penalty or self.due) and not can_tell
        return self.notices + [Notice("adjustment", NAME, advice)] * bool(is_idle)


def offer_template(out: Path) -> None:
    if not (out / NAME).exists():
        (out / NAME).write_text(TEMPLATE, encoding="utf-8")


def read_adjustments(out: Path, sheet: Sheet, students: list[Student]) -> Adjustments:
    """A fault in a rule stops the marking. One in a student's entry holds back only theirs."""
    if not (path := out / NAME).exists():
        return Adjustments()
    try:
        given = settings.settings_in(read_text(path, MOST_BYTES), EXAMPLES, may_be_blank=EXAMPLES)
        given = {name: node for name, node in given.items() if node.value}
        adjustments = _rules(given)
        by_id = {student.id.casefold(): student for student in students}
        for name, read in READERS.items():
            seen = set[Student]()
            for key, value in _entries(given[name], name) if name in given else []:
                student = by_id.get(text_of(key).casefold())
                try:
                    if not student:
                        raise fault(key, f"“{text_of(key)}” is not an id in the class list.")
                    if student in seen:
                        raise fault(key, f"“{student.id}” comes twice under `{name}`.")
                    seen.add(student)
                    read(adjustments.of(student), value, sheet)
                except SettingError as error:
                    notice = Notice("adjustment", f"{NAME}, line {error.line}", str(error))
                    adjustments.notices.append(notice)
                    if student:
                        adjustments.of(student).is_faulty = True
        return adjustments
    except SettingError as error:
        raise InputError(f"{path}, line {error.line}: {error}") from None


def _rules(given: dict[str, Node]) -> Adjustments:
    rules = Adjustments()
    if node := given.get("late penalty"):
        percent = as_marks(text_of(node).removesuffix("%"))
        if not text_of(node).endswith("%") or percent is None or percent > 100:
            raise fault(node, "`late penalty` is from 0% to 100%, with the % sign.")
        rules.penalty = percent / 100
    if node := given.get("repeated"):
        if text_of(node).lower() not in ("last", "latest"):
            raise fault(node, "`repeated` can only be `last`. To choose a file, use `files`.")
        rules.takes_last = True
    rules.due = _time(given["due"]) if "due" in given else None
    rules.column = settings.prose_of(given["column"]) if "column" in given else ""
    if node := given.get("out of"):
        rules.out_of = as_marks(text_of(node))
        if not rules.out_of:
            raise fault(node, "`out of` is a number above 0.")
    return rules


def _entries(node: Node, name: str) -> list[tuple[Node, Node]]:
    """An id alone has a blank value. The entries may have dashes before them, or not."""
    entries = []
    for item in items_of(node):
        if isinstance(item, ScalarNode):
            start, end = item.start_mark, item.end_mark
            ids = [ScalarNode("", each, start, end) for each in item.value.split(",")]
            entries += [(id, ScalarNode("", "", start, end)) for id in ids]
        else:
            entries += pairs_of(item, f"write `{name}: {EXAMPLES[name]}`")
    return entries


def _time(node: Node) -> datetime:
    """A day alone lasts until its end."""
    text = text_of(node)
    try:
        moment = datetime.strptime(text, "%Y-%m-%d %H:%M" if " " in text else "%Y-%m-%d")
    except ValueError:
        raise fault(node, f"write a time as `{EXAMPLES['due']}`, and not “{text}”.") from None
    return moment.replace(second=59) if " " in text else datetime.combine(moment, time.max)


def _late(own: Personal, node: Node, sheet: Sheet) -> None:
    if node.value:
        raise fault(
            node, "`late` is a list of ids. For another penalty, set the student's `marks`."
        )
    own.is_late = True


def _extension(own: Personal, node: Node, sheet: Sheet) -> None:
    own.extension = _time(node) if node.value else datetime.max


def _file(own: Personal, node: Node, sheet: Sheet) -> None:
    own.file = text_of(node)


def _marks(own: Personal, node: Node, sheet: Sheet) -> None:
    if isinstance(node, MappingNode):
        problems = {task.problem.casefold(): task for task in sheet.tasks}
        for key, value in node.value:
            problem, dot, letter = text_of(key).casefold().partition(".")
            if not (task := problems.get(problem)):
                raise fault(key, f"the sheet has no problem `{problem}`.")
            own.marks[task.problem + dot + letter] = _up_to(task.marks, value)
    elif text_of(node).lower() in (EXCUSED, "ex"):
        own.is_excused = True
    else:
        own.total = _up_to(sheet.marks, node)


def _up_to(most: Decimal, node: Node) -> Decimal:
    marks = as_marks(text_of(node))
    if marks is None or marks > most:
        raise fault(node, f"the marks are a number from 0 to {most}, and not “{text_of(node)}”.")
    return marks


READERS: dict[str, Callable[[Personal, Node, Sheet], None]] = {
    "late": _late,
    "extensions": _extension,
    "files": _file,
    "marks": _marks,
}
