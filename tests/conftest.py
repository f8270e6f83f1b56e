"""The built site, a browser that cannot leave this machine, and people's ratings."""

import gc
import hashlib
import os
import re
from pathlib import Path

import pytest

from bayescore.datasets import _ratings_files
from tests.support.prerequisites import require, require_path

SITE = Path(__file__).parents[1] / "_build" / "html"
SKIPPED = "book/skipped"
SHOWS_RATINGS = re.compile("14.people|22-learning")
PARSES_PAGES = re.compile(r"tests/(site/|release/test_site|scripts/test_search)")
GROUP = re.compile(r"@[\w/.]+$")  # which xdist adds to a test's name

gc.set_threshold(100_000)  # or the collector keeps rescanning thousands of modules and tests
# For xdist's workers, which start later. Numpy's idle threads would spin on each other's cores.
os.environ.setdefault("OMP_NUM_THREADS", "1")


def pytest_collection_finish():
    gc.freeze()


def pytest_addoption(parser):
    advice = "count as slow whatever the last run skipped, or ran on a book without the ratings"
    parser.addoption("--catch-up", action="store_true", help=advice)


def pytest_terminal_summary(terminalreporter, config):
    skipped = terminalreporter.stats.get("skipped", [])
    config.cache.set(SKIPPED, [GROUP.sub("", each.nodeid) for each in skipped])


def group_of(item):
    """A group shares a worker, and so whatever its tests build, start or parse."""
    file = item.nodeid.partition("::")[0]
    if "sample" in item.fixturenames:
        return "sample"
    return "pages" if PARSES_PAGES.match(file) else file


@pytest.hookimpl(tryfirst=True)  # before -m chooses
def pytest_collection_modifyitems(config, items):
    for item in items:
        item.add_marker(pytest.mark.xdist_group(group_of(item)))
    if config.getoption("--catch-up"):
        skipped = config.cache.get(SKIPPED, None)
        assert skipped is not None, "--catch-up follows `make test`"
        for item in items:
            if item.nodeid.startswith(tuple(skipped)) or SHOWS_RATINGS.search(item.name):
                item.add_marker("slow")


@pytest.fixture(scope="session")
def site():
    """The built book. `make test` brings it up to date; pytest alone reads it as it is."""
    return require_path(SITE / "index.html", "make book").parent


@pytest.fixture(scope="session")
def pyodide():
    return require_path(SITE / "pyodide", "make pyodide")


@pytest.fixture(scope="session")
def browser():
    from tests.support.tabs import launched  # late, as the library's tests need no Playwright

    with launched() as browser:
        yield browser


@pytest.fixture(scope="session")
def spare_tabs(browser):
    return {}


@pytest.fixture
def open_page(request, browser, spare_tabs):
    """Opens a URL in an empty profile, and waits for it to settle. See `Tabs`."""
    from tests.support.tabs import Tabs

    # Slow tests also fill caches and install workers, so each of those gets new tabs.
    with Tabs(browser, None if request.node.get_closest_marker("slow") else spare_tabs) as tabs:
        yield tabs.open


@pytest.fixture(scope="session")
def real_ratings():
    advice = "Tenenbaum's ratings are absent. Run `make data`, or set BAYESCORE_DATA."
    require(_ratings_files.has_ratings(), advice)


@pytest.fixture
def made_up_ratings(monkeypatch, tmp_path):
    """The bytes of small files that now count as the published ones. The cache is empty."""
    contents = {
        "tenenbaum/7.csv": b"3,0.25\n7,1\n",
        "tenenbaum/[9,3,6].csv": b"12,0.75\n",
    }
    checksums = {name: hashlib.sha256(data).hexdigest() for name, data in contents.items()}
    monkeypatch.setattr(_ratings_files, "SHA256", checksums)
    monkeypatch.delenv("BAYESCORE_DATA", raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return contents


@pytest.fixture
def write_ratings(made_up_ratings):
    """Puts the made-up files in a folder, by default the cache, and returns it."""

    def write(folder=None):
        folder = folder or _ratings_files.folder()
        for name, content in made_up_ratings.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        return folder

    return write
