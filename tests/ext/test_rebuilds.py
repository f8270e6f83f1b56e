"""A build does only what it must, and its result is never stale."""

import os
import re
import shutil
import sys
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from sphinx.builders import Builder

from tests.support.built import answer_keys, files_in
from tests.support.scratch import BuiltBook, ScratchBook, cell
from workedout.building import page_process

CANCER = "04-bayes-rule"
FIRST_IRIS = cell("import bayescore as bc\nprint(bc.datasets.iris().features[0, 0])")


def figures(book):
    images = book.article(CANCER).select("figure img")
    assert images
    return [(book.path(CANCER).parent / image["src"]).read_text("utf-8") for image in images]


def pages_that(verb, said):
    return re.findall(rf"{verb} .*book/(\w+)", said)


def test_prose_table_figure_and_answers_follow_the_prevalence(site, tmp_path):
    book = ScratchBook(tmp_path, CANCER)
    book.edit(f"book/{CANCER}.md", "prevalence = F(4, 1000)", "prevalence = F(20, 1000)")
    book.build()
    # Of 10,000 people, 160 and 980 now test positive, where 32 and 996 did.
    # The opening guess changes its answer too, which must not stop the build.
    for built, share, fraction, false_alarms, guess in [
        (BuiltBook(site), "3.1%", r"\frac{8}{257}", "996", "Under 10%"),
        (book, "14.0%", r"\frac{8}{57}", "980", "Between 10% and 60%"),
    ]:
        assert share in built.text(CANCER, "p")
        assert fraction in built.text(CANCER, "div.math")
        assert false_alarms in built.text(CANCER, ".cell_output td").split()
        assert f"{false_alarms} false alarms" in "".join(figures(built))
        assert answer_keys(built.article(CANCER))[0]["answer"] == guess
    assert "3.1%" not in book.text(CANCER, "p")
    assert "1,140" in book.text(CANCER, "figcaption")


@pytest.mark.slow
def test_another_process_folder_and_locale_give_the_same_book(tmp_path):
    first_build = ScratchBook(tmp_path / "first", CANCER)
    first_build.build()
    book = ScratchBook(tmp_path / "Bayes à deux", CANCER)
    assert book.build_apart(LC_ALL="C") == 0
    assert figures(book) == figures(first_build)
    for page in (f"book/{CANCER}.html", f"book/{CANCER}.ipynb"):
        assert (book.site / page).read_bytes() == (first_build.site / page).read_bytes()


@pytest.mark.parametrize("platform", [sys.platform, "win32"], ids=["here", "without fork"])
def test_printed_text_is_whole_however_it_is_flushed(tmp_path, monkeypatch, platform):
    monkeypatch.setattr(page_process, "sys", SimpleNamespace(platform=platform))
    book = ScratchBook(tmp_path, "page")
    flushed = cell("print('one', end=' ', flush=True)\nprint('line', flush=True)\nprint('two')")
    tagged = cell(":tags: [raises-exception]\n1 / 0") + cell(":tags: [skip-execution]\n1 / 0")
    book.write("page", flushed + tagged + cell("'after'"))
    book.build()
    printed, error, last = (out.text for out in book.article("page").select(".cell_output pre"))
    assert (printed, last) == ("one line\ntwo\n", "'after'\n")
    assert error.endswith("ZeroDivisionError: division by zero\n")


def test_outputs_follow_the_library_and_its_data_whichever_builder_ran_first(tmp_path):
    book = ScratchBook(tmp_path, "page")
    book.write("page", FIRST_IRIS + cell("print(hasattr(bc, 'added'))"))
    book.build()
    assert book.text("page").split() == ["5.1", "False"]

    book.edit("bayescore/datasets/iris.csv", "5.1,", "7.7,")
    book.build()
    assert book.text("page").split() == ["7.7", "False"]

    with (tmp_path / "bayescore/__init__.py").open("a") as library:
        library.write("added = 1\n")
    book.build("--builder", "latex")
    book.build()
    assert book.text("page").split() == ["7.7", "True"]


@pytest.mark.slow
def test_an_edit_redoes_its_own_page_and_those_that_quote_it(tmp_path):
    book = ScratchBook(tmp_path, "a", "b")
    book.write("a", "See {ref}`there`.")
    book.write("b", "(there)=\n## Old name\n\nSome prose.")
    book.build()

    def edit(file, old, new):
        """The file keeps its old date, as one that is restored from a copy does."""
        before = (tmp_path / file).stat()
        book.edit(file, old, new)
        os.utime(tmp_path / file, ns=(before.st_atime_ns, before.st_mtime_ns))

    edit("book/b.md", "Some prose", "Other prose")
    said = book.build()
    assert (pages_that("reading", said), pages_that("writing", said)) == (["b"], ["b", "index"])
    assert "Other prose" in book.text("b", "p")

    edit("book/b.md", "Old name", "New name")
    assert pages_that("reading", book.build()) == ["b"]
    assert "New name" in book.text("a", "p")

    link = book.page("a").select_one("link[href*='/book.css']")["href"]
    edit("workedout/theme/static/book.css", "{", "{ ")
    book.build()
    assert book.page("a").select_one("link[href*='/book.css']")["href"] != link

    edit("book/b.md", "(there)=\n", "")
    assert re.search(r"a\.md.*there", book.failure())
    edit("book/b.md", "## New", "(there)=\n## New")
    book.build()


def test_the_site_links_to_the_pdf_only_while_there_is_one(tmp_path):
    book = ScratchBook(tmp_path, "page")
    book.write("page", "Some words.")
    pdf = tmp_path / "_build/pdf/bayesian-learning-worked-out.pdf"

    def links():
        book.build()
        page = book.page("page")
        return [book.path("page").parent / link["href"] for link in page.select("a[href$='.pdf']")]

    assert links() == []
    pdf.parent.mkdir()
    pdf.write_bytes(b"%PDF-1.5")
    (copy,) = links()
    assert copy.read_bytes() == b"%PDF-1.5"
    shutil.rmtree(pdf.parent)
    assert links() == []
    assert not copy.exists()


def build_until(book, page):
    """Leaves on the disk what a build would, if it were killed as it came to `page`."""
    built, left, read = book.folder / "_build", book.folder / "_left", Builder.read_doc

    def copy_and_read(builder, name):
        if name == page:
            shutil.copytree(built, left)
        read(builder, name)

    with patch.object(Builder, "read_doc", copy_and_read):
        book.build()
    shutil.rmtree(built)
    left.rename(built)


@pytest.mark.parametrize(
    "half_written",
    [False, pytest.param(True, marks=pytest.mark.slow)],
    ids=["between files", "within each file"],
)
def test_a_killed_build_leaves_nothing_stale(tmp_path, half_written):
    book = ScratchBook(tmp_path, "a", "b")
    book.write("a", FIRST_IRIS + cell("bc.plot.figure()[0]") + "$x$")
    book.write("b", cell("1"))
    book.build()
    right = files_in(book.site)

    book.edit("bayescore/datasets/iris.csv", "5.1,", "7.75,")
    build_until(book, "book/b")
    assert b"7.75\n" in (tmp_path / "_build/.doctrees/book/a.doctree").read_bytes()
    book.edit("bayescore/datasets/iris.csv", "7.75,", "5.1,")
    for name, content in files_in(tmp_path / "_build").items() if half_written else ():
        (tmp_path / "_build" / name).write_bytes(content[: len(content) // 2])

    book.build()
    now = files_in(book.site)
    assert [name for name in right if now[name] != right[name]] == []
