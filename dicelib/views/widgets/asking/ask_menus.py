"""Menus that write a question, for a reader whose own words were not understood."""

from collections.abc import Callable, Mapping
from html import escape

import ipywidgets as widgets

from dicelib.asking import events as ev
from dicelib.asking.reading import Understood
from dicelib.asking.wording import say, say_experiment
from dicelib.views.markup import GREY, callout
from dicelib.views.panel import Panel, close_all, menu, row, text_box
from dicelib.views.widgets.asking.sentences import Slot, compose


def _find(wanted: ev.Query) -> str:
    """The label, in the menu of what is wanted."""
    is_event = isinstance(wanted.subject, ev.Event)
    labels = {
        "": ev.PROBABILITY if is_event else ev.DISTRIBUTION,
        ev.COUNT: "number of ways",
        ev.ODDS: "odds against" if wanted.against else "odds in favour",
        ev.MEAN: "expected frequency" if is_event else ev.MEAN,
    }
    return f"the {labels.get(wanted.asks, wanted.asks)}"


def filled_in(understood: Understood, whole: bool) -> dict[str, str]:
    """What the menus start from, by their labels in menus.toml. The subject is known only if the `whole` was read."""
    experiment, given, wanted = understood
    known = {"Find": _find(wanted)} if wanted else {}
    if wanted and wanted.trials > 1:
        known["Trials"] = str(wanted.trials)
    if experiment is None:
        return known
    known["Experiment"] = say_experiment(experiment)
    if given:
        known |= {"Given": "that…", "You know": say(given, experiment)}
    subject = wanted.subject if wanted and whole else given if wanted and wanted.asks == ev.COUNT else None
    if subject and subject != ev.Always():
        known["That" if isinstance(subject, ev.Event) else "Of"] = say(subject, experiment)
        known["Ways"] = "only those in which…"
    return known


class Menus(Panel):
    """One control for each slot of the sentence so far. A choice brings the slots that it needs."""

    def __init__(self, known: Mapping[str, str], then: Callable[[str], object]) -> None:
        super().__init__("Menus")
        self.text, self._known = "", known
        self._made: dict[str, widgets.Widget] = {}
        self._shown: list[widgets.Widget] = []
        self.slots = widgets.VBox(layout={"align_items": "flex-start"})
        self.done = self.button("Ask this", lambda: then(self.text), main=True)
        self.lay_out(self.slots, row(self.done))

    def _choose(self, slot: Slot) -> str:
        key = repr(slot)
        if key not in self._made:
            label, first = slot.label, slot.first
            width = 170 if len(first) < 5 else 340
            control = menu(label, slot.options, first) if slot.options else text_box(label, "", first, width)
            indent = min(5 * max(len(slot.path) - 4, 0), 50)
            control.layout.margin, control.layout.max_width = f"2px 0 2px {indent}px", f"calc(98% - {indent}px)"
            self.watch(control)
            self._made[key] = control
        self._shown.append(self._made[key])
        return self._made[key].value

    def draw(self) -> str:
        self._shown = []
        self.text = compose(self._choose, self._known)
        self.slots.children = self._shown
        close_all([self._made.pop(key) for key, control in list(self._made.items()) if control not in self._shown])
        return callout(f'<div style="overflow-wrap:anywhere">{escape(self.text)}</div>', GREY)
