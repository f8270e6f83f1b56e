"""The arithmetic concepts in the two published hypothesis spaces."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from math import isqrt


def murphy_concepts() -> tuple[dict[str, set[int]], dict[str, int]]:
    """The 32 concepts and their prior weights."""
    sets = _rules(100, {}, largest_factor=10)
    sets["all"] = set(range(1, 101))
    contrived = {
        "powers of 2 plus 37": sets["powers of 2"] | {37},
        "powers of 2 except 32": sets["powers of 2"] - {32},
    }
    prior = dict.fromkeys(sets, 100) | {"even": 500, "odd": 500} | dict.fromkeys(contrived, 1)
    return sets | contrived, prior


def tenenbaum_rules(upper: int) -> dict[str, set[int]]:
    """Those of the 33 rules that have a member in the range."""
    more = {"cubes": (n**3 for n in range(1, isqrt(upper) + 1)), "primes": _primes(upper)}
    return _rules(upper, more, largest_factor=12)


def _rules(
    upper: int, more: Mapping[str, Iterable[int]], largest_factor: int
) -> dict[str, set[int]]:
    end, exponents = upper + 1, range(1, upper.bit_length())
    rules: dict[str, Iterable[int]] = {
        "even": range(2, end, 2),
        "odd": range(1, end, 2),
        "squares": [n**2 for n in range(1, isqrt(upper) + 1)],
        **more,
        **{f"multiples of {k}": range(k, end, k) for k in range(3, largest_factor + 1)},
        **{f"ends in {k}": range(k, end, 10) for k in range(1, 10)},
        **{f"powers of {k}": [k**e for e in exponents] for k in range(2, 11)},
    }
    in_range = {name: {n for n in rule if n <= upper} for name, rule in rules.items()}
    return {name: members for name, members in in_range.items() if members}


def _primes(upper: int) -> set[int]:
    composites = (range(k * k, upper + 1, k) for k in range(2, isqrt(upper) + 1))
    return set(range(2, upper + 1)).difference(*composites)
