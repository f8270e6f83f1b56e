"""Which of a problem's variants go on the site, and which may be set as homework."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import replace

from .errors import fault
from .files import BANK, read_problem
from .problem import MOST_DRAWS, Problem
from .tolerance import accepted_range
from .variant import Part, Variant

PRACTICE_VARIANTS = 30
PRACTICE_VARIANTS_WITH_PARTS = 4  # each takes a reader longer, and weighs more on the page


def practice_variants(problem: Problem) -> list[Variant]:
    count = PRACTICE_VARIANTS_WITH_PARTS if problem.has_parts else PRACTICE_VARIANTS
    return [problem.variant(f"practice:{n}", homework=False) for n in range(count)]


class Homework:
    """Draws variants that the site does not solve, and that all ask for one form of answer."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        practice = practice_variants(problem)
        # To ask for an exact number only now and then would give away that this one is whole.
        self._figures = {
            alike[0].name: max(part.key["figures"] for part in alike)
            for alike in zip(*(each.numbers for each in practice), strict=True)
        }
        published = BANK / problem.path.name
        if published != problem.path:
            practice = practice_variants(read_problem(published)) if published.exists() else []
        self._solved = {working for each in practice for working in _workings(each)}

    def variant(self, seed: str) -> Variant:
        for attempt in range(MOST_DRAWS):
            drawn = self.problem.variant(f"{seed} {attempt}")
            variant = replace(drawn, parts=tuple(map(self._in_one_form, drawn.parts)))
            if (
                all(self._figures[part.name] or not part.key["figures"] for part in drawn.numbers)
                and self._solved.isdisjoint(_workings(drawn))
                and all(map(_is_telling, variant.numbers))
            ):
                return variant
        raise fault(
            self.problem.path,
            None,
            "every variant is solved in the site's practice, or has a mistake that would earn "
            "the marks. Draw from more numbers, or ask for more `figures`.",
        )

    def _in_one_form(self, part: Part) -> Part:
        if part.kind != "number":
            return part
        return replace(part, key=part.key | {"figures": self._figures[part.name]})


def _workings(variant: Variant) -> set[Hashable]:
    """The same calculation in another story has the same answer, and the same wrong answers."""
    return {variant.asked} | {
        (part.name, *(f"{each:.8g}" for each in [part.key["answer"], *part.key["mistakes"]]))
        for part in variant.numbers
        if part.mistakes
    }


def _is_telling(part: Part) -> bool:
    """Rounding on the way can turn no known mistake into the answer, nor the answer into one."""
    key = part.key
    low, high = accepted_range(key["answer"], key["figures"])
    margin = float(high - low) / 2
    return not any(float(low) - margin <= each <= float(high) + margin for each in key["mistakes"])
