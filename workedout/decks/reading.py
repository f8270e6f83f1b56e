"""Reads a chapter's deck along with the chapter, and both again when the deck changes."""

from __future__ import annotations

from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from ..building.data_regions import as_built
from ..building.freshness import by_page, digest
from .chapter import Chapter
from .slides import Reader, Slide


def source_of(env: BuildEnvironment, page: str) -> Path:
    chapter = Path(env.srcdir, f"{page}.md")
    return chapter.parent / "decks" / chapter.name


def address_of(page: str) -> str:
    return f"decks/{Path(page).name}.html"


def decks_of(env: BuildEnvironment) -> dict[str, list[Slide]]:
    """By page. Sphinx forgets a chapter that an edition leaves out, and its deck goes too."""
    decks: dict[str, list[Slide]] = vars(env).setdefault("decks", {})
    return decks


def _text(env: BuildEnvironment, page: str) -> str | None:
    path = source_of(env, page)
    return (
        as_built(path.read_text(env.config.source_encoding), str(path)) if path.exists() else None
    )


def pages_to_read(app: Sphinx, env: BuildEnvironment, *changes: set[str]) -> set[str]:
    before = by_page(env, "deck_digests")
    return {page for page in env.found_docs if digest(_text(env, page)) != before.get(page)}


def read(app: Sphinx, tree: nodes.document) -> None:
    env, page = app.env, app.env.docname
    text = _text(env, page)
    by_page(env, "deck_digests")[page] = digest(text)
    if text is not None:
        title = next(tree.findall(nodes.title)).astext()
        decks_of(env)[page] = Reader(source_of(env, page), text, Chapter(env, tree), title).slides


def forget_page(app: Sphinx, env: BuildEnvironment, page: str) -> None:
    decks_of(env).pop(page, None)


def setup(app: Sphinx) -> None:
    app.connect("env-get-outdated", pages_to_read)
    app.connect("env-purge-doc", forget_page)
    app.connect("doctree-read", read, priority=700)  # once alt text and images are settled
