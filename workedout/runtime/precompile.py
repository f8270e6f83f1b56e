"""On a first visit, a second Python compiles what figures import while the first works on the text.

`live/static/compiler-worker.js` runs this. Whatever is missing or late, the first Python compiles
for itself.
"""

from __future__ import annotations

import sys
import zipimport

from .bytecode import entry

TYPE_CHECKING = False  # `typing` is slow to compile
if TYPE_CHECKING:
    from collections.abc import Iterator

RESULT = "/tmp/result"
# What `import matplotlib` needs of its own. The first Python takes on its dependencies meanwhile.
CORE = ["__init__", "_c", "artist", "cbook", "colors", "rcsetup", "ticker", "transforms"]
# How the modules' paths begin, in the order in which the first Python needs them.
WANTED = (
    *[f"matplotlib/{start}" for start in CORE],
    *["matplotlib/", "dateutil/parser", "dateutil/r", "dateutil/tz/tz", "six", "calendar"],
    *["mpl_toolkits/mplot3d/", "matplotlib/backends/backend_svg", "bayescore/"],
)
# Large parts of `matplotlib/` that the book's figures do without.
UNWANTED = ("animation", "backends/", "pyplot", "sankey", "sphinxext/", "testing/")


def sources(homes: dict[str, str]) -> Iterator[tuple[str, bytes]]:
    """`homes` maps each archive to the folder in which the first Python finds its files."""
    archives = [zipimport.zipimporter(path) for path in homes]
    modules = {
        name: archive
        for archive in archives
        for name in archive._get_files()  # type: ignore[attr-defined]
        if name.startswith(WANTED) and name.endswith(".py")
    }
    for start in WANTED:
        for name in list(modules):
            if name.startswith(start) and not name.removeprefix(start).startswith(UNWANTED):
                archive = modules.pop(name)
                yield f"{homes[archive.archive]}/{name}", archive.get_data(name)


def main(homes: dict[str, str]) -> None:
    """JavaScript cannot be called this early, but it hears what is printed. A blank line ends."""
    standard_library = sys.path[0]
    for path, source in sources(homes | {standard_library: standard_library}):
        with open(RESULT, "wb") as file:
            file.write(entry(path, source))
        print(RESULT, flush=True)
    print(flush=True)
