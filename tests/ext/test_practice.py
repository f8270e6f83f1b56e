"""What the build makes of the problem bank."""

import json
import re

import pytest

from tests.support.built import json_in
from tests.support.practice import SECTION, add_square
from tests.support.scratch import ScratchBook, cell, question


def questions(book, page, name="square"):
    variants = json_in(book.article(page), f"#practice-{name} script")
    return {variant["id"]: variant["question"] for variant in variants}


@pytest.fixture
def book(tmp_path):
    book = ScratchBook(tmp_path, "01-a", "02-b", "progress")
    for page in ("01-a", "02-b"):
        book.write(page, SECTION)
    return book


@pytest.mark.slow
def test_a_chapter_follows_its_problems_and_no_other_is_read_again(book):
    path = add_square(book, "01-a", sides=13)
    book.build()
    first = questions(book, "01-a")
    assert sorted(re.search(r"\d+", text)[0] for text in first.values()) == ["10", "11", "12"]
    assert book.article("02-b").select("#practice") == []

    book.edit(path, "What is its area", "How large is it")
    assert set(re.findall(r"reading sources.*book/([\w-]+)", book.build())) == {"01-a"}
    reworded = questions(book, "01-a")
    assert all("How large" in text for text in reworded.values())
    assert first.keys().isdisjoint(reworded)

    path.unlink()
    add_square(book, "02-b", "another")
    book.build()
    assert book.article("01-a").select("#practice") == []
    assert len(questions(book, "02-b", "another")) > 20
    assert '"another"' in (book.site / "book/progress-tasks.js").read_text("utf-8")


def test_an_edition_keeps_its_chapters_practice_and_publishes_no_hidden_key(book):
    exercise = f"```{{exercise}} Count\n:label: ex\n\n{question('hidden', 'x')}```\n"
    book.write("02-b", SECTION + cell("x = 271828") + question("open", "x + 1") + exercise)
    add_square(book, "01-a", "left-out")
    add_square(book, "02-b")
    (book.folder / "edition.yml").write_text("chapters: 2\nsolutions: none\n")
    book.build()
    assert "WORKED OUT" in book.text("02-b", "#practice details")
    tasks = (book.site / "book/progress-tasks.js").read_text("utf-8")
    (chapter,) = [page for page in json.loads(tasks[tasks.index("[") : -2]) if page["problems"]]
    assert chapter["title"] == "2. A page"
    assert [each["key"]["id"] for each in chapter["questions"]] == ["open"]
    assert "271828" not in tasks
    for elsewhere in ("book/02-b.ipynb", "searchindex.js"):
        text = (book.site / elsewhere).read_text("utf-8")
        assert "four sides" in text
        assert not re.search("Practice|A square|WORKED OUT", text)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("chapter: 01-a", "chapter: 01-z", "square.md: there is no chapter 01-z"),
        ("reread: squares", "reread: cubes", "square.md: `reread` must be one of a-page, squares"),
        ("side**2", "side / 0", "square.md, line 9: ZeroDivisionError"),
    ],
)
def test_a_faulty_problem_stops_the_build_and_is_named(book, old, new, cause):
    book.edit(add_square(book, "01-a"), old, new)
    assert cause in book.failure()


def test_problems_come_in_the_order_of_the_sections_that_teach_them(book):
    book.write("01-a", f"{SECTION}\n## Cubes\n\nThey have six faces.\n")
    book.edit(add_square(book, "01-a", "about-cubes", sides=13), "squares", "cubes")
    add_square(book, "01-a", sides=13)
    book.build()
    boxes = book.article("01-a").select(".practice-problem")
    assert [box["id"] for box in boxes] == ["practice-square", "practice-about-cubes"]
