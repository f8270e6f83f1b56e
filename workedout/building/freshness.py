"""Decide what a build must do again, so that it is quick and its result is never stale.

| A change to                                  | Runs again | Is written again |
|----------------------------------------------|------------|------------------|
| The library or this extension                | Every page | Every page       |
| A page, or its deck (see decks/reading.py)   | That page  | That page        |
| Its outline, or the scripts, styles or PDF   |            | Every page       |

After a build that failed or was killed, everything is done again. Files are compared by their
contents, since timestamps miss deleted files and restored ones.
"""

from __future__ import annotations

import hashlib
import json
import os
import shutil
from glob import glob
from itertools import chain
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

LIBRARY = "bayescore/**/*"
RUNS_CELLS = [LIBRARY, "workedout/**/*.py", "constraints.txt", "book/*.bib"]
DRESSES_PAGES = ["workedout/*/static/**/*", "workedout/*/templates/*", "_config.yml", "_toc.yml"]
QUOTED_ELSEWHERE = (nodes.title, nodes.subtitle, nodes.caption, nodes.term, nodes.rubric)


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def files_digest(root: Path, patterns: list[str]) -> str:
    hashed = hashlib.sha256()
    # pathlib would be slow.
    found = (glob(each, root_dir=root, recursive=True, include_hidden=True) for each in patterns)
    for name in sorted(chain(*found)):
        if "__pycache__" not in name and os.path.isfile(path := os.path.join(root, name)):
            with open(path, "rb") as file:
                hashed.update(os.fsencode(name) + file.read())
    return hashed.hexdigest()


def code_digest(app: Sphinx) -> str:
    return _digest_once(app, RUNS_CELLS)


def dress_digest(app: Sphinx) -> str:
    return _digest_once(app, DRESSES_PAGES)


def _digest_once(app: Sphinx, patterns: list[str]) -> str:
    """So that all the parts of a build agree on it."""
    taken: dict[str, str] = vars(app).setdefault("digests", {})
    if repr(patterns) not in taken:
        taken[repr(patterns)] = files_digest(Path(app.srcdir), patterns)
    return taken[repr(patterns)]


def by_page(env: BuildEnvironment, name: str) -> dict[str, str]:
    digests: dict[str, str] = vars(env).setdefault(name, {})
    return digests


def pages_to_read(app: Sphinx, env: BuildEnvironment, *changes: set[str]) -> set[str]:
    code, before = code_digest(app), by_page(env, "source_digests")
    now = {page: digest(code, Path(env.doc2path(page)).read_bytes()) for page in env.found_docs}
    vars(env)["source_digests"] = now
    return {page for page in now if now[page] != before.get(page)}


def note_outline(app: Sphinx, tree: nodes.document) -> None:
    """A digest of all that other pages can link to, count or quote, and of what it cites."""
    outline: list[Any] = []
    for node in tree.findall(nodes.Element):
        if isinstance(node, QUOTED_ELSEWHERE):
            outline.append([part.astext() for part in node.findall(nodes.Text)])
            outline.append([part.tagname for part in node.findall(nodes.Element)])
        if isinstance(node, addnodes.toctree | addnodes.index):
            outline.append(node["entries"])
        if node.get("refdomain") == "cite":
            outline.append(node["reftarget"])
        if node["ids"]:
            outline.append((node.tagname, node["ids"], node["names"], node.get("refid")))
    by_page(app.env, "outlines")[app.env.docname] = digest(outline)


class Receipt:
    """What each builder's pages were written from. It is on disk only between whole builds."""

    def __init__(self, app: Sphinx) -> None:
        self._path = Path(app.doctreedir, "finished.json")
        self._written: dict[str, dict[str, str]] = {}

    def withdraw(self, app: Sphinx, config: Any) -> None:
        """This runs before Sphinx loads what it remembers, none of which it saves in one step."""
        if self._path.exists():
            self._written = json.loads(self._path.read_text("utf-8"))
            self._path.unlink()
            return
        for folder in (Path(app.doctreedir), Path(app.outdir).with_name("jupyter_execute")):
            if folder.exists():
                shutil.rmtree(folder)
        for file in (".buildinfo", "index.html"):  # these would be trusted, even half written
            Path(app.outdir, file).unlink(missing_ok=True)

    def pages_to_write(self, app: Sphinx, env: BuildEnvironment) -> set[str]:
        """References are checked as a page is written, and a new outline can break one."""
        shared = digest(
            [by_page(env, "outlines")[page] for page in sorted(env.found_docs)],
            dress_digest(app),
            [pdf.name for pdf in Path(app.outdir).parent.glob("pdf/*")],
            files_digest(Path(app.outdir).parent, ["pdf/edition.txt"]),
        )
        before = self._written.get(app.builder.name, {})
        # all_docs has the time at which each page was read, perhaps by another builder.
        now = {page: digest(shared, env.all_docs[page]) for page in env.found_docs}
        self._written[app.builder.name] = now
        return {page for page in now if now[page] != before.get(page)}

    def issue(self, app: Sphinx, error: Exception | None) -> None:
        if error is None:
            draft = self._path.with_suffix(".draft")
            draft.write_text(json.dumps(self._written), "utf-8")
            draft.replace(self._path)


def setup(app: Sphinx) -> None:
    receipt = Receipt(app)
    app.connect("config-inited", receipt.withdraw)
    app.connect("env-get-outdated", pages_to_read)
    app.connect("doctree-read", note_outline, priority=400)  # before cells get their ids
    app.connect("env-updated", receipt.pages_to_write)
    app.connect("build-finished", receipt.issue, priority=1000)  # after all that can fail
