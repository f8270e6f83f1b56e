"""How kernels start. The build and `make serve` share this, so that their outputs agree."""

from __future__ import annotations

import os
from pathlib import Path

import zmq


def set_environment(*import_paths: Path) -> None:
    """Set the variables that this process's kernels inherit."""
    paths = [*map(str, import_paths), os.getenv("PYTHONPATH")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    os.environ["PYTHONHASHSEED"] = "0"  # sets of text iterate in one order
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # the matrices are small, and threads slow them


def encryption() -> dict[str, str]:
    """Settings for a kernel manager. Even "auto" is an error if pyzmq was built without Curve."""
    return {"transport_encryption": "auto" if zmq.has("curve") else "disabled"}
