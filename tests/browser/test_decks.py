"""The decks, opened from files as a lecturer would open them."""

import re

import pypdfium2
import pytest
from playwright.sync_api import expect

from tests.support.axe import violations
from tests.support.decks import SCREEN, visit_slides
from tests.support.tabs import go, laid_out

pytestmark = pytest.mark.slow


@pytest.fixture
def deck(site, open_page):
    page = open_page((site / "decks/04-bayes-rule.html").as_uri(), viewport=SCREEN)
    yield page
    assert page.errors == page.blocked == []


def turn_to(page, selector):
    find = "each => Reveal.slide(Reveal.getIndices(each.closest('section')).h, 0, -1)"
    page.locator(selector).first.evaluate(find)
    return page.locator("section.present")


def test_every_slide_fits_a_projector_in_large_type(site, deck):
    found = {}
    for path in sorted(site.glob("decks/*.html")):
        slides = visit_slides(laid_out(go(deck, path.as_uri())))
        found |= {f"{path.stem}, slide {number}": faults for number, faults in slides if faults}
    assert found == {}


def test_a_vote_keeps_its_answer_for_the_next_key(deck):
    verdict = turn_to(deck, ".choices").locator("li:has-text('Under 10%') .verdict")
    expect(verdict).to_be_hidden()
    deck.keyboard.press("Space")
    expect(verdict).to_be_visible()


def test_an_explorable_takes_the_pointer_and_arrows_and_a_clicker_still_turns_the_slide(deck):
    deck.set_viewport_size({"width": 1920, "height": 1080})  # so that reveal.js scales it
    slide = turn_to(laid_out(deck), ".explorable")
    slider, place = slide.get_by_label("Sensitivity"), deck.evaluate("Reveal.getIndices().h")
    box = slider.bounding_box()
    deck.mouse.click(box["x"] + box["width"] - 2, box["y"] + box["height"] / 2)
    # Of 10,000 people, all 40 who are ill test positive, and so do 996 of the well.
    expect(slide.locator(".explorable-readouts")).to_contain_text("40 of 1,036")
    deck.keyboard.press("ArrowLeft")
    expect(slide.locator(".explorable-readouts")).not_to_contain_text("40 of 1,036")
    deck.keyboard.press("PageDown")
    assert deck.evaluate("Reveal.getIndices().h") == place + 1


def test_a_handout_has_six_slides_to_a_page_and_the_answers_at_the_end(deck):
    turn_to(deck, ".choices")
    deck.keyboard.press("Space")
    paper = pypdfium2.PdfDocument(deck.pdf(prefer_css_page_size=True))
    pages = [page.get_textpage().get_text_range().replace(" ", "") for page in paper]
    assert paper[0].get_size() == pytest.approx((595, 842), abs=1)
    assert re.findall(r"(\d+)Chapter4\.", pages[1]) == ["7", "8", "9", "10", "11", "12"]
    assert "Under10%" in pages[0] and "Right" not in pages[0]
    assert "C:Under10%" in pages[-1]

    deck.emulate_media(media="print")
    expect(deck.locator(".is-explorable img")).to_be_visible()
    expect(deck.locator(".explorable")).to_be_hidden()


def test_the_title_a_vote_and_an_explorable_are_accessible(host, open_page):
    page = open_page(host.url("decks/04-bayes-rule"), viewport=SCREEN)  # axe cannot read files
    for selector in ("h1", ".choices", ".explorable"):
        turn_to(page, selector)
        page.evaluate("Reveal.nextFragment()")
        assert violations(page) == ""
    assert host.not_found == []


def test_the_speaker_sees_the_notes_of_the_slide_that_is_showing(deck):
    slide = turn_to(deck, ".answer")
    with deck.expect_popup() as opened:
        deck.keyboard.press("s")
    notes = opened.value.locator(".speaker-controls-notes")
    expect(notes).to_contain_text("If they say “0.8”")
    expect(notes.locator("math").first).to_be_visible()
    expect(opened.value.frame_locator("#current-slide iframe").locator(".present h2")).to_have_text(
        slide.locator("h2").inner_text()
    )
