"""What is alike on every page: arriving, searching, the menus, the colours and the keys."""

from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from hosting.chromium import settle
from tests.support.sources import CHAPTERS, PAGES
from tests.support.tabs import PHONE, go


@pytest.fixture
def chapter(cached_site, open_page):
    return lambda **options: open_page(cached_site.url(CHAPTERS[0]), **options)


@pytest.mark.slow
@pytest.mark.parametrize("where", ["file", "host"])
def test_a_reader_arrives_reads_on_and_searches(site, host, open_page, where):
    root = host.root if where == "host" else f"{site.as_uri()}/"
    page = open_page(f"{root}genindex.html")
    page.goto(f"{root}index.html", wait_until="commit")
    page.wait_for_url(f"{root}{PAGES[0]}.html")
    settle(page).click("a.right-next")
    page.wait_for_url(f"{root}{CHAPTERS[0]}.html")
    expect(settle(page).locator("mjx-container").first).to_be_visible()
    page.click(".search-button-field")
    field = page.locator("dialog[open] input[type=search]")
    expect(field).to_be_focused()
    field.fill("prevalence")
    field.press("Enter")
    page.wait_for_url("**/search.html?q=prevalence")
    best = page.locator("#search-results li").first
    expect(best).to_contain_text("The share of a group of people who have a condition")
    best.locator("a").click()
    page.wait_for_url("**/04-bayes-rule.html*")
    expect(settle(page).locator("strong:text-is('prevalence')")).to_be_in_viewport()
    assert page.errors == page.blocked == host.not_found == []


def contrast(picture):
    """The WCAG ratio between a picture's commonest shade and the one farthest from it."""
    counts = Image.open(BytesIO(picture)).convert("L").histogram()
    background = counts.index(max(counts))
    ink = max((s for s, n in enumerate(counts) if n > 20), key=lambda s: abs(s - background))
    dark, light = sorted(((shade / 255 + 0.055) / 1.055) ** 2.4 for shade in (background, ink))
    return background, (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_page_follows_the_systems_colours_and_axis_labels_are_legible(
    light_url, open_page, scheme
):
    page = open_page(light_url(CHAPTERS[0]), color_scheme=scheme)
    assert page.get_attribute("html", "data-theme") == scheme
    image = page.locator("figure img").first
    image.evaluate("image => image.scrollIntoView({block: 'center'})")
    box = image.bounding_box()
    labels = {**box, "y": box["y"] + box["height"] - 45, "height": 45}
    background, ratio = contrast(page.screenshot(clip=labels))
    assert (background < 128) == (scheme == "dark")
    assert ratio > 4.5


def test_a_page_keeps_its_colours_without_javascript(chapter):
    page = chapter(java_script_enabled=False, color_scheme="dark")
    background, ratio = contrast(page.locator(".cell_input:visible").first.screenshot())
    assert background > 200
    assert ratio > 4.5


def test_keys_cycle_through_the_themes_and_the_choice_is_remembered(cached_sample, open_page):
    page = open_page(cached_sample.url("book/light-sample"), color_scheme="light")
    page.locator(".theme-switch-button").focus()
    modes = []
    for _ in range(4):
        page.keyboard.press("Enter")
        modes.append(page.get_attribute("html", "data-mode"))
    assert modes == ["dark", "light", "auto", "dark"]
    assert (
        go(page, cached_sample.url("book/light-index")).get_attribute("html", "data-theme")
        == "dark"
    )


def test_icons_are_drawn_without_their_script(cached_sample, open_page):
    page = open_page(cached_sample.url("book/light-sample"))
    fonts = page.evaluate("[...document.fonts].map(font => [font.family, font.status])")
    assert any("Awesome" in name and state == "loaded" for name, state in fonts)
    icons = page.locator(".fa-solid, .fas").locator("visible=true")
    glyphs = icons.evaluate_all("all => all.map(i => getComputedStyle(i, '::before').content)")
    assert len(glyphs) >= 4
    assert "none" not in glyphs


def test_a_phones_menu_opens_by_touch_and_by_keyboard(cached_sample, open_page):
    page = open_page(cached_sample.url("book/light-sample"), **PHONE)
    link, toggle = page.locator(".bd-docs-nav a").first, page.locator(".primary-toggle:visible")
    expect(link).not_to_be_in_viewport()
    toggle.press("Enter")
    page.wait_for_function("document.activeElement.closest('dialog[open]') !== null")
    page.keyboard.press("Escape")
    expect(toggle).to_be_focused()
    expect(link).not_to_be_in_viewport()
    toggle.tap()
    expect(link).to_be_in_viewport()


def test_keys_open_what_is_folded_and_scroll_what_is_too_wide(chapter):
    page = chapter(viewport={"width": 180, "height": 740})
    for region in [".bayescore-table", "div.math mjx-container", ".cell_input pre"]:
        wide = page.wait_for_function(
            "all => [...document.querySelectorAll(all)]"
            ".find(e => e.checkVisibility() && e.scrollWidth > e.clientWidth + 5)",
            arg=f"{region}[tabindex='0']",
        )
        wide.as_element().press("ArrowRight")
        page.wait_for_function("region => region.scrollLeft > 0", arg=wide)

    solution = page.locator(".solution").first
    content = solution.locator("> :not(.admonition-title)").first
    expect(content).to_be_hidden()
    solution.locator(".toggle-button").press("Enter")
    expect(content).to_be_visible()
    page.locator("details.above-input > summary").first.press("Enter")
    expect(page.locator("details.above-input[open]")).to_have_count(1)
