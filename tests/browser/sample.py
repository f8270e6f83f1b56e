"""A small book with one of everything, whose pages load far more quickly than a chapter."""

import re

from tests.support.built import without_maths
from tests.support.practice import SECTION, add_square
from tests.support.scratch import ScratchBook, cell, question
from tests.support.sources import ROOT

FIGURE = """---
tags: [hide-input]
mystnb:
  figure: {name: fig-bars, caption: One bar for each side.}
  image: {alt: Bars of equal height.}
---
from bayescore import plot

fig, ax = plot.figure()
plot.bars(ax, die)
fig"""

SAMPLE = "".join(
    [
        "A die has {val}`len(die)` sides, so $p = 1/n$. See {numref}`fig-bars` and {eq}`eq-one`.\n",
        "\n$$\np \\le 1\n$$ (eq-one)\n",
        cell(":tags: [hide-input]\nimport bayescore as bc\n\nsides, rolls = 6, []"),  # 1
        cell("die = bc.Distribution.uniform(range(sides))\ndie"),  # 2
        cell(FIGURE),  # 3
        cell("rolls.append(1)\nprint(die[0], rolls)"),  # 4
        cell("import pandas as pd\n\nsides = int(pd.Series([7]).sum())\nprint(sides)"),  # 5
        cell("print(sides + 1)"),  # 6
        cell(":tags: [needs-data]\nprint('from a file')"),  # 7
        "```{exercise-start} Try it\n:label: ex-try\n```\n",
        cell(":tags: [starter]\nprint(len(die))"),  # 8
        "```{exercise-end}\n```\n\n```{solution-start} ex-try\n```\n",
        cell("twice = 2 * len(die)"),  # 9
        cell("print(twice)"),  # 10
        "```{solution-end}\n```\n",
        cell(":tags: [remove-input]\nprint('no code shown')"),  # 11
    ]
)

QUIZ = f"""
:::{{question}} guess
:answer: '"Small" if p < 0.1 else "Large"'
:choices: Large | Small | <b>Middling</b> & "so on"
:guess:

How large is it?

`"Large"`
: SPOILER for large.

`"Small"`
: SPOILER that an edit has made untrue.

right
: SPOILER for small.
:::

{cell("from fractions import Fraction as F; p = F(8, 257)")}

:::{{question}} check
:answer: p

What is the chance?

hint
: Count the people.

`F(1, 10)`
: SPOILER: that is the rate of false alarms.

`F(4, 5)`
: SPOILER: it's $P(+ \\mid c)$, not {{val}}`p:.1%`. See {{ref}}`elsewhere`.
:::

```{{exercise}} Count
:label: ex-count

How many?

:::{{question}} count
:answer: 2**10
:::
```

```{{solution}} ex-count
:class: dropdown

Double ten times.
```
"""

LIVING = "".join(
    [
        """
:::{holds} True
:::

A bag holds {input}`sweets` sweets, and {input}`share:%` of them are red.

:::{inputs}
sweets: {label: Sweets, type: whole, range: [1, 500],
  needs: sweets != 13, because: That is unlucky.}
share: {label: Share, type: fraction, range: [0, 1]}
:::
""",
        cell("from fractions import Fraction as F\n\nsweets = 8\nshare = F(1, 4)"),  # 1
        cell("reds = sweets * share\nprint(reds)"),  # 2
        cell("import bayescore as bc\nbc.Table(['sweet'], [[n] for n in range(sweets)])"),  # 3
        "That makes {val}`say.count(reds, 'red one')`, so {valmath}`r = <<reds>>`.\n\n",
        "{holds}`share < F(1, 2)` Only {val}`share:%` are red.\n\n",
        ":::{otherwise} share > F(1, 2)\nAs many as {val}`share:%` are red.\n:::\n\n",
        ":::{invitation} share=50% | sweets=4\nLeave {val}`share:%` behind.\n:::\n",
        cell(  # 4
            "---\nmystnb:\n  figure: {caption: 'A line to {val}`reds`.'}\n"
            "  image: {alt: 'It rises to {val}`reds`.'}\n---\n"
            "from bayescore import plot\nfig, ax = plot.figure()\nax.plot([0, reds])\nfig"
        ),
        question("others", "sweets - reds", body="How many are not?\n\n`reds`\n: {val}`reds` are."),
        "Late in the page, there are still {input}`sweets` of them.\n",
        "```{exercise-start} Count\n:label: ex-reds\n```\n",
        cell(":tags: [starter]\ndef red(n): ..."),  # 5
        ":::{check}\nred(0) == 0\nred(8) == 8 * share\n:::\n",
        "```{exercise-end}\n```\n\n```{solution-start} ex-reds\n:class: dropdown\n```\n",
        cell("def red(n): return n * share\nprint(red(100))"),  # 6
        "```{solution-end}\n```\n",
        "## Unvouched\n\nA share of {input}`share:%` gives {val}`reds`, which is few.\n\n",
        question("few", "reds", body="How many is that?"),
    ]
)

MANUAL = (ROOT / "docs/explorables.md").read_text("utf-8")
MANUALS_EXAMPLE = re.search(r"^:::\{explorable\} bars.*?^:::$", MANUAL, re.M | re.S)[0]
COINS = cell("import bayescore as bc; coins = bc.bernoulli([0.25, 0.5, 0.75])")
STILL_PICTURE = cell(
    "---\nmystnb:\n  figure: {caption: Still picture}\n---\n"
    "bc.plot.update(bc.Belief(coins).observe(1))"
)


def build_sample(folder):
    """Tests that read no formula open `light-sample`, and so on."""
    book = ScratchBook(folder, "sample", "quiz", "other", "bars", "living", "drill", "progress")
    book.write("sample", SAMPLE)
    book.write("quiz", QUIZ)
    book.write("living", LIVING)
    book.write("drill", SECTION)
    add_square(book, "drill")
    book.write("other", "(elsewhere)=\n## Elsewhere\n\n" + cell("x = 1") + question("other"))
    book.write("bars", COINS + (MANUALS_EXAMPLE + STILL_PICTURE) * 2)
    book.edit("_config.yml", "# pyodide_url:", "pyodide_url:")
    book.build()
    for name in ("sample", "quiz", "living", "progress", "index"):
        book.path(f"light-{name}").write_bytes(without_maths(book.path(name)))
    return book
