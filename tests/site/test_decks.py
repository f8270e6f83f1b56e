"""Each chapter's deck is a whole lecture."""

import json
from pathlib import Path

from tests.support.built import parse
from tests.support.sources import CHAPTERS, ROOT, directives, every_chapter, source


def deck_of(name):
    return f"decks/{Path(name).name}"


def test_every_chapter_has_a_deck_and_every_deck_a_chapter():
    decks = {path.stem for path in ROOT.glob("book/decks/*.md")}
    assert decks == {Path(name).name for name in CHAPTERS}


@every_chapter
def test_a_deck_has_notes_throughout_a_vote_and_the_chapters_explorables(site, name):
    deck, chapter = parse(site, deck_of(name)), directives(source(name))
    slides = deck.select("section")
    assert [s.select_one("h1, h2").text for s in slides if not s.select_one(".said").text] == []

    (guess,) = [each.argument for each in chapter if "guess" in each.options]
    assert f"{{question}}`{guess}`" in source(f"book/{deck_of(name)}")
    kinds = {each.argument for each in chapter if each.kind == "explorable"}
    assert {each["data-kind"] for each in deck.select(".explorable")} == kinds
    assert all(image["alt"] for image in deck.select("img"))


def test_the_kept_copy_has_a_deck_and_the_slide_library(site):
    kept = json.loads((site / "offline-files.json").read_text("utf-8"))
    assert "decks/04-bayes-rule.html" in kept
    assert any(name.endswith("/decks/reveal.js") for name in kept)
