"""Nothing broken gets through the plain build, and the message names the page and the cause."""

import re

import pytest

from tests.support.scratch import ScratchBook, cell, question
from workedout.building.speed import WORTH_FORKING

SOLUTION = """
```{exercise} Divide
:label: ex-divide
Try it.
```

```{solution-start} ex-divide
:class: dropdown
```
%s
```{solution-end}
```
"""
X = cell("x = 1")
INPUT = ":::{inputs}\nx: {label: N, type: whole, range: [0, 9]}\n:::\n"
STOPS_THE_BUILD = {
    "cell": (X + cell("1 / 0"), r"md:1\d: (?s:.*)ZeroDivisionError"),
    "solution": (SOLUTION % cell("1 / 0"), "ZeroDivisionError"),
    "crash": (cell("import os\nos._exit(0)"), "Python exited"),
    "stderr": (cell("import warnings\nwarnings.warn('careful')"), "stderr was found"),
    "eval": (X + "It is {eval}`x`.", r"md:13: .*Write \{val\}`x`"),
    "global seed": (X + cell("import numpy\nnumpy.random.seed(1)"), "md:15: it seeds or draws"),
    "global draw": (cell("from random import random\nrandom()"), "md:10: it seeds or draws"),
    "rebinding": (X + "{val}`x`\n" + cell("x = 2"), r"md:16: .*`x`.* line 10 .*faulty.md:13"),
    "a solution's name": (SOLUTION % X + cell("x"), r"md:19: this solution sets `x`.* line 27"),
    "value": (X + "{val}`x / 0`", "ZeroDivisionError"),
    "value in maths": (X + "{valmath}`<<missing>>`", "NameError"),
    "raw repr": (X + "{val}`object()`", "would read"),
    "false claim": (X + "{holds}`x > 1` It is large.", "md:13: .*does not hold"),
    "otherwise for nothing": (X + ":::{otherwise}\nNo.\n:::", "must follow a passage"),
    "invitation past a limit": (
        X + INPUT + "{input}`x`\n\n:::{invitation} x=10\nTry.\n:::",
        "x: 10 is not between 0 and 9",
    ),
    "input with no line": (X + INPUT.replace("x", "y"), r"one cell must have the line `y = "),
    "input with no limits": (X + INPUT.replace(", range: [0, 9]", ""), "it needs `range`"),
    "solution that fails its check": (
        cell("def f(): return 1") + ":::{check}\nf() == 2\n:::",
        "fails its own check",
    ),
    "wrong answer that is right": (
        X + question(answer="1 / 3", body="What?\n\n`0.334`\n: No."),
        r"md:\d+: .*would be judged right",
    ),
    "mistyped term": (X + question(body="What?\n\nhnit\n: Oops."), "'hnit' is not hint, right"),
    "no prompt": (X + question(body=""), r"md:\d+: .*needs a prompt"),
    "explorable's inputs": (X + ":::{explorable} dice\n:::", "There is no explorable 'dice'"),
    "explorable's figure": (X + ":::{explorable} gaussian\n:::\n\nProse.", "before the figure"),
}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    book = ScratchBook(tmp_path_factory.mktemp("faults"), "faulty", "other")
    book.write("other", X + question("taken"))
    return book


@pytest.mark.parametrize("fault", STOPS_THE_BUILD)
def test_a_fault_stops_the_build(book, fault):
    body, cause = STOPS_THE_BUILD[fault]
    book.write("faulty", body)
    said = book.failure()
    assert "faulty.md" in said
    assert re.search(cause, said), said


def test_warnings_fail_every_build_until_they_are_mended(book):
    """The last comes from reading the page, which a second build would otherwise skip."""
    faults = "{numref}`fig-missing` [there](nowhere.md) {cite:t}`nobody1900` {unheard}`of`"
    book.write("faulty", faults)
    for _ in range(2):
        said = book.failure()
        for cause in ("fig-missing", "nowhere", "nobody1900", "unheard"):
            assert re.search(rf"faulty\.md.*{cause}", said), said


@pytest.mark.slow
def test_a_warning_from_a_fork_that_writes_pages_fails_the_build(tmp_path):
    pages = [f"page{n}" for n in range(WORTH_FORKING)]
    book = ScratchBook(tmp_path, *pages)
    for page in pages:
        book.write(page, "Some words.")
    book.write("page5", "```unheardof\nx\n```")
    assert re.search(r"page5\.md.*unheardof", book.failure())


def test_an_id_used_twice(book):
    book.write("faulty", X + question("taken"))
    assert "book/other: the id taken is already used in book/faulty" in book.failure()


def test_a_cell_that_never_ends(tmp_path):
    book = ScratchBook(tmp_path, "faulty")
    book.edit("_config.yml", "timeout: 300", "timeout: 1")
    book.write("faulty", cell("import time\ntime.sleep(999)"))
    assert re.search(r"faulty\.md:\d+: it was still running after 1 s", book.failure())


def test_a_bad_address_for_pyodide(tmp_path):
    book = ScratchBook(tmp_path, "01-events")
    book.edit("_config.yml", "# pyodide_url: pyodide/", "pyodide_url: file:///pyodide")
    assert "pyodide_url must be" in book.failure()
