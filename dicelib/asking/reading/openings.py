"""The words that say what is wanted. Each gives a query whose subject is still to come."""

from dicelib.asking import events as ev
from dicelib.text.errors import whole


def of_event(asks: str, against: bool = False) -> ev.Query:
    return ev.Query(ev.Always(), asks=asks, against=against)


def of_quantity(asks: str) -> ev.Query:
    return ev.Query(ev.Constant(0), asks=asks)


def of_wait() -> ev.Query:
    return ev.Query(ev.Length(), asks=ev.MEAN)


def finish(operation: str, top: ev.Number = 1, bottom: ev.Number = 1) -> list[ev.Finish]:
    signs = {"+": [1], "−": [-1]}.get(operation, [])
    return [ev.Finish(whole(top, "The multiple"), sign * whole(bottom, "The multiple")) for sign in signs]
