"""Carries a slip in one part forward, so that sound later work earns its marks."""

from __future__ import annotations

import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..runtime.answer_keys import number_key
from .code import as_text
from .errors import fault
from .variant import Part, Variant

# A misplaced point is a slip. An extreme answer would make later parts the same for everyone.
FURTHEST = 10.5


def is_a_slip(part: Part, given: float | str) -> bool:
    """Whether a wrong answer is near enough to be carried. Probabilities go by their odds."""
    if isinstance(given, str):
        return True
    right = part.key["answer"]
    if part.key["probability"]:
        if not (0 < given < 1 and right < 1):
            return False
        given, right = given / (1 - given), right / (1 - right)
    return bool(abs(right) / FURTHEST <= abs(given) <= abs(right) * FURTHEST)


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


def follows_from(variants: list[Variant], name: str) -> list[str]:
    """The letters, in brackets, of the earlier parts whose answers the code uses for this one."""
    found = set()
    for variant in variants:
        place = [part.name for part in variant.parts].index(name)
        part, earlier = variant.parts[place], [each for each in variant.parts[:place] if each.key]
        if not (part.key and earlier):
            break
        right = {each.name: each.key["answer"] for each in earlier}
        if not _agree(key_after(variant, part, right), part):
            cause = (
                f"`{name}` comes out differently, or the code fails, when the earlier answers are "
                "typed in as decimals. So no slip could be carried forward."
            )
            raise fault(Path(variant.draw.file), None, cause)
        for each in earlier:
            slips = each.key.get("choices") or [right[each.name] * by for by in (0.9, 0.2, 5)]
            keys = (key_after(variant, part, {each.name: slip}) for slip in slips)
            if any(key and not _agree(key, part) for key in keys):
                found.add(f"({each.letter})")
    return sorted(found)


def _agree(key: dict[str, Any] | None, part: Part) -> bool:
    if not key or part.kind == "choice":
        return bool(key and key["answer"] == part.key["answer"])
    return math.isclose(key["answer"], part.key["answer"], rel_tol=1e-6)
