"""Every interval in a range, as positions in one flat array.

There are millions of them, so none is an object. They are ordered by their low end and
then by their high end: 1 to 1, 1 to 2, ..., 1 to upper, 2 to 2, and so on.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

import numpy as np

from .._numbers import Floats, log_sum_exp


class Intervals:
    def __init__(self, upper: int) -> None:
        self.upper = upper
        self.sizes = np.arange(1.0, upper + 1)
        # Those with low end `low` start at _starts[low - 1].
        self._starts = [0, *accumulate(range(upper, 0, -1))]

    def __len__(self) -> int:
        return self._starts[-1]

    def members(self, position: int) -> range:
        low = bisect_right(self._starts, position)
        return range(low, low + position - self._starts[low - 1] + 1)

    def name(self, position: int) -> str:
        members = self.members(position)
        return f"{members[0]} to {members[-1]}"

    def find(self, name: object) -> int | None:
        ends = isinstance(name, str) and re.fullmatch("([1-9][0-9]{,8}) to ([1-9][0-9]{,8})", name)
        if ends and (low := int(ends[1])) <= (high := int(ends[2])) <= self.upper:
            return self._starts[low - 1] + high - low
        return None

    def log_prior_by_size(self, sigma: float) -> Floats:
        """The log prior of one interval of each size, such that all intervals sum to 1."""
        logs: Floats = np.log(self.sizes) - (self.sizes - 1) / sigma
        how_many = self.sizes[::-1]
        return logs - log_sum_exp(logs + np.log(how_many))

    def fill(self, out: Floats, by_size: Floats, span: tuple[int, int] | None = None) -> None:
        """Give each interval that contains `span` the value for its size."""
        for low, shortest, positions in self._containing(span):
            out[positions] = by_size[shortest - 1 : self.upper - low + 1]

    def coverage(self, logs: Floats, span: tuple[int, int] | None, per_member: bool) -> Floats:
        """For each number, the total weight of the intervals that contain it.

        Only intervals that contain `span` have any weight. With `per_member`, each weight is
        first divided by its interval's size. Nothing is subtracted, so no digits are lost.
        """
        by_low, by_high, total = np.zeros((3, self.upper))
        for low, shortest, positions in self._containing(span):
            weights = np.exp(logs[positions])
            if per_member:
                weights /= self.sizes[shortest - 1 : self.upper - low + 1]
            if span is None:
                total[low - 1 :] += np.cumsum(weights[::-1])[::-1]
            else:
                by_low[low - 1] = weights.sum()
                by_high[span[1] - 1 :] += weights
        if span is not None:
            # A number below the span is covered by every interval that starts at or before
            # it, and a number above the span by every interval that ends at or after it.
            total = np.cumsum(by_low)
            total[span[1] :] = np.cumsum(by_high[::-1])[::-1][span[1] :]
        return total

    def _containing(self, span: tuple[int, int] | None) -> Iterator[tuple[int, int, slice]]:
        """For each low end: the size of its shortest such interval, and all their positions."""
        smallest, largest = span or (self.upper, 0)
        for low in range(1, smallest + 1):
            skipped = max(largest - low, 0)
            yield low, skipped + 1, slice(self._starts[low - 1] + skipped, self._starts[low])
