"""Drives an explorable as a reader would, and reads what it shows."""

import json
import re
from decimal import Decimal
from functools import cache

import numpy as np
import pytest
from bs4 import BeautifulSoup

import bayescore as bc
from tests.support.built import json_in, parse, without_scripts
from tests.support.sources import PAGES, directives, source
from workedout.runtime.explorables import export

PAGE_OF = {
    found.argument: page for page in PAGES for found in directives(source(page), "explorable")
}
RAISED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹−", "-0123456789-", ",")
DRAWN = """index => new Promise((done, fail) => {
  const root = document.querySelectorAll('.explorable')[index];
  const look = () => root.ariaBusy === 'false' ? done() : setTimeout(look, 5);
  look();
  setTimeout(() => fail(new Error('The explorable was never drawn')), 90000);
})"""
# A message to the browser costs more than the drawing, so each of these is one.
SLIDE = """async ([index, label, stop, share]) => {
  const root = document.querySelectorAll('.explorable')[index];
  const sliders = root.querySelectorAll('.explorable-slider');
  const [slider, ...others] = [...sliders].filter(each => each.querySelector('label').textContent
    .toLowerCase().includes(label.toLowerCase())).map(each => each.querySelector('input'));
  if (others.length || slider.disabled || !slider.checkVisibility()) throw new Error(label);
  slider.value = stop ?? Math.floor(share * (Number(slider.max) + 1));
  for (const type of ['input', 'change']) slider.dispatchEvent(new Event(type, {bubbles: true}));
  await (DRAWN)(index);
  return slider.ariaValueText;
}""".replace("DRAWN", DRAWN)
PLACES = """root => [...root.querySelectorAll('input, a, button:not(th *)')]
    .filter(control => control.checkVisibility()).map(control => {
  const [{x, y, width}, frame] = [control, root].map(part => part.getBoundingClientRect());
  return [x - frame.x, y - frame.y, width].map(Math.round);
})"""


def exported(kind, *inputs, **named):
    return json.loads(export(kind, *inputs, **named))


def built_data(site, kind):
    return json_in(parse(site, PAGE_OF[kind]), f"[data-kind={kind}] script")


@cache
def figure_alone(site, kind, menus):
    """Its chapter's page, less the other prose and its scripts, which are most of a page's cost."""
    html = (site / f"{PAGE_OF[kind]}.html").read_text("utf-8")
    title, place = re.search("<h1>.*?</h1>", html)[0], html.index(f'data-kind="{kind}"')
    cell = html[html.rindex('<div class="cell ', 0, place) : html.index("</figure>", place)]
    figure = BeautifulSoup(cell, "html.parser")  # which closes its open tags
    start, end = html.index(">", html.index("<article")) + 1, html.index("</article>")
    html = f"{html[:start]}<section>{title}{figure}</section>{html[end:]}"
    html = re.sub(r'(?s)<ul class="pst-show_toc.*?(?=</nav>)', "", html)  # links to lost headings
    html = without_scripts(html, 'mathjax/|id="live-cells"|/questions/|/practice/|/live/')
    if not menus:
        html = re.sub(r'(?s)<nav class="bd-links.*?</nav>|<link rel="preload"[^>]*>', "", html)
        html = without_scripts(
            html, r'src="(?![^"]*/(?:documentation_options|explorables/|theme/(?:dom|settled)))'
        )
    return html.encode()


def agrees(text, value):
    """Is `text` this value, rounded to the digits that it shows?"""
    value = Decimal(value.numerator) / value.denominator if hasattr(value, "numerator") else value
    text = text.translate(RAISED).replace("×10", "e").replace("%", "e-2")
    if text[0] in "<>":
        return (value < Decimal(text[1:])) == (text[0] == "<")
    if text == "0":
        return value == 0
    shown = Decimal(text)
    return abs(shown - Decimal(value)) <= Decimal("0.52").scaleb(shown.as_tuple().exponent)


def check_crowd(figure, ill, hit, alarm):
    test = bc.Model({"ill": {1: hit, 0: 1 - hit}, "well": {1: alarm, 0: 1 - alarm}})
    belief = bc.Belief(test, {"ill": ill, "well": 1 - ill}).observe(1)
    assert agrees(figure.readouts["P(cancer | positive)"], belief.posterior["ill"])

    shares = {
        "cancer, positive": ill * hit,
        "no cancer, positive": (1 - ill) * alarm,
        "no cancer, negative": (1 - ill) * (1 - alarm),
        "cancer, negative": ill * (1 - hit),
    }
    everyone = int(figure.texts(".explorable-title")[0].split()[0].replace(",", ""))
    for label, (name, share) in zip(figure.labels(), shares.items(), strict=True):
        count, group = label.split(" ", 1)
        assert group == name
        assert agrees(count, everyone * share)
    areas = np.prod(figure.boxes(), axis=1)
    if len(areas) == 16:  # three boxes for each group, and its swatch in the key
        drawn = areas.reshape(4, 4)[:, :3].sum(axis=1)
    else:  # everyone, and over them three corners of three boxes each
        positive, found, missed = areas[1:].reshape(3, 3).sum(axis=1)
        assert positive**0.5 + missed**0.5 < areas[0] ** 0.5, "the corners overlap"
        drawn = np.array([found, positive - found, areas[0] - positive - missed, missed])
    assert drawn / drawn.sum() == pytest.approx(list(map(float, shares.values())), abs=1e-6)


class Explorable:
    def __init__(self, page, index=0):
        self.page, self._index = page, index
        self.root = page.locator(".explorable").nth(index)

    def settle(self):
        self.page.evaluate(DRAWN, self._index)  # one message, where a locator takes three

    def slider(self, label):
        return self.root.locator(f".explorable-slider:has(label:has-text('{label}')) input")

    def slide(self, label, stop):
        """Move to a stop, counted from the left, and return what the slider then says."""
        return self.page.evaluate(SLIDE, [self._index, label, stop]).translate(RAISED)

    def slide_at_random(self, label, random):
        moved = [self._index, label, None, random.random()]
        return self.page.evaluate(SLIDE, moved).translate(RAISED)

    def setting(self, label):
        return self.slider(label).get_attribute("aria-valuetext").translate(RAISED)

    def choose(self, group, option):
        self.root.locator(f"legend:text-is('{group}') + div").get_by_label(option).check()
        self.settle()

    def press(self, name):
        self.root.get_by_role("button", name=name, exact=True).click()
        self.settle()

    def texts(self, selector):
        return self.root.locator(selector).all_text_contents()

    @property
    def readouts(self):
        texts = self.texts("dt, dd")
        return dict(zip(texts[::2], texts[1::2], strict=True))

    @property
    def note(self):
        return self.texts(".explorable-note")[0]

    def labels(self, chart=0):
        return self.texts(f".explorable-chart:nth-child({chart + 1}) .labels-marks text")

    def boxes(self, chart=0):
        """The width and height, in pixels, of each rectangle drawn."""
        marks = self.root.locator(f".explorable-chart:nth-child({chart + 1}) .boxes-marks path")
        return marks.evaluate_all("ms => ms.map(m => [m.getBBox().width, m.getBBox().height])")

    def places(self):
        """Where each control is. The rows of the number game's table come and go."""
        return self.root.evaluate(PLACES)

    def picture(self):
        """The shape and place of every mark."""
        return sorted(re.findall(r' (?:d|transform)="(.*?)"', self.root.inner_html()))
