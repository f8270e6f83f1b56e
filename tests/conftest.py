"""The built site, a browser that cannot leave this machine, and people's ratings."""

import gc
import hashlib
import os
import re
from pathlib import Path

import pytest

# Before numpy loads, or its idle threads would spin on the cores that other tests need.
os.environ.setdefault("OMP_NUM_THREADS", "1")

from bayescore.datasets import _ratings_files
from hosting.static import CACHED, hosted
from tests.support.prerequisites import require, require_path

SITE = Path(__file__).parents[1] / "_build" / "html"
SHOWS_RATINGS = re.compile("14.people|22-learning")

gc.set_threshold(1_000_000)  # or the collector keeps rescanning thousands of modules and tests


def pytest_collection_finish():
    gc.freeze()


def pytest_sessionfinish():
    gc.freeze()  # pytest and Python would scan everything several times on the way out


def pytest_addoption(parser):
    advice = "count as slow whatever the last run skipped, or ran on a book without the ratings"
    parser.addoption("--catch-up", action="store_true", help=advice)
    parser.addoption("--without-book", action="store_true", help="the book may still be building")


def pytest_terminal_summary(terminalreporter, config):
    """Each part of `make test` keeps its own list."""
    skipped = [each.nodeid for each in terminalreporter.stats.get("skipped", [])]
    part = hashlib.sha256(repr(config.args).encode()).hexdigest()
    (config.cache.mkdir("skipped") / part).write_text("\n".join(skipped), "utf-8")


@pytest.hookimpl(tryfirst=True)  # before -m chooses
def pytest_collection_modifyitems(config, items):
    if config.getoption("--catch-up"):
        parts = [file.read_text("utf-8") for file in config.cache.mkdir("skipped").iterdir()]
        assert parts, "--catch-up follows `make test`"
        skipped = tuple(name for part in parts for name in part.splitlines())
        for item in items:
            if item.nodeid.startswith(skipped) or SHOWS_RATINGS.search(item.name):
                item.add_marker("slow")


@pytest.fixture(scope="session")
def site(pytestconfig):
    """The built book. `make test` brings it up to date; pytest alone reads it as it is."""
    assert not pytestconfig.getoption("--without-book"), "Move this test to tests/site."
    return require_path(SITE / "index.html", "make book").parent


@pytest.fixture(scope="session")
def cached_site(site):
    """One host for every test, so that a spare tab has its styles parsed and scripts compiled."""
    with hosted(site, caching=CACHED) as host:
        yield host


@pytest.fixture
def light_url(site, cached_site):
    """The address of a copy of a page that has no MathJax."""
    from tests.support.built import without_maths

    def light_url(name):
        cached_site.replaced[f"{name}-light.html"] = without_maths(site / f"{name}.html")
        return cached_site.url(f"{name}-light")

    return light_url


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
