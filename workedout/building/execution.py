"""Run each page in a process of its own, a few pages ahead of the one that Sphinx is reading.

This takes the place of myst-nb's inline client, which starts a Jupyter kernel for each page and
waits for it.
"""

from __future__ import annotations

import platform
from functools import partial
from pathlib import Path
from typing import Any

import nbformat
from myst_nb.core import execute
from myst_nb.core.read import create_nb_reader
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import SphinxError

from .data_regions import as_built
from .page_process import Cells, PageProcess, PageStopped, prepare
from .rules import BrokenRule, Rules, cells_of
from .speed import CORES

PAGES_AHEAD = CORES + 2  # so that no core idles while Sphinx waits for a slow page
LANGUAGE = {"name": "python", "pygments_lexer": "ipython3", "version": platform.python_version()}


class CellFailed(SphinxError):
    category = "A cell failed"


def cells_to_run(notebook: Any) -> Cells:
    def described(cell: Any) -> tuple[str, bool]:
        tags = cell.metadata.get("tags", [])
        return "" if "skip-execution" in tags else cell.source, "raises-exception" in tags

    return tuple(described(cell) for cell in notebook.cells if cell.cell_type == "code")


class Schedule:
    """The pages that Sphinx is going to read, and the processes of the next few."""

    def __init__(self, app: Sphinx) -> None:
        self._app = app
        self._waiting: list[Path] = []
        self._started: dict[Path, PageProcess] = {}
        self._current: PageProcess | None = None

    def plan(self, app: Sphinx, env: BuildEnvironment, pages: list[str]) -> None:
        self._waiting = [Path(env.doc2path(page)) for page in pages]
        self._start_ahead()

    def take(self, client: Client, cells: Cells) -> PageProcess:
        """The page's process, which stays to answer questions until Sphinx has read the page."""
        self.release()
        self._app.env.temp_data["notebook_client"] = client
        path = client.path
        process = self._started.pop(path, None)
        if process and process.cells != cells:  # the page was saved again meanwhile
            process.close()
            process = None
        self._current = process or self._start(path, cells)
        self._start_ahead()
        return self._current

    def release(self, *_: object) -> None:
        if self._current:
            self._current.close()
        self._current = None

    def close(self, *_: object) -> None:
        self.release()
        while self._started:
            self._started.popitem()[1].close()

    def _start(self, path: Path, cells: Cells) -> PageProcess:
        return PageProcess(cells, Path(self._app.srcdir), path.parent)

    def _start_ahead(self) -> None:
        env: Any = self._app.env
        while self._waiting and len(self._started) < PAGES_AHEAD:
            path = self._waiting.pop(0)
            text = as_built(path.read_text(env.config.source_encoding), str(path))
            if reader := create_nb_reader(str(path), env.myst_config, env.mystnb_config, text):
                self._started[path] = self._start(path, cells_to_run(reader.read(text)))


class Client(execute.NotebookClientBase):  # type: ignore[misc]
    """What myst-nb asks for a page's outputs and values. All its cells run before any is shown."""

    def __init__(self, schedule: Schedule, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._schedule = schedule
        timeout = self.nb_config.execution_timeout
        self._patience = timeout if timeout > 0 else None

    def start_client(self) -> None:
        self.notebook.metadata["language_info"] = LANGUAGE
        self._process = self._schedule.take(self, cells_to_run(self.notebook))
        self._store_outputs()
        cells = {self.cell_line(place): cell for place, cell in cells_of(self.notebook).items()}
        self.rules = Rules(self.path, cells)
        self.rules.check_cells()

    def eval_variable(self, name: str) -> list[Any]:
        """myst-nb reports this with its line, and any warning fails the build."""
        raise BrokenRule(f"{{eval}} would not follow a reader's numbers. Write {{val}}`{name}`.")

    def evaluate(self, item: dict[str, Any]) -> dict[str, Any]:
        """The item's `value`, or else its `error`."""
        return dict(self._process.evaluate(item, self._patience))

    def _store_outputs(self) -> None:
        cells = self.notebook.cells
        indices = [index for index, cell in enumerate(cells) if cell.cell_type == "code"]
        try:
            results = self._process.outputs(self._patience)
        except PageStopped as cause:
            raise self._failure(indices[self._process.position], str(cause)) from None
        for index, (outputs, effects), (_, may_raise) in zip(
            indices, results, self._process.cells, strict=False
        ):
            cells[index].outputs = nbformat.from_dict(outputs)
            cells[index].metadata["effects"] = effects
            if outputs and outputs[-1]["output_type"] == "error" and not may_raise:
                raise self._failure(index, "\n".join(outputs[-1]["traceback"]))

    def _failure(self, index: int, cause: str) -> CellFailed:
        return CellFailed(f"{self.path}:{self.cell_line(index)}: {cause}")


def setup(app: Sphinx) -> None:
    prepare()
    schedule = Schedule(app)
    execute.NotebookClientInline = partial(Client, schedule)  # myst-nb has no setting for this
    app.connect("env-before-read-docs", schedule.plan, priority=900)
    app.connect("doctree-read", schedule.release, priority=990)
    app.connect("build-finished", schedule.close, priority=0)
