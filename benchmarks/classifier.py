"""The Gaussian classifiers against scikit-learn's."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.naive_bayes import GaussianNB

import bayescore as bc

from .measure import Job, race
from .results import Result, faster

ROWS = 10**6


def job(classifier: Any, rows: int = ROWS) -> Job:
    """Fit and predict on three overlapping classes with four correlated features."""
    random = np.random.default_rng(0)
    labels = random.integers(3, size=rows)
    mixing = np.eye(4) + 0.2 * random.normal(size=(4, 4))
    features = random.normal(size=(rows, 4)) @ mixing + random.normal(size=(3, 4))[labels]
    return lambda: classifier.fit(features, labels).predict_proba(features)


def diagonal() -> Iterator[Result]:
    # Without smoothing, both sides fit the same model.
    ours, theirs = race(job(bc.GaussianClassifier()), job(GaussianNB(var_smoothing=0)), rounds=5)
    yield faster("Classifier, diagonal, 10^6 × 4", ours, "GaussianNB", theirs, target=4)


def full() -> Iterator[Result]:
    peer = QuadraticDiscriminantAnalysis()
    ours, theirs = race(job(bc.GaussianClassifier("full")), job(peer), rounds=5)
    yield faster("Classifier, full, 10^6 × 4", ours, "QDA", theirs, target=3)
