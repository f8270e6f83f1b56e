"""The exports, read along the paths that Moodle's and Canvas's importers take."""

import re
from base64 import b64decode
from fractions import Fraction
from html import unescape
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from tests.support.homework import DRAWING, Course, field, urns

FORMULAS = [
    lambda red, blue: Fraction(red, red + blue),
    lambda red, blue: red + blue,
    lambda red, blue: Fraction(red, 1000 * (red + blue)),
]


@pytest.fixture(scope="module")
def private(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("exports"))
    course.edit(course.sheet, "Week 1", "Q&A 1/2")
    course.sheets()
    return course.out / "private"


def check_range(low, high, answer):
    """It holds the answer however that is rounded. tests/bank holds its ends to the judge."""
    assert high - low <= (0 if isinstance(answer, int) else answer * 0.04)
    for figures in 3, 4, 9:
        assert low <= Fraction(f"{float(answer):.{figures}g}") <= high


def test_moodle_has_a_category_of_variants_for_each_problem(private):
    quiz = ElementTree.parse(private / "moodle.xml").getroot()
    assert [each.get("type") for each in quiz] == ["category", *["numerical"] * 4] * 3
    assert quiz[0].findtext("category/text") == "$course$/top/ Q&A 1//2 /1. The share"
    asked = quiz[1].findtext("questiontext[@format='html']/text")
    assert r"\(P(R)\)" in asked and "? Give a decimal." in asked
    for start, formula, marks in zip([1, 6, 11], FORMULAS, ["2", "1.5", "1"], strict=True):
        drawn = set()
        for question in quiz[start : start + 4]:
            (urn,) = urns(unescape(question.findtext("questiontext/text")))
            drawn.add(urn)
            shown, right, wrong = question.findall("answer")
            assert float(shown.findtext("text")) == pytest.approx(float(formula(*urn)))
            centre, margin = (Fraction(right.findtext(tag)) for tag in ("text", "tolerance"))
            check_range(centre - margin, centre + margin, formula(*urn))
            assert (right.get("fraction"), wrong.get("fraction")) == ("100", "0")
            assert f"Look again at the {urn[1]} blue" in wrong.findtext("feedback/text")
            assert question.findtext("defaultgrade") == marks
        assert len(drawn) == 4


def test_canvas_picks_one_variant_whose_answer_survives_four_decimals(private):
    with ZipFile(private / "canvas-qti.zip") as package:
        manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
        file = manifest.find("{*}resources/{*}resource[@type='imsqti_xmlv1p2']/{*}file")
        quiz = ElementTree.fromstring(package.read(file.get("href")))
    assert quiz.tag == "{http://www.imsglobal.org/xsd/ims_qtiasiv1p2}questestinterop"
    assert len({item.get("ident") for item in quiz.findall(".//{*}item")}) == 12
    groups = quiz.findall("{*}assessment/{*}section/{*}section")
    for group, formula, marks in zip(groups, FORMULAS, ["2", "1.5", "1"], strict=True):
        assert group.findtext(".//{*}selection_number") == "1"
        assert group.findtext(".//{*}points_per_item") == marks
        scales = set()
        for item in group.findall("{*}item"):
            text = unescape(item.findtext("{*}presentation/{*}material/{*}mattext"))
            (scale,) = re.findall(r"Multiply your answer by ([\d,]+)", text) or ["1"]
            scales.add(scale)
            answer = formula(*urns(text)[0]) * int(scale.replace(",", ""))
            low, high = (Fraction(item.findtext(f".//{{*}}{end}")) for end in ("vargte", "varlte"))
            check_range(low, high, answer)
            assert low <= round(answer, 4) <= high
        assert len(scales) == 1


@pytest.fixture(scope="module")
def in_parts(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("parts"))
    course.set_in_parts(marks=3, picture=DRAWING)
    course.enrol("1,Only One")
    course.sheets()
    return course.out / "private"


