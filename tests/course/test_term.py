"""One file for the class, a code for each student, and totals for the term."""

import json
import re
import shutil
from unittest.mock import Mock

import pytest

from tests.support.homework import rows_of, soup, totals, unsealed, urns


def test_a_code_opens_its_own_page_and_the_file_shows_nothing_without_one(issued):
    issued.hand_in("007")
    issued.mark()
    codes, labels = issued.codes(), []
    assert len(set(codes.values())) == 3
    for name, folder in ("sheet", "students"), ("feedback", "feedback"):
        path = issued.out / f"week-1-{name}.html"
        for id, code in codes.items():
            assert unsealed(path, code).text.strip() == issued.page(id, folder).main.text.strip()
        assert unsealed(path, "00000-00000-00000-00000") is None
        text = path.read_text("utf-8")
        for secret in "Ada Example", "red balls", "of 4.5", *codes.values():
            assert secret not in text
        labels += (own := list(json.loads(soup(path).select_one("#sealed").text)["pages"]))
        assert own == sorted(own)
    assert len(set(labels)) == 6


def test_codes_last_the_term_and_only_newcomers_need_one(issued, capsys):
    first = issued.codes()
    issued.out = issued.folder / "second"
    issued.edit(issued.sheet, "Week 1", "Week 2")
    issued.enrol("7,New Comer", "007,Ada Example", "8,Bo Sample")
    issued.sheets("--new-code", "8")
    assert "Send 2 students their code" in capsys.readouterr().out
    merge = rows_of(issued.folder / "term/codes.csv")
    assert [row["id"] for row in merge if row["batch"] == "2"] == ["8", "7"]
    sealed = issued.out / "week-2-sheet.html"
    assert urns(unsealed(sealed, first["007"]).text) == urns(issued.page("007").text)
    assert unsealed(sealed, first["8"]) is None
    assert re.fullmatch(r"(\w{5}-){3}\w{5}", merge[0]["code"])


def test_a_student_whose_id_changes_keeps_their_code_and_their_work(course):
    course.enrol("a@u.edu,Ada", "b@u.edu,Bo")
    course.sheets()
    codes = course.codes()
    course.hand_in("a@u.edu")
    course.hand_in("b@u.edu")
    course.enrol("A@U.edu,Ada", "new@u.edu,Bo", "c@u.edu,Cy")
    assert totals(course.mark())[1:] == [("not set", "")] * 2
    gradebook = course.mark("--replace", "--renamed", "b@u.edu", "new@u.edu")
    assert totals(gradebook) == [("marked", "4.5"), ("marked", "4.5"), ("not set", "")]
    assert rows_of(course.out / "upload.csv")[1]["id"] == "new@u.edu"
    assert course.codes().keys() - codes.keys() == {"c@u.edu"}
    assert codes.items() < course.codes().items()


def test_another_class_gets_a_term_of_its_own(issued):
    codes, issued.out = issued.codes(), issued.folder / "other"
    issued.enrol("1,Someone Else")
    issued.sheets()
    assert issued.codes() == codes
    assert [row["id"] for row in rows_of(issued.folder / "term-2/codes.csv")] == ["1"]


def test_codes_from_a_run_that_stopped_are_announced_by_the_next(course, monkeypatch, capsys):
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="Stopped"):
        patch.setattr("course.output._move_all_or_none", Mock(side_effect=KeyboardInterrupt))
        course.sheets()
    course.sheets()
    assert "Send 3 students their code" in capsys.readouterr().out


def test_a_resit_takes_the_place_of_the_first_mark_for_those_who_sit_it(issued):
    issued.hand_in("007")
    issued.mark()
    issued.out = issued.folder / "resit"
    issued.edit(issued.sheet, "Week 1", "Resit\nreplaces: Week 2")
    with pytest.raises(SystemExit, match="It could be “Week 1”"):
        issued.sheets()
    issued.edit(issued.sheet, "Week 2", "Week 1")
    issued.sheets()
    issued.hand_in("8")
    issued.mark()
    percents = [row["percent"] for row in rows_of(issued.folder / "term/totals.csv")]
    assert percents == ["100", "100", "0"]


def test_feedback_is_never_sealed_with_codes_that_nobody_has(issued):
    issued.hand_in("007")
    shutil.rmtree(issued.folder / "term")
    with pytest.raises(SystemExit, match="Put back the folder `term`"):
        issued.mark()


def test_totals_count_missing_work_but_not_what_was_excused_or_never_set(issued):
    issued.hand_in("007")
    issued.hand_in("9", ["1", "2", "3"])
    issued.hand_in("9", file="again.json")
    issued.mark()
    issued.adjust("marks: {8: excused}")
    issued.mark("--replace")
    issued.out = issued.folder / "second"
    issued.edit(issued.sheet, "Week 1", "Week 10")
    issued.edit(issued.sheet, "share: 2", "share: 3")
    issued.enrol("007,Ada", "8,Bo", "9,Cy", "7,Di")
    issued.sheets()
    issued.hand_in("8")
    issued.adjust("marks: {7: 1.1}")
    issued.mark()
    assert [list(row.values())[1:] for row in rows_of(issued.folder / "term/totals.csv")] == [
        ["Ada", "4.5", "10", "45", "4.5", "missing"],
        ["Bo", "5.5", "5.5", "100", "excused", "5.5"],
        ["Cy", "", "10", "", "repeated", "missing"],
        ["Di", "1.1", "5.5", "20", "not set", "1.1"],
    ]
