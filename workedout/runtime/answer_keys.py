"""What a page needs to judge answers to a question. `questions/static/judge.js` reads it."""

from __future__ import annotations

import math
import re
from decimal import Decimal
from fractions import Fraction
from typing import Any

from .values import LONGEST_DENOMINATOR

JUST_OVER_HALF = Fraction("0.500001")  # floats can blur a tie


class QuestionError(ValueError):
    """A fault in the way that a question is written."""


def as_exact_text(number: Any) -> str:
    """A fraction too long to type is as good as a float."""
    is_short = getattr(number, "denominator", LONGEST_DENOMINATOR) < LONGEST_DENOMINATOR
    return str(number if is_short else float(number))


def choice_key(
    answer: str, mistakes: dict[str, str], choices: list[str], strict: bool = True
) -> dict[str, Any]:
    """`mistakes` maps each likely wrong answer's expression to its value.

    A reader's numbers can make a mistake right, and its reply untrue. It is then None in the key.
    """
    if len(choices) < 2 or "" in choices or len(set(choices)) < len(choices):
        raise QuestionError("it needs two or more different choices, as in `A | B`")
    for value in [answer, *(mistakes.values() if strict else ())]:
        if value not in choices:
            raise QuestionError(f"{value!r} is not one of the choices {choices}")
    wrong = [value if value != answer else None for value in mistakes.values()]
    return {"choices": choices, "answer": answer, "shown": answer, "mistakes": wrong}


def nearest_choice(answer: str, near: list[str], choices: list[str]) -> str:
    """The choice whose number in `near` is the smallest factor away from the answer."""
    value = float(_number(answer))
    try:
        factors = [abs(math.log(float(number) / value)) for number in near]
        return min(zip(factors, choices, strict=True))[1]
    except (ValueError, ZeroDivisionError):
        raise QuestionError(
            f":near: needs a number for each choice, with the same sign as the answer, {answer}"
        ) from None


def number_key(
    answer: str, mistakes: dict[str, str], figures: int, strict: bool = True
) -> dict[str, Any]:
    """`figures` is 0 in the key when the answer must be exact."""
    value = _number(answer)
    is_integer = value == 0 or re.fullmatch(r"-?\d+", answer)
    accepted = {value} if is_integer else _roundings(value, figures)

    def distinct(expression: str, text: str) -> float | None:
        if not strict and text in ("nan", "inf", "-inf"):
            return None
        mistake = _number(text)
        as_typed = {mistake}
        if not is_integer or mistake.denominator != 1:
            as_typed |= _roundings(mistake, figures)
        if strict and accepted & as_typed:
            raise QuestionError(
                f"the wrong answer `{expression}` is {text}, which would be judged right: "
                f"the answer is {answer}. Remove that reply, or ask for more :figures:"
            )
        return None if accepted & as_typed else float(mistake)

    return {
        "figures": 0 if is_integer else figures,
        "answer": float(value),
        "shown": str(value) if is_integer else _shown(answer, figures),
        "mistakes": [distinct(*mistake) for mistake in mistakes.items()],
    }


def _number(text: str) -> Fraction:
    try:
        return Fraction(text)
    except ValueError:
        raise QuestionError(f"{text} is not a finite number") from None


def _roundings(value: Fraction, figures: int) -> set[Fraction]:
    """`value` to so many significant figures. A tie may go either way."""
    if value == 0:
        return {value}
    unit = Fraction(10) ** (math.floor(math.log10(abs(value))) - figures + 1)
    units = value / unit
    neighbours = math.floor(units), math.ceil(units)
    return {n * unit for n in neighbours if abs(n - units) < JUST_OVER_HALF}


def _shown(answer: str, figures: int) -> str:
    value = Fraction(answer)
    decimal = f"{float(value):.{max(figures, 3)}g}"
    if 1 < abs(value) < 10**9:
        decimal = f"{Decimal(decimal):f}"  # 2790, and not 2.79e+03
    if Fraction(decimal) == value:
        return f"{answer}, or {decimal}" if "/" in answer else decimal
    return f"{answer}, or about {decimal}" if "/" in answer else f"about {decimal}"
