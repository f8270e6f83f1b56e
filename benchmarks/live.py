"""How long Pyodide keeps a reader waiting, beside the last release.

Pyodide is the `make pyodide` copy, on a second origin that lets it be cached, as its own does.
"""

import json
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import Browser, Page

from hosting import chromium
from hosting.static import CACHED, Host, hosted

from .built_site import browsing, new_tab
from .project import ROOT, add_pyodide, released
from .results import Result, as_long, duration

FIRST, NEXT = "book/04-bayes-rule", "book/07-posterior"
ROUNDS, READING, INPUTS = 5, 15_000, 20
NEW, AT_ONCE, LATER, AGAIN = "A new reader", "Next chapter, at once", "After 15 s", "One more input"
TARGETS = {NEW: (1, 0.85), AT_ONCE: (0.6, 0.6), LATER: (0.1, 0.15), AGAIN: (1, None)}
TIMES = {AGAIN: INPUTS // ROUNDS}  # in each round, where it is not once

# The clock runs in the page, from Enter to the paints that show the text and the last picture.
STOPWATCH = """async box => {
  const article = document.querySelector("article");
  const until = isDone => new Promise(done => {
    const look = () => isDone() && (watcher.disconnect(), done());
    const watcher = new MutationObserver(look);
    watcher.observe(article, { subtree: true, childList: true, attributes: true });
    look();
  });
  const painted = () => new Promise(done => requestAnimationFrame(() => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = done;
    port2.postMessage(null);
  }));
  const all = (selector, read) => [...article.querySelectorAll(selector)].map(read).join();
  const words = () => all(".live-text", each => each.textContent);
  const pictures = () => all("figure img", each => each.src);
  const status = article.querySelector(".live-status");
  const isIdle = () => status.ariaBusy === "false";
  const before = [words(), pictures()];
  await painted();
  const start = performance.now();
  const lap = async () => (await painted(), (performance.now() - start) / 1000);
  box.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
  await until(() => isIdle() || words() !== before[0]);
  const text = await lap();
  await until(isIdle);
  const figures = await lap();
  if (status.textContent !== "Done." || words() === before[0] || pictures() === before[1]) {
    throw new Error(`The page did not follow. ${status.textContent}`);
  }
  // Highlights that are still fading would slow whatever is timed next.
  await until(() => !article.querySelector(".live-fresh"));
  return [text, figures];
}"""


def _typed(tab: Page, text: str) -> list[float]:
    """Into the prevalence, or chapter 7's flips."""
    boxes = tab.locator(".live-field input")
    box = (boxes.nth(1) if FIRST in tab.url else boxes).first
    box.fill(text)
    return list(box.evaluate(STOPWATCH))


def _visit(browser: Browser, host: Host) -> Iterator[tuple[str, list[float]]]:
    with new_tab(browser, host.url(FIRST)) as tab:
        yield NEW, _typed(tab, "2%")
        for per_thousand in range(5, 5 + TIMES[AGAIN]):  # no value comes twice
            yield AGAIN, _typed(tab, f"{per_thousand}/1000")
        for reader, reading in {AT_ONCE: 0, LATER: READING}.items():
            tab.goto(host.url(NEXT))
            chromium.settle(tab).wait_for_timeout(reading)
            yield reader, _typed(tab, "1 1 0 1 1 1")


@contextmanager
def _on_a_second_origin(*sites: Path) -> Iterator[list[Host]]:
    pyodide = ROOT / "_build/html/pyodide"
    if not pyodide.exists():
        add_pyodide(ROOT)
    with ExitStack() as stack:
        python = stack.enter_context(hosted(pyodide, caching="max-age=31536000"))
        hosts = [stack.enter_context(hosted(site, caching=CACHED)) for site in sites]
        for host, site in zip(hosts, sites, strict=True):
            settings = json.loads((site / "_static/live/kernel.json").read_bytes())
            host.replaced["kernel.json"] = json.dumps(settings | {"pyodide": python.root}).encode()
        yield hosts


def _progress(reader: str, side: int, laps: list[float]) -> str:
    return f"{reader}, {['this book', 'the release'][side]}: {', '.join(map(duration, laps))}"


def _compared(reader: str, ours: list[list[float]], theirs: list[list[float]]) -> Iterator[Result]:
    for lap, what in enumerate(["text", "figures"]):
        now, before = (median(laps[lap] for laps in side) for side in (ours, theirs))
        yield as_long(f"{reader}: {what}", now, "the release", before, TARGETS[reader][lap])


def waits() -> Iterator[Result]:
    """The medians come in the last round, so each wait goes to stderr as it is timed."""
    times: dict[tuple[str, int], list[list[float]]] = defaultdict(list)
    with (
        browsing() as (browser, _),
        released(chapters="4, 7") as release,
        _on_a_second_origin(ROOT / "_build/html", release) as hosts,
    ):
        for side in (0, 1) * ROUNDS:
            for reader, laps in _visit(browser, hosts[side]):
                times[reader, side].append(laps)
                print(_progress(reader, side, laps), file=sys.stderr)
                if len(times[reader, 1]) == len(times[reader, 0]) == ROUNDS * TIMES.get(reader, 1):
                    yield from _compared(reader, times[reader, 0], times[reader, 1])


def _megabytes(browser: Browser) -> float:
    """Of the processes that hold pages and their workers."""
    listed = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    pages = [psutil.Process(each["id"]) for each in listed if each["type"] == "renderer"]
    return float(sum(page.memory_full_info().uss for page in pages)) / 1e6


def memory() -> Iterator[Result]:
    with (
        browsing() as (browser, _),
        _on_a_second_origin(ROOT / "_build/html") as [host],
        new_tab(browser, host.url(FIRST)) as tab,
    ):
        reading = _megabytes(browser)
        _typed(tab, "2%")
        warm = f"{_megabytes(browser):.0f} MB"
    yield Result("A warm tab's memory", f"only reading {reading:.0f} MB", warm, "none", None)
