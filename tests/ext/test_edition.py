"""A small book goes through a term: whole, then cut and without solutions, then released."""

import re
import shutil
from types import SimpleNamespace

import pytest

from tests.support.built import answer_keys, files_in, json_in, read_html
from tests.support.scratch import ScratchBook, cell, question
from tests.support.sources import CHAPTERS, ROOT
from workedout.edition.prerequisites import unmet_needs
from workedout.edition.settings import number_of

PDF = "bayesian-learning-worked-out.pdf"
TITLE = "R&D <b>101</b>"
FRONT_PAGE = "Begin {first-chapter}`here`.\n\n## Ways through the book\n\nPROMISED\n\n## Sources\n"


def figure(name, words):
    options = f"---\nmystnb:\n  figure:\n    name: {name}\n    caption: {words}\n---\n"
    return cell(
        f"{options}from bayescore import plot\nplot.figure()[1].set_title('{words}').figure"
    )


# Each @ becomes the chapter's number. All that belongs to the solution has the word SECRET.
CHAPTER = "\n".join(
    [
        "(part-@)=\n## Part's @\n\nA {define}`term@` is {val}`size`.\n\n$$ a_@ = b $$ (eq-@)",
        cell("size = 2") + figure("fig-@", "Plain @") + question("quick@", "size"),
        "```{exercise-start} Try\n:label: ex-@\n```\nTake {input}`given` of them.",
        cell(":tags: [starter]\ndef f(n): ...") + ":::{check}\nf(1) == SECRET@\n:::\n",
        question("q@", "SECRET@", body="How many?\n\nhint\n: Count.\n\n`1`\n: SECRET@"),
        "```{exercise-end}\n```\n\n```{solution-start} ex-@\n```",
        cell(":tags: [remove-cell]\nSECRET@ = 77"),
        cell("given = 5\ndef f(n): return SECRET@\nprint('SECRET@')"),
        ":::{inputs}\ngiven: {label: SECRET@, type: whole, range: [1, 9]}\n:::\n",
        "A {define}`SECRET@` is {val}`f('SECRET@')`.[^note]\n\n[^note]: SECRET@",
        figure("fig-answer-@", "SECRET@") + "```{solution-end}\n```",
        cell("print(size)"),
        "## More\n\n$$ a_@ = b + c $$\n\n| x | y |\n|-|-|\n| one | two |\n| three | four |\n",
        ":::{glossary-lines}\nSECRET@\n: It is SECRET@.\n:::\n",
    ]
)
# A line of a deck, and the words or the TeX that it puts on a slide.
ON_SLIDES = {
    "{val}`size + 1` and {valmath}`x^<<size>>`": r"3 and \(x^2\)",
    "{numref}`ch-2`, {eq}`eq-@`": "Chapter 2, (@.1)",
    "{formula}`eq-@`": r"\[ a_@ = b \]",
    "{formula}`More :: a_@=`": r"\[ a_@ = b + c \]",
    "{table}`three` rows 2 columns 2": "y four",
    "{output}`print(size)`": "2",
    "{code}`size = 2`": "size = 2",
    "{definition}`term@`": "term@ A term@ is 2 .",
    "{question}`quick@`": "What? 2",
    "{figure}`fig-@`": "",
}
REFUSED_ON_SLIDES = {
    "{val}`SECRET1`": "belongs to a solution",
    "{val}`nothing`": "NameError",
    "{figure}`fig-answer-1`": "no such figure. It has: fig-1",
    "{code}`return SECRET1`": "no cell matches",
    "{definition}`SECRET1`": "no such term",
    "{question}`q1`": "no such question",
    "{formula}`a_1`": "2 match, under “Part’s 1”, “More”",
    "{table}`three` rows 3": "of 1 to 2",
    "{numref}`nowhere`": "no label `nowhere`",
    "$$ a = b $$": "would go stale",
    "$a = b$": "would go stale",
}
REFERENCES = {
    "{deck}`ch-2`": "Slides†",
    "{deck}`these slides <part-3>`": "these slides",
    "{deck}`part-3`": "Slides",
    "{numref}`ch-2`": "Chapter 2†",
    "{numref}`{number} <ch-2>`": "2†",
    "{ref}`part-2`": "“Part’s 2”†",
    "{ref}`that part <part-2>`": "that part†",
    "{doc}`02-b`": "“A page”†",
    "[*these* words](02-b.md#parts-2)": "these words†",
    "[there](#part-2)": "there†",
    "{numref}`fig-2`": "Figure 2.1†",
    "{eq}`eq-2`": "(2.1)†",
    "{ref}`ex-2`": "Exercise 2.1†",
    "{numref}`fig-answer-3`": "a solution that has not been released",
    "{numref}`fig-3`": "Figure 3.1",
    "{eq}`eq-3`": "(3.1)",
    "{numref}`ex-3`": "Exercise 3.1",
}


