"""A kept copy of the book, with no host behind it."""

import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from hosting.static import hosted
from tests.support.tabs import go
from workedout.offline import write_lists

pytestmark = pytest.mark.slow
KEPT = "The book is kept on this device"
COPIES = "caches.keys().then(names => names.filter(name => name.includes(':copy:')).length)"
RECEIPT = "caches.match('../offline-kept').then(receipt => receipt.text())"
FULL = "Cache.prototype.put = async () => { throw new DOMException('', 'QuotaExceededError') }"
BLOCKED = (
    "CacheStorage.prototype.keys = () => Promise.reject(new DOMException('', 'SecurityError'))"
)


@pytest.fixture
def deployed(sample, pyodide, tmp_path):
    """Pyodide is on a second origin, as it is by default."""
    site = Path(shutil.copytree(sample.site, tmp_path / "site"))
    with hosted(site) as host, hosted(pyodide) as python:
        settings = {"kernel": "pyodide", "pyodide": python.root}
        (site / "_static/live/kernel.json").write_text(json.dumps(settings))
        write_lists(site, python.root)
        yield site, host, python


def keep(page):
    page.get_by_role("button", name="Keep offline").click()
    return page.locator(".offline-offer [role=status]")


def test_a_kept_book_reads_searches_and_runs_and_is_replaced_whole(read, deployed):
    site, host, python = deployed
    reader = read(host, "book/quiz")
    page = reader.page
    page.locator("#question-count input").fill("1024")
    page.locator("#question-count input").press("Enter")
    expect(page.locator(".offline-offer")).to_contain_text(" MB)")
    expect(keep(page)).to_contain_text(KEPT)
    faults = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert faults["errors"] == [] and json.loads(faults["data"])["display"] == "standalone"

    receipt = page.evaluate(RECEIPT)
    status = go(page, host.url("book/quiz")).locator(".offline-offer [role=status]")
    expect(status).to_have_attribute("aria-busy", "false")
    assert page.evaluate(RECEIPT) == receipt

    host.replaced[""] = python.replaced[""] = None  # every address now fails
    go(page, host.url("search") + "?q=sweets")
    page.locator("#search-results a").first.click()
    reader.set("Sweets", "24")
    expect(reader.output(4).locator("img")).to_have_attribute("alt", "It rises to 6.")

    for name in ("quiz", "other"):
        file = site / f"book/{name}.html"
        file.write_text(file.read_text("utf-8").replace("A page", "Revised"), "utf-8")
    write_lists(site, python.root)
    host.replaced = {"other.html": None}
    go(page, host.url("book/quiz"))
    expect(status).to_contain_text("A newer version could not be kept")
    host.replaced = {}
    expect(go(page, host.url("book/quiz")).locator("article h1")).to_contain_text("A page")
    expect(status).to_have_attribute("aria-busy", "false")
    host.replaced[""] = None
    for name in ("other", "quiz"):
        expect(go(page, host.url(f"book/{name}")).locator("article h1")).to_contain_text("Revised")
    expect(page.locator("#question-count input")).to_have_value("1024")
    assert page.evaluate(COPIES) == 1

    page.get_by_role("button", name="Remove the offline copy").click()
    expect(status).to_contain_text("removed")
    assert page.evaluate(COPIES) == 0


def test_full_or_blocked_storage_leaves_the_book_as_it_was(read, deployed):
    page = read(deployed[1], "book/quiz", script=FULL).page
    expect(keep(page)).to_contain_text("no room")
    assert page.evaluate(COPIES) == 0
    assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []
    page = read(deployed[1], "book/quiz", script=BLOCKED).page
    expect(page.locator(".offline-offer")).to_be_empty()
