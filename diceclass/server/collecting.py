"""The class's records, as their browsers post them. site/static/work-sync.js is the other end.

The progress files are the only memory of what has arrived, so a restart can neither lose a record nor double one.
"""

import json
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tornado.web import HTTPError

from diceclass.server.access import Refusal
from diceclass.server.accounts import Account
from diceclass.server.sign_in import Page, ServedClass
from dicelib.practice.progress import FileStore, Record, StoreError, sound_records, time_of

MOST_BODY = 500_000  # bytes in one post
MOST_RECORDS = 50  # in one post
MOST_RECORD = 8000  # bytes: room for the longest answer and name, in any alphabet
MOST_FILE = 3_000_000  # bytes for one pupil
WINDOW = 10  # seconds, in which there may be at most:
MOST_FROM_PUPIL = 50  # posts
MOST_FROM_ADDRESS = 3000  # posts, since a whole school may have one address


class RecordsPage(Page):
    def check_xsrf_cookie(self) -> None:
        """A browser lets another site post JSON only with leave, which this server never gives."""
        if self.request.headers.get("Content-Type") != "application/json":
            raise HTTPError(415)

    def post(self) -> None:
        try:
            self.write(self.settings["collector"].take(self.request.body, self.request.remote_ip, self.pupil))
        except Refusal as refusal:
            self.set_status(refusal.status)
            self.write({"reason": str(refusal)})


class Collector:
    """Adds what each pupil posts to their progress file."""

    def __init__(self, served: ServedClass, clock: Callable[[], float] = time.monotonic) -> None:
        self._served, self._clock = served, clock
        self._window = 0
        self._posts = Counter[str]()

    def take(self, body: bytes, address: str, pupil: Account | None) -> dict[str, Any]:
        """Store what is new in a post. The reply has all the pupil's records, unless the browser has them already."""
        self._count(address, MOST_FROM_ADDRESS)
        message = _message(body)
        if message["class"] != self._served.class_id:
            raise Refusal(409, "Press Hand in to keep a copy, then reload the page.")
        if pupil is None or message["pupil"] != pupil.id:  # the page is of someone who has signed out since
            raise Refusal(403, "")
        if isinstance(page := message.get("page"), str):
            self._served.room.see(pupil.name, page, time_of({"time": str(message.get("clock"))}))
        self._count(f"pupil {pupil.id}", MOST_FROM_PUPIL)
        try:
            return self._store(pupil, message["records"], message["stamp"])
        except StoreError as error:
            raise Refusal(507, f"{error}.") from error

    def _store(self, pupil: Account, posted: list[Any], stamp: str) -> dict[str, Any]:
        """Add to a pupil's file. `stamp` is how the file stood when their browser last saw it."""
        store = FileStore(self._served.accounts.path(pupil))
        is_behind = stamp != _stamp(store.path)
        held = store.read() if is_behind or posted else []
        ids = {record["id"] for record in held}
        new = [record for record in _sound(posted, pupil.name) if record["id"] not in ids]
        if new:
            if store.path.stat().st_size >= MOST_FILE:
                raise Refusal(507, "Your file there is full.")
            store.append(new)
        return {"stamp": _stamp(store.path)} | ({"records": [*held, *new]} if is_behind else {})

    def _count(self, sender: str, most: int) -> None:
        window = int(self._clock() // WINDOW)
        if window != self._window:
            self._window = window
            self._posts.clear()
        self._posts[sender] += 1
        if self._posts[sender] > most:
            raise Refusal(429, "It is busy.")


def _stamp(path: Path) -> str:
    """Changes whenever the file does."""
    facts = path.stat()
    return f"{facts.st_size}-{facts.st_mtime_ns}"


def _message(body: bytes) -> dict[str, Any]:
    try:
        message = json.loads(body)
    except (ValueError, RecursionError):
        message = None
    shape = {"class": str, "pupil": str, "stamp": str, "records": list}
    if not isinstance(message, dict) or any(type(message.get(key)) is not kind for key, kind in shape.items()):
        raise Refusal(400, "What was sent is not a list of records.")
    if len(message["records"]) > MOST_RECORDS:
        raise Refusal(413, f"It takes at most {MOST_RECORDS} records at a time.")
    return message


def _sound(posted: list[Any], name: str) -> list[Record]:
    """The records that a progress file may hold, signed with the pupil's name. A bad one does not hold up the rest."""
    plain = (each for each in posted if isinstance(each, dict) and set(map(type, each.values())) <= {str, int, bool})
    signed = (record | {"name": name} for record in plain)
    return sound_records(record for record in signed if len(json.dumps(record)) <= MOST_RECORD)
