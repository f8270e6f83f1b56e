"""Runs a reader's cell. The build ships this file to both kernels, so they behave alike.

Results leave as JSON messages. ``stdout``, ``stderr``, ``text``, ``html``, ``svg``, ``latex``,
``notice`` and ``error`` are outputs; ``unavailable`` says why this kernel cannot run the cell.
"""

from __future__ import annotations

import ast
import dis
import io
import json
import linecache
import os
import sys
import traceback
import warnings
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from itertools import pairwise
from types import ModuleType
from typing import Any

from ipython_pretty import pretty  # copied from IPython, which wrote the built outputs

MAX_LINES = 200
MAX_CHARACTERS = 20_000
MAX_MARKUP = 5_000_000
MAX_FRAMES = 4


class Output:
    """What one cell shows, up to limits that keep the page responsive."""

    def __init__(self, send: Callable[[str], object]) -> None:
        self._send = send
        self._lines, self._characters, self._markup = MAX_LINES, MAX_CHARACTERS, MAX_MARKUP
        self._is_cut = False

    def send(self, kind: str, data: str) -> None:
        self._send(json.dumps({"kind": kind, "data": data.encode(errors="replace").decode()}))

    def text(self, kind: str, text: str) -> None:
        if self._is_cut:
            return
        kept = "".join(text[: self._characters].splitlines(keepends=True)[: self._lines])
        self._characters -= len(kept)
        self._lines -= kept.count("\n")
        if kept:
            self.send(kind, kept)
        if kept != text:
            self._cut(f"after {MAX_LINES} lines or {MAX_CHARACTERS:,} characters")

    def display(self, *values: object) -> None:
        for value in values:
            kind, data = representation(value)
            if kind == "text":
                self.text(kind, data + "\n")
            elif len(data) > self._markup or not self._lines:
                self._cut("because its tables or figures are too large to show")
            else:
                self._markup -= len(data)
                self._lines -= 1
                self.send(kind, data)

    def _cut(self, why: str) -> None:
        if not self._is_cut:
            self._is_cut = True
            self.send("notice", f"The output was cut {why}.")


class Stream(io.TextIOBase):
    def __init__(self, output: Output, kind: str) -> None:
        self._output, self._kind = output, kind

    def write(self, text: str) -> int:
        self._output.text(self._kind, text)
        return len(text)


def representation(value: Any) -> tuple[str, str]:
    """The richest form of a value, in the order that the built pages prefer."""
    for kind in () if isinstance(value, type) else ("html", "svg", "latex"):
        method = getattr(value, f"_repr_{kind}_", None)
        if callable(method) and isinstance(data := method(), str):
            return kind, data
    figures = sys.modules.get("matplotlib.figure")
    if figures and isinstance(value, figures.Figure):
        svg = io.StringIO()
        value.savefig(svg, format="svg", transparent=True)
        return "svg", svg.getvalue()
    return "text", pretty(value)


def take_pyplot_figures() -> list[object]:
    """The book does without pyplot, but readers will reach for it."""
    pyplot = sys.modules.get("matplotlib.pyplot")
    if pyplot is None:
        return []
    figures = [pyplot.figure(number) for number in pyplot.get_fignums()]
    pyplot.close("all")
    return figures


def short_traceback(error: BaseException) -> str:
    """The error and the last few lines of the page's own code that led to it."""
    frames = traceback.extract_tb(error.__traceback__)
    places = [
        f"{frame.filename.strip('<>')}, line {frame.lineno}\n    {frame.line}\n"
        for frame in frames
        if frame.filename.startswith("<Cell ")
    ]
    # Given the traceback, Python can suggest the name that was meant.
    summary = traceback.TracebackException.from_exception(error, limit=0).format_exception_only()
    return "".join([*places[-MAX_FRAMES:], *summary])[:MAX_CHARACTERS]


def is_lazy_plot(node: ast.Attribute) -> bool:
    """`bc.plot` imports its module on first use, with no import statement."""
    return node.attr == "plot" and getattr(node.value, "id", None) in ("bc", "bayescore")


def imports(source: str) -> list[str]:
    """The top-level modules that a cell needs, so that a browser can fetch them first."""
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError):
        return []  # running the cell reports it
    names = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names += [f"{node.module}.{alias.name}" for alias in node.names]
        elif isinstance(node, ast.Attribute) and is_lazy_plot(node):
            names.append("bayescore.plot")
    return sorted(
        {"matplotlib" if n.startswith("bayescore.plot") else n.split(".")[0] for n in names}
    )


class Session:
    """The names that a page's cells share."""

    def __init__(self) -> None:
        os.environ["MPLBACKEND"] = "agg"
        warnings.filterwarnings("ignore", "FigureCanvasAgg is non-interactive")
        self._main = ModuleType("__main__")
        self._withheld: dict[str, str] = {}

    def handle(self, request: str, send: Callable[[str], object]) -> None:
        """Run a cell, given as JSON: `source`, `name`, `fresh`, and perhaps `unavailable`."""
        cell, output = json.loads(request), Output(send)
        if cell["fresh"]:
            self._main, self._withheld = ModuleType("__main__"), {}
        source, filename = cell["source"], f"<{cell['name']}>"
        kernel_main, sys.modules["__main__"] = sys.modules["__main__"], self._main
        try:
            if cell.get("unavailable"):
                self._skip(source, filename, cell["unavailable"], output)
            else:
                self._run(source, filename, output)
        except BaseException as error:  # even sys.exit() ends only the cell
            take_pyplot_figures()
            if isinstance(error, NameError) and error.name in self._withheld:
                self._skip(source, filename, self._withheld[error.name], output)
            else:
                output.send("error", short_traceback(error))
        finally:
            sys.modules["__main__"] = kernel_main

    def _run(self, source: str, filename: str, output: Output) -> None:
        linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
        names = vars(self._main)
        names["display"] = output.display
        body = ast.parse(source, filename)
        ending = body.body[-1] if body.body and not source.rstrip().endswith(";") else None
        if isinstance(ending, ast.Expr):
            body.body.pop()
        stdout: Any = Stream(output, "stdout")
        stderr: Any = Stream(output, "stderr")
        with redirect_stdout(stdout), redirect_stderr(stderr):
            exec(compile(body, filename, "exec", dont_inherit=True), names)
            value = None
            if isinstance(ending, ast.Expr):
                last = ast.Expression(ending.value)
                value = eval(compile(last, filename, "eval", dont_inherit=True), names)
            output.display(*(figure for figure in take_pyplot_figures() if figure is not value))
            if value is not None:
                output.display(value)

    def _skip(self, source: str, filename: str, reason: str, output: Output) -> None:
        """Withhold the names that the cell would set, so that no later cell uses an old value."""
        names = vars(self._main)
        steps = dis.get_instructions(compile(source, filename, "exec"))
        for before, step in pairwise(steps):
            if step.opname in ("STORE_NAME", "STORE_GLOBAL"):
                self._withheld[step.argval] = reason
                if not before.opname.startswith("IMPORT"):
                    names.pop(step.argval, None)
        output.send("unavailable", reason)
