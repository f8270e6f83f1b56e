"""Hypothesis's settings, such that no test depends on chance, on an earlier run or on the clock."""

from hypothesis import HealthCheck, settings

REPEATABLE = settings(
    derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
