"""Marks one student's answers. A file supplies only what was typed, and names the question."""

from dataclasses import dataclass, replace
from decimal import Decimal

from workedout.bank import Part, is_a_slip, key_after

from .class_list import Student
from .hand_ins import Answers, Entry
from .judge import Judge, Judgement
from .questions import Questions
from .sentences import Sentences
from .sheet import Question, Task, in_hundredths
from .text import one_line

EARN_THE_MARKS = ("right", "carried")


@dataclass(frozen=True)
class Response:
    """Sentences have no marks until the lecturer gives them."""

    part: Part
    typed: str
    judgement: Judgement
    marks: Decimal | None
    comment: str = ""

    @property
    def misconception(self) -> str:
        index = self.judgement.mistake
        return "" if index is None else self.part.mistakes[index].misconception


@dataclass(frozen=True)
class Attempt:
    """It has no question if the file answers none that was set."""

    task: Task
    question: Question | None
    responses: list[Response]
    override: Decimal | None

    @property
    def marks(self) -> Decimal | None:
        if self.override is not None:
            return self.override
        marks = [each.marks for each in self.responses if each.marks is not None]
        is_whole = self.question and len(marks) == len(self.responses)
        return in_hundredths(sum(marks, Decimal(0))) if is_whole else None


@dataclass(frozen=True)
class Marker:
    source: Questions
    judge: Judge
    sentences: Sentences

    def attempts(
        self, student: Student, answers: Answers, overrides: dict[str, Decimal]
    ) -> list[Attempt]:
        """`overrides` are by the name of a problem, or of a part's box."""
        fingerprints = {box.partition(".")[0]: each.fingerprint for box, each in answers.items()}
        attempts = []
        for number, task in enumerate(self.source.sheet.tasks, 1):
            question = self.source.shown(student, task, fingerprints.get(task.problem, ""))
            responses = self._responses(question, answers) if question else []
            attempt = Attempt(task, question, responses, overrides.get(task.problem))
            decided = [self._decided(student, number, attempt, r, overrides) for r in responses]
            attempts.append(replace(attempt, responses=decided))
        return attempts

    def _responses(self, question: Question, answers: Answers) -> list[Response]:
        responses, earlier = [], dict[str, float | str]()
        for part in question.variant.parts:
            typed = one_line(answers.get(question.box_of(part), Entry("", "")).typed)
            judgement = self._judged(question, part, typed, earlier)
            earned = question.marks_of(part) if judgement.verdict in EARN_THE_MARKS else Decimal(0)
            is_written = judgement.verdict == "written"
            responses.append(Response(part, typed, judgement, None if is_written else earned))
            if question.has_parts and part.key:
                value = self.judge.value(typed, part.key)
                is_known = judgement.verdict in EARN_THE_MARKS or judgement.mistake is not None
                if value is not None and (is_known or is_a_slip(part, value)):
                    earlier[part.name] = value
        return responses

    def _judged(
        self, question: Question, part: Part, typed: str, earlier: dict[str, float | str]
    ) -> Judgement:
        if not typed or not part.key:
            return Judgement("written" if typed else "blank")
        judgement = self.judge(typed, part.key)
        if judgement.verdict != "right" and earlier:
            key = key_after(question.variant, part, earlier)
            if key and self.judge(typed, key).verdict == "right":
                return Judgement("carried")
        return judgement

    def _decided(
        self,
        student: Student,
        number: int,
        attempt: Attempt,
        response: Response,
        overrides: dict[str, Decimal],
    ) -> Response:
        """With what the lecturer has said about it."""
        part, question = response.part, attempt.question
        assert question
        if part.letter and (name := question.box_of(part)) in overrides:
            return replace(response, marks=overrides[name], comment="I have set these marks.")
        if response.marks is not None or attempt.override is not None:
            return response
        others = "; ".join(
            f"({each.part.letter}) {each.typed} [{each.judgement.verdict}]"
            for each in attempt.responses
            if each.part.key
        )
        tab = f"{number}{part.letter} {attempt.task.problem}"[:31]  # Excel's limit
        marks, comment = self.sentences.marked(student, question, part, response.typed, others, tab)
        return replace(response, marks=marks, comment=comment)
