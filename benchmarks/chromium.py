"""The browser that the benchmarks and the tests drive."""

import os
import shutil

from playwright.sync_api import Browser, Playwright

NOT_FOUND = "No browser found. Install Chromium, or set CHROMIUM to its path."


def find() -> str | None:
    names = ["chromium", "chromium-browser", "google-chrome"]
    return os.getenv("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def launch(playwright: Playwright, path: str) -> Browser:
    # Behind each tab's routes, this also stops what they cannot see, such as sockets.
    only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
    return playwright.chromium.launch(
        executable_path=path, args=[only_loopback, "--no-proxy-server"]
    )
