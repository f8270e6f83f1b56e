"""Ends each chapter that has problems in the bank with a section of them, on the site only."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import SphinxError

from ..bank import Problem, ProblemError, read_bank
from ..building.assets import add_script, add_style
from ..building.freshness import by_page, code_digest, digest
from ..questions import add_box_assets
from .progress import PROGRESS
from .variants import variants_of

OPENING = "Each of these comes again with other numbers, so try one until it is easy."
PART = """{question}
<details class="question-hint"><summary>Worked solution</summary>{solution}</details>"""
BODY = """<div class="practice-variant">
<div class="question-prompt">{question}</div>
{parts}
</div>
<p class="question-precision">Stuck? Reread: <a href="#{anchor}">{heading}</a></p>
<script type="application/json">{variants}</script>"""


class FaultyProblem(SphinxError):
    category = "A problem is faulty"


@contextmanager
def faults_reported() -> Iterator[None]:
    """Sphinx would show any other error as a crash of its own."""
    try:
        yield
    except ProblemError as error:
        raise FaultyProblem(str(error)) from None


def problem_box(problem: Problem, chapter: nodes.document) -> nodes.admonition:
    """Its variants are drawn only when the page is written."""
    section = chapter.ids.get(problem.reread)
    if not isinstance(section, nodes.section):
        anchors = ", ".join(each["ids"][0] for each in chapter.findall(nodes.section))
        raise FaultyProblem(f"{problem.path}: `reread` must be one of {anchors}: {problem.reread}")
    return nodes.admonition(
        "",
        nodes.title("", problem.title),
        classes=["practice-problem"],
        ids=[f"practice-{problem.id}"],
        problem=problem.id,
        reread={"anchor": problem.reread, "heading": section[0].astext()},
    )


class Practice:
    """The bank, as it stands for one build."""

    def __init__(self) -> None:
        self._bank: dict[str, Problem] = {}
        self._code = ""

    def _problems_of(self, page: str) -> list[Problem]:
        return [each for each in self._bank.values() if f"book/{each.chapter}" == page]

    def pages_to_read(self, app: Sphinx, env: BuildEnvironment, *changes: set[str]) -> set[str]:
        """Those whose problems have changed. A chapter may be in book/ and not in this build."""
        with faults_reported():
            self._bank = read_bank(Path(app.srcdir, "book", "problems"))
        self._code = code_digest(app)
        for problem in self._bank.values():
            if not Path(app.srcdir, "book", f"{problem.chapter}.md").exists():
                raise FaultyProblem(f"{problem.path}: there is no chapter {problem.chapter}")
        before = by_page(env, "problem_digests")
        now = vars(env)["problem_digests"] = {
            page: digest([(each.id, each.text, each.pictures) for each in self._problems_of(page)])
            for page in env.found_docs
        }
        return {page for page in now if now[page] != before.get(page)}

    def add_section(self, app: Sphinx, tree: nodes.document) -> None:
        boxes = [problem_box(each, tree) for each in self._problems_of(app.env.docname)]
        if boxes:
            sections: list[nodes.Element] = list(tree.findall(nodes.section))
            boxes.sort(key=lambda box: sections.index(tree.ids[box["reread"]["anchor"]]))
            boxes.sort(key=lambda box: self._bank[box["problem"]].has_parts)  # the long ones last
            opening = [nodes.title("", "Practice"), nodes.paragraph("", OPENING)]
            section = nodes.section("", *opening, *boxes, names=["practice"], classes=["practice"])
            tree.note_implicit_target(section)
            chapter, closing = next(tree.findall(nodes.section)), tree.ids.get("what-to-read-next")
            place = chapter.index(closing) if closing else len(chapter)
            chapter.insert(place, addnodes.only("", section, expr="html"))

    def fill_section(self, app: Sphinx, tree: nodes.document, page: str) -> None:
        """The first variant is in the page itself, for readers without scripts."""
        boxes = [box for box in tree.findall(nodes.admonition) if "problem" in box]
        folder = Path(app.doctreedir, "practice")
        for box in boxes:
            with faults_reported():
                variants = variants_of(self._bank[box["problem"]], folder, self._code)
            reread = {name: escape(text) for name, text in box["reread"].items()}
            as_json = json.dumps(variants, ensure_ascii=False).replace("<", "\\u003c")
            question, parts = variants[0]["question"], variants[0]["parts"]
            worked = "".join(PART.format(**part) for part in parts)
            body = BODY.format(question=question, parts=worked, **reread, variants=as_json)
            box += nodes.raw("", body, format="html")
        if boxes and PROGRESS in app.env.found_docs:
            address = app.builder.get_relative_uri(page, PROGRESS)
            link = nodes.reference("", "Your progress", refuri=address, internal=True)
            rest = nodes.Text(" shows what you have done, and which mistakes come back.")
            next(boxes[0].parent.findall(nodes.paragraph)).extend([nodes.Text(" "), link, rest])

    def typeset_maths(self, app: Sphinx, env: BuildEnvironment) -> None:
        """Sphinx loads MathJax only where it has seen a formula, and it does not see these."""
        pages = [page for page in env.found_docs if self._problems_of(page)]
        env.domains["math"].data["has_equations"].update(dict.fromkeys(pages, True))

    def add_assets(self, app: Sphinx, page: str, *context: Any) -> None:
        if self._problems_of(page):
            add_box_assets(app)
            add_style(app, "practice/practice.css", priority=900)
            add_script(app, "practice/practice.js")


def setup(app: Sphinx) -> None:
    practice = Practice()
    app.connect("env-get-outdated", practice.pages_to_read)
    app.connect("doctree-read", practice.add_section, priority=300)  # before the outline is noted
    app.connect("env-updated", practice.typeset_maths)
    app.connect("doctree-resolved", practice.fill_section)
    app.connect("html-page-context", practice.add_assets)
