"""A model's rows, one for each hypothesis, and the same numbers read by column."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from .._errors import ImpossibleDataError
from .._formatting import cell
from .._labels import Labels, show
from .._numbers import Integers
from .._weights import Weights, totals
from ..distribution import Distribution, read_weights
from ..normal import Normal

# Wide enough for probabilities that were once single-precision floats.
SUM_TOLERANCE = 1e-7


def read_row(hypothesis: Any, row: Any) -> Distribution | Normal:
    """A hypothesis's distribution, which must already sum to 1."""
    if isinstance(row, Distribution | Normal):
        return row
    try:
        outcomes, weights = read_weights(row)
    except (TypeError, ValueError) as error:
        raise type(error)(f"Under hypothesis {show(hypothesis)}: {error}") from None
    total = weights.total()
    tolerance = 0 if weights.is_exact else SUM_TOLERANCE
    if not 1 - tolerance <= total <= 1 + tolerance:
        shown = cell(total) if cell(total) != "1" else total
        raise ValueError(
            f"The probabilities under hypothesis {show(hypothesis)} sum to {shown}, not 1. "
            "List the other outcomes too, or scale the row with Distribution(row)."
        )
    return Distribution._of(outcomes, weights.normalised())


def all_normal(hypotheses: Sequence[Any], rows: Sequence[Distribution | Normal]) -> bool:
    """Whether the rows are Gaussians. A density cannot be weighed against a probability."""
    by_kind = {isinstance(row, Normal): h for h, row in zip(hypotheses, rows, strict=True)}
    if len(by_kind) > 1:
        raise TypeError(
            f"Hypothesis {show(by_kind[True])} has a Normal but {show(by_kind[False])} has a "
            "mapping. The rows must be all Normals or all mappings."
        )
    return True in by_kind


class Columns:
    """For each outcome, its probability under the hypotheses that list it."""

    def __init__(
        self, outcomes: Labels, size: int, entries: Sequence[tuple[Integers, Weights]], exact: bool
    ) -> None:
        self.outcomes, self.size, self.is_exact = outcomes, size, exact
        self._entries = entries

    @staticmethod
    def of(rows: Sequence[Distribution]) -> Columns:
        exact = all(row._weights.is_exact for row in rows)
        places = defaultdict(list)
        for hypothesis, row in enumerate(rows):
            for position, outcome in enumerate(row):
                places[outcome].append((hypothesis, position))
        entries = _LazyEntries([row._weights for row in rows], list(places.values()), exact)
        return Columns(Labels(places), len(rows), entries, exact)

    def position(self, observation: Any) -> int:
        position = self.outcomes.find(observation)
        if position is None:
            raise ImpossibleDataError(
                f"No hypothesis has the outcome {show(observation)}. "
                + self.outcomes.advice(observation)
            )
        return position

    def column(self, position: int) -> Weights:
        """One outcome's probability under every hypothesis."""
        hypotheses, probabilities = self._entries[position]
        if len(hypotheses) == self.size:
            return probabilities
        return probabilities.grouped(hypotheses, self.size)

    def average(self, weights: Weights) -> Distribution:
        """The rows averaged, by the law of total probability."""
        terms = (weights.take(hypotheses) * column for hypotheses, column in self._entries)
        return Distribution._of(self.outcomes, totals(terms).normalised())


class _LazyEntries(Sequence[tuple[Integers, Weights]]):
    """Gathers a column when it is first needed; most outcomes are never observed."""

    def __init__(
        self, rows: list[Weights], places: list[list[tuple[int, int]]], exact: bool
    ) -> None:
        self._rows, self._places, self._exact = rows, places, exact
        self._gathered: dict[int, tuple[Integers, Weights]] = {}

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, outcome: Any) -> Any:
        if outcome not in self._gathered:
            places = self._places[outcome]
            values = [self._rows[h][i] for h, i in places]
            if self._exact:
                column = Weights.of(values)
            else:
                logs = np.array([self._rows[h].log_at(i) for h, i in places])
                column = Weights(logs, np.array(values, dtype=float))
            self._gathered[outcome] = np.array([h for h, _ in places]), column
        return self._gathered[outcome]
