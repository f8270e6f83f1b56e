"""Stopwatch and memory gauge."""

import time
import tracemalloc
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

Job: TypeAlias = Callable[[], Any]


def seconds(job: Job) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def best_times(first: Job, second: Job, rounds: int) -> tuple[float, float]:
    """Each job's shortest time. They take turns, so that a busy spell slows both."""
    firsts, others = zip(*((seconds(first), seconds(second)) for _ in range(rounds)), strict=True)
    return min(firsts), min(others)


def race(ours: Job, peer: Job, rounds: int) -> tuple[float, float]:
    """The best times of two jobs that must return the same probabilities."""
    mine, theirs = np.asarray(ours(), dtype=float), np.asarray(peer(), dtype=float)
    np.testing.assert_allclose(mine, theirs, rtol=1e-6, atol=1e-12, equal_nan=False)
    return best_times(ours, peer, rounds)


def peak_megabytes(job: Job) -> float:
    """The most memory that the job holds at once, numpy's arrays included."""
    tracemalloc.start()
    try:
        job()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()
