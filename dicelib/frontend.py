"""The one door from the lower layers to the screen: notebook views and progress bars."""

import os
import time
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

T = TypeVar("T")
PATIENCE = 0.5  # seconds before a progress bar appears


class Shown:
    """A result that a notebook draws with its own view."""

    def _repr_mimebundle_(self, **_: Any) -> Any:
        from dicelib.views.display import bundle

        return bundle(self)


def progress(items: Iterable[T], total: int, label: str) -> Iterator[T]:
    """Yield the items, with a progress bar if they are slow."""
    rest, started = iter(items), time.monotonic()
    for done, item in enumerate(rest, 1):
        yield item
        if time.monotonic() - started >= PATIENCE and done < total and not os.environ.get("TQDM_DISABLE"):
            from tqdm.auto import tqdm

            layout = "{l_bar}{bar}| {remaining} left"
            yield from tqdm(rest, label, total, leave=False, initial=done, disable=False, bar_format=layout)
