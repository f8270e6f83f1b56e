"""A problem, and how a seed becomes a variant of it."""

from __future__ import annotations

import random
import re
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

from ..runtime.answer_keys import QuestionError, choice_key, number_key
from ..runtime.items import Evaluator
from .code import Draw, Names, UnsuitableDraw, as_text, need
from .errors import fault
from .pictures import drawn_by
from .settings import Form
from .variant import Mistake, Part, Variant

MOST_DRAWS = 500
VALUE = re.compile(r"\{val\}`(?P<prose>[^`]+)`|<<(?s:.+?)>>")


@dataclass(frozen=True)
class PartText:
    """`mistakes` maps the expression for each likely wrong answer to what lies behind it."""

    form: Form
    question: str
    mistakes: dict[str, Mistake]
    solution: str


@dataclass(frozen=True)
class Problem:
    """`pictures` has the address of each that is a file, and None for each that the code draws."""

    path: Path
    text: str
    title: str
    chapter: str
    reread: str
    figures: int
    code: str
    question: str
    parts: tuple[PartText, ...]
    pictures: dict[str, str | None]

    @property
    def id(self) -> str:
        return self.path.stem

    @property
    def has_parts(self) -> bool:
        return bool(self.parts[0].form.letter)

    @property
    def marks(self) -> int:
        return sum(part.form.marks for part in self.parts)

    def variant(self, seed: str, homework: bool = True) -> Variant:
        """The same seed always gives the same variant. For homework, the code may draw widely."""
        rng = random.Random(f"{self.id}\n{seed}")
        for attempt in range(MOST_DRAWS):
            own_seed = f"{self.id}\n{seed}\n{attempt}"
            if self.has_parts:  # so that marking can repeat this draw alone
                rng.seed(own_seed)
            draw = Draw(self.code, str(self.path), own_seed, homework, self.figures)
            try:
                return self._drawn(draw, rng)
            except UnsuitableDraw as reason:
                last = reason
        message = f"none of {MOST_DRAWS} draws suits. In the last, {last}"
        raise fault(self.path, self._line_of(last), message)

    def _drawn(self, draw: Draw, rng: random.Random) -> Variant:
        names = Names([part.form.name for part in self.parts], {}) if self.has_parts else {}
        with self._blaming(""):
            draw.run(names, rng, need)
        evaluate = Evaluator(names, strict=True)
        judged = [part for part in self.parts if not part.form.sentences]
        for name in [*(part.form.name for part in judged), *self._drawings()]:
            if name not in names:
                raise fault(self.path, None, f"its code must set `{name}`")
        keys = {part.form.name: self._key(part, evaluate) for part in judged}

        def written(value: re.Match[str]) -> str:
            with self._blaming(value[0]):
                if value["prose"]:
                    return evaluate.text({"source": value["prose"]})
                return evaluate.maths({"source": value[0]})

        filled = partial(VALUE.sub, written)
        parts = tuple(_filled(part, keys.get(part.form.name, {}), filled) for part in self.parts)
        return Variant(filled(self.question), parts, draw, names, cache(lambda: self._shown(names)))

    def _drawings(self) -> list[str]:
        return [name for name, address in self.pictures.items() if not address]

    def _shown(self, names: dict[str, Any]) -> dict[str, str]:
        with self._blaming(""):
            return {name: found or drawn_by(names[name]) for name, found in self.pictures.items()}

    def _key(self, part: PartText, evaluate: Evaluator) -> dict[str, Any]:
        """A typed number must point to the answer, or to one mistake."""
        form = part.form

        def text(source: str, place: str) -> str:
            with self._blaming(place):
                return (str if form.choices else as_text)(evaluate.value(source))

        answer = text(form.name, place=f"\n{form.name}")
        wrong = {source: text(source, place=f"\n`{source}`") for source in part.mistakes}
        if form.choices:
            with self._blaming(f" {form.name}:"):
                return choice_key(answer, wrong, list(form.choices))
        try:
            key = number_key(answer, wrong, form.figures)
        except QuestionError as error:
            raise UnsuitableDraw(str(error).replace(":figures:", "`figures`")) from None
        if len({f"{value:.{form.figures}g}" for value in key["mistakes"]}) < len(wrong):
            raise UnsuitableDraw("two of the mistakes give the same number")
        if form.probability and not 0 <= key["answer"] <= 1:
            raise fault(self.path, None, f"it sets `probability`, but an answer is {answer}")
        return key | {"units": list(form.units), "odds": form.odds, "probability": form.probability}

    @contextmanager
    def _blaming(self, place: str) -> Iterator[None]:
        """An error names the line that has the text `place`, or else the code that failed."""
        try:
            yield
        except UnsuitableDraw:
            raise
        except Exception as error:
            before, found, _ = self.text.partition(place) if place else ("", "", "")
            line = (before + found[:1]).count("\n") + 1 if found else self._line_of(error)
            message = f"{type(error).__name__}: {error}"
            raise fault(self.path, line, message) from error

    def _line_of(self, error: Exception) -> int | None:
        frames = traceback.extract_tb(error.__traceback__)
        return next((f.lineno for f in reversed(frames) if f.filename == str(self.path)), None)


def _filled(part: PartText, key: dict[str, Any], filled: Callable[[str], str]) -> Part:
    mistakes = tuple(Mistake(m.misconception, filled(m.reply)) for m in part.mistakes.values())
    question, solution, form = filled(part.question), filled(part.solution), part.form
    return Part(form.name, form.letter, form.marks, question, solution, mistakes, key)
