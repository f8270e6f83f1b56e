"""The browser that the benchmarks and the tests drive. It cannot leave this machine."""

import os
import re
import shutil

from playwright.sync_api import Browser, Page, Playwright

NOT_FOUND = "No browser found. Install Chromium, or set CHROMIUM to its path."
BEYOND_LOOPBACK = re.compile(r"^https?://(?!(127\.0\.0\.1|localhost)[:/])")


def find() -> str | None:
    # The shell is Chromium without its window, and opens a page in half the time.
    names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    return os.getenv("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def launch(playwright: Playwright, path: str, *flags: str) -> Browser:
    # Every request and socket for another host, by name or by number, fails before it is sent.
    only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
    return playwright.chromium.launch(
        executable_path=path, args=[only_loopback, "--no-proxy-server", "--disable-gpu", *flags]
    )


def settle(page: Page) -> Page:
    """Wait until the page says that it has settled: see workedout/theme/static/settled.js."""
    page.wait_for_function("'settled' in document.documentElement.dataset")
    return page
