"""The scripts and styles of a page with explorables. Other pages get none of them."""

from __future__ import annotations

from importlib.metadata import version
from pathlib import Path

from sphinx.application import Sphinx

from bayescore import palette

from ..building.assets import add_script, add_style, served

BUILDERS = ("html", "dirhtml")
KIND_SCRIPTS = Path(__file__).parent / "static" / "kinds"
SHARED_SCRIPTS = (
    "text",
    "bayes",
    "chart",
    "controls",
    "parts",
    "exchange",
    "full-screen",
    "explorable",
)
COLORS = ("prior", "likelihood", "posterior", "predictive", "accent")
VEGA = f"vega-{version('vl-convert-python')}"
VEGA_NOTICE = (
    "/*! Vega, Vega-Lite and Vega-Embed. Copyright University of Washington Interactive Data Lab."
    " BSD 3-Clause licence: https://github.com/vega/vega/blob/main/LICENSE */\n"
)


def write(app: Sphinx) -> None:
    """Each file is made once, since its folder's name follows the code that makes it."""
    for name, make in {"palette.css": palette_css, f"{VEGA}.js": vega_bundle}.items():
        if not (path := served(app, "explorables") / name).exists():
            draft = path.with_suffix(".draft")  # or a killed build would leave half a file for good
            draft.write_text(make(), "utf-8")
            draft.replace(path)


def addresses(app: Sphinx, kinds: list[str]) -> list[str]:
    """The styles and scripts that these kinds need, in order."""
    if not kinds:
        return []
    styles = ["palette.css", "explorables.css", "full-screen.css"]
    scripts = ["inbox", VEGA, *SHARED_SCRIPTS]
    for kind in kinds:
        # A large kind keeps its parts in a folder of its name.
        parts = sorted(path.stem for path in (KIND_SCRIPTS / kind).glob("*.js"))
        scripts += [*(f"kinds/{kind}/{part}" for part in parts), f"kinds/{kind}"]
    return [f"explorables/{file}" for file in [*styles, *(f"{name}.js" for name in scripts)]]


def link(app: Sphinx, kinds: list[str]) -> None:
    for address in addresses(app, kinds):
        if address.endswith(".css"):
            add_style(app, address)
        else:  # The inbox comes ahead of every script that could send it something.
            add_script(app, address, priority=400 if address.endswith("inbox.js") else 500)


def vega_bundle() -> str:
    """The chart library comes out of a Python package, so the build needs no Node."""
    from vl_convert import javascript_bundle

    bundle = javascript_bundle("window.vegaEmbed = vegaEmbed;")
    # It is written as a module. Unwrapped, its names would collide with the theme's.
    return f'{VEGA_NOTICE}(() => {{"use strict";\n{bundle}\n}})();\n'


def palette_css() -> str:
    """The static figures' colours, lightened for a dark page and darkened for small text."""
    light, dark = [], []
    for name in COLORS:
        color = getattr(palette, name.upper())
        light.append(f"--{name}: {color}; --{name}-text: color-mix(in srgb, {color} 78%, black);")
        lighter = f"color-mix(in oklab, {color} 68%, white)"
        dark.append(f"--{name}: {lighter}; --{name}-text: {lighter};")
    rules = {".explorable": light, 'html[data-theme="dark"] .explorable': dark}
    return "".join(f"{selector} {{ {' '.join(lines)} }}\n" for selector, lines in rules.items())
