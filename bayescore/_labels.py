"""The names of outcomes or hypotheses, in order, and help for whoever mistypes one."""

from __future__ import annotations

import numbers
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np


def show(label: Any, quote: bool = True) -> str:
    """A label as a person would write it: 3/4, not Fraction(3, 4)."""
    if isinstance(label, tuple):
        return "(" + ", ".join(show(part, quote) for part in label) + ")"
    return repr(str(label)) if quote and isinstance(label, str) else str(label)


def listing(labels: Sequence[Any], most: int = 12) -> str:
    """The first few labels, and how many there are in all."""
    shown = ", ".join(show(label) for label in islice(labels, most))
    return shown if len(labels) <= most else f"{shown}, ... ({len(labels):,} in all)"


def native(label: Any) -> Any:
    """A Python value in place of a numpy scalar, which would overflow and print oddly."""
    is_plain = isinstance(label, np.generic) and label.dtype.kind in "biufcU"
    return label.item() if is_plain else label


def is_grid(values: Any) -> bool:
    """Whether this is an array of increasing floats, such as np.linspace makes."""
    if type(values) is not np.ndarray or values.dtype != float or values.ndim != 1:
        return False
    return len(values) > 1 and bool((values[:-1] < values[1:]).all())


class Labels(Sequence[Any]):
    """Distinct labels, each with its position."""

    def __init__(self, labels: Iterable[Any], what: str = "outcome") -> None:
        if isinstance(labels, np.ndarray) and is_grid(labels):  # nothing left to check
            self._labels: tuple[Any, ...] = tuple(labels.tolist())
            return
        self._labels = tuple(labels)
        kinds = set(map(type, self._labels))
        if any(issubclass(kind, np.generic) for kind in kinds):
            self._labels = tuple(map(native, self._labels))
        if not kinds <= {int, str} and any(isinstance(x, float) and x != x for x in self._labels):
            raise ValueError(f"No {what} may be nan, which equals nothing, not even itself")
        if len(set(self._labels)) < len(self._labels):
            repeated = Counter(self._labels).most_common(1)[0][0]
            raise ValueError(f"The {what} {show(repeated)} is listed more than once")

    @cached_property
    def _positions(self) -> dict[Any, int]:
        return {label: position for position, label in enumerate(self._labels)}

    def __len__(self) -> int:
        return len(self._labels)

    def __getitem__(self, position: Any) -> Any:
        return self._labels[position]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._labels)

    def __contains__(self, label: object) -> bool:
        return self.find(label) is not None

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Sequence):
            return NotImplemented
        return self is other or (len(self) == len(other) and tuple(self) == tuple(other))

    def __repr__(self) -> str:
        return f"({listing(self)})"

    def as_sequence(self) -> Sequence[Any]:
        return self._labels

    def find(self, label: Any) -> int | None:
        return self._positions.get(label)

    def position(self, label: Any) -> int:
        position = self.find(label)
        if position is None:
            raise KeyError(f"There is no {show(label)}. {self.advice(label)}")
        return position

    def advice(self, unknown: Any) -> str:
        """What the writer of an unknown label may have meant."""
        valid = f"The valid ones are {listing(self)}."
        if not self._labels:
            return valid
        nearest = self._nearest(unknown)
        # 0.1 and Fraction(1, 10) look alike, so give the form that has to be typed.
        typed = repr(nearest) if isinstance(nearest, Fraction | Decimal) else show(nearest)
        return f"The nearest is {typed}. {valid}"

    def _nearest(self, unknown: Any) -> Any:
        from difflib import get_close_matches  # slow to import, and only errors need it

        real = numbers.Real | Decimal
        numeric = [label for label in self._labels if isinstance(label, real)]
        if isinstance(unknown, real) and numeric:
            with suppress(OverflowError):  # an integer that is too large for a float
                return min(numeric, key=lambda label: abs(float(label) - float(unknown)))
        by_text = {show(label, quote=False): label for label in self._labels[:10_000]}
        return by_text[get_close_matches(show(unknown, quote=False), by_text, n=1, cutoff=0)[0]]
