"""A homework sheet, and a question on it."""

import hashlib
import hmac
import json
import re
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from functools import cached_property

from workedout.bank import Part, Variant, accepted_range

from .class_list import Student

# Why a student may have no mark, and lose nothing by it.
EXCUSED, NOT_SET = "excused", "not set"


def in_hundredths(marks: Decimal) -> Decimal:
    """Written as people would: 2, 1.5 or 0.33."""
    return Decimal(f"{marks.quantize(Decimal('0.01'), ROUND_HALF_UP).normalize():f}")


@dataclass(frozen=True)
class Task:
    """A problem's id, and the marks that a sheet gives it."""

    problem: str
    marks: Decimal


@dataclass(frozen=True)
class Question:
    """A task, with one draw of its numbers."""

    task: Task
    title: str
    variant: Variant

    @property
    def has_parts(self) -> bool:
        return bool(self.variant.parts[0].letter)

    @cached_property
    def fingerprint(self) -> str:
        """It changes if what is asked does. Only what the student can see goes into it."""
        forms = (str(p.key.get("choices", p.key.get("figures"))) for p in self.variant.parts)
        return hashlib.sha256("\n".join([self.variant.asked, *forms]).encode()).hexdigest()[:16]

    def box_of(self, part: Part) -> str:
        """The name under which a page saves the part's answer."""
        return f"{self.task.problem}.{part.letter}".removesuffix(".")

    def marks_of(self, part: Part) -> Decimal:
        """Its share of the task's marks, rounded so that the shares add up."""
        shares = [each.marks for each in self.variant.parts]
        place = self.variant.parts.index(part)
        before, after = (
            self.task.marks * sum(shares[:n]) / sum(shares) for n in (place, place + 1)
        )
        return in_hundredths(in_hundredths(after) - in_hundredths(before))

    @staticmethod
    def accepted(part: Part) -> tuple[Decimal, Decimal]:
        """The lowest and the highest number that earn the marks."""
        return accepted_range(part.key["answer"], part.key["figures"])


@dataclass(frozen=True)
class Sheet:
    title: str
    instructions: str
    seed: str = field(repr=False)
    tasks: tuple[Task, ...]
    exported_variants: int
    replaces: str = ""  # the title of the sheet of which this is a resit

    @property
    def marks(self) -> Decimal:
        return sum((task.marks for task in self.tasks), Decimal(0))

    @property
    def slug(self) -> str:
        """The title, for a file's name."""
        return "-".join(re.findall(r"[^\W_]+", self.title.lower()))[:40].strip("-") or "homework"

    def code_for(self, student: Student) -> str:
        """Only this student's page has it, so nobody can hand in under another's id."""
        return self.keyed("code", self.title, student.id)[:20]

    def keyed(self, *parts: str) -> str:
        """Text that follows from the parts, and that nobody can work out without the seed."""
        return hmac.new(self._secret, json.dumps(parts).encode(), "sha256").hexdigest()

    @cached_property
    def _secret(self) -> bytes:
        """Slow on purpose, for anyone who tries guesses at the seed against their page."""
        return hashlib.scrypt(self.seed.encode(), salt=b"bayes-book homework", n=2**14, r=8, p=1)