def write_deck(book, name, lines):
    """Each slide takes four lines of the file."""
    text = "".join(f"## Slide\n\n{line}\n\n" for line in lines).replace("@", name[1])
    (book.folder / f"book/decks/{name}.md").write_text(text, "utf-8")


def small_book(folder):
    book = ScratchBook(folder, "01-a", "02-b", "03-c", "links")
    for n, name in enumerate(["01-a", "02-b", "03-c"], 1):
        book.write(name, CHAPTER.replace("@", str(n)))
        write_deck(book, name, ON_SLIDES)
    links = "".join(f"- {markup}\n" for markup in REFERENCES)
    book.write("links", f"{links}\n```{{defined-terms}}\n```")
    book.edit("book/02-b.md", "# A page", "(ch-2)=\n# A page")
    book.edit("book/index.md", "\n\n", f"\n\n{FRONT_PAGE}\n")
    return book


def choose(book, text):
    (book.folder / "edition.yml").write_text(text, "utf-8")


def make_pdf(book):
    """The TeX stands in for the PDF that is made from it."""
    book.build("--builder", "latex")
    latex, pdf = book.folder / "_build/latex", book.folder / "_build/pdf"
    pdf.mkdir(exist_ok=True)
    shutil.copy(latex / "book.tex", pdf / PDF)
    shutil.copy(latex / "edition.txt", pdf)
    return (latex / "book.tex").read_text("utf-8")


def files_with(word, files):
    return {name for name, content in files.items() if word.encode() in content}


@pytest.fixture(scope="module")
def term(tmp_path_factory):
    book = small_book(tmp_path_factory.mktemp("edition"))
    make_pdf(book)
    book.build()
    whole = files_in(book.site)
    choose(book, f"title: {TITLE}\nchapters: 1, 3\nsolutions: 1")
    said = book.build()
    return SimpleNamespace(book=book, whole=whole, said=said, cut=files_in(book.site))


def test_no_file_keeps_a_hidden_solution_or_a_chapter_that_was_left_out(term):
    had = files_with("SECRET3", term.whole)
    assert {"book/03-c.html", "book/03-c.ipynb", "searchindex.js", PDF} < had
    assert {"_sources", "_images"} < {name.partition("/")[0] for name in had}
    for word in ("SECRET3", "SECRET2", "term2", "Plain 2", "02-b.html"):
        assert files_with(word, term.cut) == set()
    assert files_with("SECRET1", term.cut) == files_with("SECRET1", term.whole) - {PDF}


def test_an_exercise_keeps_its_words_and_the_rest_of_the_page_stays_alive(term):
    page = term.book.page("03-c")
    assert [key["id"] for key in answer_keys(page)] == ["quick3"]
    assert re.search(r"(?s)Take 5 of them.*How many\?.*Count\.", page.select_one(".exercise").text)
    data = json_in(page, "#live-cells")
    assert [each["id"] for each in data["cells"]] == [c["id"] for c in page.select("div.cell")]
    assert data["cells"][-1]["source"] == "print(size)"
    kinds = [item["kind"] for item in data["items"].values()]
    assert [kind for kind in kinds if kind != "passage"] == ["text", "key"]
    assert data["inputs"] == {}


def test_references_read_sensibly_and_chapters_keep_their_numbers(term):
    page = term.book.article("links")
    assert [item.text for item in page.select("ul li")] == list(REFERENCES.values())
    assert re.search(
        r"(?s)Chapter 2, A page.*\(2\.1\).*a_2 = b", page.select_one(".edition-note").text
    )
    assert term.book.article("03-c").h1.text.startswith("3. ")
    assert "Chapter 3" in page.select_one("dt#term-term3 + dd").text


