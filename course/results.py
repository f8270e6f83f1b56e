"""What `mark` writes: the gradebook, each student's feedback, and the class's report."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path

from tqdm import tqdm

from . import sentences
from .adjustments import Adjustments
from .class_list import ClassList, Student
from .hand_ins import collect
from .marking import Attempt, Marker
from .pages import write_page
from .sealing import Sealed
from .sheet import Sheet
from .spreadsheets import Value, write_csv, write_workbook
from .term import Term
from .text import Notice
from .work import Work, assess

UPLOAD = "upload.csv"


def sealed_name(sheet: Sheet) -> str:
    return f"{sheet.slug}-feedback.html"


def names(sheet: Sheet) -> list[str]:
    own = ["gradebook.csv", "gradebook.xlsx", "report.html", "feedback", UPLOAD]
    return [*own, sealed_name(sheet), sentences.NAME]


@dataclass
class Tally:
    title: str
    verdicts: Counter[str] = field(default_factory=Counter)


class Results:
    """What is kept of each student's work, whose questions are too large to hold for a class."""

    def __init__(self, sheet: Sheet, notices: list[Notice]) -> None:
        self.sheet, self.notices = sheet, notices
        problems = [task.problem for task in sheet.tasks]
        self.gradebook: list[list[Value]] = [["id", "name", "status", "total", "out of", *problems]]
        self.answers: list[list[Value]] = [
            ["id", "name", "problem", "typed", "answer", "verdict", "marks", "comment"]
        ]
        self.marks: dict[Student, Decimal | str] = {}  # or the reason that there are none
        self.remarks = ["remark"]
        self.tallies: dict[tuple[int, str], Tally] = {}
        self.students_with = Counter[str]()
        self.problems_with = defaultdict[str, set[str]](set)

    def add(self, work: Work) -> None:
        who = [work.student.id, work.student.name]
        marks = [each.marks for each in work.attempts] or [None] * len(self.sheet.tasks)
        self.gradebook.append([*who, work.status, work.total, self.sheet.marks, *marks])
        self.marks[work.student] = work.status if work.total is None else work.total
        self.remarks.append(work.remark)
        self.notices += work.notices
        responses = [each for attempt in work.attempts for each in attempt.responses]
        self.students_with.update({each.misconception for each in responses} - {""})
        for number, attempt in enumerate(work.attempts, 1):
            self._add_answers(who, number, attempt)

    def _add_answers(self, who: list[str], number: int, attempt: Attempt) -> None:
        if not (question := attempt.question):
            self.answers.append([*who, attempt.task.problem, None, None, "changed"])
            return
        for each in attempt.responses:
            part, verdict = each.part, each.judgement.verdict
            name = question.box_of(part)
            comment = each.comment or each.misconception or each.judgement.message
            answer = part.key.get("answer")
            self.answers.append([*who, name, each.typed, answer, verdict, each.marks, comment])
            self.problems_with[each.misconception].add(question.title)
            if part.key:
                tally = self.tallies.setdefault((number, part.letter), Tally(question.title))
                tally.verdicts[verdict] += 1

    @property
    def totals(self) -> list[Decimal]:
        return [each for each in self.marks.values() if isinstance(each, Decimal)]

    @property
    def waiting(self) -> int:
        return list(self.marks.values()).count("waiting")

    @property
    def misconceptions(self) -> list[tuple[str, int]]:
        """Each with its number of students, the commonest first."""
        return sorted(self.students_with.items(), key=lambda item: (-item[1], item[0]))


def write_results(
    marker: Marker, group: ClassList, handed_in: Path, rules: Adjustments, term: Term, out: Path
) -> Results:
    sheet, sealed = marker.source.sheet, Sealed()
    files, notices = collect(handed_in, sheet, group)
    notices += rules.notices_about([each.delivery for own in files.values() for each in own], group)
    results, title = Results(sheet, notices), f"Feedback on {sheet.title}"
    for student in tqdm(group.students, desc="Marking", unit=" students"):
        work = assess(student, files.get(student, []), marker, rules)
        page = out / "feedback" / f"{student.file_stem}.html"
        content = write_page(page, "feedback", title, sheet=sheet, student=student, work=work)
        sealed.add(term.code_of(student), content)
        results.add(work)
    results.notices += [*marker.sentences.notices, *marker.source.notices.values()]
    marker.sentences.write(out)
    write_page(out / sealed_name(sheet), "sealed", title, sealed=sealed.content())
    write_csv(out / "gradebook.csv", results.gradebook)
    remarked = ([*row, each] for row, each in zip(results.gradebook, results.remarks, strict=True))
    answers = tqdm(results.answers, desc="Gradebook", unit=" rows")
    write_workbook(out / "gradebook.xlsx", {"Marks": remarked, "Answers": answers})
    shown = {"sheet": sheet, "results": results}
    write_page(out / "report.html", "report", f"Report on {sheet.title}", **shown)
    return results
