"""How a problem's file is read, and what its author is told of a fault."""

import re
from fractions import Fraction

import pytest

from course.__main__ import main
from tests.support.homework import IN_PARTS
from tests.support.sources import ROOT
from workedout.bank import Mistake, ProblemError, as_html, key_after, read_bank, read_problem

FILE = """\
---
title: A field
chapter: 01-events
reread: outcomes-and-events
units: [m, Metres]
---

```python
side = rng.randint(5, 99)
need(side % 2)
answer = 4 * side
```

## Question

A square field is {val}`side` m wide. How long is its fence?

## Mistakes

### Finding an area

`side**2`
: That is $<<side>>^2$.

`side**2 / 2`
: That is half of it.

## Solution

$$
4 \\times <<side>> <<equals(answer)>>
$$
"""


@pytest.fixture
def saved(tmp_path):
    def save(text=FILE, name="field.md", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


def test_a_variant_fills_in_its_numbers(saved):
    problem = read_problem(saved())
    for variant in map(problem.variant, "abcdefgh"):
        side = int(re.fullmatch(r"A square field is (\d+) m wide.*", variant.question)[1])
        assert side % 2 == 1
        (part,) = variant.parts
        assert part.solution == f"$$\n4 \\times {side} = {4 * side}\n$$"
        assert part.mistakes == (
            Mistake("Finding an area", f"That is ${side}^2$."),
            Mistake("Finding an area", "That is half of it."),
        )
        assert part.key == {
            "answer": 4 * side,
            "shown": str(4 * side),
            "figures": 0,
            "mistakes": [side**2, side**2 / 2],
            "units": ["m", "metres"],
            "odds": False,
            "probability": False,
        }


AS_PEOPLE_SAVE_IT = {
    "Notepad": "\ufeff" + FILE.replace("\n", "\r\n"),
    "capitals": FILE.replace("Question", "QUESTION:")
    .replace("python", "Python")
    .replace("title", "Title"),
    "small letters": FILE.replace("Solution", "solution").replace("Finding", "finding"),
    "no space in headings": FILE.replace("## ", "##"),
    "odd spaces": FILE.replace("Finding an area", "Finding\xa0an  area"),
    "blank lines first": "\n\n" + FILE,
    "no blank lines": FILE.replace("\n\n", "\n").rstrip(),
    "spaces at the ends": re.sub(r"(?m)^(#.*|---|`.*)$", r"\1  ", FILE),
    "a blank line before a reply": FILE.replace("\n: ", "\n\n:   "),
    "pasted names": FILE.replace("01-events", "01-events.md").replace(
        "outcomes-and-events", "'#outcomes-and-events'"
    ),
    "units without brackets": FILE.replace("[m, Metres]", "m, metres"),
    "the solution first": re.sub(r"(?s)(## Mistakes.*)(## Solution.*)", r"\2\n\1", FILE),
}


@pytest.mark.parametrize("way", AS_PEOPLE_SAVE_IT)
def test_a_file_reads_the_same_however_it_was_saved(saved, way):
    def meaning(text):
        problem = read_problem(saved(text))
        drawn = problem.variant("a")
        return (
            problem.title,
            problem.chapter,
            problem.reread,
            drawn.question,
            drawn.parts,
        )

    assert AS_PEOPLE_SAVE_IT[way] != FILE
    assert meaning(AS_PEOPLE_SAVE_IT[way]) == meaning(FILE)


def test_mistakes_are_optional_and_a_heading_in_code_is_code(saved):
    listing = "```\n## a comment\n```"
    text = re.sub(r"(?s)## Mistakes.*(?=## Solution)", f"{listing}\n", FILE)
    variant = read_problem(saved(text)).variant("a")
    assert variant.parts[0].mistakes == ()
    assert variant.question.endswith(listing)


FAULTS = [
    ("---\ntitle", "title", 1, "starts with its settings"),
    ("A field", "Fields: one", 2, "quotation marks"),
    ("A field", "", 2, "`title` needs a value"),
    ("A field", "Field #2", 2, "“#2” would be dropped"),
    ("units: [m, Metres]", "probability: yes", None, "it sets `probability`, but an answer is"),
    ("reread: outcomes-and-events\n", "", 1, "`reread: count-the-people`"),
    ("units", "unit", 5, "there is no setting `unit`"),
    ("units: [m, Metres]", "title: Again", 5, "`title` repeats line 2"),
    ("units: [m, Metres]", "figures: 0", 5, "`figures` needs a value such as `3`"),
    ("units: [m, Metres]", "odds: 3", 5, "`odds` needs a value such as `true`"),
    ("```python", "```", 8, "expected code"),
    ("side % 2)", "side %)", 10, "invalid syntax"),
    ("4 * side", "4 * sied", 11, "NameError: name 'sied'"),
    ("answer = ", "result = ", None, "must set `answer`"),
    ("4 * side", "'four'", 11, "'four' is not a number"),
    ("4 * side", "side > 3", 11, "True is not a number"),
    ("4 * side", "float('nan')", 11, "nan is not a finite number"),
    ("side % 2", "side < 0", 10, "`need` is not met"),
    ("## Question", "A stray remark.\n\n## Question", 14, "expected the heading ## Question"),
    ("{val}`side`", "{val}`sied`", 16, "NameError: name 'sied'"),
    ("{val}`side`", "{val}side", 16, "{val}`expression`"),
    ("{val}`side`", "{value}`side`", 16, "{val}`expression`"),
    ("## Mistakes", "## Errors", 18, "the headings are"),
    ("### Finding an area\n", "", 21, "expected a ### heading"),
    (": That is $", "That is $", 22, "a reply that starts with `: `"),
    (": That is half", "That is half", 25, "a reply that starts with `: `"),
    ("`side**2 / 2`", "`side / 0`", 25, "ZeroDivisionError"),
    ("`side**2 / 2`", "`side**2`", 25, "`side**2` is listed twice"),
    ("`side**2 / 2`", "`side * side`", None, "two of the mistakes give the same number"),
    ("`side**2 / 2`", "`2 * side * 2`", None, "would be judged right"),
    ("## Solution", "## Question", 28, "once each"),
    ("<<equals(answer)>>", "<<answer +>>", 31, "SyntaxError"),
    (FILE[FILE.index("## Solution") :], "", None, "text under ## Solution"),
]


@pytest.mark.parametrize(("old", "new", "line", "cause"), FAULTS, ids=[each[3] for each in FAULTS])
def test_a_fault_is_named_with_its_line(saved, old, new, line, cause):
    path = saved(FILE.replace(old, new))
    with pytest.raises(ProblemError) as raised:
        read_problem(path).variant("a")
    assert str(raised.value).startswith(f"{path}, line {line}: " if line else f"{path}: ")
    assert cause in str(raised.value)


@pytest.mark.parametrize(
    ("name", "encoding", "cause"),
    [("field.md", "utf-16", "not UTF-8"), ("field (copy).md", "utf-8", "name the file")],
)
def test_a_file_that_cannot_be_used_is_named(saved, name, encoding, cause):
    with pytest.raises(ProblemError, match=f"{re.escape(name)}: .*{cause}"):
        read_bank(saved(FILE, name, encoding).parent)


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("fence: {marks: 1}", "fence: {mark: 1}", 6, "Did you mean `marks`?"),
        ("fence: {marks: 1}", "the fence: {marks: 1}", 6, "could be a variable's"),
        ("[Buy,", "[Buy, Buy,", 8, "two or more different choices"),
        ("cost = fence", "fence += 0\ncost = fence", 15, "set it only once"),
        ("## Question: cost", "## Question: price", 48, "## Question: cost"),
        ("## Solution: why\n", "", None, "text under ## Solution: why"),
        ("PICTURE", "![A map](map.png)", 31, "map.png is not a picture's file"),
        ("PICTURE", "![](draw)", 31, "say what the picture shows"),
        ("PICTURE", "![A map](paint)", None, "must set `paint`"),
    ],
)
def test_a_fault_in_a_part_or_a_picture_is_named(saved, old, new, line, cause):
    path = saved(IN_PARTS.replace(old, new))
    with pytest.raises(ProblemError, match=re.escape(cause)) as raised:
        read_problem(path).variant("a")
    assert str(raised.value).startswith(f"{path}, line {line}: " if line else f"{path}: ")


