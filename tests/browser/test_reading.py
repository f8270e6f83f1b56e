"""Reading on a phone, copying a passage, and printing."""

import re

import pytest
from playwright.sync_api import expect

from bayescore import plot
from tests.support.fitting import READING_PHONE, cut_off, smallest_texts
from tests.support.sources import CHAPTERS
from tests.support.tabs import laid_out

WORDS = "many words " * 30
# What a cell might show or an author write, each too long for any screen.
WIDE = {
    "code": f'<div class="highlight"><pre>{WORDS}</pre></div>',
    "table": f'<div class="bayescore-table"><table><tr>{"<td>0.1234</td>" * 16}</table></div>',
    "formula": rf'<div class="math">\[{"x + " * 60}x\]</div>',
    "inline formula": rf'<p>So <span class="math">\({"x + " * 60}x\)</span> it is.</p>',
}
OUTPUT = (
    f'<div class="cell_output"><div class="highlight"><pre>{WORDS}{"1" * 200}</pre></div></div>'
)


@pytest.fixture
def sample_page(cached_sample, open_page):
    return lambda **options: open_page(cached_sample.url("book/sample"), **options)


def add(page, html):
    page.locator("article h1").evaluate(
        "(h1, html) => h1.insertAdjacentHTML('afterend', html)", html
    )
    page.evaluate("MathJax.typesetPromise()")
    return laid_out(page)


def test_whatever_scrolls_has_a_cue_until_its_end_is_reached(sample_page):
    page = sample_page(viewport=READING_PHONE)
    page.add_style_tag(content=".cell { display: none }")
    add(page, "".join(WIDE.values()) + OUTPUT)
    assert [cut.has_cue for cut in cut_off(page)] == [True] * len(WIDE)
    boxes = page.locator("[data-more]:visible").element_handles()
    for place, cue in [(10_000, False), (0, True)]:
        for box in boxes:
            box.evaluate("(box, place) => box.scrollTo(place, 0)", place)
        assert [cut.has_cue for cut in cut_off(laid_out(page))] == [cue] * len(WIDE)

    size = boxes[0].bounding_box()
    boxes[0].click(position={"x": size["width"] - 8, "y": size["height"] / 2})
    page.wait_for_function("box => box.scrollLeft > 100", arg=boxes[0])
    boxes[1].evaluate("box => box.querySelectorAll('td + td').forEach(cell => cell.remove())")
    expect(page.locator(".bayescore-table[data-more]")).to_have_count(0)


def test_the_measures_catch_a_page_that_does_not_fit(sample_page, tmp_path):
    page = add(sample_page(viewport=READING_PHONE), WIDE["formula"] + OUTPUT)
    page.add_style_tag(content=".cell_output pre { white-space: pre !important }")
    add(page, f'<p style="overflow: hidden; white-space: nowrap">{WORDS}</p>')
    cuts = cut_off(page)
    assert [cut.kind for cut in cuts[:3]] == ["other", "formula", "output"]
    assert not cuts[0].has_cue

    fig, ax = plot.figure()
    fig.set_figwidth(5)  # 360 points
    ax.set_xlabel("small $x_1$", size=8)
    (tmp_path / "small.svg").write_text(fig._repr_svg_(), "utf-8")
    page.set_content('<article><figure><img src="small.svg" style="display: block; width: 450px">')
    assert smallest_texts(page, tmp_path) == [(pytest.approx(10), "small $x_1$")]


def test_a_phones_menus_show_the_chapter_and_close_on_a_section(light_url, open_page):
    url = light_url(CHAPTERS[-1])
    page = open_page(url, viewport={**READING_PHONE, "height": 600}, has_touch=True)
    page.locator(".primary-toggle:visible").tap()
    expect(page.locator("dialog[open] a.current")).to_be_in_viewport(ratio=0.9)
    page.keyboard.press("Escape")
    assert page.evaluate("scrollY") == 0

    for _ in range(2):  # The second time, the address does not change.
        page.evaluate("scrollTo(0, 0)")
        page.locator(".secondary-toggle:visible").tap()
        page.locator("dialog[open] a[href='#summary']").tap()
        expect(page.locator("dialog[open]")).to_have_count(0)
        expect(page.locator("#summary")).to_be_focused()
        expect(page.locator("#summary > h2")).to_be_in_viewport()

    to_top = page.locator(".bd-header-article").get_by_role("link", name="Back to top")
    button, bar = to_top.bounding_box(), page.locator(".bd-header-article").bounding_box()
    assert bar["y"] <= button["y"] <= bar["y"] + bar["height"] - button["height"]
    to_top.tap()
    expect(page.locator("article h1")).to_be_in_viewport()
    expect(page.get_by_text("Back to top")).to_have_count(0)  # the theme's, which floats


