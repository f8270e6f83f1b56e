"""Every page of the built site, as text."""

import inspect
import re
from urllib.parse import unquote, urlsplit

from bayescore.belief import bayes_rule
from tests.support.built import parse, text_without
from tests.support.explorables import PAGE_OF
from tests.support.sources import (
    CHAPTERS,
    code_cells,
    directives,
    every_chapter,
    every_page,
    source,
)

PYTHON_REPR = re.compile(r"Fraction\(|np\.\w+\(|array\(|<[\w.]+ (object )?at 0x|\d\.\d{12,}")
RAW_MARKUP = re.compile(r"\{[a-z:-]+\}`|`|<<|>>|:::|\*\*|\$|\\[a-z]{3,}|\]\(|(?<!\w)'[^']+'(?!\w)")


NOT_PROSE = "pre, code, .math, .sig, script, style"


@every_page
def test_prose_shows_no_python_or_raw_markup(site, name):
    article = parse(site, name).article
    maths = " ".join(part.get_text() for part in article.select(".math"))
    assert re.findall(r"<<|\{val\w*\}|Fraction\(|np\.\w+\(", maths) == []
    prose = text_without(article, NOT_PROSE, " ")
    assert [found[0] for found in PYTHON_REPR.finditer(prose)] == []
    prose = text_without(article, f"{NOT_PROSE}, .bayescore-table")
    assert [found[0] for found in RAW_MARKUP.finditer(prose)] == []


@every_chapter
def test_outputs_show_no_numpy_scalars_or_bare_objects(site, name):
    outputs = " ".join(part.get_text() for part in parse(site, name).select(".cell_output pre"))
    assert re.findall(r"np\.\w+\(| at 0x|<Figure", outputs) == []


@every_chapter
def test_outputs_round_off_the_digits_that_differ_between_processors(site, name):
    outputs = " ".join(part.get_text() for part in parse(site, name).select(".cell_output pre"))
    assert re.findall(r"\d\.\d{9,}", outputs) == []


@every_page
def test_figures_are_numbered_captioned_and_described(site, name):
    article = parse(site, name).article
    figures = article.select("figure")
    assert len(figures) >= sum(cell.is_figure for cell in code_cells(name))
    numbers = [figure.select_one(".caption-number").get_text().strip() for figure in figures]
    if name in CHAPTERS:
        chapter = CHAPTERS.index(name) + 1
        assert numbers == [f"Figure {chapter}.{n + 1}" for n in range(len(figures))] != []
    for figure in figures:
        assert len(figure.select_one(".caption-text").get_text().split()) >= 3
    for image in article.select("img"):
        assert image.find_parent("figure") or image.find_parent(class_="practice-problem"), image[
            "src"
        ]
        assert len(image["alt"].split()) >= 5, image["alt"]
        assert not re.search(r"_images|\.svg|\.png|[`$]", image["alt"]), image["alt"]


@every_chapter
def test_no_figure_is_described_by_a_shade_that_the_dark_theme_reverses(site, name):
    figures = parse(site, name).select("article figure")
    words = [each.figcaption.text for each in figures]
    words += [tag["alt"] for each in figures for tag in each.select("img")]
    words += [tag.get("data-caption", "") for each in figures for tag in each.select(".explorable")]
    shade = r"(?i)\b(?:black|white|dark(?:er|est)?|pale(?:r|st)?|(?<!of )light(?:er|est)?)\b"
    assert re.findall(shade, " ".join(words)) == []


@every_page
def test_links_and_assets_are_there(site, name):
    page = parse(site, name)
    assets = [tag.get("src") or tag["href"] for tag in page.select("[src], link[href]")]
    links = [link["href"] for link in page.select("a[href]")]
    paths = {unquote(url.path) for url in map(urlsplit, assets + links) if not url.scheme}
    assert [path for path in paths if not ((site / name).parent / path).exists()] == []


@every_page
def test_tables_have_headers(site, name):
    for table in parse(site, name).select("article table"):
        assert any(header.text.strip() for header in table.select("thead th")), table.text


@every_page
def test_a_page_loads_only_the_features_that_it_uses(site, name):
    scripts = " ".join(script["src"] for script in parse(site, name).select("script[src]"))
    assert ("explorables/" in scripts) == (name in PAGE_OF.values())
    has_boxes = directives(source(name), "question") or directives(source(name), "progress")
    assert ("questions/judge" in scripts) == bool(has_boxes)
    assert not re.search("fontawesome|searchindex", scripts)


def test_chapter_7_shows_the_rule_that_opens_the_librarys_source(site):
    listings = [code.text for code in parse(site, "book/07-posterior").select("article pre")]
    assert inspect.getsource(bayes_rule) in listings
    module = inspect.getsource(inspect.getmodule(bayes_rule))
    assert re.search(r"^(?:def|class) (\w+)", module, re.M)[1] == "bayes_rule"


@every_page
def test_a_page_waits_for_a_file_before_it_reads_storage(site, name):
    """Or from disk, Chromium now and then gives it storage that keeps nothing."""
    scripts = parse(site, name).head.find_all("script")
    first = next(each for each in scripts if each.get("src") or "localStorage" in each.text)
    assert list(first.attrs) == ["src"]
