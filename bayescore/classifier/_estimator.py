"""The classifier that readers use, with scikit-learn's conventions."""

from __future__ import annotations

import reprlib
import warnings
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from .._labels import Labels
from .._numbers import Floats
from .._prior import read_prior
from ..table import Table
from ._features import match_columns, read_features
from ._labels import read_labels
from ._posterior import Candidate, log_odds_against_winner
from ._training import rows_by_class, train

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from ._features import Features

COVARIANCES = ("diagonal", "full", "shared")


class GaussianClassifier:
    """Classify by Bayes' rule, with a maximum-likelihood Gaussian for each class.

    :param covariance: ``"diagonal"`` takes the features to be independent within a class (naive
        Bayes), ``"full"`` gives each class its own covariance matrix, and ``"shared"`` pools one
        matrix for all.
    :param prior: A mapping from every class to its weight; by default, the class frequencies.
        A class of weight 0 is never predicted.

    >>> from bayescore import datasets
    >>> iris = datasets.iris()
    >>> classifier = GaussianClassifier("full").fit(iris.features, iris.labels)
    >>> classifier.score(iris.features, iris.labels)
    0.98
    >>> print(classifier.predict([[6.0, 2.9, 4.5, 1.5]]))
    ['versicolor']

    The units of the features never matter, and a feature that is constant in training is
    ignored. Two other cases would make a density infinite, and each gives a warning:

    - A feature that is a linear function of earlier ones (to about 1 part in 10¹² of its
      variance) is ignored while they are observed. ``"diagonal"`` cannot see this, so it counts
      the feature again and gives no warning.
    - A covariance from *n* samples that is still singular is regularised. Each feature that is
      constant in the class, or every feature if that is not enough, gains 1/*n* of its pooled
      within-class variance. If that is 0 too, the square of half its range stands in.

    No other covariance is altered.

    :ivar classes\\_: The sorted labels. Everything else that is per class is in this order.
    :ivar class_prior\\_: The prior probability of each class.
    :ivar means\\_: The means, classes × features.
    :ivar n_features_in\\_: The number of features.
    :ivar feature_names_in\\_: The column names, if the training table had names.
    """

    classes_: NDArray[Any]
    class_prior_: Floats
    means_: Floats
    n_features_in_: int
    feature_names_in_: NDArray[np.object_]

    def __init__(self, covariance: str = "diagonal", prior: Mapping[Any, Any] | None = None):
        # scikit-learn's cloning needs these stored untouched, so `fit` checks them.
        self.covariance = covariance
        self.prior = prior

    def fit(self, X: Iterable[Any], y: Iterable[Any]) -> Self:
        """Learn from a table ``X``, with a row for each sample, and the rows' labels ``y``.

        Rows with a missing measurement are left out, of the class frequencies too, and a warning
        counts them. A missing label is an error. After an error, any earlier fit still stands.
        """
        if self.covariance not in COVARIANCES:
            raise ValueError(f"covariance must be one of {COVARIANCES}, not {self.covariance!r}")
        features = read_features(X)
        n_rows, n_features = features.values.shape
        labels, classes = read_labels(y, n_rows)
        names = features.names or range(n_features)
        class_rows = rows_by_class(features, labels, classes, names)
        counts = dict(zip(classes.tolist(), map(len, class_rows), strict=True))
        prior = counts if self.prior is None else self.prior
        log_prior = read_prior(prior, Labels(counts), "class", exact=False).logs
        try:
            with np.errstate(over="raise", under="ignore"):
                models, regularised = train(features.values, class_rows, self.covariance)
                used = models.informative(models.varies)
                # Fail now, rather than at every prediction.
                for gaussian in models.marginals(used):
                    Candidate(gaussian, log_prior=0)
        except FloatingPointError:
            raise ValueError("a feature is at the limits of floating point; rescale it") from None

        if left_out := n_rows - sum(counts.values()):
            _warn(f"left out {left_out} of {n_rows} rows, for missing measurements")
        if repeats := [names[j] for j in np.flatnonzero(models.varies & ~used)]:
            _warn(f"features {repeats} are collinear with earlier ones, and add no evidence")
        if regularised.any():
            _warn(
                f"regularised the singular covariance of classes {classes[regularised].tolist()}: "
                "too few samples, or features that are constant or collinear within a class"
            )

        self._models, self._log_prior, self._columns = models, log_prior, features.names
        self.classes_ = classes
        self.class_prior_ = np.exp(log_prior)
        self.means_ = np.array([gaussian.mean for gaussian in models.gaussians])
        self.n_features_in_ = n_features
        vars(self).pop("feature_names_in_", None)
        if all(isinstance(name, str) for name in names):
            self.feature_names_in_ = np.array(names, dtype=object)
        return self

    @property
    def covariances_(self) -> Floats:
        """The covariances, classes × features × features, in the original units.

        They include any regularisation. Predictions never square the units, so they stay right
        even where these overflow or underflow.
        """
        if not self._is_fitted:
            raise AttributeError("this classifier is not fitted; call fit(X, y) first")
        return np.array([gaussian.covariance() for gaussian in self._models.gaussians])

    def predict(self, X: Iterable[Any]) -> NDArray[Any]:
        """The most probable class of each row."""
        winners: NDArray[np.intp] = self.predict_log_proba(X).argmax(axis=1)
        return self.classes_[winners]

    def predict_proba(self, X: Iterable[Any]) -> Floats:
        """The posterior over ``classes_`` for each row.

        Named columns are matched by name. A missing measurement (NaN, ``None`` or ``pandas.NA``)
        is marginalised out, so a row with no measurements gets the prior.

        >>> classifier = GaussianClassifier().fit([[0], [2], [4], [6]], ["a", "a", "b", "b"])
        >>> classifier.predict_proba([[2.5], [None]]).round(2)
        array([[0.88, 0.12],
               [0.5 , 0.5 ]])
        """
        features = self._read(X)
        posterior = np.empty((len(self.classes_), len(features.values)))
        for rows, log_odds in log_odds_against_winner(features, self._models, self._log_prior):
            log_odds += 1  # This cancels below, and spares `exp` its slow special case at 0.
            odds = np.exp(log_odds, out=log_odds)
            odds /= odds.sum(axis=0)
            posterior[:, rows] = odds
        return posterior.T

    def predict_log_proba(self, X: Iterable[Any]) -> Floats:
        """The logarithm of :meth:`predict_proba`, still accurate where that underflows to 0."""
        features = self._read(X)
        log_posterior = np.empty((len(self.classes_), len(features.values)))
        for rows, log_odds in log_odds_against_winner(features, self._models, self._log_prior):
            log_posterior[:, rows] = log_odds - np.log(np.exp(log_odds).sum(axis=0))
        return log_posterior.T

    def score(self, X: Iterable[Any], y: Iterable[Any]) -> float:
        """The share of the rows that are classified correctly."""
        predicted = self.predict(X)
        labels, classes = read_labels(y, len(predicted))
        if isinstance(classes[0], str) != isinstance(self.classes_[0], str):
            raise TypeError(f"y has the labels {classes}, but the classes are {self.classes_}")
        return float(np.mean(predicted == labels))

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The constructor's arguments, for scikit-learn."""
        return {"covariance": self.covariance, "prior": self.prior}

    def set_params(self, **params: Any) -> Self:
        """Change the constructor's arguments for the next fit, for scikit-learn."""
        if unknown := sorted(params.keys() - self.get_params().keys()):
            raise ValueError(f"unknown parameters {unknown}; there are {list(self.get_params())}")
        vars(self).update(params)
        return self

    def __sklearn_tags__(self) -> Any:
        from sklearn import utils  # type: ignore[import-untyped, import-not-found, unused-ignore]

        return utils.Tags(
            estimator_type="classifier",
            target_tags=utils.TargetTags(required=True),
            classifier_tags=utils.ClassifierTags(),
            input_tags=utils.InputTags(allow_nan=True),
        )

    def __repr__(self) -> str:
        prior = "" if self.prior is None else f", prior={reprlib.repr(self.prior)}"
        return f"GaussianClassifier(covariance={self.covariance!r}{prior})"

    def _repr_html_(self) -> str | None:
        """Each class's prior, means and standard deviations. None asks for the plain repr."""
        if not self._is_fitted:
            return None
        names = self._columns or [f"feature {j}" for j in range(self.n_features_in_)]
        classes = zip(self.classes_, self.class_prior_, self._models.gaussians, strict=True)
        rows = [
            [str(label), f"{prior:.3g}", *map("{:.4g} ± {:.3g}".format, fitted.mean, fitted.sd)]
            for label, prior, fitted in classes
        ]
        note = f"{self!r}: mean ± standard deviation"
        return Table(["class", "prior", *map(str, names)], rows, note=note)._repr_html_()

    @property
    def _is_fitted(self) -> bool:
        return hasattr(self, "classes_")

    def _read(self, X: Iterable[Any]) -> Features:
        """Rows to classify, with their columns as they were in training."""
        if not self._is_fitted:
            raise ValueError("this classifier is not fitted; call fit(X, y) first")
        features = match_columns(read_features(X), self._columns)
        if features.values.shape[1] != self.n_features_in_:
            raise ValueError(
                f"X has {features.values.shape[1]} features, "
                f"but GaussianClassifier is expecting {self.n_features_in_} features as input"
            )
        return features


def _warn(message: str) -> None:
    warnings.warn(message, stacklevel=3)  # Point at the line that called `fit`.