PASTE_HERE = """() => {
  const box = document.body.appendChild(document.createElement("textarea"));
  box.onpaste = ({ clipboardData }) => {
    const rich = new DOMParser().parseFromString(clipboardData.getData("text/html"), "text/html");
    window.pasted = { plain: clipboardData.getData("text/plain"), rich: rich.body.textContent };
  };
  box.focus({ preventScroll: true });
}"""


def copied(page, form="plain"):
    """What pasting gives, after copying the selection."""
    place = page.evaluate("scrollY")
    page.keyboard.press("ControlOrMeta+C")
    assert laid_out(page).evaluate("scrollY") == place
    page.evaluate(PASTE_HERE)
    page.keyboard.press("ControlOrMeta+V")
    return " ".join(page.evaluate("pasted")[form].split())


def test_three_clicks_select_a_paragraph_and_its_boxes_are_copied_once(cached_sample, open_page):
    page = open_page(cached_sample.url("book/light-living"))
    expect(page.locator(".live-field input")).to_have_count(4)
    for form in ("plain", "rich"):
        page.get_by_text("A bag holds").click(click_count=3, position={"x": 5, "y": 10})
        assert copied(page, form) == "A bag holds 8 sweets, and 25% of them are red."


def test_a_selection_stops_at_a_folded_cell(sample_page):
    page = sample_page()
    page.evaluate("""() => {
        const title = document.querySelector('article summary p');
        const opening = document.querySelector('p.passage');
        getSelection().setBaseAndExtent(opening, 0, title, 0);
    }""")
    passage = copied(page, "rich")
    assert passage.startswith("A die has 6 sides")
    assert "import" not in passage


def test_a_copied_passage_has_its_formulas_as_tex(sample_page):
    lines = r"\begin{aligned} a &= 1 \\ b &= 2 \end{aligned}"
    page = add(
        sample_page(),
        rf'<div id="passage"><p>If <span class="math">\(a &lt; b\)</span>, then</p>'
        rf'<div class="math">\[\begin{{split}}{lines}\end{{split}}\]</div>'
        r'<p>and so <span class="math">\(\theta^2\)</span></p></div>',
    )
    before = page.inner_text("#passage")
    page.evaluate("getSelection().selectAllChildren(passage)")
    assert copied(page) == rf"If $a < b$, then $${lines}$$ and so $\theta^2$"
    page.locator("#passage p").first.click(click_count=3, position={"x": 5, "y": 10})
    assert copied(page) == "If $a < b$, then"
    page.evaluate("""() => {
        const formula = passage.querySelector('mjx-mi');
        getSelection().setBaseAndExtent(formula, 0, passage.firstChild.lastChild, 6);
    }""")
    assert copied(page) == "$a < b$, then"
    assert page.inner_text("#passage") == before
    expect(page.locator("#passage mjx-container:visible")).to_have_count(3)


def test_a_dark_page_prints_whole_and_in_dark_ink(sample_page):
    page = sample_page(color_scheme="dark", viewport={"width": 700, "height": 900})
    add(page, WIDE["code"] + WIDE["table"] + OUTPUT)
    inks = """() => ['p.passage', '.cell_output pre', '.cell_input pre', '.cell_output td'].map(
        part => Math.max(...getComputedStyle(document.querySelector(part)).color.match(/\\d+/g)))"""
    assert min(page.evaluate(inks)) > 150
    page.evaluate(f"addEventListener('beforeprint', () => window.printed = ({inks})())")
    page.pdf()
    assert max(page.evaluate("printed")) < 90
    assert min(laid_out(page).evaluate(inks)) > 150

    page.emulate_media(media="print")
    assert max(laid_out(page).evaluate(inks)) < 90
    assert page.locator("figure img").first.evaluate("e => getComputedStyle(e).filter") == "none"
    assert cut_off(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 700
    lines = page.locator("article td").first.evaluate(
        "td => { getSelection().selectAllChildren(td); "
        "return getSelection().getRangeAt(0).getClientRects().length }"
    )
    assert lines == 1


def test_paper_has_the_titles_number_and_only_what_is_unfolded(cached_sample, open_page):
    page = open_page(cached_sample.url("book/light-living"))
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(page.locator("h1:visible")).to_have_text(re.compile(r"^5\. A page"))
    expect(page.locator(".solution .cell")).to_be_hidden()
    expect(page.locator(".toggle-button")).to_be_hidden()
    page.locator(".solution .admonition-title").dispatch_event("click")
    expect(page.locator(".solution .cell")).to_be_visible()
