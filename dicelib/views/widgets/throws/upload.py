"""A button that sends a file to Python."""

from collections.abc import Callable, Sequence
from importlib.resources import files
from typing import Any

import anywidget
import traitlets

MOST_MEGABYTES = 10  # a Jupyter server hangs up on a message of over 10 MiB
_REFUSALS = {
    "too large": f"This file is too large: the limit is {MOST_MEGABYTES} MB. Upload fewer throws, or a tally of them.",
    "unreadable": "This file could not be opened. Close it in any other program, and upload it again.",
}


class Upload(anywidget.AnyWidget):
    """A button that checks a file's size in the browser, before the file is sent."""

    _esm = files("dicelib.views").joinpath("js/upload.js").read_text(encoding="utf-8")
    accept = traitlets.Unicode(".csv,.tsv,.txt,.xlsx").tag(sync=True)
    most_bytes = traitlets.Int(MOST_MEGABYTES * 10**6).tag(sync=True)

    def on_file(self, take: Callable[[str, bytes, str], object]) -> None:
        """Pass on each file's name, its contents, and the reason if it was not sent."""

        def heard(_: Any, message: dict[str, str], buffers: Sequence[bytes]) -> None:
            take(message["name"], b"".join(buffers), _REFUSALS.get(message["status"], ""))

        self.on_msg(heard)
