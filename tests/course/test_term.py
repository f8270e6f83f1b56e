"""One file for the class, a code for each student, and totals for the term."""

import json
import re
import shutil

import pytest

from tests.support.homework import rows_of, soup, unsealed, urns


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
    assert [row["since"] for row in merge] == ["Week 2", "Week 1", "Week 2"]
    sealed = issued.out / "week-2-sheet.html"
    assert urns(unsealed(sealed, first["007"]).text) == urns(issued.page("007").text)
    assert unsealed(sealed, first["8"]) is None
    assert re.fullmatch(r"(\w{5}-){3}\w{5}", merge[0]["code"])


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
