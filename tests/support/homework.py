"""A lecturer's folder, with a bank whose answers can be worked out from the questions' text."""

import csv
import hashlib
import hmac
import json
import re
import zlib
from base64 import b64decode, b64encode
from fractions import Fraction
from functools import cache

from bs4 import BeautifulSoup
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from course.__main__ import main

hashlib.scrypt = cache(hashlib.scrypt)  # it is slow on purpose, and the tests have few seeds

PROBLEM = """---
title: {title}
chapter: 01-events
reread: events
probability: {probability}
---

```python
from fractions import Fraction

red, blue = rng.randrange(11, 50), rng.randrange(51, 400)
answer = {answer}
need(Fraction(red, red + blue).denominator % 7 == 0)  # so that no decimal is exact
```

## Question

An urn has {{val}}`red` red balls & {{val}}`blue` blue ones. {question}

## Mistakes

### {misconception}

`{mistake}`
: Look again at the {{val}}`blue` blue ones.

## Solution

Count them all: $<<red>> + <<blue>> < 450$.
"""
PROBLEMS = {
    "share": (
        "What is $P(R)$? Give a fraction, or a decimal.",
        "Fraction(red, red + blue)",
        "Fraction(red, blue)",
        "Odds",
    ),
    "count": ("How many is that?", "red + blue", "blue - red", "Subtracting"),
    "rare": ("What is $P(R)/1000$?", "red / (red + blue) / 1000", "red / blue / 1000", "Odds"),
}
IN_PARTS = """---
title: A fence
chapter: 01-events
reread: events
parts:
  fence: {marks: 1}
  cost: {marks: 2}
  verdict: {marks: 1, choices: [Buy, "Wait {a~b}"]}
  why: {marks: 2, sentences: true}
---

```python
side, price = rng.randrange(11, 400), rng.randrange(3, 10)
fence = 4 * side
cost = fence * price / 7
verdict = "Buy" if cost < 3 * side * price / 7 else "Wait {a~b}"


def draw(ax):
    ax.bar(["side"], [side])
```

## Question

A square field is {val}`side` m wide, and 7 m of fence costs £{val}`price`.

| Shape | Sides |
|---|---|
| Square | 4 |

PICTURE

## Question: fence

How long is its fence?

## Mistakes: fence

### Going half way round

`2 * side`
: That is $\\frac{1}{2}$ of it.

## Solution: fence

It is FENCED by $<<fence>>$ m.

## Question: cost

What does that cost?

## Solution: cost

It is PRICED at $<<cost>>$.

## Question: verdict

You have the money for three sides. What should you do?

## Solution: verdict

DECIDED: {val}`verdict`.

## Question: why

Why?

## Solution: why

It has FOUR sides.
"""
DRAWING = "![A bar that is {val}`side` high](draw)"
SHEET = """title: Week 1
seed: a-seed-that-nobody-knows
variants: 4
problems:
  share: 2
  count: 1.5
  rare: 1
"""


def urns(text):
    """The numbers of red and blue balls in each question."""
    return [(int(red), int(blue)) for red, blue in re.findall(r"(\d+) red balls & (\d+)", text)]


def answers_to(text):
    """For the problems of SHEET, in its order."""
    (a, b), (c, d), (e, f) = urns(text)
    return [Fraction(a, a + b), c + d, Fraction(e, 1000 * (e + f))]


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def soup(path):
    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


def field(text):
    """The side and the price in the problem IN_PARTS."""
    return tuple(map(int, re.search(r"is (\d+) m wide.*?£(\d+)", text).groups()))


def unsealed(path, code):
    """The page that the code opens, if any. HKDF is written out here as RFC 5869 has it."""
    sealed = json.loads(soup(path).select_one("#sealed").text)
    secret = hmac.digest(b64decode(sealed["salt"]), code.replace("-", "").encode(), "sha256")
    first = hmac.digest(secret, sealed["purpose"].encode() + b"\1", "sha256")
    derived = first + hmac.digest(secret, first + sealed["purpose"].encode() + b"\2", "sha256")
    if entry := b64decode(sealed["pages"].get(b64encode(derived[:16]).decode(), "")):
        packed = AESGCM(derived[16:48]).decrypt(entry[:12], entry[12:], None)
        return BeautifulSoup(zlib.decompress(packed), "html.parser", from_encoding="utf-8")


def saved_by(page, typed):
    """The content of the file that the page would save."""
    answers = {
        box["data-problem"]: {"fingerprint": box["data-fingerprint"], "typed": str(text)}
        for box, text in zip(page.select("[data-problem]"), typed, strict=True)
    }
    return json.loads(page.button["data-heading"]) | {"answers": answers}


def totals(gradebook):
    return [(row["status"], row["total"]) for row in gradebook.values()]


def notices(course):
    """The report's lines about files and students, under each heading."""
    headings = soup(course.out / "report.html").select("h3")
    return {h.text: [li.text for li in h.find_next("ul").select("li")] for h in headings}


class Course:
    def __init__(self, folder):
        self.folder = folder
        self.sheet, self.students = folder / "sheet.yml", folder / "class.csv"
        self.bank, self.out, self.handed_in = folder / "bank", folder / "out", folder / "in"
        self.bank.mkdir()
        self.handed_in.mkdir()
        for name, parts in PROBLEMS.items():
            fields = dict(
                zip(["question", "answer", "mistake", "misconception"], parts, strict=True)
            )
            text = PROBLEM.format(title=f"The {name}", probability=name != "count", **fields)
            (self.bank / f"{name}.md").write_text(text, "utf-8")
        self.sheet.write_text(SHEET, "utf-8")
        self.enrol("007,Ada Example", "8,Bo Sample", "9,Cy Placeholder")

    def enrol(self, *rows):
        self.students.write_text("\n".join(["id,name", *rows]), "utf-8")

    def set_in_parts(self, marks=6, picture=""):
        (self.bank / "fence.md").write_text(IN_PARTS.replace("PICTURE", picture), "utf-8")
        heading = SHEET.partition("variants")[0]
        self.sheet.write_text(f"{heading}variants: 2\nproblems: {{fence: {marks}}}", "utf-8")

    def adjust(self, text):
        (self.out / "adjustments.yml").write_text(text, "utf-8")

    def codes(self):
        return {row["id"]: row["code"] for row in rows_of(self.folder / "term/codes.csv")}

    def edit(self, path, old, new):
        text = path.read_text("utf-8")
        assert old in text
        path.write_text(text.replace(old, new), "utf-8")

    def run(self, *arguments):
        main([*map(str, arguments), "--bank", str(self.bank)])

    def sheets(self, *options):
        self.run("sheets", self.sheet, self.students, self.out, *options)

    def mark(self, *options):
        """The gradebook's rows, by id."""
        self.run("mark", self.sheet, self.students, self.handed_in, self.out, *options)
        return {row["id"]: row for row in rows_of(self.out / "gradebook.csv")}

    def page(self, stem, folder="students"):
        return soup(self.out / folder / f"{stem}.html")

    def hand_in(self, stem, typed=None, file=None, **forged):
        """Writes what the page would save, by default with the right answers."""
        page = self.page(stem)
        content = saved_by(page, typed or answers_to(page.text)) | forged
        path = self.handed_in / (file or f"{stem}.json")
        path.parent.mkdir(exist_ok=True)
        path.write_text(json.dumps(content), "utf-8")
        return path
