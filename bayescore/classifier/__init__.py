"""Classification by Bayes' rule, with a Gaussian for each class."""

from ._estimator import GaussianClassifier

__all__ = ["GaussianClassifier"]
