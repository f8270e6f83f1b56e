"""Run cells against this checkout's library, and run them again whenever it changes."""

from __future__ import annotations

import hashlib
import os
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

WATCHED = ["bayescore", "book/_ext"]


def digest(root: Path) -> str:
    """A hash of contents, since timestamps miss deleted files and restored ones."""
    hashed = hashlib.sha256()
    for path in sorted(path for folder in WATCHED for path in (root / folder).rglob("*")):
        if path.is_file() and "__pycache__" not in path.parts:
            hashed.update(os.fsencode(path.relative_to(root)) + path.read_bytes())
    return hashed.hexdigest()


def outdated_pages(app: Sphinx, env: BuildEnvironment, *changes: set[str]) -> set[str]:
    before, now = vars(env).get("library_digest"), digest(Path(app.srcdir))
    vars(env)["library_digest"] = now
    if before == now:
        return set()
    # On a new machine this fills matplotlib's font cache, which a cell would report on stderr.
    import_module("matplotlib.font_manager")
    return env.found_docs


def setup(app: Sphinx) -> dict[str, Any]:
    root = str(app.srcdir)
    sys.path.insert(0, root)  # for the API reference
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [root, os.getenv("PYTHONPATH")]))
    os.environ["PYTHONHASHSEED"] = "0"  # sets of text iterate in one order
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # the matrices are small, and threads slow them
    app.connect("env-get-outdated", outdated_pages)
    return {"parallel_read_safe": True}
