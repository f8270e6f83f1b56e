"""The Sphinx extension that makes the book live, a folder for each feature."""

from __future__ import annotations

import sys
from importlib import import_module
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
FEATURES = [
    "building",
    "edition",
    "values",
    "questions",
    "practice",
    "explorables",
    "live",
    "printing",
    "theme",
    "finding",
    "decks",
    "offline",
]


def script(address: str) -> Path:
    """The source of what the site serves at `_static/<version>/<address>`."""
    feature, _, name = address.partition("/")
    return ROOT / "workedout" / feature / "static" / name


def setup(app: Any) -> dict[str, bool]:
    """The features load only now, so that `runtime` can be imported without Sphinx."""
    sys.path.insert(0, str(ROOT))  # this checkout's library, whichever is installed
    for feature in FEATURES:
        import_module(f"{__name__}.{feature}").setup(app)
    # Sphinx reads one page at a time. Their cells run side by side: see building/execution.py.
    return {"parallel_read_safe": False}