def test_the_title_is_text_and_the_front_page_says_what_there_is(term):
    page = term.book.page("index")
    assert page.article.h1.text.startswith(TITLE)
    assert page.title.text == f"{TITLE} — {TITLE}"
    assert [each.text.strip() for each in page.select(".logo__title, .bd-sidenav a")[:3]] == [
        *[TITLE] * 2,
        "1. A page",
    ]
    assert re.search("Chapters 1 and 3.*released for Chapter 1", page.article.text)
    assert page.article.select_one("p > a[href='01-a.html']").text == "A page"
    assert [heading.text.rstrip("#") for heading in page.article.select("h2")] == ["Sources"]


def test_the_front_page_can_say_what_a_chapter_needs():
    kept = [page for page in CHAPTERS if number_of(page) in (3, 4, 5, 6, 7, 8, 15, 18, 21, 22)]
    unmet = unmet_needs(ROOT, kept)
    assert {number_of(page): list(map(number_of, unmet[page])) for page in unmet} == {
        3: [2],
        21: [20],
        22: [14, 20],
    }


def test_only_the_pages_that_differ_are_run_again(term):
    assert re.findall(r"reading .*book/([\w-]+)", term.said) == ["03-c", "index"]


def test_a_deck_shows_what_it_refers_to_and_follows_the_edition(term):
    deck = read_html(term.book.site / "decks/03-c.html")
    shown = ["".join(body.text.split()) for body in deck.select(".body")]
    assert shown == ["".join(words.replace("@", "3").split()) for words in ON_SLIDES.values()]
    assert deck.img["src"] == term.book.article("03-c").img["src"]
    assert deck.select_one(".course").text == TITLE
    assert "decks/02-b.html" in term.whole.keys() - term.cut.keys()
    assert len(term.book.article("links").select("a[href='../decks/03-c.html']")) == 2
    assert b"decks/03\\sphinxhyphen{}c.html" in term.whole[PDF]


def test_an_edited_deck_is_read_again_and_each_faulty_line_is_named(term):
    """Chapter 1's solutions are released, and still out of reach."""
    write_deck(term.book, "01-a", REFUSED_ON_SLIDES)
    said = dict(re.findall(r"decks/01-a\.md:(\d+): (.*)", term.book.failure()))
    for slide, cause in enumerate(REFUSED_ON_SLIDES.values()):
        assert cause in said[str(4 * slide + 3)]


@pytest.mark.slow
def test_the_pdf_follows_and_the_whole_book_comes_back(term, tmp_path):
    book = small_book(tmp_path)
    choose(book, f"title: {TITLE}\nchapters: 1, 3\nsolutions: 1")
    tex = make_pdf(book)
    assert set(re.findall(r"SECRET\d", tex)) == {"SECRET1"}
    assert re.findall(r"\\booknumbered\{(\d+)", tex)[:2] == ["1", "3"]
    assert r"\title{R\&D <b>101</b>}" in tex
    assert "Figure 2.1†" in tex
    book.build()
    assert book.page("links").select("a[href$='.pdf']")

    (tmp_path / "edition.yml").unlink()
    make_pdf(book)
    book.build()
    now = files_in(book.site)
    assert now.keys() == term.whole.keys()
    assert [name for name in now if now[name] != term.whole[name] and name.startswith("book")] == []


@pytest.mark.slow
def test_hide_solutions_and_a_trimmed_toc_make_an_edition_too(tmp_path):
    book = small_book(tmp_path)
    book.edit("_toc.yml", "  - file: book/01-a\n  - file: book/02-b\n", "")
    book.edit("_config.yml", "    nitpicky:", "    hide_solutions: true\n    nitpicky:")
    book.build()
    assert files_with("SECRET", files_in(book.site)) == set()
    assert [item.text for item in book.article("links").select("ul li")] == [*REFERENCES.values()]

    book.edit("book/links.md", "eq-2", "eq-nowhere")
    assert "eq-nowhere" in book.failure()
    choose(book, "solutions: 3")
    assert "_config.yml has `hide_solutions`" in book.failure()
