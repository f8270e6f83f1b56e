"""A student's standing on a sheet: which of their files counts, and what it comes to."""

from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal

from .adjustments import NAME, Adjustments
from .class_list import Student
from .hand_ins import HandIn
from .marking import Attempt, Marker
from .sheet import EXCUSED, NOT_SET, in_hundredths
from .text import Notice, one_line


@dataclass
class Work:
    """Only if `status` is "marked" is there a total. `remark` is for the student too."""

    student: Student
    status: str = "missing"
    total: Decimal | None = None
    remark: str = ""
    attempts: list[Attempt] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)

    def note(self, kind: str, detail: str) -> None:
        subject = f"{self.student.name} ({self.student.id})"
        self.notices.append(Notice(kind, subject, one_line(detail)))

    def hold(self, status: str, detail: str) -> None:
        self.status, self.total = status, None
        self.note(status, detail)


def assess(student: Student, files: list[HandIn], marker: Marker, rules: Adjustments) -> Work:
    work, own = Work(student), rules.of(student)
    if own.extension and datetime.now() < own.extension < datetime.max:
        return Work(student, "extended")  # feedback would show them the answers
    if chosen := _chosen(work, files, rules):
        work.attempts = marker.attempts(student, chosen[0].answers, own.marks)
        _add_up(work, all(rules.is_late(student, each.delivery) for each in chosen), rules)
    if own.is_faulty or _misfits(work, own.marks):
        work.hold("held", f"Their entry in {NAME} is faulty, or names work that is not here.")
    elif own.total is not None:
        work.status, work.total = "marked", own.total
        work.remark = "The lecturer has set this total."
    elif own.is_excused:
        work.status, work.total, work.remark = EXCUSED, None, ""
    elif work.status == "missing" and not marker.source.was_set_to(student):
        work.status = NOT_SET
    elif work.status == "missing":
        work.note("missing", "No usable file was handed in.")
    return work


def _chosen(work: Work, files: list[HandIn], rules: Adjustments) -> list[HandIn]:
    """The files that count, which all have the same answers."""
    if named := rules.of(work.student).file:
        files = [each for each in files if each.delivery.name.endswith(named)]
        if not files:
            work.hold("held", f"None of their files is called “{named}”, as {NAME} has it.")
    else:
        for each in files:
            if senders := each.other_senders(work.student):
                detail = f"Their file was handed in by {senders}, so it is not marked"
                work.note("mismatch", f"{detail}: {each.delivery.name}")
        files = [each for each in files if not each.other_senders(work.student)]
    names = ", ".join(each.delivery.name for each in files)
    if _agree(files):
        if len(files) > 1:
            work.note("repeated", f"These agree, and are marked once: {names}")
        return files
    # A file could lie about when it was saved, so only the system's times and names are used.
    latest = max(each.delivery.order for each in files)
    last = [each for each in files if each.delivery.order == latest]
    if rules.takes_last and _agree(last):
        work.note("repeated", f"The last is marked, which is {last[0].delivery.name}, of: {names}")
        return [each for each in files if each.answers == last[0].answers]
    work.hold("repeated", f"These differ, so none is marked. Choose in {NAME}: {names}")
    return []


def _agree(files: list[HandIn]) -> bool:
    return all(each.answers == files[0].answers for each in files)


def _add_up(work: Work, is_late: bool, rules: Adjustments) -> None:
    marks = [each.marks for each in work.attempts if each.marks is not None]
    unmarked = [each for each in work.attempts if each.marks is None]
    earned = sum(marks, Decimal(0))
    penalty = rules.penalty if is_late else 0
    if is_late:
        cost = (
            f", so it loses {in_hundredths(100 * rules.penalty)}% of its marks" if penalty else ""
        )
        work.remark = f"This work was late{cost}."
        work.note("late", work.remark)
    if changed := [each.task.problem for each in unmarked if not each.question]:
        work.hold(
            "changed",
            f"Not marked, since the file answers other questions: {', '.join(changed)}. Name the "
            "folder that `sheets` wrote, and take off the sheet any problem that was added later.",
        )
    elif unmarked:
        work.status = "waiting"
    else:
        work.status, work.total = "marked", in_hundredths(earned * (1 - penalty))


def _misfits(work: Work, overrides: dict[str, Decimal]) -> bool:
    """Whether any is for a problem or a part that is not here, or is more than it is worth."""
    most = {each.task.problem: each.task.marks for each in work.attempts}
    for question in filter(None, (each.question for each in work.attempts)):
        most |= {question.box_of(part): question.marks_of(part) for part in question.variant.parts}
    return any(name not in most or marks > most[name] for name, marks in overrides.items())
