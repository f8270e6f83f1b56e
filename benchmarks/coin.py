"""A coin on a grid of θ, against empiricaldist and scipy."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from empiricaldist import Pmf
from scipy import stats

import bayescore as bc

from .measure import Job, best_times, race
from .results import Result, faster


def _coin(flips: int, points: int) -> tuple[Any, Any]:
    return np.random.default_rng(0).binomial(1, 0.6, flips), np.linspace(0, 1, points)


def grid_job(flips: int = 10**6, points: int = 1001) -> Job:
    data, thetas = _coin(flips, points)
    return lambda: bc.Belief(bc.bernoulli(thetas)).update(data).posterior


def trajectory_job(flips: int = 10**4, points: int = 101) -> Job:
    data, thetas = _coin(flips, points)
    return lambda: bc.Belief(bc.bernoulli(thetas)).trajectory(data)


def grid() -> Iterator[Result]:
    data, thetas = _coin(10**6, 1001)

    def peer() -> Any:
        posterior = Pmf(1.0, index=thetas) * stats.binom.pmf(data.sum(), len(data), thetas)
        posterior.normalize()
        return posterior

    job = grid_job()
    np.testing.assert_allclose(list(job().values()), peer().to_numpy(), rtol=1e-6, atol=1e-12)
    ours, theirs = best_times(job, peer, rounds=200)
    yield faster("Posterior, 10^6 flips, 1001 points", ours, "empiricaldist", theirs, target=1)


def trajectory() -> Iterator[Result]:
    data, thetas = _coin(10**4, 101)

    def peer() -> Any:
        logs = np.zeros((len(data) + 1, len(thetas)))
        np.cumsum(stats.bernoulli.logpmf(data[:, None], thetas), axis=0, out=logs[1:])
        weights = np.exp(logs - logs.max(axis=1, keepdims=True))
        return weights / weights.sum(axis=1, keepdims=True)

    ours, theirs = race(trajectory_job(), peer, rounds=15)
    yield faster("Trajectory, 10^4 flips × 101", ours, "scipy", theirs, target=3)
