"""What `sheets` writes: a page for each student, one file that holds them all, and the key."""

from collections.abc import Sequence
from decimal import Decimal
from functools import partial
from pathlib import Path

from tqdm import tqdm

from workedout.bank import Part

from . import hand_ins
from .class_list import Student
from .cores import on_every_core
from .exports import write_exports
from .pages import write_page
from .questions import Questions
from .records import keep_questions, keep_sheet
from .sealing import Sealed
from .sheet import Question, Sheet
from .spreadsheets import Value, write_csv
from .term import Term

KEY_COLUMNS = ("id", "name", "page", "problem", "marks", "answer", "tolerance", "lowest", "highest")


def sealed_name(sheet: Sheet) -> str:
    return f"{sheet.slug}-sheet.html"


def names(sheet: Sheet) -> list[str]:
    return ["students", "private", sealed_name(sheet)]


def write_handouts(source: Questions, students: list[Student], term: Term, out: Path) -> set[str]:
    """Gives the problems that have changed since they were set to some of these students."""
    sheet, private, outdated, sealed = source.sheet, out / "private", set[str](), Sealed()
    key: list[Sequence[Value]] = [KEY_COLUMNS]
    with on_every_core(partial(_write_for, source, out), students) as written:
        private.mkdir(exist_ok=True)
        write_exports(source, private)
        progress = tqdm(written, "Sheets", len(students), unit=" students")
        for student, (content, rows, changed) in zip(students, progress, strict=True):
            sealed.add(term.code_of(student), content)
            key += rows
            outdated |= changed
    write_page(out / sealed_name(sheet), "sealed", sheet.title, sealed=sealed.content())
    keep_sheet(out, sheet, term.id)
    write_csv(private / "key.csv", key)
    return outdated


def _write_for(
    source: Questions, out: Path, student: Student
) -> tuple[str, list[list[Value]], set[str]]:
    """Gives their page's content, their rows of the key, and the problems that have changed."""
    sheet, page, drawn = source.sheet, f"{student.file_stem}.html", list(source.for_page(student))
    questions = [question for question, _ in drawn]
    shown = {"sheet": sheet, "student": student, "questions": questions}
    saving = _for_saving(sheet, student)
    content = write_page(out / "students" / page, "sheet", sheet.title, **shown, **saving)
    title = f"Solutions to {sheet.title}"
    write_page(out / "private/solutions" / page, "solutions", title, **shown)
    keep_questions(out, sheet.code_for(student), questions)
    whose = [student.id, student.name, page]
    rows = [[*whose, *_in_key(each, part)] for each in questions for part in each.variant.parts]
    return content, rows, {question.task.problem for question, is_old in drawn if is_old}


def _in_key(question: Question, part: Part) -> list[Value]:
    """The range is not quite centred on the answer, so the tolerance is its shorter side."""
    asked: list[Value] = [question.box_of(part), question.marks_of(part), part.key.get("answer")]
    if part.kind != "number":
        return [*asked, None, None, None]
    exact, (low, high) = Decimal(f"{part.key['answer']:.15g}"), question.accepted(part)
    return [*asked, min(exact - low, high - exact), low, high]


def _for_saving(sheet: Sheet, student: Student) -> dict[str, object]:
    """What the page needs to write a file that `hand_ins` will read."""
    return {
        "file_name": f"{sheet.slug}-{student.file_stem}.json",
        "longest_number": hand_ins.LONGEST_NUMBER,
        "longest_sentences": hand_ins.LONGEST_SENTENCES,
        "heading_of_file": {
            "format": hand_ins.FORMAT,
            "version": hand_ins.VERSION,
            "sheet": sheet.title,
            "student": student.id,
            "code": sheet.code_for(student),
        },
    }
