"""Well-posed problems, against the book's values, scikit-learn and scipy."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import log_softmax
from scipy.stats import multivariate_normal
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.naive_bayes import GaussianNB

from bayescore import Distribution, GaussianClassifier, datasets
from tests.support.properties import REPEATABLE

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


@pytest.mark.parametrize(
    ("covariance", "on_training", "left_out"),
    [("diagonal", 144, 143), ("full", 147, 146), ("shared", 147, 147)],
)
def test_iris_scores(covariance, on_training, left_out, X, y):
    classifier = GaussianClassifier(covariance)
    assert classifier.fit(X, y).score(X, y) == on_training / 150
    assert cross_val_score(classifier, X, y, cv=LeaveOneOut()).sum() == left_out


@pytest.mark.parametrize(
    ("covariance", "peer"),
    [("diagonal", GaussianNB(var_smoothing=0)), ("shared", LinearDiscriminantAnalysis("lsqr"))],
)
def test_agrees_with_scikit_learn(covariance, peer):
    random = np.random.default_rng(0)
    y = random.choice(3, size=30_000, p=[0.6, 0.3, 0.1])
    X = random.normal(y[:, None], 1 + y[:, None], size=(len(y), 4)) @ random.normal(size=(4, 4))
    ours = GaussianClassifier(covariance).fit(X, y)
    assert_allclose(ours.predict_proba(X), peer.fit(X, y).predict_proba(X), atol=1e-11)


def test_agrees_with_scipy_whichever_features_are_missing(covariance, fit, X, y):
    X, y = X[20:], y[20:]
    groups = [X[y == label] for label in np.unique(y)]
    prior = np.array([len(group) for group in groups]) / len(y)
    means = np.array([group.mean(axis=0) for group in groups])
    full = np.array([np.cov(group.T, bias=True) for group in groups])
    covariances = {
        "diagonal": full * np.eye(4),
        "full": full,
        "shared": np.array([np.average(full, axis=0, weights=prior)] * 3),
    }[covariance]
    classifier = fit(X, y)
    assert_allclose(classifier.class_prior_, prior)
    assert_allclose(classifier.means_, means)
    assert_allclose(classifier.covariances_, covariances)

    def log_posterior(row):
        seen = ~np.isnan(row)
        if not seen.any():
            return np.log(prior)
        log_densities = [
            multivariate_normal.logpdf(row[seen], mean[seen], matrix[seen][:, seen])
            for mean, matrix in zip(means, covariances, strict=True)
        ]
        return log_softmax(np.log(prior) + log_densities)

    random = np.random.default_rng(0)
    points = X * random.choice([1, 1, -1e3, 1e6], size=(len(X), 1))
    points[random.random(X.shape) < 0.4] = np.nan
    expected = [log_posterior(row) for row in points]
    assert_allclose(classifier.predict_log_proba(points), expected, rtol=1e-7, atol=1e-9)


@pytest.mark.parametrize("container", [dict, pd.Series, Distribution])
@pytest.mark.parametrize("number", [int, float, Fraction, Decimal, np.int8, np.float32])
def test_the_prior_is_matched_by_name(container, number, X, y):
    prior = container({"virginica": number(70), "setosa": number(20), "versicolor": number(110)})
    ours = GaussianClassifier(prior=prior).fit(X, y)
    theirs = GaussianNB(priors=[0.1, 0.55, 0.35], var_smoothing=0).fit(X, y)
    assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-12)


def test_a_class_with_zero_prior_is_never_predicted(fit, X, y):
    classifier = fit(X, y, {"setosa": 0, "versicolor": 1, "virginica": 1})
    posterior = classifier.predict_proba(np.vstack([X, X * 1e17, X * np.nan]))
    assert not posterior[:, 0].any()
    assert_allclose(posterior.sum(axis=1), 1)


@settings(REPEATABLE, max_examples=40)
@given(
    covariance=st.sampled_from(["diagonal", "full", "shared"]),
    exponents=st.lists(st.floats(-250, 250), min_size=4, max_size=4),
    shift=st.floats(-1e3, 1e3),
    columns=st.permutations(range(4)),
    codes=st.permutations(range(3)),
)
def test_units_and_relabelling_change_nothing(covariance, exponents, shift, columns, codes):
    iris = datasets.iris()
    X, y = iris.features, np.unique(iris.labels, return_inverse=True)[1]
    converted = ((X + shift) * 10 ** np.array(exponents) * [1, -1, 1, -1])[:, columns]
    before = GaussianClassifier(covariance).fit(X, y)
    after = GaussianClassifier(covariance).fit(converted, np.take(codes, y))
    assert_allclose(after.predict_proba(converted)[:, codes], before.predict_proba(X), atol=1e-9)
    assert_array_equal(after.predict(converted), np.take(codes, before.predict(X)))
