"""Rules and intervals, against a matrix with a row for each concept."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from bayescore import number_game

from .measure import Job, race
from .results import Result, faster


def _examples(upper: int) -> list[int]:
    """In the middle of the range, where the most intervals survive."""
    return [upper // 2 + step for step in (0, 20, -10, 4)]


def job(upper: int) -> Job:
    def run() -> list[Any]:
        game = number_game.tenenbaum(upper, sigma=upper / 10)
        return list(game.update(_examples(upper)).membership().values())

    return run


def _rule_rows(n: Any) -> Any:
    """For each of the 33 rules, which of the numbers `n` it contains."""
    return np.array(
        [
            n % 2 == 0,
            n % 2 == 1,
            np.isin(n, n**2),
            np.isin(n, n**3),
            (n[:, None] % n == 0).sum(axis=1) == 2,
            *(n % k == 0 for k in range(3, 13)),
            *(n % 10 == k for k in range(1, 10)),
            *(np.isin(n, k ** np.arange(1, 14)) for k in range(2, 11)),
        ]
    )


def _dense(upper: int) -> Any:
    numbers, examples = np.arange(1, upper + 1), np.array(_examples(upper))
    rules = _rule_rows(numbers)
    low, high = np.triu_indices(upper)
    at_least = numbers >= numbers[:, None]
    contains = np.vstack([rules, at_least[low] & at_least.T[high]])
    sizes = np.concatenate([rules.sum(axis=1), high - low + 1])
    erlang = sizes[len(rules) :] * np.exp(-sizes[len(rules) :] / (upper / 10))
    prior = np.concatenate([np.full(len(rules), 1 / len(rules)), erlang / erlang.sum()]) / 2
    joint = prior * contains[:, examples - 1].all(axis=1) / sizes.astype(float) ** len(examples)
    # Unlike @, einsum does not first copy the booleans into 4 GB of floats.
    return np.einsum("c,cn->n", joint / joint.sum(), contains)


def compare() -> Iterator[Result]:
    ours, theirs = race(job(1000), lambda: _dense(1000), rounds=5)
    yield faster("Number game, 1 to 1000", ours, "dense matrix", theirs, target=100)
