"""Serve a built site on loopback as a static host would, and keep a log of what was asked for."""

from __future__ import annotations

import gzip
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

# As on GitHub Pages, the site is not at the root of its host.
SUB_PATH = "/courses/bayes/"
CACHED = "max-age=600"  # as there too


@dataclass
class Host:
    """`replaced` maps the ending of a path to the bytes to send for it, or to None for a 404."""

    root: str = ""
    replaced: dict[str, bytes | None] = field(default_factory=dict)
    requests: list[str] = field(default_factory=list)
    sent: set[Path] = field(default_factory=set)
    not_found: list[str] = field(default_factory=list)

    def url(self, page: str) -> str:
        return f"{self.root}{page}.html"

    def gzipped_bytes_sent(self) -> int:
        return sum(len(gzip.compress(file.read_bytes(), compresslevel=6)) for file in {*self.sent})


class Server(ThreadingHTTPServer):
    request_queue_size = 64  # the default of 5 drops some of a browser's first connections


@contextmanager
def hosted(
    site: Path, folders: Mapping[str, Path] | None = None, caching: str = "no-store"
) -> Iterator[Host]:
    """`folders` are served as if they were in the site, under these names."""
    host = Host()

    class Handler(SimpleHTTPRequestHandler):
        def translate_path(self, path: str) -> str:
            if not path.startswith(SUB_PATH):
                return ""
            inside = path.removeprefix(SUB_PATH)
            name, _, rest = inside.partition("/")
            folder = (folders or {}).get(name)
            self.directory = str(folder or site)
            file = super().translate_path(rest if folder else inside)
            if Path(file).is_file():
                host.sent.add(Path(file))
            return file

        def do_GET(self) -> None:
            host.requests.append(self.path)
            path = urlsplit(self.path).path
            found = [body for ending, body in host.replaced.items() if path.endswith(ending)]
            with suppress(ConnectionError):  # the tab has closed
                if not found:
                    super().do_GET()
                elif found[0] is None:
                    self.send_error(404)
                else:
                    self.send_response(200)
                    self.end_headers()
                    self.wfile.write(found[0])

        def send_error(self, *arguments: Any, **options: Any) -> None:
            if self.path != "/favicon.ico":  # the browser's own guess
                host.not_found.append(self.path)
            super().send_error(*arguments, **options)

        def end_headers(self) -> None:
            self.send_header("Access-Control-Allow-Origin", "*")  # as Pyodide's own host does
            self.send_header("Cache-Control", caching)
            super().end_headers()

        def log_message(self, *arguments: Any) -> None:
            pass

    with Server(("127.0.0.1", 0), Handler) as server:
        host.root = f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield host
        finally:
            server.shutdown()
