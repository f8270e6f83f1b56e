"""A built page with its styles and scripts inside it. Fifty requests are a third of its cost."""

import re
from base64 import b64encode

STYLE = re.compile(r'<link (?=[^>]*rel="stylesheet")[^>]*href="([^"?]+)[^>]*>')
SCRIPT = re.compile(r'(?<=<script )([^>]*src=")([^"?]+)[^"]*')
# Such a file finds others by its own address, is there to be waited for, or is so long that a
# request is cheaper.
NEEDS_ITS_ADDRESS = re.compile(
    r"""url\((?!["']?data:)|@import|currentScript|getItem\("mode|\bimport\("""
)
LONGEST_SCRIPT = 30_000


def without_scripts(html, pattern):
    return re.sub(rf"<script [^>]*(?:{pattern}).*?</script>", "", html)


def without_maths(path):
    """For a test of a whole chapter that reads no formula. Typesetting is half of its cost."""
    return packed(without_scripts(path.read_text("utf-8"), "mathjax/"), path.parent).encode()


def packed(html, folder):
    """Each script is still a script of its own, and runs when it did."""

    def style(link):
        css = (folder / link[1]).read_text("utf-8")
        return link[0] if NEEDS_ITS_ADDRESS.search(css) else f"<style>{css}</style>"

    def script(tag):
        code = (folder / tag[2]).read_text("utf-8")
        if NEEDS_ITS_ADDRESS.search(code) or len(code) > LONGEST_SCRIPT:
            return tag[0]
        encoded = b64encode(code.encode()).decode()
        return f"{tag[1]}data:text/javascript;charset=utf-8;base64,{encoded}#{tag[2]}"

    return STYLE.sub(style, SCRIPT.sub(script, html))
