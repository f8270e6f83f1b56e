"""axe-core in both themes, and a walk by keyboard, on pages that have every feature between them.

test_every_page.py audits each page too, but not its colours, which come from shared style sheets.
"""

import pytest
from playwright.sync_api import expect

from tests.support.axe import violations
from tests.support.sources import CHAPTERS
from tests.support.tabs import PHONE, unfold

DESKTOP = {"width": 1400, "height": 900}
ONLY_LINKS = ["book/api", "genindex"]
LONGER = ["book/04-bayes-rule", "book/11-generalising", "search", *ONLY_LINKS]
each_kind_of_page = pytest.mark.parametrize(
    "name", ["book/index", *(pytest.param(name, marks=pytest.mark.slow) for name in LONGER)]
)

# Each Tab press is recorded in the page, which is much quicker than asking after each.
RECORD_FOCUS = """() => {
  window.stops = new Map();
  document.addEventListener('keyup', () => {
    const stop = document.activeElement;
    if (stop === document.body) return;
    // A label may be drawn in place of its radio button.
    const face = stop.matches('label > [type=radio]:has(+ span)') ? stop.nextElementSibling : stop;
    const marked = [stop, face, stop.parentElement].some(element => {
      const style = getComputedStyle(element);
      return style.outlineStyle !== 'none' || style.boxShadow !== 'none';
    });
    const shown = face.checkVisibility({opacityProperty: true})
      && face.getBoundingClientRect().right > 0;
    stops.set(stop, marked && shown);
  });
}"""
CONTROLS = "a[href], button, input, select, textarea, summary, [tabindex='0']"


@pytest.fixture
def visit(cached_site, open_page):
    def visit(name, **options):
        query = "?q=posterior" if name == "search" else ""
        page = open_page(cached_site.url(name) + query, viewport=DESKTOP, **options)
        if query:
            page.get_by_text("Search finished").wait_for()
        return page

    return visit


def assert_tab_reaches_every_control_and_shows_where_it_is(page):
    page.evaluate(RECORD_FOCUS)
    # Hidden controls count too, since the page's contents unfold as it scrolls.
    for _ in range(page.locator(CONTROLS).count()):
        page.keyboard.press("Tab")
    unmarked = (
        "[...stops].filter(([, marked]) => !marked).map(([stop]) => stop.cloneNode().outerHTML)"
    )
    assert not (found := page.evaluate(unmarked)), "\n".join(found)
    # Arrow keys move within a group of radio buttons, so Tab reaches only one of them.
    # Nested entries in the page's contents come and go with the scroll position.
    missed = """all => all.filter(control => !stops.has(control) && control.tabIndex >= 0
      && control.checkVisibility({visibilityProperty: true})
      && !control.matches(':disabled, [type=radio], .section-nav ul a')
    ).map(control => control.cloneNode().outerHTML)"""
    assert not (found := page.eval_on_selector_all(CONTROLS, missed)), "\n".join(found)


def restyle(page, theme, viewport):
    page.emulate_media(color_scheme=theme)
    page.set_viewport_size(viewport)
    expect(page.locator("html")).to_have_attribute("data-theme", theme)


@each_kind_of_page
def test_tab_and_axe_find_nothing_amiss(visit, name):
    page = visit(name)
    if name not in ONLY_LINKS:
        assert_tab_reaches_every_control_and_shows_where_it_is(page)
    page.evaluate("document.activeElement.blur(), scrollTo(0, 0)")
    unfold(page)
    for theme, viewport in [("light", DESKTOP), ("dark", PHONE["viewport"])]:
        restyle(page, theme, viewport)
        assert not (found := violations(page)), f"{theme}: {found}"


@pytest.mark.slow
def test_axe_finds_nothing_in_a_folded_page_or_its_menus(visit):
    """Menus and folds are alike on every page, so one page covers the other two pairings."""
    page = visit(CHAPTERS[0])
    for theme, viewport in [("dark", DESKTOP), ("light", PHONE["viewport"])]:
        restyle(page, theme, viewport)
        assert not (found := violations(page)), found
        page.keyboard.press("Control+k")
        expect(page.locator("dialog[open]")).to_be_visible()
        assert not (found := violations(page)), found
        page.keyboard.press("Escape")
        expect(page.locator("dialog[open]")).to_have_count(0)
    page.locator(".primary-toggle").press("Enter")
    expect(page.locator("dialog[open]")).to_be_visible()
    assert not (found := violations(page)), found


def test_axe_would_notice_a_fault(visit):
    page = visit("genindex")
    page.evaluate("document.querySelector('article').innerHTML = '<button></button>'")
    assert violations(page).startswith("button-name")
