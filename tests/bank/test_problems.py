"""Many variants of every problem in book/problems."""

import os
import re
import subprocess
import sys
from collections import Counter
from functools import cache
from xml.etree import ElementTree

import pytest
from myst_parser.mdit_to_docutils.base import default_slugify

from course.check import check_section, parts_of
from tests.bank import formulas
from tests.support.node import judging
from tests.support.sources import CHAPTERS, ROOT, source
from workedout.bank import follows_from, read_bank
from workedout.building.data_regions import select_regions

BANK = read_bank()
DRAWS = 25
WITH_PARTS = [name for name in BANK if BANK[name].has_parts]
every_problem = pytest.mark.parametrize("name", BANK)

JUDGE_ALL = "(cases) => cases.map(([text, key]) => judgeAnswer(text, key))"
PRINT_VARIANTS = """
import sys
from workedout.bank import read_bank
for problem in read_bank().values():
    for seed in sys.argv[1]:
        print(ascii(problem.variant(seed)))
"""
END_OF_FORMULA = re.compile(r"(?:=|\\approx) (-?[\d.{},]*\d)[.,]?(?: \\end\{aligned\})?\n\$\$")
SLIP_OF_ENGLISH = re.compile(r"\ba (?!one\b)[aeio]\w|\ban [^aeiouh\W]|\b([a-z]{2,}) \1\b|[-+] -\d")


@cache
def variants(name):
    return [BANK[name].variant(f"test {n}", homework=n % 2 == 0) for n in range(DRAWS)]


def texts(variant):
    replies = (each.reply for part in variant.parts for each in part.mistakes)
    return [variant.asked, *(part.solution for part in variant.parts), *replies]


def numbers(name):
    """Each part that asks for a number, in every variant, and the figures that it asks for."""
    figures = {part.form.name: part.form.figures for part in BANK[name].parts}
    return [(part, figures[part.name]) for each in variants(name) for part in each.numbers]


@pytest.fixture(scope="module")
def judge():
    with judging() as call:
        yield lambda cases: call(JUDGE_ALL, cases)


@every_problem
def test_the_answer_agrees_with_an_independent_formula(name):
    for variant in variants(name):
        keyed = {part.name: part.key["answer"] for part in variant.parts if part.key}
        assert keyed == formulas.answers(name, variant), variant.asked


@every_problem
def test_each_mistake_is_judged_wrong_and_gets_its_own_reply(name, judge):
    cases, expected = [], []
    for part, asked in numbers(name):
        for i, wrong in enumerate(part.key["mistakes"]):
            is_count = part.key["figures"] == 0 and wrong.is_integer()
            for figures in [12] if is_count else [asked, 6]:
                cases.append([f"{wrong:#.{figures}g}".rstrip("."), part.key])
                expected.append({"verdict": "wrong", "mistake": i})
    assert len(cases) >= 2 * DRAWS
    assert [
        case for case, got, want in zip(cases, judge(cases), expected, strict=True) if got != want
    ] == []


@every_problem
def test_the_number_that_ends_the_working_is_judged_right(name, judge):
    cases = [
        [END_OF_FORMULA.findall(part.solution)[-1].replace("{,}", ","), part.key]
        for part, _ in numbers(name)
    ]
    assert judge(cases) == [{"verdict": "right"}] * len(numbers(name))


@every_problem
def test_the_answers_differ(name):
    """A copied answer is usually wrong."""
    for alike, text in zip(parts_of(variants(name)), BANK[name].parts, strict=True):
        if alike[0].kind == "number":
            answers = Counter(f"{each.key['answer']:.{text.form.figures}g}" for each in alike)
            assert len(answers) >= 8
            assert max(answers.values()) <= DRAWS / 3


@every_problem
def test_the_words_follow_the_numbers(name):
    for variant in variants(name):
        asks_for_a_form = re.search(r"Give .*(significant figures|whole number)\.$", variant.asked)
        assert asks_for_a_form or name in WITH_PARTS  # a part's box says it
        assert [slip[0] for text in texts(variant) for slip in SLIP_OF_ENGLISH.finditer(text)] == []


@every_problem
def test_the_maths_becomes_mathml(name):
    """The converter passes on as text whatever it does not know."""
    variant = variants(name)[0]
    html = variant.html("\n\n".join(texts(variant)), "mathml")
    shown = "".join(ElementTree.fromstring(f"<div>{html}</div>").itertext())
    assert re.findall(r"\S*[\\$&]\S*", shown) == []


@pytest.mark.parametrize("name", WITH_PARTS)
def test_a_later_part_builds_on_an_earlier_one(name):
    problem = BANK[name]
    sources = [follows_from(variants(name)[:3], part.form.name) for part in problem.parts]
    assert any(sources)


def test_every_chapter_has_one_in_parts():
    assert {f"book/{BANK[name].chapter}" for name in WITH_PARTS} == set(CHAPTERS)


def test_every_chapter_has_two_or_more():
    per_chapter = Counter(f"book/{problem.chapter}" for problem in BANK.values())
    assert set(per_chapter) == set(CHAPTERS)
    assert min(per_chapter.values()) >= 2
    assert len(BANK) >= 60


def test_each_points_to_a_section_that_every_build_has():
    @cache
    def anchors(chapter):
        text = select_regions(source(f"book/{chapter}"), has_data=False)
        return {default_slugify(heading) for heading in re.findall(r"^##+ (.+)", text, re.M)}

    assert [name for name, each in BANK.items() if each.reread not in anchors(each.chapter)] == []
    for problem in BANK.values():
        check_section(problem)


def test_misconceptions_recur_so_that_they_can_be_counted():
    listed = (ROOT / "book/problems/misconceptions.txt").read_text("utf-8").splitlines()
    parts = (part for each in BANK.values() for part in each.parts)
    used = {mistake.misconception for part in parts for mistake in part.mistakes.values()}
    assert used == set(listed)


@pytest.mark.slow
def test_a_variant_depends_only_on_its_seed():
    """Not on what was drawn before, nor on the order of a set in this process."""

    def drawn(seeds, hash_seed):
        command = [sys.executable, "-c", PRINT_VARIANTS, seeds]
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        return sorted(subprocess.check_output(command, cwd=ROOT, env=environment).splitlines())

    first = drawn("abcd", "1")
    assert len(first) == 4 * len(BANK)
    assert first == drawn("dcba", "2")
