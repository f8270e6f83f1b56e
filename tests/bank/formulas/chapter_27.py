"""The answers to the problems on Gaussian processes, without bayescore."""

from math import exp, sqrt


def one_point_on_a_curve(prior_variance, noise_variance, length, x, y, x_new):
    at_the_point = y / noise_variance / (1 / noise_variance + 1 / prior_variance)
    return at_the_point * exp(-(((x_new - x) / length) ** 2) / 2)


def between_two_readings(prior_variance, length, gap, noise_variance):
    """Condition on one reading, and then on the other."""
    near, total = exp(-((gap / length) ** 2) / 2), 1 + noise_variance / prior_variance
    far = near**4
    second = (near - near * far / total) ** 2 / (total - far**2 / total)
    return prior_variance * (1 - near**2 / total - second)


def smooth_or_rough(covariance, first, second):
    """The ratio of two bivariate Gaussian densities."""
    squares, determinant = first**2 + second**2, 1 - covariance**2
    distance = (squares - 2 * covariance * first * second) / determinant
    return exp((squares - distance) / 2) / sqrt(determinant)
