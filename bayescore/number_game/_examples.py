"""The number game's data: only the distinct examples and how many there were matter."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING, Any

import numpy as np

from .._data import Data
from .._labels import Labels, show
from .._numbers import as_number, log
from .._weights import Weights
from ..distribution import Distribution
from ..models._summary import Summary

if TYPE_CHECKING:
    from ._space import ConceptSpace


def read_number(value: Any, upper: int, what: str) -> int:
    if type(value) is int and 1 <= value <= upper:
        return value
    try:
        number = as_number(value, what)
    except (TypeError, ValueError):
        number = 0.0
    if isinstance(value, bool) or not 1 <= number <= upper or number != int(number):
        raise ValueError(f"{what} must be a whole number from 1 to {upper}, not {show(value)}")
    return int(number)


class Examples(Summary):
    def __init__(self, space: ConceptSpace, seen: frozenset[int], n: int) -> None:
        self._space, self._seen, self.n = space, seen, n
        self._span = (min(seen), max(seen)) if seen else None
        self.numbers = Labels(range(1, space._upper + 1))

    def extended(self, data: Data) -> Examples:
        counts = data.counts()
        new = {read_number(x, self._space._upper, "An example") for x in counts}
        return Examples(self._space, self._seen | new, self.n + sum(counts.values()))

    def likelihood(self) -> Weights:
        """(1 / size) ** n for a concept that contains every example, and 0 for any other."""
        space = self._space
        draws = self.n if space._strong else 0
        listed = Weights.of(
            [
                Fraction(self._seen <= members, len(members) if draws else 1)
                for members in space._sets
            ]
        ) ** max(draws, 1)
        if not space._intervals:
            return listed
        logs = np.full(len(space), -np.inf)
        logs[: len(listed)] = listed.logs
        by_size = -float(draws) * np.log(space._intervals.sizes)
        space._intervals.fill(logs[len(listed) :], by_size, self._span)
        return Weights(logs)

    def membership(self, posterior: Weights) -> Weights:
        coverage = self._coverage(posterior, per_member=False)
        if coverage.is_exact:
            return coverage
        # What is certain should read 1, not 1 give or take rounding.
        certain = coverage.floats()[min(self._seen) - 1] if self._seen else 1.0
        return Weights.of_floats(np.minimum(coverage.floats() / certain, 1.0))

    def predictive(self, posterior: Weights) -> Distribution:
        if not self._space._strong:
            raise ValueError(
                "Weak sampling does not say how examples are chosen, so there is no next example "
                "to predict. Call membership(), or use sampling='strong'."
            )
        return Distribution._of(self.numbers, self._coverage(posterior, True).normalised())

    def _coverage(self, posterior: Weights, per_member: bool) -> Weights:
        """For each number, the posterior of the concepts that contain it, or its share of that."""
        space = self._space
        sizes = [len(members) for members in space._sets]
        listed = posterior.take(np.arange(len(sizes)))
        if per_member:
            listed = listed * Weights.of([Fraction(1, size) for size in sizes])
        owners = np.repeat(np.arange(len(sizes)), sizes)
        numbers = np.array([number for members in space._sets for number in members])
        coverage = listed.take(owners).grouped(numbers - 1, space._upper)
        if not space._intervals:
            return coverage
        rest = space._intervals.coverage(posterior.logs[len(sizes) :], self._span, per_member)
        return Weights(np.logaddexp(coverage.logs, log(rest)))