def test_a_pictures_file_goes_into_the_page(saved):
    saved("GIF89a", "a map.gif")
    variant = read_problem(saved(FILE.replace("How long", "![A map](<a map.gif>) How"))).variant(
        "a"
    )
    shown = '<img src="data:image/gif;base64,R0lGODlh" alt="A map" />'
    assert shown in variant.html(variant.question, "tex")


def test_a_number_that_would_keep_the_code_running_is_not_followed(saved, monkeypatch):
    monkeypatch.setattr("workedout.bank.code.MOST_SECONDS_TO_FOLLOW", 0.05)
    text = IN_PARTS.replace("cost = fence", "while fence % 4:\n    pass\ncost = fence")
    variant = read_problem(saved(text)).variant("a")
    assert key_after(variant, variant.parts[1], {"fence": 41.0}) is None
    assert (
        key_after(variant, variant.parts[1], {"fence": 28.0})["answer"]
        == 4 * variant.names["price"]
    )


def test_a_bank_is_in_the_order_of_the_chapters_and_has_no_hidden_files(saved):
    saved(FILE.replace("01-events", "02-more"), "a.md")
    saved("\0", "._b.md")
    assert list(read_bank(saved(FILE, "b.md").parent)) == ["b", "a"]


@pytest.mark.parametrize(
    ("number", "tex"),
    [
        (Fraction(12000), "= 12000"),
        (0.1 + 0.2, "= 0.3"),
        (Fraction(1, 16), "= 0.0625"),
        (Fraction(2, 3), r"= 2/3 \approx 0.667"),
        (Fraction(1000, 2001), r"\approx 0.500"),
        (-123.456, r"\approx -123"),
        (1234.56, r"\approx 1230"),
    ],
)
def test_a_calculation_is_equal_only_to_what_it_is(saved, number, tex):
    assert read_problem(saved()).variant("a").names["equals"](number) == tex


