"""A problem's pictures, as addresses that hold the picture itself."""

from __future__ import annotations

import io
from base64 import b64encode
from collections.abc import Callable
from pathlib import Path
from typing import Any

MOST_BYTES = 200_000
TYPES = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".gif": "gif", ".svg": "svg+xml"}


def from_file(path: Path) -> str:
    if path.suffix.lower() not in TYPES or not path.is_file():
        raise ValueError(f"{path} is not a picture's file ({', '.join(TYPES)})")
    if path.stat().st_size > MOST_BYTES:
        raise ValueError(f"{path} is larger than the limit of {MOST_BYTES:,} bytes")
    return _address(TYPES[path.suffix.lower()], path.read_bytes())


def drawn_by(function: Callable[[Any], object]) -> str:
    import matplotlib

    from bayescore import plot

    figure, ax = plot.figure(height=2.8)
    # Every student has a picture of their own, so nothing is left that takes time to place.
    figure.set_layout_engine(None)
    figure.subplots_adjust(left=0.14, right=0.97, bottom=0.17, top=0.95)
    ax.xaxis.set_label_coords(0.5, -0.12)
    ax.yaxis.set_label_coords(-0.11, 0.5)
    ax.set_title("", y=1)
    ax.tick_params(which="both", bottom=False, left=False, length=0)
    function(ax)
    svg = io.BytesIO()
    with matplotlib.rc_context({"svg.hashsalt": "bank", "svg.fonttype": "none"}):
        figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
    return _address(TYPES[".svg"], svg.getvalue())


def _address(kind: str, content: bytes) -> str:
    return f"data:image/{kind};base64,{b64encode(content).decode()}"
