"""The answers to chapter 25's problems, worked out another way and without bayescore."""

from math import exp, sqrt


def the_width_of_a_peak(successes, failures):
    return sqrt(successes * failures / (successes + failures) ** 3)


def one_jump_uphill(n, k, tau):
    return (4 * k - 2 * n) * tau**2 / (n * tau**2 + 4)


def worth_the_extra_weights(n, extra, gain):
    return exp(gain) / sqrt(n) ** extra