def test_moodle_has_one_cloze_question_for_the_numbers_and_choices_and_an_essay(in_parts):
    quiz = ElementTree.parse(in_parts / "moodle.xml").getroot()
    kinds = ["category", "cloze", "cloze", "category", "essay", "essay"]
    assert [each.get("type") for each in quiz] == kinds
    assert quiz[0].findtext("category/text").endswith("1. A fence, for 2 marks")
    text, picture = quiz[1].findtext("questiontext/text"), quiz[1].find("questiontext/file")
    assert f'src="@@PLUGINFILE@@/{picture.get("name")}"' in text
    assert b"<svg" in b64decode(picture.text)
    assert '<table border="1" cellpadding' in text
    side, price = field(text)
    # As in Moodle, a gap ends at the first brace, and a # is a separator unless it follows an &.
    fence, cost, verdict = (
        (weight, kind, [re.split(r"(?<!&)#", option) for option in options.split("~")])
        for weight, kind, options in re.findall(r"\{(\d+):([A-Z_]+):(.*?)\}", text)
    )
    assert fence[:2] == ("1", "NUMERICAL") and cost[:2] == ("2", "NUMERICAL")
    assert [option[0] for option in fence[2][1:]] == [f"%100%{4 * side}:0", f"%0%{2 * side}:0"]
    assert r"\(\frac{1}{2}\)" in unescape(fence[2][-1][1])
    centre, margin = map(Fraction, cost[2][1][0].removeprefix("%100%").split(":"))
    check_range(centre - margin, centre + margin, Fraction(4 * side * price, 7))
    assert [unescape(each) for (each,) in verdict[2]] == ["%0%Buy", "%100%Wait {a~b}"]
    assert quiz[4].findtext("defaultgrade") == "1"
    assert "FOUR" in quiz[4].findtext("graderinfo/text")


def test_canvas_asks_each_part_alone_and_gives_away_no_answer_that_it_asks_for(in_parts):
    with ZipFile(in_parts / "canvas-qti.zip") as package:
        files = {name: package.read(name) for name in package.namelist()}
    listed = ElementTree.fromstring(files["imsmanifest.xml"]).findall(".//{*}file")
    quiz, *pictures = (each.get("href") for each in listed)
    assert {quiz, *pictures, "imsmanifest.xml"} == set(files)
    groups = ElementTree.fromstring(files[quiz]).findall("{*}assessment/{*}section/{*}section")
    assert [each.findtext(".//{*}points_per_item") for each in groups] == ["0.5", "1", "0.5", "1"]
    kinds = [each.findtext(".//{*}fieldentry").removesuffix("_question") for each in groups]
    assert kinds == ["numerical", "numerical", "multiple_choice", "essay"]
    texts = [item.findtext(".//{*}mattext") for each in groups for item in each.findall("{*}item")]
    assert len(set(map(field, texts))) == 8
    assert f"done for you: {4 * field(texts[2])[0]}." in texts[2]
    assert re.search(r'src="\$IMS-CC-FILEBASE\$/(.+?)"', texts[0])[1] in pictures
    right = groups[2].findtext(".//{*}varequal")
    assert (
        groups[2].findtext(f".//{{*}}response_label[@ident='{right}']//{{*}}mattext")
        == "Wait {a~b}"
    )


def with_few_variants(course, count):
    course.set_in_parts()
    drawing = f"rng.randrange(11, 11 + {count}), 3"
    course.edit(course.bank / "fence.md", "rng.randrange(11, 400), rng.randrange(3, 10)", drawing)
    course.sheets()


def test_a_few_variants_are_shared_out_so_that_none_is_asked_twice(course):
    with_few_variants(course, 5)
    with ZipFile(course.out / "private/canvas-qti.zip") as package:
        listed = ElementTree.fromstring(package.read("imsmanifest.xml")).find(".//{*}file")
        items = ElementTree.fromstring(package.read(listed.get("href"))).findall(".//{*}item")
    cloze = ElementTree.parse(course.out / "private/moodle.xml").getroot()[1]
    texts = [cloze.findtext("questiontext/text"), *(i.findtext(".//{*}mattext") for i in items)]
    assert sorted(side for side, _ in map(field, texts)) == [11, 12, 13, 14, 15]


def test_too_few_variants_for_that_are_refused(course):
    with pytest.raises(SystemExit, match=r"fence has only 4 variants\. A quiz needs 5"):
        with_few_variants(course, 4)
