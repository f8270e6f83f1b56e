"""What every explorable promises, and that each agrees with bayescore on seeded random input."""

import re
from decimal import Decimal
from fractions import Fraction as F
from itertools import pairwise
from random import Random

import numpy as np
import pytest
from playwright.sync_api import expect

import bayescore as bc
from tests.support.explorables import PAGE_OF, Explorable, agrees, check_crowd, exported
from tests.support.tabs import PHONE, laid_out
from workedout.runtime.explorables import KINDS

# The kinds share their controls, so `make test` tries those of one.
every_kind = pytest.mark.parametrize(
    "kind",
    [pytest.param(kind, marks=[] if kind == "iris" else pytest.mark.slow) for kind in PAGE_OF],
)


def test_the_book_has_every_kind_but_the_general_one():
    assert set(PAGE_OF) >= set(KINDS) - {"bars"}


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [("3.1%", F(8, 257), 0.032), ("1.4×10⁻⁴", F(9, 65536), 1.3e-4), ("0", 0, 1e-300)],
)
def test_the_comparison_tells_right_from_wrong(text, right, wrong):
    assert agrees(text, right)
    assert not agrees(text, wrong)


@every_kind
def test_every_control_moves_the_picture_by_keyboard_and_reset_restores_it(explore, kind):
    figure = explore(kind, menus=True)
    address, start = figure.page.url.split("#")[0], (figure.picture(), figure.readouts)
    for control in figure.root.locator("[type=range], [type=radio]:checked, .spam-subject").all():
        control.press("ArrowRight")
        if kind == "spam":
            control.press_sequentially(" free ")
        figure.settle()
        assert figure.picture() != start[0]
        figure.press("Reset")
        assert (figure.picture(), figure.readouts) == start
    assert figure.page.url.startswith(address), "an arrow key turned the page"
    assert_no_control_moves(figure)


@every_kind
def test_it_fits_a_phone_answers_a_tap_and_gives_way_on_paper(explore, kind):
    figure = explore(kind, menus=True, **PHONE)
    start = figure.picture()
    control = figure.root.locator("[type=range], [type=radio]:not(:checked), .spam-subject").first
    control.tap(position={"x": control.bounding_box()["width"] - 8, "y": 12})
    if kind == "spam":
        figure.page.keyboard.type(" free antidisestablishmentarianism")
    figure.settle()
    assert figure.picture() != start
    edges = figure.root.locator("svg, .labels-marks text, input, button, td").evaluate_all(
        "parts => parts.map(p => p.getBoundingClientRect()).flatMap(box => [box.left, box.right])"
    )
    assert 0 <= min(edges) < max(edges) <= 360

    assert_shares_one_view(figure)
    assert_no_control_moves(figure)

    holder = figure.page.locator("figure:has(.explorable)")
    expect(holder.locator("img")).to_be_hidden()
    expect(holder.locator(".caption-number")).to_be_visible()
    expect(holder.locator(":is(.caption-text, .explorable-caption):visible")).to_have_count(1)
    figure.page.emulate_media(media="print")
    assert_shows_the_static_figure(figure.page)


def assert_shares_one_view(figure):
    """In what a browser's bars and the book's header leave of a 390 by 844 screen."""
    figure.page.set_viewport_size({"width": 390, "height": 664})
    figure.root.scroll_into_view_if_needed()
    laid_out(figure.page)
    results = figure.root.locator("svg, dd")
    for controls in (".explorable-controls input, .explorable-row > *", ".number-game-grid"):
        edges = results.or_(figure.root.locator(controls)).evaluate_all(
            "parts => parts.map(p => p.getBoundingClientRect()).flatMap(b => [b.top, b.bottom])"
        )
        assert max(edges) - min(edges) <= 664 - 56
    sizes = figure.root.locator("text, td, dt, span, button").evaluate_all(
        "parts => parts.map(part => parseFloat(getComputedStyle(part).fontSize))"
    )
    assert min(sizes) >= 11


