"""Practice, the progress page, and carrying work to another device."""

import json
import re

import pytest
from playwright.sync_api import expect

from hosting.static import SUB_PATH, hosted
from tests.release.recordings import every_release, recorded
from tests.support.axe import violations
from tests.support.fitting import READING_PHONE
from tests.support.reader import Reader
from tests.support.storage import BLOCKED
from tests.support.tabs import go, reload


def side(page):
    return int(re.search(r"side (\d+)", page.inner_text(".practice-variant"))[1])


def answer(page, number):
    page.get_by_label("Your answer").fill(str(number))
    page.keyboard.press("Enter")
    return page.locator(".practice-variant [role=status]")


def press(page, name):
    page.get_by_role("button", name=name).press("Enter")


def counts(page, chapter):
    return page.get_by_role("row", name=f"{chapter}. A page").locator("td").all_inner_texts()


def load(page, *work):
    file = json.dumps({"format": "bayes-book-work", "version": 1, "work": work}).encode()
    return choose(page, {"name": "work.json", "mimeType": "application/json", "buffer": file})


def choose(page, file):
    with page.expect_file_chooser() as chooser:
        press(page, "Load saved work")
    chooser.value.set_files(file)
    return page.locator(".progress-report [role=status]")


def test_from_a_file_and_by_keyboard_practice_leads_to_progress(sample, open_page):
    page = open_page(sample.path("drill").as_uri())
    sides = []
    for _ in range(2):
        sides.append(side(page))
        status = answer(page, 2 * sides[-1])
        expect(status).to_contain_text("half of the way round")
        expect(status.locator("mjx-container")).to_be_visible()
        press(page, "Another like this")
    assert len({*sides, side(page)}) == 3
    page.keyboard.press("Tab")
    expect(page.get_by_label("Your answer")).to_be_focused()
    page.get_by_text("Worked solution").press("Enter")
    expect(page.get_by_text("It is WORKED OUT")).to_contain_text(str(side(page) ** 2))
    expect(answer(page, side(page) ** 2)).to_contain_text("Right. You had just seen")

    progress = go(page.context.new_page(), sample.path("light-progress").as_uri())
    assert counts(progress, 6) == ["none", "none", "0 of 1"]
    expect(progress.locator("#worth-another-try")).to_contain_text("Practice: A square")
    mistake = progress.locator("#mistakes-that-come-back li")
    expect(mistake).to_contain_text("Doubling for squaring: 2 times, in one problem.")
    expect(mistake.get_by_role("link")).to_have_attribute("href", "drill.html#squares")

    press(page, "Previous")
    reload(page)
    expect(page.get_by_label("Your answer")).to_have_value(str(2 * sides[1]))
    answer(page, sides[1] ** 2)
    expect(page.locator(".practice-buttons")).to_contain_text("You have solved 1.")
    assert counts(reload(progress), 6) == ["none", "none", "1 of 1"]
    expect(mistake).to_have_count(0)

    press(progress, "Start afresh")
    assert counts(reload(progress), 6) == ["none", "none", "0 of 1"]
    expect(progress.locator("#what-to-do-next")).to_contain_text("Begin with")
    press(progress, "Undo")
    expect(progress.get_by_role("row", name="6. A page")).to_contain_text("1 of 1")
    assert page.errors == page.blocked == []


@pytest.mark.slow
def test_two_tabs_keep_each_others_practice(sample, open_page):
    with hosted(sample.site) as host:
        first = open_page(host.url("book/drill"))
        second = go(first.context.new_page(), first.url)
        first.get_by_label("Your answer").fill("12 or")
        expect(second.get_by_label("Your answer")).to_have_value("12 or")
        press(second, "Another like this")
        answer(second, side(second) ** 2)
        expect(first.locator(".practice-buttons")).to_contain_text("You have solved 1.")
        expect(first.get_by_label("Your answer")).to_have_value("12 or")
        press(first, "Another like this")
        assert side(first) != side(second)


@pytest.mark.slow
def test_with_storage_blocked_practice_works_and_loading_says_why_not(sample, open_page):
    page = open_page(sample.path("drill").as_uri(), BLOCKED)
    press(page, "Another like this")
    expect(answer(page, side(page) ** 2)).to_contain_text("Right.")
    expect(page.get_by_role("alert")).to_contain_text("cannot save")
    go(page, sample.path("progress").as_uri())
    expect(load(page, {"kind": "answer", "name": "count", "text": "1"})).to_contain_text("blocked")
    assert page.errors == []


