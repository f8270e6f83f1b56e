"""How long the import takes in a new interpreter."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator

from .project import ROOT
from .results import Result, as_long


def _import_seconds(module: str, cache: str) -> float:
    # Timed inside the child, or the interpreter's start would flatter the ratio.
    code = f"from time import perf_counter as t; start = t(); import {module}; print(t() - start)"
    # An installed package has its bytecode, so both sides get to keep theirs.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
    return float(subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, env=environment))


def compare() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as cache:
        rounds = [[_import_seconds(m, cache) for m in ("bayescore", "numpy")] for _ in range(15)]
    ours, theirs = map(min, zip(*rounds, strict=True))
    yield as_long("`import bayescore`", ours, "numpy", theirs, target=1.3)
