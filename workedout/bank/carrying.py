"""Carries a slip in one part forward, so that sound later work earns its marks."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..runtime.answer_keys import number_key
from .code import as_text
from .variant import Part, Variant

# Beyond this many times the answer a number is no slip, and could keep the code busy for ever.
FURTHEST = 1000


def can_be_carried(part: Part, given: float | str) -> bool:
    """Not if it is impossible, or is a 0 or a certainty that leaves nothing to work out."""
    if isinstance(given, str):
        return True
    if part.key["probability"]:
        return 0 < given < 1
    return 0 < abs(given) <= FURTHEST * max(abs(part.key["answer"]), 1)


def key_after(
    variant: Variant, part: Part, earlier: Mapping[str, float | str]
) -> dict[str, Any] | None:
    """The part's key if those earlier answers were right, unless nothing follows from them."""
    value = variant.draw.following(earlier, part.name)
    if part.kind == "choice":
        return None if value is None else part.key | {"answer": str(value), "mistakes": []}
    figures = part.key["figures"] or variant.draw.figures
    try:
        key = part.key | number_key(as_text(value), {}, figures)
    except (TypeError, ValueError, OverflowError):
        return None
    if key["probability"] and not 0 <= key["answer"] <= 1:
        return None
    return key | {"figures": part.key["figures"] or key["figures"]}
