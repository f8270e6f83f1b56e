"""The editor, and what becomes of edits."""

from hashlib import sha256

import pytest
from playwright.sync_api import expect

from tests.support.axe import with_axe
from tests.support.reader import Reader
from tests.support.storage import with_unusable_storage
from tests.support.tabs import go

NOTICE = "The page does not follow it yet."


@pytest.mark.slow
def test_by_keyboard_alone(local):
    page, cell = local.page, local.cell(8)
    cell.get_by_role("button", name="Edit").press("Enter")
    cell.locator(".CodeMirror-focused").wait_for()
    page.keyboard.press("ControlOrMeta+a")
    for text in ("for n in (1, 2):", "print(n)"):
        page.keyboard.insert_text(text)
        expect(cell.locator(".CodeMirror-code")).to_contain_text(text)
        page.keyboard.press("Enter")
    for key in ["Tab", "Shift+Tab", "Backspace", "ArrowLeft", "ArrowRight"]:
        page.keyboard.press(key)
    page.keyboard.insert_text("n + 1")
    expect(cell.locator(".CodeMirror-code")).to_contain_text("n + 1")
    assert local.code(8) == "for n in (1, 2):\n    print(n)\nn + 1"
    expect(cell.locator(".notranslate .CodeMirror")).to_be_visible()
    expect(cell.locator(".cell_input .copybtn")).to_be_visible()
    expect(cell.locator(".cm-keyword")).to_have_text(["for", "in"])
    page.keyboard.press("Shift+Enter")
    local.wait()
    assert local.output(8).inner_text().split() == ["1", "2", "3"]
    page.keyboard.press("Escape")
    expect(cell.get_by_role("button", name="Run")).to_be_focused()
    before = """run => [...run.closest('.cell').querySelectorAll('button')]
        .filter(button => button.checkVisibility()).indexOf(run)"""
    for _ in range(1 + cell.get_by_role("button", name="Run").evaluate(before)):
        page.keyboard.press("Shift+Tab")
    expect(cell.locator(":focus")).to_have_count(0)


def test_edits_survive_a_reload_and_reset_discards_them(local):
    expect(local.page.get_by_text(NOTICE)).to_be_hidden()
    local.edit(4, "print('mine')")
    expect(local.page.get_by_text(NOTICE)).to_be_in_viewport()
    local.reload()
    expect(local.page.get_by_text(NOTICE)).to_be_visible()
    assert local.run(4) == "mine"

    local.command("Discard edits")
    assert local.output(4).inner_text().strip() == "1/6 [1]"
    expect(local.page.get_by_text(NOTICE)).to_be_hidden()
    local.command("Undo discard")
    assert local.code(4) == "print('mine')"
    local.command("Discard edits")
    local.reload()
    expect(local.cell(4)).to_contain_text("rolls.append(1)")
    expect(local.dock).to_be_hidden()


@pytest.mark.slow
def test_tabs_share_their_edits_and_none_is_lost(local):
    other = Reader(go(local.page.context.new_page(), local.page.url))
    other.press(8, "Edit")
    local.edit(8, "solution = 1")
    expect(other.cell(8)).to_contain_text("solution = 1")
    other.press(8, "Edit")
    other.page.keyboard.press("Space")
    other.page.keyboard.press("Backspace")
    local.reload()
    expect(local.cell(8).locator(".CodeMirror")).to_contain_text("solution = 1")

    other.command("Discard edits")
    expect(local.cell(8)).to_contain_text("print(len(die))")
    local.command("Undo discard")
    expect(other.cell(8)).to_contain_text("solution = 1")


@pytest.mark.slow
def test_restore_discards_one_edit(local):
    local.edit(4, "4")
    local.edit(8, "8")
    local.press(8, "Restore")
    assert [local.code(4), local.code(8)] == ["4", "print(len(die))"]


@pytest.mark.slow
@pytest.mark.parametrize("code", [b"gone", b"print('no code shown')"], ids=["rewritten", "hidden"])
def test_an_edit_to_a_cell_that_the_book_has_changed_is_still_shown(local, code):
    key = f"bayes-book:edit:v1:/:book/sample:{sha256(code).hexdigest()[:12]}-1"
    local.page.evaluate("key => localStorage.setItem(key, '<b>mine</b>')", key)
    local.reload()
    local.page.get_by_text("See your earlier code").click()
    expect(local.page.get_by_text("<b>mine</b>")).to_be_visible()
    local.page.get_by_role("button", name="Discard").click()
    assert local.page.evaluate("key => localStorage.getItem(key)", key) is None


@pytest.mark.slow
@with_unusable_storage
def test_unusable_storage_is_reported_and_cells_still_run(read, sample_server, script):
    stale = "localStorage.setItem('bayes-book:token:v1', 'yesterdays');"
    local = read(sample_server, script=stale + script)
    local.reload()
    assert local.run(4, "print('mine')") == "mine"
    expect(local.dock).to_contain_text("cannot save your edits")


@pytest.mark.slow
@pytest.mark.parametrize(("scheme", "width"), [("light", 1400), ("dark", 360)])
def test_it_is_accessible_fits_and_does_not_print(read, sample_server, scheme, width):
    reader = read(sample_server, color_scheme=scheme, viewport={"width": width, "height": 800})
    reader.run(4, "print('wide ' * 99)  # a comment\n1 / 0")
    page = reader.page
    audit = "axe.run('.live-ui, .cell_input, .cell_output').then(found => found.violations)"
    assert [(v["id"], v["nodes"][0]["html"]) for v in with_axe(page).evaluate(audit)] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    page.emulate_media(media="print")
    expect(page.locator(".live-ui:visible")).to_have_count(0)
