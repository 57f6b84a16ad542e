"""What every widget shares: guarded callbacks, controls, and a still picture for saved notebooks."""

import logging
import sys
from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from importlib.resources import files
from typing import Any
from uuid import uuid4
from weakref import WeakKeyDictionary

import anywidget
import ipywidgets as widgets
from traitlets import validate

from dicelib.text.errors import DiceError, whole
from dicelib.views.charts.chart import Chart
from dicelib.views.charts.chart_svg import chart_html
from dicelib.views.markup import ORANGE, block, callout, folded
from dicelib.views.notation import prose

log = logging.getLogger("dicelib")
log.addHandler(logging.NullHandler())
_LABEL = {"description_width": "initial"}
Action = Callable[[], object]


def slider(label: str, value: int, least: int, most: int) -> widgets.IntSlider:
    """A slider. Tests and styles find it by the class dl-<label>."""
    value = whole(value, f"For this widget, {label.lower()}", least, most)
    layout = {"width": f"{235 + 7 * len(label)}px", "max_width": "98%"}
    return _tagged(widgets.IntSlider(value, least, most, description=label, style=_LABEL, layout=layout), label)


def menu(label: str, options: Sequence[Any], value: Any = None) -> widgets.Dropdown:
    """A drop-down list."""
    layout = {"width": "auto", "max_width": "98%", "margin": "2px 14px 2px 2px"}
    control = widgets.Dropdown(options=options, description=label, style=_LABEL, layout=layout)
    if value is not None:
        control.value = value
    return _tagged(control, label)


def tick_box(label: str, value: bool = False) -> widgets.Checkbox:
    """A box to tick."""
    layout = {"width": "auto", "margin": "2px 14px 2px 2px"}
    return _tagged(widgets.Checkbox(value, description=label, indent=False, layout=layout), label)


def text_box(label: str, placeholder: str = "", value: str = "", width: int = 300) -> widgets.Text:
    """A one-line box whose value changes on Enter or on leaving it."""
    layout = {"width": f"{width}px", "max_width": "98%"}
    options = {"placeholder": placeholder, "continuous_update": False, "style": _LABEL, "layout": layout}
    return _tagged(widgets.Text(value, description=label, **options), label)


def row(*controls: widgets.Widget) -> widgets.Box:
    """Controls side by side, wrapping on a narrow screen."""
    return widgets.Box(controls, layout={"flex_flow": "row wrap", "align_items": "center", "overflow": "visible"})


def pane(html: str = "", live: bool = False) -> widgets.HTML:
    """A place for some HTML. Changes to a `live` one are read aloud."""
    made = widgets.HTML(html and block(html), layout={"max_width": "99%"})
    return made.add_class("dl-live") if live else made


def show(control: widgets.Widget, visible: object) -> None:
    """Show or hide a control."""
    control.layout.display = None if visible else "none"


def fill(place: widgets.HTML, html: str) -> None:
    """Put some HTML in a pane, which takes up no room while it is empty."""
    show(place, html)  # first, since a screen reader ignores a change to what is hidden
    place.value = block(html) if html else ""


def close_all(controls: Sequence[widgets.Widget]) -> None:
    """Free controls that have left the page, with everything inside them."""
    for control in controls:
        close_all(getattr(control, "children", ()))
        for piece in (control.layout, getattr(control, "style", None), control):
            if piece is not None:
                piece.close()


def refill(box: widgets.Box, children: Sequence[widgets.Widget]) -> None:
    """Put new controls in a box, and free the old ones."""
    old, box.children = box.children, children
    close_all(old)


def _settings(controls: Sequence[widgets.Widget]) -> Iterator[widgets.Widget]:
    """The sliders, menus and tick boxes among some controls, apart from those of another panel."""
    for control in controls:
        if isinstance(control, widgets.IntSlider | widgets.Dropdown | widgets.Checkbox):
            yield control
        elif not isinstance(control, Panel):
            yield from _settings(getattr(control, "children", ()))


def _tagged(control: Any, label: str) -> Any:
    return control.add_class("dl-" + "-".join(label.lower().split()))


class Link(anywidget.AnyWidget):
    """The unseen first child of every panel, which brings js/panel.js to the page and hears from it."""

    _esm = files("dicelib.views").joinpath("js/panel.js").read_text(encoding="utf-8")

    def __init__(self) -> None:
        super().__init__(layout={"display": "none"})
        self.add_class("dl-link")


