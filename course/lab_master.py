"""A lab's source, as the notebook from which `otter assign` makes the rest.

A lab is a MyST notebook, with its solutions and its written question in otter-grader's markup.
Each task has one cell of tests: a public one, then the line `# HIDDEN` before each of the others.
"""

import re
import sys
from importlib.metadata import version
from itertools import count
from pathlib import Path
from typing import Any

import jupytext
import yaml
from nbformat import v4

from workedout.live.notebook_set_up import set_up
from workedout.live.wheel import Wheel

CHECKS = Path(__file__).with_name("lab_checks.py")
BEFORE_HIDDEN_TEST = re.compile(r"\n+(?=# HIDDEN$)", re.M)

INSTRUCTIONS = """\
## How this lab works

Replace each `...` with your code, and run the check below it. A task earns one mark for that \
check, and one for a hidden one with other inputs. A cell that starts with `%%after` waits \
until the tasks that it names have passed. Your lecturer marks the written question at the end.

When you have finished, restart, run all the cells, save, and hand in this `.ipynb` file.

"""


def master(source: Path, wheel: Wheel) -> Any:
    lab = jupytext.reads(source.read_text("utf-8"), "md:myst")
    opening, *rest = lab.cells
    cells, tasks = [_settings(), opening, *_set_up(wheel, rest)], count(1)
    for cell in rest:
        is_tests = cell.cell_type == "code" and cell.source.startswith("def test_")
        cells += _question(next(tasks), cell.source) if is_tests else [cell]
    return v4.new_notebook(cells=cells, metadata={"kernelspec": lab.metadata.kernelspec})


def _marker(kind: str, **settings: object) -> Any:
    return v4.new_raw_cell(f"# {kind}\n{yaml.safe_dump(settings) if settings else ''}")


def _settings() -> Any:
    return _marker(
        "ASSIGNMENT CONFIG",
        # Otter's own checks need a folder of tests on Colab, and elsewhere the file's first name.
        init_cell=False,
        export_cell=False,
        strip_solutions_from_all_cells=True,
        tests={"files": True, "ok_format": False},
        autograder_files=["bayescore"],
        python_version=f"{sys.version_info.major}.{sys.version_info.minor}",
        requirements=[f"{name}=={version(name)}" for name in ("numpy", "matplotlib")],
    )


def _set_up(wheel: Wheel, cells: list[Any]) -> list[Any]:
    step, code = set_up(wheel, cells)
    return [
        v4.new_markdown_cell(f"{INSTRUCTIONS}{step} Run the second too: it defines the checks."),
        *(_folded(title, source, "otter_ignore") for title, source in code.items()),
        _folded("Checks", CHECKS.read_text("utf-8")),
    ]


def _folded(title: str, source: str, *tags: str) -> Any:
    metadata = {"jupyter": {"source_hidden": True}, "cellView": "form", "tags": list(tags)}
    return v4.new_code_cell(f"# @title {title}\n{source}", metadata=metadata)


def _question(task: int, source: str) -> list[Any]:
    tests = BEFORE_HIDDEN_TEST.split(source)
    return [
        _marker("BEGIN QUESTION", name=f"task-{task}", points=len(tests), check_cell=False),
        v4.new_code_cell(f"@check(task={task})\n{tests[0]}"),
        _marker("BEGIN TESTS"),
        *map(v4.new_code_cell, tests),
        _marker("END TESTS"),
        _marker("END QUESTION"),
    ]
