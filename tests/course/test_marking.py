"""The command `mark`."""

import json
import sys

import pytest
from openpyxl import load_workbook

from course.sheet import Question
from course.sheet_file import read_sheet
from tests.support.homework import PROBLEMS, answers_to, notices, rows_of, soup, totals, urns
from workedout.bank import read_problem


def test_answers_are_judged_as_the_boxes_judge_them(issued):
    share, count, rare = answers_to(issued.page("007").text)
    typed = [f"P(R) = {100 * float(share):.3g} %".replace(".", ","), f"about {count}", rare]
    issued.hand_in("007", typed)
    (a, b), (c, d), (e, f) = urns(issued.page("8").text)
    issued.hand_in("8", [f"{a}/{b}", d - c, f"{e} in {1000 * f}"])
    (a, b), (c, d), _ = urns(issued.page("9").text)
    issued.hand_in("9", [f"{a / (a + b):.1g}", d - c, " "], marks=99, total=99)

    gradebook = issued.mark()
    assert [*gradebook["007"].values()][2:] == ["marked", "4.5", "4.5", "2", "1.5", "1"]
    assert totals(gradebook)[1:] == [("marked", "0")] * 2
    feedback = issued.page("9", "feedback").text
    for words in "too rough", f"Look again at the {d} blue", "left this blank", "Count them all":
        assert words in feedback
    bars = soup(issued.out / "report.html").select(".chart li")
    assert [(bar.strong.text, bar.span.text, bar.rect["width"]) for bar in bars] == [
        ("Subtracting", "2 students", "100.0%"),
        ("Odds", "1 student", "50.0%"),
    ]


def test_bad_files_are_listed_and_stop_nobody(issued):
    whole = issued.hand_in("007", file="Ada_assignsubmission_file/renamed.txt").read_text()
    damaged = {
        "cut.json": whole[:-9].encode(),
        "empty.json": b"",
        "deep.json": b"[" * 100_000,
        "huge.json": whole.encode() + b" " * 1_000_000,
        "essay.pdf": b"%PDF-1.7",
        "list.json": b"[1]",
        "photo.jpg": b"\xff\xd8\xff\xe0",
        "page.html": (issued.out / "students/8.html").read_bytes(),
    }
    for name, content in {**damaged, ".DS_Store": b"\0"}.items():
        (issued.handed_in / name).write_bytes(content)
    issued.hand_in("007", ["1", "2", "3"], file=".ipynb_checkpoints/007-checkpoint.json")
    issued.hand_in("8", file="newer.json", version=2)
    issued.hand_in("8", file="number.json", student=8)
    issued.hand_in("8", file="shape.json", answers={"share": ["1"]})
    issued.hand_in("8", ["1" * 201, "", ""], file="long.json")
    issued.hand_in("8", file="other.json", sheet="Week 2")
    issued.hand_in("8", file="posing.json", student="007")
    issued.hand_in("8", file="stranger.json", student="\ud800<b>")

    assert totals(issued.mark()) == [("marked", "4.5"), ("missing", ""), ("missing", "")]
    listed = {kind: [x.split(". ")[0] for x in lines] for kind, lines in notices(issued).items()}
    assert listed == {
        "Damaged (12)": sorted([*damaged, "newer.json", "number.json", "shape.json", "long.json"]),
        "Wrong sheet (2)": ["other.json", "posing.json"],
        "Unknown id (1)": ["stranger.json"],
        "Missing (2)": ["Bo Sample (8)", "Cy Placeholder (9)"],
    }
    assert "essay.pdf. This is a PDF." in " ".join(notices(issued)["Damaged (12)"])


def test_repeated_files_are_marked_only_if_they_agree(issued):
    for stem in "007", "8", "9":
        issued.hand_in(stem)
    issued.hand_in("007", file="copy.json")
    issued.hand_in("8", ["1", "2", "3"], file="second.json")
    assert totals(issued.mark()) == [("marked", "4.5"), ("repeated", ""), ("marked", "4.5")]
    same, different = notices(issued)["Repeated (2)"]
    assert same.endswith("007.json, copy.json") and different.endswith("8.json, second.json")