@pytest.mark.parametrize("kind", ["iris", pytest.param("number-game", marks=pytest.mark.slow)])
def test_it_fills_a_projector_by_keyboard_and_escape_returns(explore, kind):
    figure = explore(kind, menus=True, viewport={"width": 1024, "height": 768})
    page, button = figure.page, figure.root.locator(".explorable-full-screen")
    before = figure.places()
    button.press("Enter")
    expect(button).to_have_text("Exit full screen")
    laid_out(page)
    box = figure.root.bounding_box()
    assert (box["x"], box["width"]) == pytest.approx((0, 1024), abs=1)
    assert 0 <= box["y"] < 600 < box["y"] + box["height"] <= 768
    lettering = figure.root.locator("text").first.evaluate(
        "text => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a"
    )
    assert lettering > 16.5
    assert_no_control_moves(figure)
    page.keyboard.press("Escape")
    expect(button).to_have_text("Full screen")
    expect(button).to_be_focused()
    laid_out(page)
    assert figure.places() == before


def assert_no_control_moves(figure):
    places = figure.places()
    for end in ("Home", "End"):
        for slider in figure.root.locator("[type=range]").all():
            slider.press(end)
            figure.settle()
            assert figure.places() == places
    figure.press("Reset")
    assert figure.places() == places


def assert_shows_the_static_figure(page):
    figure = page.locator("figure:has(.explorable)").first
    expect(figure.locator("img")).to_be_visible()
    expect(figure.locator(".caption-text")).to_be_visible()
    expect(figure.locator(".explorable, .explorable-caption").filter(visible=True)).to_have_count(0)


@pytest.mark.slow
def test_the_static_figure_stands_in_without_scripts_and_in_the_pdf(sample, sample_tex, open_page):
    url = sample.path("bars").as_uri()
    assert_shows_the_static_figure(open_page(url, java_script_enabled=False))
    assert "Still picture" in sample_tex
    assert "controls" not in sample_tex


def test_the_static_figure_returns_if_drawing_fails(sample, open_page):
    broken = "{get: () => () => Promise.reject(Error('No chart')), set() {}}"
    script = f"Object.defineProperty(window, 'vegaEmbed', {broken})"
    page = open_page(sample.path("bars").as_uri(), script)
    assert_shows_the_static_figure(page)
    assert set(page.thrown) == {"No chart"}


def test_the_manuals_example_works_twice_on_a_page_from_a_file(sample, open_page):
    page = open_page(sample.path("bars").as_uri())
    first, second = Explorable(page, 0), Explorable(page, 1)
    before = second.labels()
    first.slide("ones", 2)
    first.slide("zeros", 7)
    belief = bc.Belief(bc.bernoulli([F(1, 4), F(1, 2), F(3, 4)])).update({1: 2, 0: 7})
    assert list(map(agrees, first.labels(), belief.posterior.values())) == [True] * 3
    assert second.labels() == before != first.labels()
    assert second.setting("ones") == "6"
    assert page.errors == []


def test_charts_follow_the_theme_and_the_width(explore):
    figure = explore("map-predictive")
    bar, chart = figure.root.locator(".boxes-marks path").first, figure.root.locator("svg")
    light = f"rgb{tuple(bytes.fromhex(bc.plot.POSTERIOR[1:]))}"
    expect(bar).to_have_css("fill", light)
    figure.page.evaluate("document.documentElement.dataset.theme = 'dark'")
    expect(bar).not_to_have_css("fill", light)
    figure.page.set_viewport_size(PHONE["viewport"])
    expect(chart).to_have_attribute("width", re.compile(r"^[23]\d\d$"))


