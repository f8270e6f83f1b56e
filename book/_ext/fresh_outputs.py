"""Run every page again when the library changes, or the code that runs and renders cells."""

from __future__ import annotations

import hashlib
import os
from importlib import import_module
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

WATCHED = ["bayescore/**/*", "book/_ext/**/*", "hosting/kernels.py"]


def digest(root: Path) -> str:
    """A hash of contents, since timestamps miss deleted files and restored ones."""
    hashed = hashlib.sha256()
    for path in sorted(path for pattern in WATCHED for path in root.glob(pattern)):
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
    app.connect("env-get-outdated", outdated_pages)
    return {"parallel_read_safe": True}
