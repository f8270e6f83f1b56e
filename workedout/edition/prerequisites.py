"""What an edition's chapters need that it leaves out, by the table in the page for lecturers."""

from __future__ import annotations

import re
from collections.abc import Collection
from pathlib import Path

from .targets import labelled_targets

ROW = re.compile(r"^\|[^|]*<(?P<label>ch-[\w-]+)>`\. [^|]*\|(?P<needs>[^|]*)\|", re.M)
REFERENCE = re.compile(r"<(ch-[\w-]+)>")


def unmet_needs(root: Path, kept: Collection[str]) -> dict[str, list[str]]:
    """Each chapter that is kept, with those left out that it builds on directly."""
    sources = {f"book/{path.stem}": path.read_text("utf-8") for path in root.glob("book/*.md")}
    pages = {label: page for page in sources for label in labelled_targets(page, sources[page])}
    unmet = {}
    for label, needs in ROW.findall(sources.get("book/teaching", "")):
        needed = [pages[each] for each in REFERENCE.findall(needs) if each in pages]
        if pages.get(label) in kept and (missing := [each for each in needed if each not in kept]):
            unmet[pages[label]] = missing
    return unmet
