"""Runs a problem's code: to draw a variant, and again to follow a student's earlier answers."""

from __future__ import annotations

import math
import numbers
import random
import sys
import time
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cache, partial
from types import CodeType, FrameType
from typing import Any

from ..runtime.answer_keys import as_exact_text

MOST_SECONDS_TO_FOLLOW = 2


class UnsuitableDraw(Exception):
    """These inputs make a poor problem, so others are drawn."""


def need(condition: object) -> None:
    if not condition:
        raise UnsuitableDraw("this `need` is not met")


def is_steady(*terms: float) -> bool:
    """Whether their sum survives the rounding of each, as it cannot if they nearly cancel."""
    return 2 * abs(sum(terms)) >= sum(map(abs, terms))


def equals(number: Any, figures: int) -> str:
    """The end of a calculation, in TeX: "= 0.25", "= 2/3 ≈ 0.667" or "≈ 1.41"."""
    if number == round(number):
        return f"= {round(number)}"
    in_full = f"{float(number):.{figures + 1}g}"
    if math.isclose(float(in_full), number, rel_tol=1e-12):
        return f"= {in_full}"
    rounded = rf"\approx {Decimal(f'{float(number):#.{figures}g}'):f}"
    is_short = isinstance(number, Fraction) and number.denominator < 1000
    return f"= {number} {rounded}" if is_short else rounded


def as_text(number: Any) -> str:
    """A float loses its last digits, which hold rounding errors and differ between processors."""
    if isinstance(number, bool) or not isinstance(number, numbers.Real | Decimal):
        raise TypeError(f"{number!r} is not a number")
    if not math.isfinite(number):
        raise ValueError(f"{number} is not a finite number")
    is_exact = isinstance(number, numbers.Rational)
    return as_exact_text(number if is_exact else float(f"{float(number):.12g}"))


@cache
def compiled(source: str, file: str) -> CodeType:
    return compile(source, file, "exec")


class Names(dict[str, Any]):
    """The code's variables. When it sets a part's answer, a `given` one takes its place."""

    def __init__(self, parts: Collection[str], given: Mapping[str, float | str]) -> None:
        self._parts, self._given = parts, given

    def __setitem__(self, name: str, value: Any) -> None:
        if name in self._parts and name in self:
            raise ValueError(f"`{name}` is a part's answer, so set it only once")
        super().__setitem__(name, _like(value, self._given[name]) if name in self._given else value)


def _like(value: Any, given: float | str) -> Any:
    """A count stays a count, and a fraction a fraction, so that the code that follows can run."""
    if isinstance(given, str) or not isinstance(value, numbers.Rational):
        return given
    exact = Fraction(repr(given))
    return int(exact) if isinstance(value, numbers.Integral) and given == int(given) else exact


@dataclass(frozen=True)
class Draw:
    """All that is needed to run the code again with the same numbers, when its file has gone."""

    source: str
    file: str
    seed: str
    homework: bool
    figures: int

    def run(self, names: dict[str, Any], rng: random.Random, need: Callable[..., None]) -> None:
        names.update(rng=rng, homework=self.homework, need=need, is_steady=is_steady)
        names.update(equals=partial(equals, figures=self.figures))
        exec(compiled(self.source, self.file), names)

    def following(self, given: Mapping[str, float | str], name: str) -> Any:
        """The value of `name` if those answers were right, or None if nothing follows from them."""
        names = Names((), given)
        with suppress(Exception), _in_limited_time(self.file):
            self.run(names, random.Random(self.seed), need=lambda condition: None)
        return names.get(name)


@contextmanager
def _in_limited_time(file: str) -> Iterator[None]:
    """A student's number may keep a loop from ever ending."""
    end, before = time.process_time() + MOST_SECONDS_TO_FOLLOW, sys.gettrace()

    def watch(frame: FrameType, event: str, argument: object) -> Any:
        if frame.f_code.co_filename != file:
            return None
        if time.process_time() > end:
            raise TimeoutError
        return watch

    sys.settrace(watch)
    try:
        yield
    finally:
        sys.settrace(before)
