"""Answer boxes: replying, remembering, and spoiling nothing."""

import pickle
import re

import pytest
from docutils import nodes
from playwright.sync_api import expect

from hosting.static import SUB_PATH, hosted
from tests.support.storage import with_unusable_storage
from tests.support.tabs import go, reload


@pytest.fixture
def page(cached_sample, open_page):
    page = open_page(cached_sample.url("book/light-quiz"))
    yield page
    assert page.errors == page.blocked == []


def answer(page, name, text):
    """Answers by keyboard, and returns the place where the response appears."""
    box = page.locator(f"#question-{name}")
    if box.locator("[type=radio]").count():
        field = box.get_by_label(text, exact=True)
        field.press("Space")
    else:
        field = box.locator("input")
        field.fill(text)
    field.press("Enter")
    return box.locator("[role=status]")


def done(page):
    return int(re.search(r"(\d+) of", page.locator(".question-tally").inner_text())[1])


def test_from_a_file_a_reply_holds_maths_values_and_references(sample, open_page):
    page = open_page(sample.path("quiz").as_uri())
    expect(answer(page, "check", "1/10")).to_contain_text("false alarms")
    status = answer(page, "check", "80 %")
    expect(status).to_contain_text("it’s")
    expect(status).to_contain_text("not 3.1%")
    expect(status.locator("mjx-container")).to_be_visible()
    assert status.get_by_role("link").get_attribute("href") == "other.html#elsewhere"
    page.keyboard.type("1")
    expect(status).to_be_empty()
    assert page.errors == page.blocked == []


def test_a_guess_is_committed_and_cannot_be_failed(page):
    guess = page.locator("#question-guess")
    guess.get_by_role("button", name="Lock in").click()
    expect(guess).to_contain_text("Choose one first")
    status = answer(page, "guess", "Large")
    expect(status).to_contain_text("A natural guess")
    expect(status).to_contain_text("SPOILER for large")
    expect(status).to_be_focused()
    reload(page)
    expect(guess.get_by_label("Large", exact=True)).to_be_checked()
    expect(guess.get_by_label("Small", exact=True)).to_be_disabled()


def test_the_reply_to_a_choice_that_has_become_right_is_not_shown(page):
    expect(answer(page, "guess", "Small")).to_contain_text("SPOILER for small")
    expect(page.get_by_text("made untrue")).to_be_hidden()


def test_a_quick_check_reveals_its_answer_only_after_a_try(page):
    reveal = page.get_by_role("button", name="Show the answer")
    answer(page, "check", "")
    answer(page, "count", "7")
    expect(reveal).to_have_count(0)
    status = answer(page, "check", "0.5")
    reveal.click()
    expect(status).to_contain_text("8/257, or about 0.0311")
    expect(answer(page, "check", "8/257")).to_contain_text("Right. You had just seen")
    assert done(page) == done(reload(page)) == 0


def test_an_answer_from_the_solution_is_not_the_readers_own(page):
    page.locator(".solution").get_by_role("button").press("Enter")
    expect(answer(page, "count", "1024")).to_contain_text("Right. You had just seen")


def test_boxes_are_named_and_state_their_precision(page):
    check = page.get_by_role("group", name="What is the chance?").get_by_label("Your answer")
    expect(check).to_have_accessible_description(re.compile("2 significant figures"))
    count = page.get_by_role("group", name="Count").get_by_label("Your answer")
    expect(count).to_have_accessible_description(re.compile("exact"))


def test_text_stays_text(page):
    expect(answer(page, "check", "<i>0.031</i>")).to_contain_text("cannot read those words")
    answer(page, "guess", '<b>Middling</b> & "so on"')
    assert page.locator(".question :is(b, i)").count() == 0


def test_answers_are_remembered_until_cleared(page):
    answer(page, "check", "3,1 %")
    answer(page, "count", "1024")
    answer(page, "check", "0.5")  # a wrong draft, which a loaded file may bring too
    reload(page)
    assert done(page) == 2
    expect(page.locator("#question-check input")).to_have_value("3,1 %")
    page.locator("#question-check").get_by_role("button", name="Clear").click()
    reload(page)
    assert done(page) == 1


@pytest.mark.slow
@pytest.mark.parametrize("is_granted", [True, False])
def test_a_copy_is_offered_unless_storage_will_last(sample, open_page, is_granted):
    script = f"""
      navigator.storage.persist = async () => window.lasts = {str(is_granted).lower()};
      navigator.storage.persisted = async () => window.lasts ?? false;"""
    page = open_page(sample.path("quiz").as_uri(), script)
    offer = page.locator(".question-keeping")
    expect(offer).to_be_hidden()
    answer(page, "count", "1024")
    assert page.evaluate("window.lasts") is is_granted
    expect(offer).to_be_visible(visible=not is_granted)
    if not is_granted:
        with page.expect_download() as download:
            offer.get_by_role("button", name="Save a copy").click()
        assert "1024" in download.value.path().read_text("utf-8")
        expect(reload(page).locator(".question-keeping")).to_be_hidden()
        answer(page, "check", "8/257")
        expect(offer).to_contain_text("has not promised to keep it")


