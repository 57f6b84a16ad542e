"""Serve a built site to a class: take the port, say where it is, and stop when told to."""

import asyncio
import logging
import signal
import threading
import webbrowser
from typing import Any

from tornado.ioloop import IOLoop
from tornado.web import Application

from diceclass.pages import render
from diceclass.server.collecting import MOST_BODY, Collector, RecordsPage
from diceclass.server.files import FilePage, Files
from diceclass.server.network import THIS_COMPUTER, QueueingServer, allow_open_files, hosts, link
from diceclass.server.sign_in import CODE_PAGE, CodePage, ServedClass
from diceclass.server.teacher import dice_page, live_status, managing, votes
from dicelib.text.errors import DiceError

ROUTES: list[Any] = [
    (CODE_PAGE, CodePage),
    ("/teacher", live_status.Live),
    ("/teacher/projector", votes.Projector),
    (r"/teacher/dice(?:/(tally|throws)\.csv)?", dice_page.Throws),
    ("/teacher/(join|slips)", managing.Joining),
    ("/teacher/pupils", managing.Pupils),
    ("/teacher/assignments", managing.Assignments),
    ("/records", RecordsPage),
    ("/(.*)", FilePage),
]


def serve(served: ServedClass, port: int, show: bool) -> None:
    """Serve until Ctrl+C is pressed, or the process is told to end. With `show`, open the first page in a browser."""
    allow_open_files()
    logging.getLogger("tornado").setLevel(logging.ERROR)
    files = Files(served.site, served.class_id)
    collector = Collector(served)
    access = served.access
    application = Application(
        ROUTES, served=served, port=port, files=files, collector=collector, compress_response=True
    )
    server = QueueingServer(application, max_body_size=MOST_BODY)
    try:
        server.listen(port, "0.0.0.0" if served.network else THIS_COMPUTER)
    except OSError as error:
        raise DiceError(f"I cannot listen on port {port}: {error.strerror}. Choose another with --port.") from None
    print(render("server", "announcement.txt", served=served, hosts=hosts(served.network), port=port, link=link))
    if show:  # in a thread, since opening some browsers waits until they close
        teachers = link(THIS_COMPUTER, port, "/teacher", secret=access.secret)
        first = teachers if served.accounts.has_list else link(THIS_COMPUTER, port, token=access.token)
        threading.Thread(target=webbrowser.open, args=[first], daemon=True).start()
    try:
        wait_for_stop()
    finally:
        server.stop()
    print("Stopping.")


def wait_for_stop() -> None:
    """Run the event loop until a signal comes. On Windows none wakes a waiting loop, so it keeps looking."""
    told = threading.Event()

    async def until_told() -> None:
        while not told.is_set():
            await asyncio.sleep(0.2)

    before = {number: signal.signal(number, lambda *_: told.set()) for number in (signal.SIGINT, signal.SIGTERM)}
    IOLoop.current().run_sync(until_told)
    for number, handler in before.items():
        signal.signal(number, handler)
