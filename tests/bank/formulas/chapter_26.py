"""The answers to the problems on mixtures, worked out another way and without bayescore."""

from fractions import Fraction as F
from math import exp, log
from statistics import pvariance


def copies(values, shares):
    """Each value, once for every tenth in its share."""
    return [F(x) for x, share in zip(values, shares, strict=True) for _ in range(int(10 * share))]


def two_kinds_no_labels(weight, mean_a, sd_a, mean_b, sd_b, x):
    squares = ((x - mean_b) / sd_b) ** 2 - ((x - mean_a) / sd_a) ** 2
    return 1 / (1 + exp(-log(weight / (1 - weight) * sd_b / sd_a) - squares / 2))


def refitting_a_coin(lengths, heads, shares):
    return sum(copies(heads, shares)) / sum(copies(lengths, shares))


def refitting_a_bell(xs, shares):
    return pvariance(copies(xs, shares))
