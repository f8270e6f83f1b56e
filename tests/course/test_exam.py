"""The command `exam`."""

import re

import pytest

from tests.support.homework import field, soup


def test_each_version_has_its_own_numbers_and_a_scheme_that_fits_them(course):
    course.set_in_parts()
    course.edit(course.sheet, "fence: 6", "fence: 12, positive-result: 3")
    course.run("exam", course.sheet, course.out, "--versions", "2")
    papers = [soup(course.out / f"papers/version-{letter}.html") for letter in "AB"]
    assert field(papers[0].text) != field(papers[1].text)
    for letter, paper in zip("AB", papers, strict=True):
        cover = " ".join(paper.select_one(".cover").text.split())
        assert f"Version {letter} Name Student id" in cover and "2 questions and 15 marks" in cover
        assert "What an alarm means" in paper.text
        assert not re.search("FENCED|PRICED|DECIDED|FOUR", str(paper))
        side, _ = field(paper.text)
        scheme = soup(course.out / f"private/scheme-{letter}.html")
        assert [each.text for each in scheme.select("h3 small")] == [
            f"{n} marks" for n in (2, 4, 2, 4)
        ]
        assert f"Accept only {4 * side}." in scheme.text
        assert f"{2 * side} suggests: going half way round" in scheme.text
        assert "from a wrong answer to (a) or (b)" in scheme.text

    course.run("exam", course.sheet, course.out, "--replace")
    assert soup(course.out / "papers/version-B.html") == papers[1]


def test_more_versions_than_a_problem_has_are_refused(course):
    course.set_in_parts()
    course.edit(course.bank / "fence.md", "rng.randrange(11, 400), rng.randrange(3, 10)", "11, 3")
    with pytest.raises(SystemExit, match="fence has only 1 different"):
        course.run("exam", course.sheet, course.out)
