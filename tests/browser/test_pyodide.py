"""Cells in Pyodide. Each start takes seconds, so each test makes the most of one."""

import json
import re

import pytest
from playwright.sync_api import expect

from hosting.chromium import settle
from hosting.static import hosted
from tests.support.built import built_outputs
from tests.support.live import LivePage, differences
from tests.support.local_server import wait_until
from tests.support.reader import stop_and_crash
from tests.support.sources import CHAPTERS, PAGES_WITH_CELLS
from tests.support.tabs import Tabs, go, laid_out

pytestmark = pytest.mark.slow
SAVE_DATA = "Object.defineProperty(navigator, 'connection', { value: { saveData: true } })"
RECURSION = "from functools import cache\n@cache\ndef f(n): return n and f(n - 1)\nf(450)"
WATCH_COMPILING = """import sys
sys.seen = []
def watch(event, details, seen=sys.seen):
    if event == "compile": seen.append(details[1])
sys.addaudithook(watch)"""
WHICH_WERE_COMPILED = """import sys, matplotlib.pyplot
ends = ["/axes/_axes.py", "/dateutil/rrule.py", ".zip/calendar.py", "/pyplot.py"]
print(*(end for end in ends if any(str(path).endswith(end) for path in sys.seen)))"""


def test_it_loads_what_is_needed_when_it_is_needed_and_names_its_pitfalls(read, sample_host):
    def asked_for(word):
        return any(word in path for path in sample_host.requests)

    reader = read(sample_host)
    assert not any(map(asked_for, ["pyodide/", "worker", "codemirror", ".whl", ".zip"]))
    assert reader.run(4, "print(die[0] * 3)") == "1/2"
    assert asked_for("numpy") and not asked_for("matplotlib")
    assert reader.page.errors == []

    assert "32 bits" in reader.run(4, "import numpy as np\nprint(np.prod(np.arange(361, 366)))")
    said = reader.run(4, RECURSION)
    assert "RecursionError" in said and "Cell 4, line 3" in said

    said = reader.run(8, "print('once')\nimport pandas as pd\npd.Series([1, 2]).plot.bar();")
    assert said == "once"
    expect(reader.output(8).locator("img")).to_be_visible()
    reader.press(4, "Restore")
    reader.run_all()
    expect(reader.cell(7).locator(".live-note")).to_contain_text("downloaded data")
    expect(reader.status).to_have_text("Done. 1 cell could not run here.")


def test_a_dropped_download_is_tried_again_and_the_next_page_is_ready(read, sample_host, pyodide):
    reader = read(sample_host, "book/living")
    picture = reader.output(4).locator("img")
    sample_host.replaced = {next(pyodide.glob("cycler-*")).name: None}
    reader.box("Sweets").click()
    expect(reader.dock.get_by_role("progressbar")).to_be_visible()
    reader.set("Sweets", "20")
    expect(reader.article).to_contain_text("That makes five red ones")
    expect(reader.cell(4)).to_contain_text("book’s numbers. It needs matplotlib, which did not")
    expect(picture).to_have_attribute("alt", "It rises to 2.")
    sample_host.replaced = {}
    reader.set("Sweets", "24")
    expect(picture).to_have_attribute("alt", "It rises to 6.")

    page = reader.page
    wait_until(lambda: page.evaluate("caches.match('/bytecode').then(Boolean)"), "the bytecode")
    page.clock.install()
    held = []
    page.route("**/live/page.js", lambda route: held.append(route))
    with page.expect_worker() as started:
        page.goto(sample_host.url("book/living"), wait_until="commit")
    wait_until(lambda: page.evaluate("true") and held, "the request for the page's script")
    held[0].continue_()
    page.unroute("**/live/page.js")
    settle(page)
    expect(reader.dock).to_be_hidden()
    reader.set("Sweets", "12")
    assert page.workers == [started.value]
    with started.value.expect_event("close"):
        page.clock.fast_forward("21:00")
    expect(reader.article).to_contain_text("That makes three red ones")
    reader.set("Sweets", "16")
    expect(picture).to_have_attribute("alt", "It rises to 4.")

    page.add_init_script(SAVE_DATA)
    sample_host.requests.clear()
    go(page, sample_host.url("book/living")).evaluate("caches.match('/bytecode').then(Boolean)")
    laid_out(page)
    assert not any("kernel.json" in path for path in sample_host.requests)