@pytest.mark.parametrize("kind", ["coin", "map-predictive", "iris"])
def test_weights_that_are_all_zero_are_explained_and_can_be_mended(explore, kind):
    figure = explore(kind)
    for slider in figure.slider("weight").all():
        slider.fill("0")
    figure.settle()
    assert "Every weight is 0" in figure.note
    assert set(figure.readouts.values()) == {"–"}
    figure.slider("weight").first.fill("1")
    figure.settle()
    assert "–" not in figure.readouts.values()
    assert not re.search("NaN|Infinity", figure.root.inner_html())


def test_gaussian(explore):
    figure, random = explore("gaussian"), Random(1)
    assert list(figure.readouts.values()) == ["0.683", "0.399"]
    for _ in range(6):
        names = ["Mean", "Variance", "Left end", "Right end"]
        for name in random.sample(names, 4):
            figure.slide_at_random(name, random)
        mean, variance, a, b = (float(figure.setting(name)) for name in names)
        bell = bc.Normal(mean, variance)
        area, peak = figure.readouts.values()
        assert agrees(area, bell.between(a, b))
        assert agrees(peak, bell.pdf(mean))
        assert figure.labels(0) + figure.labels(1) == [f"area {area}", f"rise {area}"]


def test_cancer(explore):
    figure, random = explore("cancer"), Random(2)
    assert list(figure.readouts.values()) == ["3.1%", "32 of 1,028"]
    names = ["Prevalence", "Sensitivity", "False-positive rate"]
    for _ in range(5):
        check_crowd(figure, *(F(figure.slide_at_random(name, random)[:-1]) / 100 for name in names))


def test_coin(explore):
    figure, random = explore("coin"), Random(3)
    thetas = [F(1, 4), F(1, 2), F(3, 4)]

    def check(flips):
        prior = {theta: int(figure.setting(str(theta))) for theta in thetas}
        belief = bc.Belief(bc.bernoulli(thetas), prior).update(flips)
        for chart, logs in enumerate([belief.log_likelihood, belief.log_posterior], 1):
            values = [Decimal(log).exp() for log in logs.values()]
            assert list(map(agrees, figure.labels(chart), values)) == [True] * 3
        assert list(map(agrees, figure.labels(0), belief.prior.values())) == [True] * 3
        mle, most_probable, predictive = figure.readouts.values()
        assert mle == ", ".join(map(str, belief.ml_estimates))
        assert most_probable == ", ".join(map(str, belief.map_estimates))
        assert agrees(predictive, belief.predictive()[1])

    check([0, 1, 1, 1, 0, 1, 1, 1])
    figure.press("Clear")
    check(flips := [])
    for _ in range(6):
        flips.append(random.randint(0, 1))
        figure.press(f"Add a {flips[-1]}")
        figure.slide_at_random(str(random.choice(thetas[::2])), random)
        check(flips)
    # Enough that a plain product of probabilities would underflow.
    add = figure.root.get_by_role("button", name="Add a 1")
    add.evaluate("button => { for (let i = 0; i < 800; i++) button.click() }")
    figure.settle()
    check(flips + [1] * 800)


def test_map_predictive(explore):
    figure, random = explore("map-predictive"), Random(4)
    assert list(figure.readouts.values()) == ["0.1", "0.550"]
    assert "disagree" in figure.note
    forecasts = [F(1, 10), F(8, 10), F(9, 10)]
    for weights in [[3, 3, 3], *([random.randint(1, 10) for _ in range(3)] for _ in range(7))]:
        for forecast, weight in zip(forecasts, weights, strict=True):
            figure.slide(str(float(forecast)), weight)
        belief = bc.Belief(bc.bernoulli(forecasts), dict(zip(forecasts, weights, strict=True)))
        most_probable, predictive = figure.readouts.values()
        assert tuple(map(F, most_probable.split(", "))) == belief.map_estimates
        assert agrees(predictive, belief.predictive()[1])
        heights = np.array(figure.boxes())[:, 1]
        assert heights / heights.sum() == pytest.approx(np.divide(weights, sum(weights)), abs=1e-3)
        sides = {
            (h - F(1, 2)) * (belief.predictive()[1] - F(1, 2)) < 0 for h in belief.map_estimates
        }
        assert ("disagree" in figure.note) == (sides == {True})


