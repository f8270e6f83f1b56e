"""A deck of slides for each chapter, from book/decks/. See docs/decks.md."""

from sphinx.application import Sphinx

from . import links, reading, writing


def setup(app: Sphinx) -> None:
    for part in (reading, writing, links):
        part.setup(app)
