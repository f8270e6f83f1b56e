"""The search page, and arriving from it. tests/scripts/test_search.py has the ranking."""

from urllib.parse import quote

from playwright.sync_api import expect

from tests.support.tabs import PHONE, go


def test_the_query_stays_text_beside_the_icon_and_excerpts_are_typeset(site, open_page):
    query = r"<img src=x> \(y\) variance"
    page = open_page(f"{(site / 'search.html').as_uri()}?q={quote(query)}", **PHONE)
    field = page.locator("article input")
    expect(field).to_have_value(query)
    expect(page.locator("#search-status")).to_contain_text(query)
    expect(page.locator("#search-status")).to_contain_text("as a whole")
    expect(page.locator(".search-where strong").first).to_contain_text("Without")
    icon = page.locator("article .fa-magnifying-glass").bounding_box()
    assert icon["x"] + icon["width"] <= field.bounding_box()["x"]
    expect(page.locator("#search-results mjx-container").first).to_be_visible()
    assert page.errors == page.blocked == []


def test_a_result_in_a_folded_solution_opens_unfolded_and_unmarked(cached_site, open_page):
    page = open_page(cached_site.url("search") + "?q=with+the+knowing+host")
    link = page.get_by_role("link", name="Solution to").first.evaluate("link => link.href")
    go(page, link.replace("#", "?highlight=doors#"))  # which Sphinx would answer with marks
    expect(page.get_by_text("With the knowing host you")).to_be_in_viewport(ratio=1)
    expect(page.locator(".highlighted")).to_have_count(0)
