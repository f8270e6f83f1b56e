"""Tabs in Chromium that record what goes wrong, and abort every request that leaves loopback."""

import re
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import Page, expect, sync_playwright

from hosting import chromium
from hosting.chromium import settle
from tests.support.prerequisites import require

PATIENCE = 90_000  # milliseconds; only a hang takes this long
# A test's page is gone before optimising its scripts could pay.
NO_OPTIMISING = "--js-flags=--no-maglev --no-turbofan --no-flush-bytecode --single-threaded-gc"
LAPTOP = {"width": 1280, "height": 800}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
# A colour caught halfway through a fade, or a place halfway through a scroll, is nobody's.
STILL = """* , ::before, ::after {
  transition: none !important; animation: none !important; scroll-behavior: auto !important
}"""
KEEP_STILL = f"""{{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync({STILL!r});
  document.adoptedStyleSheets = [sheet];
}}"""
EMPTY_ON_LEAVING = """addEventListener("pagehide", () => {
  localStorage.clear();
  sessionStorage.clear();
})"""
# What a test does through these members of a page would outlast the test.
LASTING = re.compile(
    r"context|clock|close|on|once|(route|expose|set_(?!viewport)|add_(init|loc)).*"
)
BLANK = "about:blank"
UNFOLD = """async () => {
  document.querySelectorAll('.toggle-hidden .toggle-button').forEach(button => button.click());
  document.querySelectorAll('article details').forEach(details => details.open = true);
}"""


@contextmanager
def launched():
    path = require(chromium.find(), chromium.NOT_FOUND)
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield chromium.launch(playwright, path, NO_OPTIMISING)


class Tab(Page):
    """A page that knows whether another test could still take it for a new one."""

    is_reusable = True

    def __getattribute__(self, name):
        if LASTING.fullmatch(name):
            self.is_reusable = False
        return super().__getattribute__(name)


def new_tab(browser, options):
    context = browser.new_context(**{"viewport": LAPTOP, **options})
    context.set_default_timeout(PATIENCE)
    context.add_init_script(KEEP_STILL)
    page = context.new_page()

    def note_failure(request):
        if chromium.BEYOND_LOOPBACK.match(request.url):
            page.blocked.append(request.url)

    def note_address(frame):
        page.is_reusable &= urlsplit(frame.url)[:2] == page.origin

    # The browser itself aborts these: see `launch`. A route would turn its cache off.
    context.on("requestfailed", note_failure)
    page.on("console", lambda said: said.type == "error" and page.errors.append(said.text))
    page.on("pageerror", lambda error: page.thrown.append(str(error)))
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    page.on("framenavigated", note_address)
    page.__class__, page.profile = Tab, context
    return page


class Tabs(ExitStack):
    """Each tab has a profile of its own, with empty storage.

    A new tab must start a process and compile every script. So, given a dictionary of `spares`,
    this leaves its tabs there, emptied, for later tests.
    """

    def __init__(self, browser, spares=None):
        super().__init__()
        self._browser, self._spares = browser, spares

    def open(self, url, script=None, viewport=LAPTOP, color_scheme="light", **options):
        """The page's `errors` lists console errors, and `blocked` its requests to other hosts.

        `script` runs before the page's own. `options` are those of a Playwright context.
        """
        kind = urlsplit(url).scheme, repr(options)  # files and hosts never share a process
        spares = (self._spares or {}).get(kind)
        page = spares.pop() if spares else new_tab(self._browser, options)
        self.callback(self._put_away, page, kind)
        page.origin, page.errors, page.thrown, page.blocked = urlsplit(url)[:2], [], [], []
        if page.viewport_size != viewport:
            page.set_viewport_size(viewport)
        page.is_reusable &= options.get("java_script_enabled", True)
        page.emulate_media(media="null", color_scheme=color_scheme)
        if script:
            self.enter_context(page.profile.add_init_script(script))
        page.goto(url)
        return settle(page) if options.get("java_script_enabled", True) else page

    def _put_away(self, page, kind):
        profile, spares = page.profile, self._spares
        is_alone = profile.pages == [page] and not profile.service_workers
        if spares is None or not (page.is_reusable and is_alone):
            if not page.is_closed():
                page.goto(BLANK)  # which ends its kernel, as closing would not
            profile.close()
            return
        page.evaluate(EMPTY_ON_LEAVING)
        page.origin = urlsplit(BLANK)[:2]
        page.goto(BLANK)
        page.mouse.move(-1, -1)
        profile.clear_cookies()
        spares.setdefault(kind, []).append(page)


def go(page, url):
    page.goto(url)
    return settle(page)


def reload(page):
    page.reload()
    return settle(page)


def laid_out(page):
    """Wait for the layout after a change, for its fonts, and for the scripts that watch sizes."""
    page.evaluate("""async () => {
      const frame = () => new Promise(requestAnimationFrame);
      await frame().then(frame);
      await document.fonts.ready;
      do await frame().then(frame);
      while (document.querySelector('.explorable[aria-busy=true]'));
    }""")
    return page


def unfold(page):
    page.evaluate(UNFOLD)
    return laid_out(page)
