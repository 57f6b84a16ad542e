"""Firefox and WebKitGTK as a system packages them. Playwright drives only its own builds, so these take WebDriver."""

import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection

import pytest
from driving import end, free_port

ENTER = "\ue007"
_PATIENCE = 120  # seconds
# The page closes before optimising its code would pay. There is no graphics card, and no need of spare processes.
_WEBKIT_SETTINGS = {"JSC_useOMGJIT": "0", "JSC_useFTLJIT": "0", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
_FIREFOX_SETTINGS = {
    "javascript.options.wasm_optimizingjit": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "browser.newtabpage.enabled": False,
    "browser.newtab.preload": False,
    "browser.startup.page": 0,
    "layout.frame_rate": 10,
}


def eventually(attempt):
    """What `attempt` returns, once that is something."""
    deadline = time.monotonic() + _PATIENCE
    while time.monotonic() < deadline:
        with suppress(ConnectionRefusedError):
            if result := attempt():
                return result
        time.sleep(0.2)
    return None


class Driver:
    """`send` takes a command's name for Firefox, its path for WebKit, and its parameters."""

    def __init__(self, send):
        self._send = send

    def open(self, address):
        self._send("Navigate", "/url", url=address)

    def run(self, script, *arguments):
        return self._send("ExecuteScript", "/execute/sync", script=script, args=arguments)

    def wait_for(self, selector, words=""):
        script = "return [...document.querySelectorAll(arguments[0])].some((e) => e.innerText.includes(arguments[1]))"
        assert eventually(lambda: self.run(script, selector, words)), self.run("return document.body.innerText")[-900:]

    def press(self, selector, keys):
        """Type into a box, or with ENTER press a button."""
        (element,) = self._send("FindElement", "/element", using="css selector", value=selector).values()
        self._send("ElementSendKeys", f"/element/{element}/value", id=element, text=keys)


@contextmanager
def _running(command, home, **settings):
    with (home / "log").open("w") as log:
        process = subprocess.Popen(command, env={**os.environ, "HOME": str(home), **settings}, stdout=log, stderr=log)
    try:
        yield
    finally:
        end(process)


@contextmanager
def firefox(home):
    program, port = shutil.which("firefox-esr") or shutil.which("firefox"), free_port()
    if not program:
        pytest.skip("This needs Firefox on PATH")
    preferences = {"marionette.port": port, "network.dns.disabled": True, "network.proxy.type": 0}
    preferences |= _FIREFOX_SETTINGS
    (home / "user.js").write_text("".join(f'user_pref("{k}", {json.dumps(v)});\n' for k, v in preferences.items()))
    with (
        _running([program, "--headless", "--marionette", "--no-remote", "--profile", str(home)], home),
        eventually(lambda: socket.create_connection(("127.0.0.1", port), _PATIENCE)) as link,
        link.makefile("rb") as replies,
    ):

        def receive():
            return json.loads(replies.read(int(b"".join(iter(lambda: replies.read(1) or b":", b":")))))

        def send(name, _, **parameters):
            message = json.dumps([0, 1, f"WebDriver:{name}", parameters]).encode()
            link.sendall(b"%d:%b" % (len(message), message))
            _, _, error, result = receive()
            assert not error, error
            return result.get("value")

        receive()
        send("NewSession", "")
        yield Driver(send)


@contextmanager
def webkit(home):
    if not all(map(shutil.which, ["WebKitWebDriver", "xvfb-run"])):
        pytest.skip("This needs Debian's webkit2gtk-driver and xvfb")
    port = free_port()

    def post(path, **parameters):
        with closing(HTTPConnection("127.0.0.1", port, timeout=_PATIENCE)) as link:
            link.request("POST", f"/session{path}", json.dumps(parameters))
            value = json.load(reply := link.getresponse())["value"]
        assert reply.status == 200, value
        return value

    with _running(["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"], home, **_WEBKIT_SETTINGS):
        session = eventually(lambda: post("", capabilities={}))["sessionId"]
        yield Driver(lambda _, path, **parameters: post(f"/{session}{path}", **parameters))