# For each flower: where it is drawn, and which regions are painted there.
FLOWERS_DRAWN = """root => [...root.querySelectorAll('.dots-marks path')].slice(0, 150).map(dot => {
  const {e: x, f: y} = dot.transform.baseVal[0].matrix;
  return [...root.querySelectorAll('.regions-marks path')].map(r => r.isPointInFill({x, y}));
})"""


def test_iris(explore):
    figure, random, iris = explore("iris"), Random(5), bc.datasets.iris()
    species = sorted(set(iris.labels))
    for covariance in ["diagonal", "shared", "full"]:
        pair = random.sample(range(4), 2)
        figure.choose("Across", iris.feature_names[pair[0]])
        figure.choose("Up", iris.feature_names[pair[1]])
        figure.choose("Covariance", covariance)
        prior = {name: int(figure.slide_at_random(name, random)) for name in species}
        points = iris.features[:, pair]
        fit = bc.GaussianClassifier(covariance, prior).fit(points, iris.labels)
        assert figure.readouts["Correct"] == f"{(fit.predict(points) == iris.labels).sum()} of 150"
        # A border is traced on a grid, so only flowers clear of one are sure to be inside.
        chances, painted = fit.predict_proba(points), np.array(figure.root.evaluate(FLOWERS_DRAWN))
        clear = chances.max(axis=1) > 0.6
        assert clear.sum() > 75
        assert (painted[clear] == (chances[clear] > 0.6)).all()


def test_iris_swaps_its_axes_rather_than_repeat_a_feature(explore):
    figure = explore("iris")
    figure.choose("Across", "petal width")
    assert figure.texts(".role-axis-title text") == ["petal width (cm)", "petal length (cm)"]


