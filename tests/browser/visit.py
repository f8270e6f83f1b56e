"""A reader's visit to chapter 4 in Firefox or WebKit. It prints what was seen, as JSON.

test_other_browsers.py runs this where loopback is the only network, as Selenium cannot abort
requests.
"""

import json
import os
import sys
from functools import partial
from pathlib import Path
from urllib.parse import unquote

from selenium import webdriver
from selenium.webdriver.common.keys import Keys

from hosting.static import hosted
from tests.support.homework import Course
from tests.support.local_server import local_server, wait_until
from workedout.offline import write_lists

CHAPTER = "book/04-bayes-rule"
wait = partial(wait_until, seconds=240, pause=0.3)  # each look takes time from the browser


class Visit:
    def __init__(self, browser):
        self.browser = browser

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def has(self, selector):
        return bool(self.browser.find_elements("css selector", selector))

    def text(self, selector):
        return self.find(selector).get_attribute("textContent").strip()

    def centred(self, selector):
        script = "arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})"
        self.browser.execute_script(script, self.find(selector))
        return self.find(selector)

    def open(self, url):
        self.browser.get(url)
        wait(lambda: self.find("html").get_attribute("data-settled") is not None, "the page")

    def outcome(self, status):
        wait(lambda: self.find(status).get_attribute("aria-busy") == "false", status)
        return self.text(status)

    def keep(self):
        self.centred(".offline-button").click()
        return self.outcome(".offline-offer [role=status]")

    def read_answer_and_type(self):
        seen = {
            "maths": self.find("div.math mjx-container").is_displayed(),
            "posterior": self.text(".explorable dd"),
        }
        self.centred("#question-bayes-monty input").send_keys("2/3", Keys.ENTER)
        verdict = self.find("#question-bayes-monty [role=status]").get_attribute("data-verdict")
        self.centred("input[aria-label=Prevalence]").send_keys(Keys.BACKSPACE * 4, "2%", Keys.ENTER)
        wait(lambda: not self.has(".live-field.live-pending"), "the text")
        status = self.outcome(".live-status")
        figure = unquote(self.find("#fig-prevalence img").get_attribute("src"))
        return seen | {"verdict": verdict, "status": status, "redrawn": "screening: 14%" in figure}

    def edit_and_run(self):
        cell = "div.cell:not(.tag_hide-input)"
        self.centred(f"{cell} [data-action=edit]").click()
        wait(lambda: self.has(".CodeMirror"), "the editor")
        self.browser.execute_script(
            "const code = arguments[0].CodeMirror; code.setValue(code.getValue() + arguments[1])",
            self.find(".CodeMirror"),
            "\nprint(bc.Distribution({1: 1, 2: 3}).mean())",
        )
        self.centred(f"{cell} [data-action=run]").click()
        return {"status": self.outcome(".live-status"), "output": self.text(f"{cell} .cell_output")}

    def unseal_homework(self, folder):
        course = Course(folder)
        course.sheets()
        self.open((course.out / "week-1-sheet.html").as_uri())
        self.find("input").send_keys(course.codes()["8"], Keys.ENTER)
        wait(lambda: self.has(".whose"), "the sheet")
        return self.text(".whose")


def firefox(program, driver):
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("-headless")
    options.set_preference("network.manage-offline-status", False)
    return webdriver.Firefox(options, webdriver.FirefoxService(driver))


def webkit(program, driver):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = program
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver))


def main(site, engine, program, driver):
    """`site` is a copy, which this turns to the Pyodide that it holds."""
    os.environ |= {"SE_OFFLINE": "true", "SE_AVOID_STATS": "true"}
    site = Path(site)
    settings = {"kernel": "pyodide", "pyodide": "pyodide/"}
    (site / "_static/live/kernel.json").write_text(json.dumps(settings))
    write_lists(site, "pyodide/")
    with (
        hosted(site) as host,
        local_server(site) as server,
        {"firefox": firefox, "webkit": webkit}[engine](program, driver) as browser,
    ):
        browser.set_window_size(1280, 900)
        visit = Visit(browser)
        visit.open(host.url("genindex"))
        kept = visit.keep()
        host.replaced[""] = None  # every address now fails
        visit.open(host.url(CHAPTER))
        offline = visit.read_answer_and_type()
        visit.open(server.url(CHAPTER))
        seen = {"kept": kept, "offline": offline, "local": visit.edit_and_run()}
        print(json.dumps(seen | {"homework": visit.unseal_homework(site.parent)}))


if __name__ == "__main__":
    main(*sys.argv[1:])