class Panel(widgets.VBox):
    """A widget: rows of controls above a body that `draw` fills in.

    No exception leaves a callback. A DiceError is shown as it is, and anything else is logged
    and shown as a short apology. Keys pressed in a panel never reach the notebook, and the panel
    takes the focus from a control that is hidden, disabled or removed.
    """

    def __init__(self, name: str, live: bool = False) -> None:
        """Changes to a `live` body are read aloud."""
        self._link = Link()
        super().__init__(layout={"max_width": "880px"})
        self.name = name
        self.body, self.problem = pane(live=live), pane(live=True)
        self.chart: Chart | None = None
        self._busy, self._summary, self._drawn = False, "", ""
        self._actions: WeakKeyDictionary[widgets.Widget, Action] = WeakKeyDictionary()
        show(self.problem, False)
        _tagged(self, name.partition(":")[0]).add_class("dl-panel")

    @validate("children")
    def _keep_link(self, proposal: Any) -> tuple[widgets.Widget, ...]:
        return (self._link, *(child for child in proposal.value if child is not self._link))

    def lay_out(self, *parts: widgets.Widget, below: Sequence[widgets.Widget] = ()) -> None:
        """Stack the parts above the body, and draw: now, and whenever a slider, menu or tick box among them moves."""
        self.children = (*parts, self.problem, self.body, *below)
        self.watch(*_settings(self.children))
        self._busy = True
        try:
            self.redraw()
        finally:
            self._busy = False

    def draw(self) -> str:
        """The body as HTML."""
        raise NotImplementedError

    def redraw(self) -> None:
        """Bring the body up to date."""
        self._drawn = self.draw()
        self.body.value = block(self._drawn)

    def picture(self, chart: Chart) -> str:
        """The HTML of a chart, which also becomes this widget's still picture."""
        self.chart = chart
        return chart_html(chart)

    def act(self, action: Action | None = None) -> None:
        """Do something and redraw. Changes that it makes to other controls set off nothing further."""
        if self._busy:
            return
        self._busy, trouble = True, ""
        try:
            if action:
                action()
            self.redraw()
        except DiceError as error:
            trouble = callout(prose(str(error)), ORANGE)
        except Exception:
            log.exception("The %s failed", self.name)
            apology = "Sorry, this widget hit a fault of its own. Change a control, or run the cell again."
            trouble = f'<div class="dl-fault">{callout(apology, ORANGE)}</div>'
        finally:
            self._busy = False
        fill(self.problem, trouble)

    def watch(self, *controls: widgets.Widget, then: Action | None = None) -> None:
        """Whenever one of these controls changes, do something and redraw."""
        for control in controls:
            control.observe(self._changed, "value")
            if then:
                self._actions[control] = then

    def _changed(self, change: Any) -> None:
        self.act(self._actions.get(change.owner))

    def on_enter(self, box: widgets.Text, action: Action) -> None:
        """Act when Enter is pressed in a box of this panel, but not when the box is merely left."""

        def submit(text: str) -> None:
            box.value = text
            action()

        self._hear_enter(box, submit)

    def _hear_enter(self, box: widgets.Text, submit: Callable[[str], object]) -> None:
        tag = f"dl-enter-{box.model_id}"
        box.add_class(tag)

        def heard(_: Any, message: dict[str, str], __: Any) -> None:
            if message["box"] == tag and box.comm is not None and not box.disabled:
                self.act(lambda: submit(message["text"]))

        self._link.on_msg(heard)

    def focus(self, control: widgets.DOMWidget | None = None) -> None:
        """Move the focus to a control as soon as it is drawn and enabled, unless the learner has left the panel."""
        if control is None:
            super().focus()
            return
        others = [name for name in control._dom_classes if not name.startswith("dl-focus-")]
        control._dom_classes = (*others, f"dl-focus-{uuid4().hex}")

    def button(self, label: str, action: Action | None, main: bool = False, once: bool = False) -> widgets.Button:
        """A button that acts. With `once`, it ignores the second click of a double click, wherever the first fell."""
        look = {"button_style": "primary" if main else "", "layout": {"width": "auto", "min_width": "72px"}}
        control = widgets.Button(description=label, **look)
        control.on_click(lambda _: self.act(action))
        if once:
            control.add_class("dl-once")
        return _tagged(control, label)

    def still(self) -> str:
        """What a saved notebook shows in place of the live widget."""
        return self._drawn

    def folded(self, summary: str) -> "Panel":
        """This widget, closed until its summary is clicked."""
        inside = widgets.VBox([child for child in self.children if child is not self._link])
        self.children, self._summary = (widgets.Accordion([inside], titles=[summary]),), summary
        return self

    def _repr_mimebundle_(self, **options: Any) -> Any:
        data = {**super()._repr_mimebundle_(**options), "text/plain": f"<{self.name}>"}
        if self.chart is None:
            note = '<div style="opacity:0.75"><small>For the controls, choose Run ▸ Run All Cells.</small></div>'
            still = self.still() + note
            return {**data, "text/html": block(folded(prose(self._summary), still) if self._summary else still)}
        if sys.platform == "emscripten":  # no notebook is saved there, so spare it matplotlib
            return data
        from dicelib.views.charts.chart_figure import figure_of  # here, since live widgets run without matplotlib

        picture = b64encode(figure_of(self.chart).png()).decode()
        return {**data, "image/png": picture}, {"image/png": {"alt": self.chart.alt}}

    def __repr__(self) -> str:
        return f"<{self.name}>"
