"""Marking a problem in parts: slips that are carried forward, and the lecturer's workbook."""

import shutil
from decimal import Decimal

import pytest
from openpyxl import load_workbook

from course.sheet import Question, Task
from tests.support.homework import Course, field, notices, totals
from workedout.bank import BANK, is_a_slip, key_after, read_problem

WAIT = "Wait {a~b}"


@pytest.fixture
def course(tmp_path):
    course = Course(tmp_path)
    course.set_in_parts()
    return course


def verdicts(course):
    _, *rows = load_workbook(course.out / "gradebook.xlsx")["Answers"].values
    return [row[5] for row in rows]


def test_sound_work_from_a_slip_earns_its_marks_even_when_the_file_has_gone(course):
    course.enrol(*(f"{n},Student" for n in range(5)))
    course.sheets()
    assert not {"FENCED", "PRICED", "DECIDED", "FOUR"} & set(course.page(0).text.split())
    for n in range(5):
        side, price = field(course.page(n).text)
        slip = 2 * side + 1
        typed = [
            [4 * side, f"{4 * side * price}/7", WAIT, ""],
            [f"about {slip}", f"{slip * price / 7:#.3g}".rstrip("."), "Buy", ""],
            [slip, f"{4 * side * price}/7", WAIT, ""],
            [slip, f"{slip * price}/70", WAIT, ""],
            [0, 0, "Buy", ""],
        ][n]
        course.hand_in(n, typed)
    (course.bank / "fence.md").unlink()
    assert [total for _, total in totals(course.mark())] == ["4", "3", "3", "1", "0"]
    assert verdicts(course)[4:8] == ["wrong", "carried", "carried", "blank"]
    assert "follows from your earlier answers" in course.page(1, "feedback").text


def test_a_probability_is_carried_only_if_it_is_near_and_leads_to_another():
    variant = read_problem(BANK / "two-positives.md").variant("a")
    evidence, posterior, *_ = variant.parts
    entries = [0, 1e-9, evidence.key["answer"] * 1.5, 0.9999, 1, 19.2]
    assert [is_a_slip(evidence, each) for each in entries] == [0, 0, 1, 0, 0, 0]
    true_alarms = float(variant.names["base_rate"] * variant.names["hit_1"])
    assert key_after(variant, posterior, {"evidence": 0.5})["answer"] == pytest.approx(
        2 * true_alarms
    )
    assert key_after(variant, posterior, {"evidence": true_alarms / 2}) is None


@pytest.mark.parametrize("marks", ["1", "7", "0.01", "12.5"])
def test_the_parts_share_the_problems_marks(marks):
    variant = read_problem(BANK / "two-positives.md").variant("a")
    question = Question(Task("two-positives", Decimal(marks)), "", variant)
    shares = [question.marks_of(part) for part in variant.parts]
    assert sum(shares) == Decimal(marks)
    in_proportion = [Decimal(marks) * each / 8 for each in (1, 2, 2, 1, 2)]
    assert shares == pytest.approx(in_proportion, abs=Decimal("0.01"))


def fill_in(course, **by_id):
    """As a lecturer might, who also sorts the rows."""
    book = load_workbook(course.out / "sentences.xlsx")
    (tab,) = book
    header, *rows = ([cell.value for cell in row] for row in tab)
    tab.delete_rows(2, len(rows))
    for row in reversed(rows):
        given = by_id.get(f"id{row[header.index('id')]}", {})
        tab.append([given.get(name, value) for name, value in zip(header, row, strict=True)])
    book.save(course.out / "sentences.xlsx")
    return tab.title, [dict(zip(header, row, strict=True)) for row in rows]


def test_the_lecturers_marks_for_sentences_last_until_the_answer_changes(course):
    course.sheets()
    for stem, words in {"007": "=1+1", "8": "It has\nfour.", "9": "Because."}.items():
        course.hand_in(stem, ["", "", WAIT, words])
    assert totals(course.mark()) == [("waiting", "")] * 3
    assert load_workbook(course.out / "sentences.xlsx").active["A2"].data_type == "s"
    marks = {"marks": "1,5", "comment": "<b>Good</b>"}
    tab, rows = fill_in(course, id007={"marks": 0}, id8=marks, id9={"marks": 3, "comment": "Hm"})
    assert tab == "1d fence"
    assert [(row["answer"], row["out of"]) for row in rows[:2]] == [
        ("=1+1", 2),
        ("It has four.", 2),
    ]
    assert totals(course.mark("--replace")) == [("marked", "1"), ("marked", "2.5"), ("waiting", "")]
    assert "“3” is not a number from 0 to 2" in notices(course)["Sentences (1)"][0]
    assert "From your lecturer: <b>Good</b>" in course.page("8", "feedback").text
    assert fill_in(course, id9={"marks": 2})[1][2]["comment"] == "Hm"

    away = shutil.move(course.handed_in / "8.json", course.folder)
    course.hand_in("007", ["", "", WAIT, "Other words"])
    assert totals(course.mark("--replace")) == [("waiting", ""), ("missing", ""), ("marked", "3")]
    shutil.move(away, course.handed_in)
    assert course.mark("--replace")["8"]["total"] == "2.5"
    course.edit(course.sheet, "fence: 6", "fence: 12")
    assert course.mark("--replace")["8"]["status"] == "waiting"


def test_a_workbook_that_cannot_be_read_back_whole_is_refused(course):
    course.sheets()
    course.hand_in("007", ["", "", WAIT, "Because."])
    course.mark()
    book = load_workbook(path := course.out / "sentences.xlsx")
    book.active["B2"] = 2
    book.create_sheet("My notes").append(["marks", "are high"])
    for cell, name in ("I1", "key"), ("B1", "marks"), ("D1", "comment"):
        book.active[cell] = None
        book.save(path)
        with pytest.raises(SystemExit, match=f"needs one column “{name}”"):
            course.mark("--replace")
        book.active[cell] = name.upper()
    copy = book.copy_worksheet(book.active)
    copy["B2"] = 1
    book.save(path)
    with pytest.raises(SystemExit, match="differ in marks"):
        course.mark("--replace")
    copy["B2"] = None
    book.save(path)
    assert course.mark("--replace")["007"]["total"] == "3"
