"""Making and marking a class's homework, beside a cold build, and for ten times the class."""

import csv
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from bs4 import BeautifulSoup

from workedout.bank import read_bank

from .growth import LIMIT
from .measure import seconds
from .project import ROOT, build
from .rebuild import copy_checkout
from .results import Result, as_long

STUDENTS, PROBLEMS = 300, 10


def _course(*arguments: str | Path) -> float:
    """The whole command is timed, with Python's start."""
    command = [sys.executable, "-m", "course", *arguments]
    return seconds(lambda: subprocess.run(command, cwd=ROOT, check=True, capture_output=True))


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def _hand_in(out: Path, folder: Path) -> None:
    """Every number is wrong, so that each slip must be carried forward."""
    folder.mkdir()
    for path in (out / "students").iterdir():
        page = BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")
        answers = {
            box["data-problem"]: {
                "fingerprint": box["data-fingerprint"],
                "typed": "0.000123" if box.name == "input" else "Some words",
            }
            for box in page.select("[data-problem]")
        }
        content = json.loads(str(page.select("button")[0]["data-heading"])) | {"answers": answers}
        (folder / f"{path.stem}.json").write_text(json.dumps(content), encoding="utf-8")


def _sheets_and_mark(students: int) -> tuple[float, float]:
    # The slowest problems: all have parts, and those that draw a picture come first.
    problems = sorted(
        read_bank().values(), key=lambda each: (not each.pictures, not each.has_parts)
    )
    slowest = [each.id for each in problems[:PROBLEMS]]
    with tempfile.TemporaryDirectory() as folder:
        sheet, names, out, handed_in = (Path(folder, n) for n in ("sheet", "class", "out", "in"))
        settings = {"title": "Timed", "problems": dict.fromkeys(slowest, 6)}
        sheet.write_text(json.dumps(settings), encoding="utf-8")
        rows = "".join(f"{n:05},Student {n}\n" for n in range(students))
        names.write_text(f"id,name\n{rows}", encoding="utf-8")
        making = _course("sheets", sheet, names, out)
        _hand_in(out, handed_in)
        marking = _course("mark", sheet, names, handed_in, out)
        if [row["status"] for row in _rows(out / "gradebook.csv")] != ["waiting"] * students:
            raise RuntimeError("Some student's work was not marked as far as its sentences")
    return making, marking


def compare() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder:
        copy_checkout(project := Path(folder) / "project")
        cold = seconds(lambda: build(project))
    times = _sheets_and_mark(STUDENTS), _sheets_and_mark(10 * STUDENTS)
    for command, small, large in zip(["`sheets`", "`mark`"], *times, strict=True):
        work = f"{command}, {STUDENTS} students and {PROBLEMS} problems"
        yield as_long(work, small, "cold build", cold, target=1)
        yield as_long(f"{command}, students × 10", large, f"{STUDENTS} students", small, LIMIT)
