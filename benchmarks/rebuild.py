"""The book's build: after one edit against from nothing, and with and without Part IV."""

import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from .measure import seconds
from .project import ROOT, build
from .results import Result, as_long

LEFT_BEHIND = shutil.ignore_patterns(
    ".*", "_build", "build", "dist", "env", "venv", "node_modules", "__pycache__"
)
EDIT = "This sentence was added to time a rebuild."
TURNS = 3


def _copy(folder: str) -> Path:
    project = Path(folder) / "project"
    shutil.copytree(ROOT, project, ignore=LEFT_BEHIND)
    return project


def _cold_build_without_part_four() -> float:
    with tempfile.TemporaryDirectory() as folder:
        project = _copy(folder)
        for chapter in project.glob("book/1[4-7]-*.md"):
            # Other pages link to these chapters' headings, so those stay.
            lines = chapter.read_text(encoding="utf-8").splitlines()
            kept = [line for line in lines if line.startswith(("(ch-", "## "))]
            chapter.write_text("\n".join([kept[0], "# Left out", *kept[1:]]), encoding="utf-8")
        return seconds(lambda: build(project))


def _cold_build_and_rebuild() -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder:
        project = _copy(folder)
        cold = seconds(lambda: build(project))
        (chapter,) = project.glob("book/07-*.md")
        with chapter.open("a", encoding="utf-8") as source:
            source.write(f"\n{EDIT}\n")
        warm = seconds(lambda: build(project))
        page = project / "_build/html/book" / f"{chapter.stem}.html"
        if EDIT not in page.read_text(encoding="utf-8"):
            raise RuntimeError(f"The rebuild missed the edit to {chapter.name}")
    return cold, warm


def compare() -> Iterator[Result]:
    turns = [(*_cold_build_and_rebuild(), _cold_build_without_part_four()) for _ in range(TURNS)]
    cold, warm, shorter = (min(times) for times in zip(*turns, strict=True))
    yield as_long("Rebuild after editing chapter 7", warm, "cold build", cold, target=0.25)
    yield as_long("Cold build", cold, "without chapters 14 to 17", shorter, target=1.33)
