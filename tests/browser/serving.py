"""Be a pupil of a class server."""

from contextlib import contextmanager
from urllib.parse import urlsplit


@contextmanager
def computer(browser, width=1100):
    """A browser's first tab. A request from any tab to another host fails the test. The browser can find none."""
    context, asked = browser.new_context(viewport={"width": width, "height": 800}), []
    context.set_default_timeout(60_000)
    context.on("request", lambda request: asked.append(request.url))
    try:
        yield context.new_page()
    finally:
        context.close()
    assert [url for url in asked if urlsplit(url).hostname not in ("127.0.0.1", None)] == []


def sign_in(page, name):
    page.get_by_label("full name").fill(name)
    page.get_by_role("button", name="Start").click()


def sign_up(page, name):
    """Come to a class server for the first time. Returns the code that it gives."""
    sign_in(page, name)
    code = page.inner_text(".code")
    page.get_by_role("link", name="Go to the lessons").click()
    return code


def give_code(page, code):
    page.locator("#code").fill(code)
    page.locator("form:has(#code) button").click()


def answer(page, exercise, typed):
    box = page.locator(f".dl-exercise-{exercise} input")
    box.fill(typed)
    box.press("Enter")
