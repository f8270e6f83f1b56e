"""Imported only by the process that every page is forked from, to do their common work once."""

import gc
import io
import warnings
from contextlib import suppress
from importlib import import_module

import matplotlib
from matplotlib.figure import Figure

from .runtime import worker

for module in worker.SHARED_MODULES:
    import_module(module)

# A library that fails or warns is left for a page to import, which reports it.
with suppress(Exception), warnings.catch_warnings(action="error"):
    import_module("bayescore.plot")

with matplotlib.rc_context():  # the first drawing finds the fonts, and builds the grammar of maths
    figure = Figure(layout="constrained")
    figure.suptitle("$x$")
    figure.savefig(io.StringIO(), format="svg")

# Or each page's collector would keep scanning all this, and so copy it.
gc.freeze()
gc.set_threshold(1_000_000)
