"""Gives the site and the PDF the course's title, and says on the front page what is in them."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from typing import Any

import markupsafe
from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import SphinxRole
from sphinx.util.texescape import escape

from .choice import edition_of
from .prerequisites import unmet_needs
from .settings import number_of

ABOUT_THE_WHOLE_BOOK = "ways-through-the-book"


class FirstChapter(SphinxRole):
    """A link to the edition's first chapter. The role's text is ignored."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        first = min(filter(number_of, self.env.found_docs), key=lambda page: number_of(page) or 0)
        link = addnodes.pending_xref("", nodes.inline("", first), refdomain="std", reftype="doc")
        link.attributes |= {
            "reftarget": f"/{first}",
            "refdoc": self.env.docname,
            "refexplicit": False,
        }
        return [link], []


def name_chapters(pages: Iterable[str]) -> str:
    """Such as "Chapters 1 to 4, 6 and 7". Empty if none of the pages is a chapter."""
    numbers = sorted(filter(None, map(number_of, pages)))
    parts: list[str] = []
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    listed = " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))
    return listed and f"Chapter{'s' * (len(numbers) > 1)} {listed}"


def description(app: Sphinx) -> list[str]:
    edition, pages, sentences = edition_of(app), app.env.found_docs, []
    if name_chapters(edition.left_out) and name_chapters(pages):
        sentences.append(
            f"It has {name_chapters(pages)}, with the numbers that they have in the whole book. "
            "A dagger (†) marks a reference to any other."
        )
        for page, missing in unmet_needs(Path(app.srcdir), pages).items():
            sentences.append(f"{name_chapters([page])} builds on {name_chapters(missing)}†.")
    if edition.hidden:
        released = name_chapters(pages.difference(edition.hidden))
        sentences.append(
            f"So far, solutions are released for {released}. The other exercises"
            if released
            else "Solutions are not released yet. The exercises"
        )
        sentences.append("keep their hints, but do not mark themselves.")
    return sentences


def describe_edition(app: Sphinx, tree: nodes.document) -> None:
    if app.env.docname != app.config.root_doc:
        return
    if name_chapters(edition_of(app).left_out) and (ways := tree.ids.get(ABOUT_THE_WHOLE_BOOK)):
        ways.parent.remove(ways)
    title, sentences = edition_of(app).title, description(app)
    if title or sentences:
        heading = next(tree.findall(nodes.title))
        book = nodes.emphasis("", heading.astext())
        rest = nodes.Text(" ".join([".", *sentences]))
        note = nodes.paragraph("", "This is a course’s edition of ", book, rest)
        heading.parent.insert(1, nodes.container("", note, classes=["edition-note"]))
        if title:
            heading[:] = [nodes.Text(title)]


def name_site(app: Sphinx, config: Config) -> None:
    config.html_title = edition_of(app).title or config.html_title


def escape_title(app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
    """The theme puts these in the sidebar as they are."""
    if title := edition_of(app).title:
        context["docstitle"] = context["root_title"] = markupsafe.escape(title)


def name_pdf(app: Sphinx, env: BuildEnvironment) -> None:
    """Only now, since Jupyter Book sets these after Sphinx has started."""
    if title := edition_of(app).title:
        app.config.latex_documents = [
            (page, file, escape(title, "xelatex"), *rest)
            for page, file, _, *rest in app.config.latex_documents
        ]


def setup(app: Sphinx) -> None:
    app.add_role("first-chapter", FirstChapter())
    app.connect("config-inited", name_site, priority=920)
    app.connect("doctree-read", describe_edition, priority=50)  # before its title is collected
    app.connect("html-page-context", escape_title, priority=900)
    app.connect("env-updated", name_pdf)
