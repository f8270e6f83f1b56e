"""Put in the site what running a cell needs: the editor, the runtime and the library's wheel."""

from __future__ import annotations

import json
from functools import cache
from importlib.metadata import distribution
from io import BytesIO
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from zipfile import ZipFile

from sphinx.application import Sphinx
from sphinx.errors import ConfigError

from .. import ROOT
from ..building.assets import served
from ..distribution import OFFICIAL
from .wheel import library_wheel, zipped

RUNTIME = Path(__file__).parents[1] / "runtime"
EXCEL_READER = ["openpyxl", "et_xmlfile"]

# Jupyter's own wheel carries CodeMirror, so the build needs no Node.
CODEMIRROR = "nbclassic/static/components/codemirror"
EDITOR_FILES = {
    "codemirror.js": ["lib/codemirror.js", "mode/python/python.js", "addon/edit/matchbrackets.js"],
    "codemirror.css": ["lib/codemirror.css"],
}


def installed(package: str, path: str) -> bytes:
    return Path(str(distribution(package).locate_file(path))).read_bytes()


def check_setting(app: Sphinx, config: Any) -> None:
    url = config.pyodide_url
    if not isinstance(url, str) or not url or urlsplit(url).scheme not in ("", "http", "https"):
        raise ConfigError(
            f"pyodide_url must be a folder of the site, such as pyodide/, or an http(s) address, "
            f"not {url!r}"
        )


def python_files(wheel: bytes) -> dict[str, bytes]:
    """The runtime and the library, as Pyodide unpacks them."""
    files = {f"runtime/{path.name}": path.read_bytes() for path in sorted(RUNTIME.glob("*.py"))}
    files["runtime/pretty.py"] = installed("ipython", "IPython/lib/pretty.py")
    with ZipFile(BytesIO(wheel)) as library:
        return files | {name: library.read(name) for name in library.namelist()}


def package_files(package: str) -> dict[str, bytes]:
    paths = distribution(package).files or []
    wanted = [path for path in paths if path.suffix == ".py" or "LICEN" in path.name]
    return {path.as_posix(): path.read_binary() for path in sorted(wanted)}


@cache
def excel_reader() -> bytes:
    excel = {name: data for each in EXCEL_READER for name, data in package_files(each).items()}
    return zipped(excel)


def write_assets(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    folder, wheel = served(app, "live"), library_wheel(ROOT)
    for name, parts in EDITOR_FILES.items():
        contents = [installed("nbclassic", f"{CODEMIRROR}/{part}") for part in parts]
        (folder / name).write_bytes(b"\n".join(contents))
    (folder / "python.zip").write_bytes(zipped(python_files(wheel.content)))
    # Some hosts would refuse a .py file, or try to run it.
    (folder / "sitecustomize.txt").write_bytes((RUNTIME / "bytecode.py").read_bytes())
    (folder / "openpyxl.zip").write_bytes(excel_reader())

    # These two keep their addresses from one version to the next.
    lasting = Path(app.outdir, "_static", "live")
    lasting.mkdir(exist_ok=True)
    (lasting / wheel.name).write_bytes(wheel.content)
    settings = {"kernel": "pyodide", "pyodide": app.config.pyodide_url.rstrip("/") + "/"}
    (lasting / "kernel.json").write_text(json.dumps(settings))


def setup(app: Sphinx) -> None:
    app.add_config_value("pyodide_url", OFFICIAL, rebuild="")
    app.connect("config-inited", check_setting)
    app.connect("build-finished", write_assets)
