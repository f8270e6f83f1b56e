"""From a class list to a gradebook, by way of a student's browser."""

import pytest
from playwright.sync_api import expect

from tests.support.axe import violations
from tests.support.homework import DRAWING, Course, answers_to, field, rows_of, urns
from tests.support.tabs import PHONE, go, reload

NO_STORAGE = "Storage.prototype.setItem = () => { throw new Error('full') }"


def save(page, folder):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save").click()
    download.value.save_as(folder / download.value.suggested_filename)


@pytest.mark.slow
def test_the_whole_way(tmp_path, open_page):
    course = Course(tmp_path)
    course.students.write_text("\ufeffName;ID\nZoë <b>Example;007\n;\nBo Sample;8\n", "utf-8")
    course.sheets()
    ada, bo = ((course.out / f"students/{stem}.html").as_uri() for stem in ("007", "8"))

    page = open_page(ada, **PHONE)
    boxes, readings = page.get_by_role("textbox"), page.locator(".reading")
    expect(page.locator("header")).to_contain_text("Zoë <b>Example")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    share, count, _ = answers_to(page.inner_text("main"))
    red, blue = urns(page.inner_text("main"))[2]
    boxes.nth(0).fill("1/2 + 1/3")
    boxes.nth(1).fill(str(count))
    expect(readings.nth(0)).to_contain_text("cannot be read as a number")
    expect(readings.nth(1)).to_have_text(f"Read as {count}.")
    boxes.nth(2).fill("41")
    page.get_by_role("button", name="Save").click()
    expect(readings.nth(2)).to_contain_text("If you mean 41%, add the % sign")
    expect(page.locator("#saved")).to_contain_text("Nothing is saved yet. Answers to look at again")
    save(page, tmp_path / "insisted")
    reload(page)
    expect(boxes.nth(0)).to_have_value("1/2 + 1/3")

    other = go(page.context.new_page(), bo)
    expect(other.get_by_role("textbox").nth(0)).to_have_value("")
    go(other, ada).get_by_role("textbox").nth(0).fill(str(share))
    expect(boxes.nth(0)).to_have_value(str(share))
    boxes.nth(2).fill(f"{red}/{1000 * blue}")
    save(page, course.handed_in)
    expect(page.locator("#saved")).to_have_text("Hand in week-1-007.json, from your downloads.")
    assert page.errors == page.blocked == []

    page = open_page(bo, script=NO_STORAGE)
    page.get_by_role("textbox").nth(1).fill(str(answers_to(page.inner_text("main"))[1]))
    expect(page.get_by_role("alert")).to_contain_text("cannot keep your answers")
    save(page, course.handed_in)
    expect(page.locator("#saved")).to_contain_text("Problems left blank: 1, 3.")

    assert [list(row.values()) for row in course.mark().values()] == [
        ["007", "Zoë <b>Example", "marked", "3.5", "4.5", "2", "1.5", "0"],
        ["8", "Bo Sample", "marked", "1.5", "4.5", "0", "1.5", "0"],
    ]
    page.goto((course.out / "report.html").as_uri())
    expect(page.locator(".chart li")).to_have_text(["Odds 1 student In The rare"])


def unlock(page, code):
    page.get_by_label("Your code").fill(code)
    page.keyboard.press("Enter")


@pytest.mark.slow
def test_a_code_opens_a_sheet_in_parts_and_then_its_feedback(tmp_path, open_page):
    course = Course(tmp_path)
    course.set_in_parts(picture=DRAWING)
    course.sheets()
    code = course.codes()["8"]
    page = open_page((course.out / "week-1-sheet.html").as_uri(), **PHONE)
    unlock(page, code[:-1])
    expect(page.get_by_role("status")).to_contain_text("this has 19")
    unlock(page, code[:-1] + ("B" if code[-1] == "A" else "A"))
    expect(page.get_by_role("status")).to_contain_text("No page here has that code")
    as_retyped = f" {code.lower().replace('-', ' ').replace('0', 'O').replace('1', 'l')} "
    unlock(page, as_retyped)
    expect(page.locator("header")).to_contain_text("Bo Sample")
    assert page.evaluate("document.querySelector('img').decode().then(() => true)")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert violations(page) == ""

    side, price = field(page.inner_text("main"))
    boxes = page.get_by_role("textbox")
    boxes.nth(0).fill(str(2 * side))
    boxes.nth(1).fill(f"{2 * side * price}/7")
    page.get_by_role("combobox").select_option("Buy")
    boxes.nth(2).fill("x" * 3001)
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#saved")).to_contain_text("Answers to shorten: 1d.")
    boxes.nth(2).fill("<b>Because</b>")
    reload(page)
    unlock(page, code)
    expect(page.get_by_role("combobox")).to_have_value("Buy")
    save(page, course.handed_in)

    course.adjust("marks: {8: {fence.d: 2}}")
    course.mark()
    assert rows_of(course.out / "upload.csv")[1]["Week 1"] == "5"
    go(page, (course.out / "week-1-feedback.html").as_uri())
    unlock(page, code)
    expect(page.locator(".total")).to_have_text("You have 5 of 6 marks.")
    expect(page.locator("q")).to_have_text("<b>Because</b>")
    assert page.errors == page.blocked == []


@pytest.mark.slow
def test_a_sheet_whose_script_cannot_start_says_so(tmp_path, open_page):
    course = Course(tmp_path)
    course.sheets()
    sheet = next((course.out / "students").glob("*.html"))
    page = open_page(sheet.as_uri())
    expect(page.get_by_text("has not started")).to_have_count(0)
    sheet.write_bytes(sheet.read_bytes().replace(b"<script>", b"<script>/(?<newer/;"))
    page.reload()
    expect(page.get_by_text("has not started")).to_be_visible()
