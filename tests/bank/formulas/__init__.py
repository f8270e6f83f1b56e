"""Each problem's answer, worked out another way and without bayescore.

A function has its problem's name, and its parameters are the inputs that the question shows.
For a problem in parts, it returns a dict of each number and choice by the part's name.
"""

import inspect
import pkgutil
from importlib import import_module

from pytest import approx

FORMULAS = {
    name.replace("_", "-"): value
    for module in pkgutil.iter_modules(__path__)
    for name, value in vars(import_module(f"{__name__}.{module.name}")).items()
}


def inputs(name, variant):
    assert name in FORMULAS, "Add a formula for this problem to tests/bank/formulas."
    return [variant.names[each] for each in inspect.signature(FORMULAS[name]).parameters]


def answers(name, variant):
    given = inputs(name, variant)
    found = FORMULAS[name](*given)
    found = found if isinstance(found, dict) else {"answer": found}
    return {
        part: each if isinstance(each, str) else approx(float(each), rel=1e-9)
        for part, each in found.items()
    }