def test_data_prior(explore):
    figure, random = explore("data-prior"), Random(6)
    fair, bent = F(1, 2), F(3, 4)
    assert "grows in fours" in figure.note
    for stop in range(int(figure.slider("Prior odds").get_attribute("max")) + 1):
        odds = figure.slide("Prior odds", stop)
        prior = {fair: 1, bent: 0 if odds == "prior of zero" else F(1, int(odds.split()[0]))}
        n = int(figure.slide_at_random("Sample size", random))
        belief = bc.Belief(bc.bernoulli([fair, bent]), prior).update([1, 1, 1, 0] * (n // 4))
        ratio, posterior, most_probable = figure.readouts.values()
        assert agrees(ratio, n * (0.75 * np.log(1.5) + 0.25 * np.log(0.5)))
        assert agrees(posterior, belief.posterior[bent])
        assert most_probable == ", ".join(map(str, belief.map_estimates))
    assert (odds, posterior) == ("prior of zero", "0")


def show(figure, *inputs):
    """Give it new data, as the page does."""
    send = "(root, detail) => root.dispatchEvent(new CustomEvent('explorable:data', {detail}))"
    figure.root.evaluate(send, exported(figure.root.get_attribute("data-kind"), *inputs))
    figure.settle()


@pytest.mark.slow
def test_spam(explore):
    figure, mail = explore("spam"), bc.datasets.spam_subjects()
    box, classifier = figure.root.get_by_label("Subject"), bc.TextClassifier()
    show(figure, classifier.fit(mail.words, mail.labels), "hello")

    def check(words):
        figure.settle()
        ham, spam = classifier.predict_proba([words])[0]
        assert list(map(agrees, figure.readouts.values(), [spam / ham, spam])) == [True] * 2
        names, numbers = figure.labels()[::2], figure.labels()[1::2]
        logs = np.log([float(n.replace(",", "").replace("ignored", "1")) for n in numbers])
        assert logs[:-1].sum() == pytest.approx(np.log(spam / ham), abs=0.05)
        widths = np.array(figure.boxes())[:, 0]
        assert widths / widths.sum() == pytest.approx(abs(logs) / abs(logs).sum(), abs=0.01)
        return dict(zip(names, numbers, strict=True))

    box.fill("Re: FREE <xyzzy>free")
    bars = check(["re", "free", "free"])
    assert list(bars) == ["prior odds", "re", "free × 2", "xyzzy", "posterior odds"]
    assert bars["xyzzy"] == "ignored"

    box.fill(text := "re the new list for your money is in a free report on our life")
    assert "6 other words" in check(text.split())
    show(figure, classifier.set_params(smoothing=5).fit(mail.words, mail.labels), "hello")
    expect(box).to_have_value(text)
    check(text.split())

    box.fill("a " * 150)
    assert (len(box.input_value()), "200 characters" in figure.note) == (200, True)
    show(figure, bc.TextClassifier(0).fit([["hi"], ["win"]], ["ham", "spam"]), "hi win")
    assert figure.labels()[3::2] == ["0", "∞", "0/0"]
    assert "NaN" not in figure.root.inner_html()


@pytest.mark.slow
def test_threshold(explore):
    figure, random = explore("threshold"), Random(7)
    for p in (F(8, 257), F(0), F(1), F(2, 3)):
        show(figure, 100, 1, p, "act", "wait")
        miss, alarm = (F(figure.slide_at_random(name, random)) for name in ("miss", "alarm"))
        loss = {"act": {1: 0, 0: alarm}, "wait": {1: miss, 0: 0}}
        decision = bc.decide({1: p, 0: 1 - p}, loss)
        assert agrees(figure.readouts["Threshold"], alarm / (alarm + miss))
        assert (figure.readouts["Best action"],) == decision.best
        losses = re.findall(r"(\S+) for", figure.note)
        assert list(map(agrees, losses, decision.expected_loss.values())) == [True] * 2
        assert not re.search("NaN|Infinity", figure.root.inner_html())
        on_both = """root => {
          const {e: x, f: y} = root.querySelector('.rings-marks path').transform.baseVal[0].matrix;
          return [...root.querySelectorAll('.mark-line path')].map(l => l.isPointInStroke({x, y}));
        }"""
        assert figure.root.evaluate(on_both) == [True] * 2


@pytest.mark.slow
def test_metropolis(explore):
    figure = explore("metropolis")
    samples = bc.metropolis(lambda point: -(point @ point) / 2, {"a": 0}, draws=1000, seed=1)
    draws = samples.draws[:, :, 0]
    show(figure, lambda step: draws if step < 100 else np.zeros((4, 9)), 1)
    moved = np.mean([a != b for chain in draws for a, b in pairwise(chain)])
    expected = [moved, samples.r_hat[0], samples.ess[0]]
    assert list(map(agrees, figure.readouts.values(), expected)) == [True] * 3
    lines = figure.root.locator(".paths-marks path")
    for chain, line in zip(draws, lines.all(), strict=True):
        rises = np.array(re.findall(r",(-?\d+)", line.get_attribute("d")), int)
        assert np.corrcoef(rises.cumsum(), chain)[0, 1] > 0.999
    # The scale's own ticks say how high the first chain's box should stand.
    ticks = figure.root.locator(".role-axis-label").last.locator("text")
    heights = ticks.evaluate_all("all => all.map(tick => tick.getScreenCTM().f)")
    values = [float(text.replace("−", "-")) for text in ticks.all_text_contents()]
    ends = """line => {
      const [{y, height}, {d, f}] = [line.getBBox(), line.getScreenCTM()];
      return [f + d * y, f + d * (y + height)];
    }"""
    drawn = np.polyval(np.polyfit(heights, values, 1), lines.first.evaluate(ends))
    assert drawn == pytest.approx([draws[0].min(), draws[0].max()], abs=0.25)
    assert figure.slide("Step", 8) == "100"
    assert list(figure.readouts.values()) == ["0%", "∞", "0"]
