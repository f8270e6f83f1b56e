"""The answers to chapter 24's problems, worked out another way and without bayescore."""

from math import exp, sqrt
from statistics import stdev, variance


def which_instrument(readings, fine, coarse):
    n = len(readings)
    gap = (n - 1) * variance(readings) * (fine**-2 - coarse**-2) / 2
    return 1 / (1 + (fine / coarse) ** (n - 1) * exp(gap))


def a_few_readings(readings, multiplier):
    return multiplier * stdev(readings) / sqrt(len(readings))


def two_weights_at_once(first_sd, second_sd, correlation):
    """Write the second weight as a multiple of the first, plus an independent part."""
    shared = first_sd + correlation * second_sd
    return sqrt(shared**2 + (1 - correlation**2) * second_sd**2)