@pytest.mark.slow
def test_work_moves_to_another_device_where_its_code_waits_to_be_run(read, sample_server):
    laptop = read(sample_server, "book/living")
    laptop.edit(5, "def red(n): return n / 4")
    laptop.press(5, "Check")
    expect(laptop.cell(5)).to_contain_text("passes all")
    laptop.set("Sweets", "24")
    code = "sweets = 8\nshare = 1"
    laptop.edit(1, code)
    go(laptop.page, laptop.page.url.partition("living")[0] + "progress.html")
    with laptop.page.expect_download() as download:
        press(laptop.page, "Save my work")

    phone = read(sample_server, "book/progress").page
    expect(choose(phone, download.value.path())).to_contain_text("The code has not been run.")
    assert counts(phone, 5) == ["0 of 2", "1 of 1", "none"]
    phone.locator("summary", has_text="5. A page").click()
    phone.get_by_role("link", name="Your numbers").click()
    reader = Reader(phone)
    expect(reader.article).to_contain_text("six red ones")  # the edit would make it 24
    reader.set("Sweets", "12")
    expect(reader.article).to_contain_text("three red ones")
    assert reader.code(1) == code


def test_clashing_and_homeless_work_is_shown_as_text_and_fits_a_phone(cached_sample, open_page):
    page = open_page(cached_sample.url("book/light-progress"), viewport=READING_PHONE)
    markup = "<i>" + "long" * 40 + "</i>"
    work = [
        {"kind": "answer", "name": "count", "text": "512"},
        {"kind": "answer", "name": "<i>gone</i>", "text": markup},
        {"kind": "edit", "name": "book/gone:12-1", "text": markup},
        {"kind": "mistake", "name": f"practice/square/12/{markup}", "text": ""},
    ]
    expect(load(page, *work)).to_contain_text("Loaded")
    expect(page.locator("#work-with-no-place-in-the-book :is(q, pre)")).to_have_text([markup] * 2)
    expect(load(page, work[0] | {"text": "1024"})).to_contain_text("Spare versions")
    assert counts(page, 2)[0] == "0 of 3"
    press(page, "Use the spare")
    assert counts(page, 2)[0] == "1 of 3"
    expect(page.locator("#spare-versions q")).to_have_text(["512", "1024"])
    expect(load(page, None)).to_contain_text("was not loaded. It is damaged")

    assert page.locator(".progress-report i").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= READING_PHONE["width"]
    for theme in ("light", "dark"):
        page.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
        assert violations(page) == ""
    assert page.thrown == []


@every_release
def test_the_progress_page_has_all_that_a_release_stored(cached_site, open_page, release):
    stored = recorded(release, "storage")
    moved = {key.replace(":/:", f":{SUB_PATH}:"): text for key, text in stored.items()}
    script = f"Object.assign(localStorage, {json.dumps(moved)})"
    page = open_page(cached_site.url("book/progress"), script)
    shown = page.locator(".progress-report :is(q, pre)").all_text_contents()
    assert sorted(shown) == sorted(text for key, text in stored.items() if "token" not in key)
    expect(page.get_by_role("row", name="4. Bayes").locator("td").first).to_contain_text("3 of")


@pytest.mark.slow
def test_a_problem_in_parts_is_solved_only_when_every_part_is(host, open_page):
    page = open_page(host.url("book/04-bayes-rule"))
    problem = page.locator("#practice-two-positives")
    rates = re.findall(r"(\d+)%", problem.locator(".practice-variant").inner_text())
    base, hit, false, hit_2, false_2, threshold = (int(each) / 100 for each in rates[:6])
    odds = base / (1 - base) * hit / false
    once, twice = (each / (1 + each) for each in (odds, odds * hit_2 / false_2))
    parts = problem.locator(".practice-part")
    for n, number in enumerate([base * hit + (1 - base) * false, once, twice]):
        parts.nth(n).get_by_role("textbox").fill(f"{number:.5f}")
        page.keyboard.press("Enter")
        expect(parts.nth(n).get_by_role("status")).to_have_text("Right.")
    parts.nth(4).get_by_role("textbox").fill("<b>Damp</b> links them.")
    expect(problem).not_to_contain_text("You have solved")
    parts.nth(3).get_by_label("Replace it" if twice > threshold else "Leave it").check()
    parts.nth(3).get_by_role("button", name="Check").click()
    reload(page)
    expect(problem).to_contain_text("You have solved 1.")
    expect(parts.nth(4).get_by_role("textbox")).to_have_value("<b>Damp</b> links them.")
