"""The number game's board and address. Its arithmetic is tested in tests/scripts."""

from decimal import Decimal
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

import bayescore as bc
from tests.support.explorables import Explorable, agrees
from tests.support.tabs import PHONE, go, reload

SPACES = {"murphy": "32 concepts", "tenenbaum": "rules + intervals"}


class Game(Explorable):
    @property
    def field(self):
        return self.root.get_by_role("textbox", name="Examples")

    @property
    def problem(self):
        return self.texts("[role=alert]")[0]

    @property
    def examples(self):
        return [int(text) for text in self.texts("[aria-pressed=true]")]

    @property
    def membership(self):
        cells = self.root.locator(".number-game-grid button")
        return cells.evaluate_all("cells => cells.map(cell => cell.title.split(': ')[1])")

    @property
    def rows(self):
        rows = self.root.locator("tbody tr")
        return rows.evaluate_all("rows => rows.map(r => [...r.cells].map(c => c.textContent))")

    def cell(self, number):
        return self.root.locator(".number-game-grid button").nth(number - 1)

    def type(self, text):
        self.field.fill(text)
        self.settle()


@pytest.fixture
def play(explore):
    return lambda query="", **options: explore("number-game", query, Game, **options)


def check(game, examples, space, sampling="strong", predict="average"):
    belief = getattr(bc.number_game, space)(sampling=sampling).update(examples)
    best = belief.map_estimates[0]
    membership = belief.membership()
    if predict == "map":
        membership = {number: int(number in belief.members(best)) for number in membership}
    wrong = [n for n, text in enumerate(game.membership, 1) if not agrees(text, membership[n])]
    assert not wrong, examples
    heights = [height for _, height in game.boxes()]
    expected = [float(p / max(membership.values())) for p in membership.values()]
    assert [height / max(heights) for height in heights] == pytest.approx(expected, abs=1e-3)

    rows, logs = game.rows, belief.log_posterior
    leading = sorted((logs[concept] for concept in belief.version_space), reverse=True)[:8]
    assert [logs[name] for name, *_ in rows] == pytest.approx(leading)
    for name, prior, likelihood, posterior in rows:
        assert agrees(prior, belief.prior[name])
        assert agrees(likelihood, Decimal(belief.log_likelihood[name]).exp())
        assert agrees(posterior, Decimal(logs[name]).exp())
    (label, name), (_, fitting) = game.readouts.items()
    assert name == best
    ties = len(belief.map_estimates)
    assert label == "MAP concept" + (f" (first of {ties} tied)" if ties > 1 else "")
    assert fitting == f"{len(belief.version_space):,} of {len(belief.prior):,}"


def test_the_lectures_values(play):
    game = play("?examples=16,8,2,64&space=murphy")
    assert [(row[0], row[3]) for row in game.rows[:2]] == [
        ("powers of 2", "0.974"),
        ("powers of 2 except 32", "0.0202"),
    ]
    game.choose("Space", SPACES["tenenbaum"])
    game.press("16, 23, 19, 20")
    assert [game.membership[n - 1] for n in (6, 17, 25)] == ["0.0514", "1.00", "0.526"]


def test_bad_examples_are_explained_and_nothing_is_lost(play):
    game = play("?examples=16,8")
    before, text = game.membership, "<b>16</b>"
    game.type(text)
    assert "“<b>16</b>” is not a whole number" in game.problem
    assert (game.field.input_value(), game.membership) == (text, before)
    expect(game.field).to_have_attribute("aria-invalid", "true")
    assert parse_qs(urlsplit(game.page.url).query)["examples"] == ["16,8"]
    game.type("16 8 2 64 " * 50)
    assert game.problem == ""
    check(game, [16, 8, 2, 64] * 50, "tenenbaum")
    game.press("Clear")
    check(game, [], "tenenbaum")


