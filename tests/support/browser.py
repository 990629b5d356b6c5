"""A real Chromium, driven through Playwright."""
import json
import os
import subprocess
from pathlib import Path

import pytest
from support.harness import ROOT, need


class Browser:
    def __init__(self, driver):
        self.driver = driver

    def __call__(self, expression, *values):
        """Evaluates Playwright code that uses `page`. Each %s in it is a value, as JSON."""
        code = expression % tuple(map(json.dumps, values)) if values else expression
        print(json.dumps(code), file=self.driver.stdin, flush=True)
        answer = json.loads(self.driver.stdout.readline())
        assert "error" not in answer, f"{code}: {answer['error']}"
        return answer["value"]

    def open(self, path, fragment="", **options):
        """Loads a file in a new page, with Playwright's options for one."""
        self("open(%s, %s)", Path(path).resolve().as_uri() + fragment, options)

    def act(self, expression, *values):
        """Does something to the page, and waits until it has drawn the result."""
        self(expression, *values)
        self("page.evaluate(() => new Promise(requestAnimationFrame))")

    def press(self, *keys):
        for key in keys:
            self.act("page.keyboard.press(%s)", key)

    def texts(self, selector):
        return self("page.locator(%s).allTextContents()", selector)

    def text(self, selector):
        return self("page.textContent(%s)", selector)

    def assert_clean(self):
        """The page has raised no error, and asked for nothing but itself."""
        seen = self("seen")
        assert seen["errors"] == [] and len(seen["requests"]) == 1, seen


@pytest.fixture(scope="session")
def browser():
    need(os.environ.get("CHROMIUM", "chromium"))
    if not (ROOT / "node_modules" / "playwright-core").exists():
        pytest.skip("Playwright is not installed: with Node.js 26, run `npm ci`")
    with subprocess.Popen([need("node"), ROOT / "tests/support/browser.mjs"], encoding="utf-8",
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE) as driver:
        yield Browser(driver)
