"""A reader changes a number, and the page follows."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.reader import Reader
from tests.support.tabs import PHONE, Tabs, go

BOOKS, YOURS = "That makes two red ones", "That makes six red ones"


@pytest.fixture
def living(read, sample_server):
    return read(sample_server, "book/living")


@pytest.fixture(scope="module")
def kept_open(browser, sample_server):
    with Tabs(browser) as tabs:
        yield Reader(tabs.open(sample_server.url("book/living")))


@pytest.fixture
def typing(kept_open):
    """For tests that leave no edit behind. They share a kernel, which is slow to start."""
    yield kept_open
    if kept_open.whose.is_visible():
        kept_open.command("Book’s numbers")
    expect(kept_open.article).to_contain_text(BOOKS)
    assert kept_open.page.blocked == kept_open.page.thrown == []


def answer(reader, text, question="others"):
    box = reader.page.locator(f"#question-{question}")
    box.locator("input").fill(text)
    box.locator("input").press("Enter")
    return box.locator("[role=status]")


def test_everything_follows_an_input_and_one_press_brings_back_the_book(typing):
    picture = typing.output(4).locator("img")
    built = picture.get_attribute("src")
    expect(answer(typing, "6")).to_contain_text("Right.")

    typing.set("Share", "3 in 4")
    expect(typing.box("Share")).to_have_value("75%")
    expect(typing.whose).to_contain_text("This page shows your numbers")
    assert "share = F(3, 4)" in typing.cell(1).locator("pre").first.text_content()
    assert [typing.output(n).text_content().strip() for n in (2, 6)] == ["6", "75"]
    assert not typing.cell(3).get_attribute("data-state")
    expect(typing.article).to_contain_text(YOURS)
    expect(typing.article.locator(".live-maths mjx-assistive-mml")).to_have_text("r=6")
    expect(typing.article.get_by_text("As many as 75% are red.")).to_be_visible()
    expect(typing.article.get_by_text("Only 25% are red.")).to_be_hidden()
    typing.article.get_by_role("button", name="Read it").click()
    expect(typing.article.get_by_text("Only 25% are red.")).to_be_visible()
    expect(typing.output(4)).to_contain_text("A line to 6.")
    expect(picture).to_have_attribute("alt", "It rises to 6.")
    assert picture.get_attribute("src") != built
    expect(answer(typing, "6")).to_contain_text("6 are.")
    expect(answer(typing, "2")).to_contain_text("Right.")

    typing.command("Book’s numbers")
    expect(typing.article).to_contain_text(BOOKS)
    expect(typing.article.locator(".live-aside, .live-aside-line, .live-edited")).to_have_count(0)
    expect(typing.whose).to_be_hidden()
    expect(typing.page.locator("#question-others input")).to_have_value("6")
    assert picture.get_attribute("src") == built


def test_an_invitation_keeps_its_words_and_what_nobody_vouched_for_keeps_the_books_numbers(typing):
    typing.set("Sweets", "24")
    half = typing.article.get_by_role("button", name="Share: 50%")
    half.click()
    expect(half).to_have_attribute("aria-pressed", "true")
    expect(typing.article).to_contain_text("That makes four red ones")
    expect(typing.article).to_contain_text("Leave 25% behind.")
    expect(typing.article.get_by_text("Only 25% are red.")).to_be_visible()
    unvouched = typing.article.locator("#unvouched")
    expect(unvouched.locator(".live-aside-line")).to_have_count(1)
    expect(unvouched).to_contain_text(re.compile(r"A share of 25% \(yours: .*\) gives 2, which"))
    expect(answer(typing, "2", "few")).to_contain_text("Right.")
    half.click()
    expect(typing.article).to_contain_text(BOOKS)
    expect(half).to_have_attribute("aria-pressed", "false")


@pytest.mark.slow
def test_a_box_follows_its_cell_and_restore_takes_back_every_result(living):
    living.run(1, "from fractions import Fraction as F\nsweets, share = 24, F(1, 4)")
    expect(living.box("Sweets")).to_have_value("24")
    expect(living.article).to_contain_text(YOURS)
    living.press(1, "Restore")
    expect(living.article).to_contain_text(BOOKS)
    expect(living.output(2).locator("pre")).to_have_text("2")
    expect(living.whose).to_be_hidden()


def test_a_refusal_gives_the_reason_and_keeps_the_last_good_state(typing):
    typing.set("Sweets", "24")
    for text, reason in {"501": "not between 1 and 500", "13": "That is unlucky."}.items():
        typing.set("Sweets", text)
        expect(typing.page.get_by_role("alert")).to_contain_text(reason)
        expect(typing.box("Sweets")).to_have_value("24")
        expect(typing.article).to_contain_text(YOURS)


@pytest.mark.slow
def test_by_touch_with_the_readers_place_kept_while_the_page_grows_above(read, sample_server):
    reader = read(sample_server, "book/living", **PHONE)
    late = reader.page.get_by_role("textbox", name="Sweets").last
    late.tap()
    place = late.bounding_box()["y"]
    late.fill("24")
    late.blur()
    expect(reader.output(3).locator("tbody tr")).to_have_count(24)
    expect(reader.status).to_have_text("Done.")
    assert late.bounding_box()["y"] == pytest.approx(place, abs=2)


@pytest.mark.slow
def test_a_link_carries_values_and_nothing_else(read, sample_server):
    reader = read(sample_server, "book/living", permissions=["clipboard-read", "clipboard-write"])
    reader.set("Share", "75%")
    reader.command("Copy link")
    expect(reader.status).to_contain_text("copied")
    link = reader.page.evaluate("navigator.clipboard.readText()")
    assert link.endswith("/book/living.html?set-share=3/4")
    student = Reader(go(reader.page.context.new_page(), link))
    expect(student.article).to_contain_text(YOURS)

    go(student.page, link.replace("3/4", "<b>print(1)</b>"))
    expect(student.page.get_by_role("alert")).to_contain_text("This link’s numbers were not used.")
    expect(student.article.locator(".live-note b")).to_have_count(0)
    expect(student.dock).to_be_hidden()


@pytest.mark.slow
def test_old_and_new_are_told_apart_after_an_error_a_stop_and_a_reload(living):
    stale = living.article.locator(".live-aside .live-text").first
    living.set("Sweets", "24")
    living.run(2, "reds = 1 / 0")
    expect(stale).to_have_text("two red ones")
    expect(living.cell(4)).to_contain_text("still shows the book’s numbers. It needs Cell 2")

    living.edit(2, "print('started', flush=True)\nwhile True: reds = 1")
    living.press(2, "Run")
    expect(living.output(2)).to_have_text("started")
    living.command("Stop")
    expect(stale).to_have_text("two red ones")
    expect(living.whose).to_contain_text("except where it is marked")

    living.reload()
    expect(living.article).to_contain_text(YOURS)
    expect(living.cell(2)).to_contain_text("This code has not been run.")


def test_check_shows_the_first_case_that_fails(typing):
    verdict = typing.cell(5).locator(".live-verdict")
    for code, said in {
        "def red(n): return n / 2": "Not yet. red(8) gave 4, where 2 was expected.",
        "def red(n): return ...": "Not yet. Replace the ... with your own code.",
        "def red(n) return": "Not checked.",
        "def red(n): return n / 4": "Right. Your function passes all 2 cases.",
    }.items():
        typing.edit(5, code)
        typing.press(5, "Check")
        expect(verdict).to_contain_text(said)
    expect(typing.whose).to_be_hidden()
    typing.command("Discard edits")


@pytest.mark.slow
def test_the_link_to_an_error_unfolds_its_solution(living):
    living.run(1, "sweets, share = 0, None")
    living.run(2, "reds = 0")
    expect(living.output(6)).to_contain_text("TypeError")
    living.status.get_by_role("link", name="Cell 6").click()
    expect(living.output(6)).to_be_in_viewport()


def formula_in_need_of_an_extension(living):
    formula = living.article.locator(".live-maths")
    formula.evaluate(
        """async (box, tex) => {
          const start = document.querySelector("script[src*='live/start.js']").src;
          const { setFormula, typesetFormulas } = await import(new URL("formulas.js", start));
          setFormula(box, tex);
          typesetFormulas();
        }""",
        r"\cancel{r}",
    )
    return formula


def test_a_formula_waits_for_the_extension_that_its_new_value_needs(read, cached_sample):
    formula = formula_in_need_of_an_extension(read(cached_sample, "book/living"))
    expect(formula.locator("mjx-assistive-mml menclose")).to_have_text("r")


def test_a_formula_shows_its_new_value_even_if_the_extension_never_arrives(read, cached_sample):
    living = read(cached_sample, "book/living")
    living.page.route("**/cancel.js", lambda route: route.abort())
    expect(formula_in_need_of_an_extension(living)).to_contain_text(r"\cancel")