@pytest.mark.slow
def test_only_finished_examples_are_played_and_the_text_is_kept(play):
    game = play("?space=murphy")
    page, address = game.page, game.page.url
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))
    game.field.select_text()
    game.field.press_sequentially("16, 8, 2, 64, 12")
    assert game.examples == [2, 8, 16, 64]
    page.clock.run_for(2000)
    assert game.examples == [2, 8, 12, 16, 64]
    game.field.press("8")
    page.clock.resume()
    page.wait_for_url(lambda url: "examples=16,8,2,64&" in url)

    other = Game(go(page.context.new_page(), address))
    expect(other.field).to_have_value("16, 8, 2, 64, 128")
    other.press("16, 23, 19, 20")
    reload(page)
    expect(game.field).to_have_value("16, 8, 2, 64, 128")
    assert game.problem == "“128” is not between 1 and 100. In play: 16, 8, 2, 64."
    check(game, [16, 8, 2, 64], "murphy")
    go(page, f"{address}&examples=7")
    assert game.examples == [7]


def test_a_chance_is_read_by_touch_or_keyboard(play):
    game = play("?examples=16,23,19,20", **PHONE)
    game.root.get_by_label("Read only").tap()
    game.cell(25).tap()
    assert game.texts(".number-game-reader span") == ["Chance of 25: 0.526"]
    for key in ["ArrowUp", "ArrowUp", "ArrowRight"]:
        game.page.keyboard.press(key)
    assert game.texts(".number-game-reader span") == ["Chance of 6: 0.0514"]
    assert game.examples == [16, 19, 20, 23]


@pytest.mark.slow
def test_the_board_stays_put(play):
    game = play("?space=murphy", menus=True, **PHONE)
    game.type("16.5")
    places = game.places()
    game.cell(37).tap()
    game.settle()
    for preset in ["16, 8, 2, 64", "16, 23, 19, 20", "Clear"]:
        assert game.places() == places
        game.press(preset)
    assert game.places() == places


def test_the_grid_takes_taps_and_keys(play):
    game = play("?examples=60", menus=True, **PHONE)
    game.cell(80).tap()
    game.cell(60).tap()
    game.cell(60).focus()
    for key in ["ArrowUp", "ArrowLeft", "Enter", "Home", "ArrowLeft", "ArrowRight", "Space"]:
        game.page.keyboard.press(key)
    game.settle()
    assert game.field.input_value() == "80, 49, 2"
    check(game, [80, 49, 2], "tenenbaum")


def test_a_concept_shows_its_numbers(play):
    game = play("?examples=16&space=murphy")
    game.root.get_by_role("button", name="powers of 4").focus()
    assert game.texts(".number-game-member") == ["4", "16", "64"]


def test_the_address_holds_the_state(play):
    game = play("?course=ml")
    assert game.page.url.endswith("?course=ml")
    game.type("{16, 16; 4}")
    game.choose("Space", SPACES["murphy"])
    game.choose("Sampling", "weak")
    game.choose("Predict by", "MAP")
    query = "?examples=16,16,4&space=murphy&sampling=weak&predict=map"
    game.page.wait_for_url(lambda url: url.endswith(f"{query}&course=ml#explore-number-game"))
    link = game.root.get_by_role("link").get_attribute("href")
    assert link.endswith(f"{query}#explore-number-game")

    follower = play(link[link.index("?") :], menus=True)
    check(follower, [16, 16, 4], "murphy", "weak", "map")
    expect(follower.field).to_have_value("16, 16, 4")
    expect(follower.field).to_be_in_viewport()
    follower.press("Reset")
    check(follower, [60], "tenenbaum")


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("examples=%3Ci%3E16", "“<i>16” is not a whole number"),
        ("examples=4&examples=5", "“examples” more than once"),
        ("sampling=medium", "It must be strong or weak"),
    ],
)
@pytest.mark.slow
def test_a_bad_link_is_explained_and_its_good_parts_are_used(play, query, cause):
    game = play(f"?{query}&space=murphy")
    assert cause in game.problem
    check(game, [60], "murphy")
