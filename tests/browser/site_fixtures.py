"""The course as a built website, on a plain static server."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

SUB_PATH = "/school/dice"
PHONE = {"width": 390, "height": 844}
# Enough of lessons 0 and 1 for a test about keeping and sending work.
FIRST_CELLS = ["warm-up", "eleven-twelve", "RealDice", "outcomes", "lock-codes", "three-dice-differ"]


class StaticHost(SimpleHTTPRequestHandler):
    """Serves a folder under a sub-path, and nothing outside it."""

    def send_head(self):
        if not self.path.startswith(f"{SUB_PATH}/"):
            return self.send_error(404)
        self.path = self.path.removeprefix(SUB_PATH)
        return super().send_head()

    def log_message(self, *_):
        pass


@contextmanager
def hosted(folder, host=StaticHost):
    """The address of a folder, ending in a slash."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(host, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}/"
        finally:
            server.shutdown()


def wake(page, address=None):
    """Wait for a page's exercises. `expect` would describe the whole page at each try, which takes seconds."""
    if address:
        page.goto(address)
    page.wait_for_selector("body:is([data-state=ready], [data-state=failed])", timeout=180_000)
    assert page.get_attribute("body", "data-state") == "ready", page.inner_text("#status")
    return page


@pytest.fixture(scope="module")
def site(request, site_of):
    """The built folder. A test file may need only some LESSONS = ["01", "ask"], or some of their CELLS = ["podium"]."""
    return site_of(*getattr(request.module, "LESSONS", ()), cells=getattr(request.module, "CELLS", ()))


@pytest.fixture(scope="module")
def site_address(site):
    with hosted(site) as address:
        yield address