@pytest.mark.slow
def test_a_script_that_cannot_start_says_so(sample, open_page):
    with hosted(sample.site) as host:
        page = open_page(host.url("book/quiz"))
        expect(page.get_by_role("alert")).to_have_count(0)
        page.route("**/readings.js*", lambda route: route.fulfill(body="/(?<newer/"))
        expect(reload(page).get_by_role("alert")).to_contain_text("could not start")


def test_what_is_wrong_or_unchecked_comes_back_as_it_was_left(page):
    answer(page, "check", "1/10")
    page.locator("#question-count input").fill("10 or so")
    page.get_by_label("Large", exact=True).check()
    reload(page)
    expect(page.locator("#question-check [role=status]")).to_contain_text("false alarms")
    expect(page.locator("#question-count input")).to_have_value("10 or so")
    expect(page.get_by_label("Large", exact=True)).to_be_checked()
    assert page.locator("[data-verdict=''].question-status").count() == 2
    assert done(page) == 0


@pytest.mark.slow
def test_tabs_agree_and_keep_each_others_work(open_page, sample):
    with hosted(sample.site) as host:
        first = open_page(host.url("book/quiz"))
        second = go(first.context.new_page(), first.url)
        answer(first, "count", "1024")
        first.locator("#question-check input").fill("8/")
        expect(second.locator("#question-check input")).to_have_value("8/")
        assert done(second) == 1
        second.locator("#question-count input").fill("")
        answer(second, "guess", "Small")
        expect(first.get_by_label("Large", exact=True)).to_be_disabled()
        expect(first.locator("#question-count input")).to_have_value("1024")
        assert done(first) == done(second) == 2


def test_a_double_click_locks_a_guess(page):
    guess = page.locator("#question-guess")
    guess.get_by_label("Large", exact=True).check()
    guess.get_by_role("button", name="Lock in").dblclick(position={"x": 4, "y": 12})
    assert done(page) == 1


def test_saved_answers_belong_to_one_book_and_are_judged_afresh(page, cached_sample):
    answer(page, "count", "1024")
    answer(page, "check", "0.031")
    assert done(go(page, cached_sample.url("second/book/light-quiz"))) == 0

    key = f"bayes-book:answer:v1:{SUB_PATH}:count"
    assert page.evaluate("key => localStorage[key]", key) == "1024"
    page.evaluate("key => { localStorage[key] = '512' }", key)
    page.evaluate("key => { localStorage[key] = 'Vast' }", key.replace("count", "guess"))
    assert done(go(page, cached_sample.url("book/light-quiz"))) == 1
    expect(page.locator("#question-count input")).to_have_value("512")
    expect(page.locator("#question-guess")).to_contain_text("earlier answer was “Vast”")


@pytest.mark.slow
@with_unusable_storage
def test_unusable_storage_breaks_nothing(sample, open_page, script):
    page = open_page(sample.path("quiz").as_uri(), script)
    expect(answer(page, "check", "0.031")).to_contain_text("Right.")
    expect(page.locator("#question-check")).to_contain_text("cannot save your answers")
    assert page.errors == []


def assert_asks_without_spoiling(text):
    for words in ("How large is it?", "Large", "Small", "What is the chance?", "How many?"):
        assert words in text
    assert "SPOILER" not in text
    assert "Your answer" not in text


def test_without_javascript(sample, open_page):
    page = open_page(sample.path("quiz").as_uri(), java_script_enabled=False)
    assert_asks_without_spoiling(page.inner_text("article"))
    page.get_by_text("Hint").click()
    expect(page.get_by_text("Count the people")).to_be_visible()


def test_in_print(page):
    answer(page, "check", "80%")
    page.emulate_media(media="print")
    assert_asks_without_spoiling(page.inner_text("article"))


@pytest.mark.slow
def test_in_latex(sample_tex):
    assert_asks_without_spoiling(sample_tex)
    assert "four sides" in sample_tex and "Practice" not in sample_tex


def test_search_and_other_walkers_of_the_doctree_see_replies_as_comments(sample):
    tree = pickle.loads((sample.folder / "_build/.doctrees/book/quiz.doctree").read_bytes())
    for comment in list(tree.findall(nodes.comment)):
        comment.parent.remove(comment)
    assert_asks_without_spoiling(tree.astext())
    assert "spoiler" not in (sample.site / "searchindex.js").read_text("utf-8").lower()
