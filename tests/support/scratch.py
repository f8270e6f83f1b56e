"""Temporary copies of the book, cut down to a page or two so that they build quickly."""

import gc
import logging
import os
import shutil
import subprocess
import sys
import tempfile
from functools import cache, partial
from pathlib import Path
from unittest.mock import patch

import yaml
from click.testing import CliRunner
from jinja2 import FileSystemBytecodeCache
from jinja2.sandbox import SandboxedEnvironment
from jupyter_book.cli.main import build

from tests.support.built import read_html
from tests.support.sources import ROOT
from workedout.building.speed import entry_points_listed_once
from workedout.explorables.assets import VEGA, vega_bundle
from workedout.live.wheel import zipped

FRONT_MATTER = (
    "---\nfile_format: mystnb\nkernelspec: {name: python3, display_name: Python 3}\n---\n"
)
OWN_LISTS = "    templates_path: []\n    html_static_path: []\n    html_css_files: []\n"
# Every build would compile the theme again, for much of its time.
COMPILED = tempfile.TemporaryDirectory()
CACHED_TEMPLATES = partial(
    SandboxedEnvironment, bytecode_cache=FileSystemBytecodeCache(COMPILED.name)
)


@cache
def vega_made_once():
    """It takes two seconds, and the book's own build has usually made it."""
    made = next(ROOT.glob(f"_build/html/_static/*/explorables/{VEGA}.js"), None)
    return made.read_text("utf-8") if made else vega_bundle()


@cache
def zipped_once(*files):
    return zipped(dict(files))


def cell(code):
    return f"\n```{{code-cell}} python\n{code}\n```\n\n"


def question(name="q", answer="1", options="", body="What?"):
    return f":::{{question}} {name}\n:answer: {answer}\n{options}\n\n{body}\n:::\n"


def run_build(folder, *options):
    """The plain command, with no -W. It runs in this process, which saves three seconds."""
    gc.freeze()  # sphinx-external-toc looks through every object that is not frozen
    logging.disable(logging.DEBUG)  # Sphinx would make a thousand records, and drop them all
    with (
        patch("sphinx.jinja2glue.SandboxedEnvironment", CACHED_TEMPLATES),
        patch("sphinx.theming.entry_points", entry_points_listed_once),
        patch("workedout.explorables.assets.vega_bundle", vega_made_once),
        patch("workedout.live.assets.zipped", lambda files: zipped_once(*files.items())),
    ):
        result = CliRunner().invoke(build, list(map(str, [folder, *options])))
    return result.exit_code, f"{result.output}\n{result.exception or ''}"


class BuiltBook:
    def __init__(self, site):
        self.site = site

    def path(self, page):
        return self.site / f"book/{page}.html"

    def page(self, name):
        return read_html(self.path(name))

    def article(self, name):
        return self.page(name).article

    def text(self, page, selector=".cell_output"):
        return " ".join(part.get_text(" ") for part in self.article(page).select(selector))


class ScratchBook(BuiltBook):
    def __init__(self, folder, *pages):
        """`pages` are names under book/, of real chapters or of pages yet to be written."""
        super().__init__(folder / "_build" / "html")
        self.folder = folder
        for name in ("book", "bayescore", "workedout"):
            left_out = shutil.ignore_patterns("__pycache__", "problems")
            shutil.copytree(ROOT / name, folder / name, ignore=left_out)
        for path in ROOT.iterdir():
            if path.is_file() and not path.name.startswith((".", "edition.")):
                shutil.copy(path, folder)
        # Its TeX is only ever read, so its figures need no program to convert them.
        self.edit("_config.yml", "    - sphinxcontrib.rsvgconverter\n", "")
        # Extensions append to Sphinx's default lists, which all of this process's builds share.
        self.edit("_config.yml", "  config:\n", f"  config:\n{OWN_LISTS}")
        chapters = [{"file": f"book/{page}"} for page in pages]
        parts = [{"caption": "Part", "numbered": 1, "chapters": chapters}]
        toc = {"format": "jb-book", "root": "book/index", "parts": parts}
        (folder / "_toc.yml").write_text(yaml.safe_dump(toc))
        (folder / "book/index.md").write_text("# Contents\n\n```{bibliography}\n```\n")

    def write(self, page, text):
        front = FRONT_MATTER if "{code-cell}" in text else ""
        (self.folder / f"book/{page}.md").write_text(f"{front}\n# A page\n\n{text}\n", "utf-8")

    def edit(self, file, old, new):
        path = self.folder / file
        text = path.read_text("utf-8")
        assert old in text
        path.write_text(text.replace(old, new, 1), "utf-8")

    def build(self, *options):
        """What a build that must succeed says."""
        code, said = run_build(self.folder, *options)
        assert code == 0, said
        return said

    def failure(self):
        """What a build that must fail says, once past its list of pages."""
        code, said = run_build(self.folder, "-q")
        assert code != 0, said
        return said

    def build_apart(self, **environment):
        """The status of the command, in a process of its own."""
        command = [Path(sys.executable).with_name("jupyter-book"), "build", ".", "-q"]
        return subprocess.call(command, cwd=self.folder, env=os.environ | environment)
