"""Bayes' rule over the classes, in logarithms.

Points are the columns of their array here: numpy is quickest along a long last axis.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from .._numbers import Floats, Integers, Mask
from ._features import Features
from ._gaussian import BLOCK, Gaussian
from ._training import ClassModels

FAR = -1e5  # This far below the peak, subtracting one log joint from another loses digits.
ROUNDING = 1e-12  # Parameters that agree this closely are equal, but for rounding.


class Candidate:
    """A class, ready to be scored. Its joint is prior times Gaussian density."""

    def __init__(self, gaussian: Gaussian, log_prior: float) -> None:
        self.mean, self.sd = gaussian.mean, gaussian.sd
        # The log joint at the mean, without the 2π term that every class shares.
        self.log_peak = log_prior - np.log(self.sd).sum()
        # The whitener turns a deviation from the mean into independent standard normals.
        self.whitener = 1 / self.sd
        if gaussian.correlation is not None:
            root = np.linalg.cholesky(gaussian.correlation)
            self.log_peak -= np.log(root.diagonal()).sum()
            self.whitener = np.linalg.inv(root) / self.sd

    def whiten(self, points: Floats) -> Floats:
        deviations = points - self.mean[:, None]
        if self.whitener.ndim == 2:
            return self.whitener @ deviations
        deviations *= self.whitener[:, None]  # In place, as this is the busiest line.
        return deviations

    def log_joint(self, points: Floats) -> Floats:
        z = self.whiten(points)
        log_joint: Floats = self.log_peak - 0.5 * np.einsum("ij,ij->j", z, z)
        return log_joint

    def log_odds(self, rival: Candidate, points: Floats) -> Floats:
        """This class's log joint minus the rival's, accurate however distant the points.

        It uses z² - w² = (z - w)(z + w), and finds z - w from the differences between the
        parameters, so that what the classes have in common cancels before it can swamp the rest.
        """
        stretch = _beyond_rounding(self.whitener - rival.whitener, 1 / self.sd)
        shift = _beyond_rounding(self.mean - rival.mean, np.minimum(self.sd, rival.sd))
        gap = _apply(stretch, points - rival.mean[:, None]) - _apply(self.whitener, shift[:, None])
        total = self.whiten(points) + rival.whiten(points)
        size = abs(total).max(axis=0, initial=1)  # Overflow only after the sign is settled.
        excess = (gap * (total / size)).sum(axis=0) * size
        log_odds: Floats = self.log_peak - rival.log_peak - excess / 2
        return log_odds


def log_odds_against_winner(
    features: Features, models: ClassModels, log_prior: Floats
) -> Iterator[tuple[slice | Integers, Floats]]:
    """For each block of rows, the log posterior of every class minus that of the best."""
    for observed, blocks in _group_by_observed(features):
        keep = models.informative(observed)
        candidates = list(map(Candidate, models.marginals(keep), log_prior))
        for rows in blocks:
            points = np.ascontiguousarray(features.values[rows].T[keep])
            with np.errstate(over="ignore", invalid="ignore"):
                log_odds = _compare(candidates, points)
            if np.isnan(log_odds).any():
                row = np.arange(len(features.values))[rows][np.isnan(log_odds).any(axis=0)][0]
                raise ValueError(
                    f"row {row} is too far from the classes: "
                    "its distance in standard deviations overflows a float"
                )
            yield rows, log_odds


def _compare(candidates: list[Candidate], points: Floats) -> Floats:
    """Each candidate's log odds against the best one."""
    scores = np.array([candidate.log_joint(points) for candidate in candidates])
    best = scores.max(axis=0)
    near = best > FAR + max(candidate.log_peak for candidate in candidates)
    scores -= best
    if not near.all():
        possible = [k for k, candidate in enumerate(candidates) if candidate.log_peak > -np.inf]
        scores[:, ~near] = -np.inf
        scores[np.ix_(possible, ~near)] = _compare_far(
            [candidates[k] for k in possible], points[:, ~near]
        )
    return scores


def _compare_far(candidates: list[Candidate], points: Floats) -> Floats:
    """The same for distant points, where only a comparison of two classes is accurate."""
    scores = np.empty((len(candidates), points.shape[1]))
    leader = np.zeros(points.shape[1], dtype=int)
    # A point passes to the first later candidate that beats its leader, until none does.
    for k, rival in enumerate(candidates):
        led = np.flatnonzero(leader == k)
        if len(led):
            theirs = points.take(led, axis=1)
            scores[:, led] = [candidate.log_odds(rival, theirs) for candidate in candidates]
            leader[led] += (scores[k:, led] > 0).argmax(axis=0)
    scores -= scores.max(axis=0)
    return scores


def _group_by_observed(
    features: Features,
) -> Iterator[tuple[Mask, list[slice] | list[Integers]]]:
    """Each pattern of observed features, with the rows that have it, in blocks."""
    if features.is_complete:
        n_rows, n_features = features.values.shape
        yield np.full(n_features, True), [slice(i, i + BLOCK) for i in range(0, n_rows, BLOCK)]
        return
    missing = np.isnan(features.values)
    order = np.lexsort(missing.T)
    changes = np.flatnonzero(np.diff(missing[order], axis=0).any(axis=1)) + 1
    for rows in np.split(order, changes):
        yield ~missing[rows[0]], [rows[i : i + BLOCK] for i in range(0, len(rows), BLOCK)]


def _apply(matrix: Floats, points: Floats) -> Floats:
    """Multiply by a matrix, which may be given as its diagonal alone."""
    return matrix @ points if matrix.ndim == 2 else matrix[:, None] * points


def _beyond_rounding(difference: Floats, scale: Floats) -> Floats:
    return np.where(abs(difference) > ROUNDING * scale, difference, 0)
