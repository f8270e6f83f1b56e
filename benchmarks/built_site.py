"""The built book, served on loopback and opened in Chromium."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from . import chromium
from .project import ROOT, build

SUB_PATH = "/someone/a-course/"


@dataclass
class Host:
    url: str = ""
    sent: set[Path] = field(default_factory=set)
    not_found: list[str] = field(default_factory=list)


@contextmanager
def hosted(site: Path) -> Iterator[Host]:
    """Serve `site` on loopback under a sub-path, as GitHub Pages does, and nothing above it."""
    host = Host()

    class Handler(SimpleHTTPRequestHandler):
        def translate_path(self, path: str) -> str:
            inside = path.startswith(SUB_PATH)
            file = super().translate_path(path.removeprefix(SUB_PATH)) if inside else ""
            if os.path.isfile(file):
                host.sent.add(Path(file))
            elif not os.path.isdir(file) and path != "/favicon.ico":  # the browser's own guess
                host.not_found.append(path)
            return file

        def log_message(self, *arguments: Any) -> None:
            pass

    def handler(*arguments: Any) -> Handler:
        return Handler(*arguments, directory=site)

    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        host.url = f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            server.shutdown()


@contextmanager
def browsing() -> Iterator[tuple[Browser, Host]]:
    """Build the book, and give a browser and the host that serves the result."""
    path = chromium.find() or sys.exit(chromium.NOT_FOUND)
    build(ROOT)
    with hosted(ROOT / "_build" / "html") as host, sync_playwright() as playwright:
        yield chromium.launch(playwright, path), host


@contextmanager
def new_tab(browser: Browser, url: str) -> Iterator[Page]:
    """A tab with an empty cache, which can reach only loopback."""
    with browser.new_context() as context:
        context.route(lambda url: not url.startswith("http://127.0.0.1:"), lambda r: r.abort())
        tab = context.new_page()
        tab.set_default_timeout(120_000)  # a busy machine is slow
        tab.goto(url)
        yield tab