def test_work_is_marked_as_it_was_set_whatever_becomes_of_the_problems(issued):
    _, count, rare = answers_to(issued.page("007").text)
    (red, blue), *_ = urns(issued.page("007").text)
    issued.hand_in("007", [f"{red}/{blue}", count, rare])
    issued.edit(issued.bank / "share.md", "randrange(51, 400)", "randrange(401, 800)")
    issued.edit(issued.bank / "count.md", "red + blue\n", "red +\n")
    (issued.bank / "rare.md").unlink()
    issued.edit(issued.sheet, "count: 1.5", "count: 3")
    assert [*issued.mark()["007"].values()][2:] == ["marked", "4", "6", "0", "3", "1"]
    assert f"Look again at the {blue} blue" in issued.page("007", "feedback").text
    reworded, broken, gone = notices(issued)["Old key (3)"]
    assert "something else" in reworded and "line 12" in broken and "--bank" in gone


def test_a_corrected_key_is_used_while_the_question_is_the_same(issued):
    share, count, rare = answers_to(issued.page("007").text)
    issued.hand_in("007", [share, count + 1, rare])
    issued.edit(issued.bank / "count.md", "answer = red + blue", "answer = red + blue + 1")
    assert issued.mark()["007"]["total"] == "4.5"


def test_a_question_that_was_never_set_is_not_marked_wrong(course):
    course.edit(course.sheet, "  rare: 1\n", "")
    course.sheets()
    course.hand_in("007", ["1/2", sum(urns(course.page("007").text)[1])])
    course.edit(course.sheet, "count: 1.5", "count: 1.5\n  rare: 1")
    assert [*course.mark()["007"].values()][2:] == ["changed", "", "4.5", "0", "1.5", ""]
    assert "other questions: rare." in notices(course)["Changed (1)"][0]


def test_an_extra_digit_or_a_unit_costs_no_marks(course):
    course.edit(course.bank / "share.md", "answer = Fraction(red, red + blue)", "answer = 0.613246")
    course.edit(course.sheet, "  count: 1.5\n  rare: 1\n", "  the-best-line: 1\n")
    course.sheets()
    length = float(rows_of(course.out / "private/key.csv")[1]["answer"])
    course.hand_in("007", ["0.6133", f"{length:#.3g} cm"])
    assert course.mark()["007"]["total"] == "3"


def test_a_resit_cannot_be_answered_with_an_earlier_sheets_question(issued):
    sheet = read_sheet(issued.sheet, PROBLEMS, kept_seed="", to_set=False)
    as_released = read_problem(issued.bank / "count.md").variant(sheet.keyed("student", "007"))
    old = Question(sheet.tasks[1], "", as_released)
    entry = {"fingerprint": old.fingerprint, "typed": str(sum(urns(as_released.question)[0]))}
    issued.hand_in("007", answers={"count": entry})
    assert issued.mark()["007"]["count"] == ""


def test_only_marking_needs_quickjs(course, monkeypatch):
    monkeypatch.setitem(sys.modules, "quickjs", None)
    course.sheets()
    course.hand_in("007")
    with pytest.raises(SystemExit, match=r"pip install -r requirements-marking\.txt"):
        course.mark()


def test_nothing_is_marked_if_no_file_is_for_this_sheet(issued):
    issued.hand_in("007")
    issued.edit(issued.sheet, "nobody", "anybody")
    with pytest.raises(SystemExit, match=r"nothing is marked.*Its sheet had another seed"):
        issued.mark()


def test_names_and_answers_stay_text(course):
    markup, formula = "</script><img src=x onerror='1'>", "=1+1"
    course.enrol(f"007,{markup}", f"8,{formula}")
    course.edit(course.sheet, "Week 1", json.dumps(markup))
    course.sheets()
    course.hand_in("007", [markup, formula, "1/4\x00\ud800"])
    assert course.mark()["8"]["name"] == f"'{formula}"
    for table in "out/private/key.csv", "out/upload.csv", "term/codes.csv", "term/totals.csv":
        assert rows_of(course.folder / table)[-1]["name"] == f"'{formula}"
    for page in map(soup, course.out.rglob("*.html")):
        assert markup in page.h1.text and not page.img
    assert course.page("007", "feedback").kbd.text == markup
    workbook = load_workbook(course.out / "gradebook.xlsx")
    cells = [workbook["Marks"]["A2"], workbook["Marks"]["B3"], workbook["Answers"]["D3"]]
    assert [(c.value, c.data_type) for c in cells] == [("007", "s"), *[(formula, "s")] * 2]