def test_markup_in_a_problem_stays_text():
    assert as_html("<b>so</b> $a<b$", "tex") == (
        '<p>&lt;b&gt;so&lt;/b&gt; <span class="math inline">\\(a&lt;b\\)</span></p>\n'
    )


def test_the_command_tries_the_example_in_the_manual(saved, capsys):
    example = re.search(
        r"(?s)````markdown\n(.*?)````", (ROOT / "docs/problems.md").read_text("utf-8")
    )
    main(["check", str(saved(example[1]))])
    shown = capsys.readouterr().out
    red, blue = map(int, re.search(r"(\d+) red and (\d+) blue", shown).groups())
    assert f"Answer: {Fraction(red, red + blue)}, or" in shown


def test_the_command_refuses_numbers_that_do_not_come_from_the_seed(saved):
    path = saved(FILE.replace("rng.", "__import__('random')."))
    with pytest.raises(SystemExit, match="Draw only from `rng`"):
        main(["check", str(path)])


def test_the_command_refuses_a_problem_that_can_be_guessed(saved):
    path = saved(FILE.replace("randint(5, 99)", "choice([*[7] * 4, *range(9, 99, 2)])"))
    with pytest.raises(SystemExit, match=r"guess of 28 is right in [789]\.\d% .* limit is 5%"):
        main(["check", str(path)])


@pytest.mark.parametrize(
    ("old", "cause"),
    [
        ("outcomes-and-events", "`reread` must be one of .*outcomes-and"),
        ("01-events", "no chapter"),
    ],
)
def test_the_command_refuses_a_place_to_reread_that_is_not_there(saved, old, cause):
    with pytest.raises(SystemExit, match=cause):
        main(["check", str(saved(FILE.replace(old, "elsewhere")))])
