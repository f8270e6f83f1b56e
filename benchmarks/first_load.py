"""What a browser downloads to show each page of the built book, gzipped as a host would."""

import gzip
import os
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, sync_playwright

from .results import Result

ROOT = Path(__file__).parents[1]
LIMIT = 1_500_000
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


def weigh(browser: Browser, host: Host, page: str) -> int:
    """Bytes sent, with an empty cache, for a reader who scrolls to the end of `page`."""
    host.sent.clear()
    with browser.new_context() as context:
        context.route(lambda url: not url.startswith("http://127.0.0.1:"), lambda r: r.abort())
        tab = context.new_page()
        tab.set_default_timeout(120_000)  # a busy machine is slow, which changes no weight
        tab.goto(host.url + page)
        tab.evaluate("""async () => {
          await window.MathJax?.startup?.promise;
          for (const figure of document.querySelectorAll('figure, footer')) {
            figure.scrollIntoView({behavior: 'instant'});
            await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
          }
          await document.fonts.ready;
        }""")
        tab.wait_for_load_state("networkidle")
    return sum(len(gzip.compress(file.read_bytes(), compresslevel=6)) for file in host.sent)


def chapters() -> Iterator[Result]:
    names = ["chromium", "chromium-browser", "google-chrome"]
    chromium = os.getenv("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if not chromium:
        sys.exit("The first-load row needs a browser. Install Chromium, or set CHROMIUM.")
    build = [str(Path(sys.executable).with_name("jupyter-book")), "build", "."]
    run = subprocess.run(build, cwd=ROOT, capture_output=True, text=True)
    if run.returncode:
        raise RuntimeError(f"The book did not build:\n{run.stdout}\n{run.stderr}")
    site = ROOT / "_build" / "html"
    with hosted(site) as host, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        pages = ROOT.glob("book/[0-9]*.md")
        weights = {page.stem: weigh(browser, host, f"book/{page.stem}.html") for page in pages}
    heaviest = max(weights, key=weights.__getitem__)
    yield Result(
        "First load of a chapter, gzipped",
        f"{len(weights)} chapters, from {min(weights.values()) / 1e6:.2f} MB",
        f"{weights[heaviest] / 1e6:.2f} MB at most ({heaviest})",
        f"under {LIMIT / 1e6} MB",
        weights[heaviest] < LIMIT,
    )
