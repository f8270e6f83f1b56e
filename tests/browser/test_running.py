"""Running cells on the local kernel, stopping them, and what outputs look like."""

import pytest
from playwright.sync_api import expect

from tests.support.reader import stop_and_crash


def test_a_cell_gets_what_a_run_from_the_top_would_give(local):
    assert local.run(10) == "12"  # needs a folded cell, and its own solution's first
    assert local.cell(3).get_attribute("data-state") is None
    local.edit(2, "die = bc.Distribution.uniform(range(4))")
    assert local.run(10) == "8"  # an earlier edit counts, though it was not run


@pytest.mark.slow
def test_an_edit_changes_a_figure(local):
    image = local.output(3).locator("img")

    # Not a screenshot: the same drawing gives slightly different pixels as the page scrolls.
    def drawing():
        expect(image).to_be_visible()
        return image.evaluate("image => fetch(image.src).then(svg => svg.text())").strip()

    built = drawing()
    local.cell(3).locator("summary").click()
    local.run(3)
    assert drawing() == built
    local.run(2, "die = bc.Distribution({0: 1, 1: 5})")
    expect(local.output(3)).to_contain_text("One bar for each side.")
    assert drawing() != built
    local.command("Discard edits")
    assert drawing() == built


@pytest.mark.slow
def test_text_maths_errors_and_floods(read, sample_server):
    local = read(sample_server)
    markup = "<img src=x><b>bold</b> \\(x\\)"
    assert local.run(4, f"print({markup!r})") == markup
    assert local.output(4).locator("img, b, mjx-container").count() == 0

    local.run(4, "class Half:\n    def _repr_latex_(self): return '$1/2$'\nHalf()")
    expect(local.output(4).locator("mjx-container")).to_be_visible()

    assert "was cut" in local.run(4, "for n in range(10**5): print(n)")
    shown = local.run(4, "for _ in range(3000): print(end='x', flush=True)\n1 / 0")
    assert shown.startswith("x" * 3000) and shown.endswith("ZeroDivisionError: division by zero")
    expect(local.status.get_by_role("link")).to_have_text("Cell 4")


@pytest.mark.slow
def test_a_double_click_runs_once(local):
    local.edit(8, "import time; time.sleep(0.2); print('once')")
    local.cell(8).locator("[data-action=run]").dblclick()
    expect(local.status).to_have_text("Done.")
    expect(local.output(8)).to_have_text("once")


@pytest.mark.slow
def test_run_all_goes_on_past_a_readers_broken_answer(local):
    local.edit(8, "print(")
    local.run_all()
    expect(local.output(8)).to_contain_text("SyntaxError")
    expect(local.cell(10)).to_have_attribute("data-state", "done")


@pytest.mark.slow
def test_stop_ends_a_loop_a_crash_is_reported_and_the_next_run_works(local):
    stop_and_crash(local)


def test_from_a_file_the_page_says_what_to_do_at_once_and_beside_run(open_page, sample):
    page = open_page(sample.path("light-sample").as_uri())
    advice = page.get_by_role("alert").filter(has_text="make serve")
    expect(advice).to_be_in_viewport()
    page.get_by_role("button", name="Run", exact=True).last.click()
    expect(page.locator("div.cell").filter(has=advice)).to_have_count(1)
    assert page.errors == page.blocked == []