def test_on_a_first_visit_a_second_worker_compiles_what_figures_need_and_ends(read, sample_host):
    reader = read(sample_host, "book/living")
    ended = []
    reader.page.on("worker", lambda worker: worker.on("close", lambda _: ended.append(worker.url)))
    reader.box("Sweets").click()
    wait_until(lambda: reader.page.evaluate("true") and ended, "the second worker's end")
    assert len(ended) == len(reader.page.workers) == 1
    reader.run(5, WATCH_COMPILING)
    assert reader.run(5, WHICH_WERE_COMPILED) == "/pyplot.py"
    assert reader.page.errors == []


def test_a_host_may_give_webassembly_another_type(read, sample_host, pyodide):
    sample_host.replaced[".wasm"] = (pyodide / "pyodide.asm.wasm").read_bytes()  # with no type
    assert read(sample_host).run(8, "print('mine')") == "mine"


def test_without_webassembly_the_page_says_so(read, sample_host):
    reader = read(sample_host, script="delete window.WebAssembly")
    reader.run(8)
    expect(reader.status).to_contain_text("WebAssembly, which is switched off")


def test_with_no_network_run_says_what_to_do(read, sample_host):
    reader = read(sample_host)
    reader.page.context.set_offline(True)
    assert reader.run(8) == "6"
    expect(reader.status).to_contain_text("Check your connection")


def test_from_another_origin_it_stops_crashes_and_starts_again(read, sample, sample_host, pyodide):
    with hosted(pyodide) as other:
        settings = json.loads((sample.site / "_static/live/kernel.json").read_text())
        moved = json.dumps(settings | {"pyodide": other.root})
        sample_host.replaced["kernel.json"] = moved.encode()
        stop_and_crash(read(sample_host))
        assert any(path.endswith(".wasm") for path in other.requests)


def test_a_failed_download_is_named_and_can_be_retried(read, sample_host):
    reader = read(sample_host)
    reader.edit(8, "print('mine')")
    for file, body in [
        ("pyodide.mjs", None),
        (".wasm", None),
        (".wasm", b"<html>Please log in</html>"),
        ("wasm32.whl", None),
        ("python.zip", None),
    ]:
        sample_host.replaced = {file: body}
        assert reader.run(8) == "6"
        expect(reader.status).to_contain_text(file)
        expect(reader.status).to_contain_text("make serve")
    sample_host.replaced = {}
    assert reader.run(8) == "mine"


START = """async () => {
  const start = document.querySelector("script[src*='live/start.js']").src;
  const { PyodideKernel } = await import(new URL("pyodide-kernel.js", start));
  return new PyodideKernel();
}"""
RUN = """async (kernel, [page, run, pictures]) => {
  const replies = [];
  const request = { page, run, edits: {}, inputs: {}, shown: {} };
  const ask = request => kernel.run(request, some => replies.push(...some), () => {});
  await ask(request);
  for (const picture of pictures) await ask({ ...request, page: undefined, picture });
  return replies;
}"""


@pytest.fixture(scope="module")
def kernel(site, pyodide, browser):
    """The site's own worker, with no chapter around it."""
    with hosted(site) as host, Tabs(browser) as tabs:
        host.replaced["kernel.json"] = b'{"kernel": "pyodide", "pyodide": "pyodide/"}'
        yield tabs.open(host.url("genindex")).evaluate_handle(START)


def words_in(svg):
    """matplotlib notes each piece of text in a comment. Its ticks vary between versions."""
    return {text for text in re.findall("<!-- (.*?) -->", svg) if re.search("[a-z]{3} ", text)}


@pytest.mark.parametrize("name", PAGES_WITH_CELLS)
def test_every_cell_figure_and_value_is_as_it_was_built(site, kernel, name):
    page = LivePage.built(site, name)
    figures = [cell["id"] for cell in page.described["cells"] if cell["isFigure"]]
    page.hear(kernel.evaluate(RUN, [json.dumps(page.described), page.everything, figures]))
    assert [why for id, why in page.stuck.items() if "downloaded data" not in why] == []
    for id in set(figures) - page.stuck.keys():
        # Another version of matplotlib drew the book's, so only their words are the same.
        [(kind, svg)] = page.outputs.pop(id)
        assert words_in(svg) == words_in(dict(built_outputs(site, name, id))[kind]), id
    assert list(differences(site, name, page)) == []
    assert min(len(page.outputs), len(page.values)) >= (4 if name in CHAPTERS else 0)
