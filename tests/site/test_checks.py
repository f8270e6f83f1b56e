"""Each Check passes the book's solution, and fails its starter and a likely wrong solution."""

import ast
import json
from pathlib import Path

import pytest

from tests.support.built import json_in, parse
from tests.support.live import LivePage
from tests.support.sources import PAGES_WITH_CELLS, directives, source
from workedout.runtime.dependencies import usage
from workedout.runtime.lineage import Lineage
from workedout.runtime.page import Page

PAGES = [name for name in PAGES_WITH_CELLS if directives(source(name), "check")]


def wrong_solutions(name):
    """By function, from the file in wrong_solutions/ that has the chapter's name."""
    text = (Path(__file__).with_name("wrong_solutions") / f"{Path(name).name}.txt").read_text(
        "utf-8"
    )
    return {part.name: ast.unparse(part) for part in ast.parse(text).body}


def only_what_checks_need(described, attempts):
    """A reader's code would wait for every cell above it, and the build has run them all."""
    page = Page(json.dumps(described))
    lineage = Lineage(page.cells)
    checks = {id: item for id, item in page.items.items() if item["kind"] == "check"}
    steps = [lineage.of_prose("\n".join(check["cases"])) for check in checks.values()]
    solutions = {lineage.cells[id].solution for step in steps for id in step.needs.values()}
    steps += map(lineage.of_prose, attempts)
    needed = [cell.id for cell in page.cells if cell.solution in solutions - {None}]
    needed += [check["cell"] for check in checks.values()]
    needed += [id for step in steps for id in step.needs.values()]
    for id in needed:
        needed += {*lineage.steps[id].needs.values()} - {*needed}
    cells = [cell for cell in described["cells"] if cell["id"] in needed]
    return {"cells": cells, "items": checks, "inputs": {}}


@pytest.mark.parametrize("name", PAGES)
def test_checks_tell_right_from_wrong(site, name):
    described, wrong = json_in(parse(site, name), "#live-cells"), wrong_solutions(name)
    page = LivePage(only_what_checks_need(described, wrong.values()))
    cells, checks = page.described["cells"], page.described["items"]
    assert len(checks) == len(directives(source(name), "check"))
    for id, check in checks.items():
        function = check["cases"][0].partition("(")[0]
        starter, solution = (cell for cell in cells if function in usage(cell["source"]).binds)
        whole = [c["source"] for c in cells if c["solution"] == solution["solution"]]

        def failure(code, id=id, starter=starter):
            return page.run(starter["id"], code, check=id).checked["failure"]

        assert failure("\n".join(whole)) is None
        assert failure(starter["source"])
        assert "got" in failure(f"{starter['source']}\n{wrong[function]}")
