"""Building the book after one edit, against building it from nothing."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from .measure import seconds
from .results import Result, as_long

LEFT_BEHIND = shutil.ignore_patterns(
    ".*", "_build", "build", "dist", "env", "venv", "node_modules", "__pycache__"
)
EDIT = "This sentence was added to time a rebuild."


def _build(project: Path) -> None:
    tools = Path(sys.executable).parent
    environment = os.environ | {
        "PATH": f"{tools}{os.pathsep}{os.environ.get('PATH', '')}",
        "PYTHONPATH": str(project),  # the copy's library, not the installed one
    }
    command = [str(tools / "jupyter-book"), "build", "."]
    run = subprocess.run(command, cwd=project, env=environment, capture_output=True, text=True)
    if run.returncode:
        raise RuntimeError(f"The book did not build:\n{run.stdout}\n{run.stderr}")


def compare() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder:
        project = Path(folder) / "project"
        shutil.copytree(Path(__file__).parents[1], project, ignore=LEFT_BEHIND)
        cold = seconds(lambda: _build(project))
        (chapter,) = project.glob("book/07-*.md")
        with chapter.open("a", encoding="utf-8") as source:
            source.write(f"\n{EDIT}\n")
        warm = seconds(lambda: _build(project))
        page = project / "_build/html/book" / f"{chapter.stem}.html"
        if EDIT not in page.read_text(encoding="utf-8"):
            raise RuntimeError(f"The rebuild missed the edit to {chapter.name}")
    yield as_long("Rebuild after editing chapter 7", warm, "cold build", cold, target=0.25)
