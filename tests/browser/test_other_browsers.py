"""A short visit in Firefox and in WebKit: Pyodide offline, the local kernel, and homework."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.prerequisites import require
from tests.support.sources import ROOT

# New namespaces: a network with loopback alone, and processes that all end with the first.
ISOLATED = ["unshare", "--map-root-user", "--net", "--pid", "--fork", "--kill-child"]
ISOLATED += ["--mount-proc", "sh", "-c", 'ip link set lo up && "$@"; exit $?', "sh"]


def programs(engine):
    """What to run it under, the browser, and its driver. WebKit needs a display."""
    if engine == "firefox":
        program = shutil.which("firefox-esr") or shutil.which("firefox")
        return [["env"], program, shutil.which("geckodriver")]
    program = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    return [
        shutil.which("xvfb-run") and ["xvfb-run", "--auto-servernum"],
        program,
        shutil.which("WebKitWebDriver"),
    ]


@pytest.mark.slow
@pytest.mark.timeout(600)
@pytest.mark.parametrize("engine", ["firefox", "webkit"])
def test_a_chapter_is_kept_read_answered_and_run(site, pyodide, tmp_path, engine):
    under, *found = programs(engine)
    require(under and all(found), f"This needs {engine} and its driver: see docs/architecture.md.")
    can_isolate = shutil.which("unshare") and subprocess.call([*ISOLATED, "true"]) == 0
    require(can_isolate, "This needs Linux's unshare and ip, to keep the browser off the network.")
    copy = shutil.copytree(site, tmp_path / "site")
    command = [*under, sys.executable, "-m", "tests.browser.visit", copy, engine, *found]
    seen = json.loads(subprocess.check_output([*ISOLATED, *command], cwd=ROOT).splitlines()[-1])
    read = {"maths": True, "posterior": "3.1%", "verdict": "right"}
    assert seen == {
        "kept": "The book is kept on this device, Python included.",
        "offline": read | {"status": "Done.", "redrawn": True},
        "local": {"status": "Done.", "output": "7/4"},
        "homework": "Bo Sample · 8",
    }
