"""Widgets as plain HTML controls, and a reader's moves applied back to the widgets.

The build and the browser both draw with this, so a page does not move when its widgets come alive.
"""

from collections.abc import Iterator
from functools import singledispatch
from html import escape
from typing import Any, TypeAlias

import ipywidgets as widgets
import traitlets

from dicelib.text.errors import DiceError
from dicelib.views.panel import Link
from dicelib.views.widgets.throws.upload import Upload

_PASSING_CLASSES = ("dl-enter-", "dl-focus-")  # they mean something only while Python is running
_CSS = {name for name in widgets.Layout.class_trait_names(sync=True) if not name.startswith("_")}
_AS_TYPED = {"autocomplete": "off", "autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}
_Slider: TypeAlias = widgets.IntSlider | widgets.FloatSlider
_Menu: TypeAlias = widgets.Dropdown | widgets.Select | widgets.RadioButtons | widgets.ToggleButtons
_NumberBox: TypeAlias = widgets.IntText | widgets.FloatText | widgets.BoundedIntText | widgets.BoundedFloatText


def do_without_jupyter() -> None:
    """Stop every widget from describing itself to Jupyter, which takes longer than making it, and has no listener."""
    widgets.Widget.get_state = lambda *_, **__: {}
    widgets.Widget.notify_change = traitlets.HasTraits.notify_change


def within(widget: widgets.Widget) -> Iterator[widgets.Widget]:
    """The widget, and every widget inside it."""
    yield widget
    for child in getattr(widget, "children", ()):
        yield from within(child)


def has_controls(widget: widgets.Widget) -> bool:
    """Whether a reader can do anything with it that needs Python."""
    passive = widgets.Box | widgets.HTML | widgets.Label | Link
    return not all(isinstance(part, passive) for part in within(widget))


def _attributes(**values: Any) -> str:
    """HTML attributes. True gives the bare name, and False or None leaves it out."""
    text = ""
    for name, value in values.items():
        name = name.rstrip("_").replace("_", "-")
        if value is True:
            text += f" {name}"
        elif value is not False and value is not None:
            text += f' {name}="{escape(str(value))}"'
    return text


def _outside(widget: widgets.DOMWidget, live: bool, *kinds: str) -> str:
    """The classes and layout of a widget's outermost element."""
    classes = [name for name in widget._dom_classes if live or not name.startswith(_PASSING_CLASSES)]
    given = sorted(widget.layout._trait_values.items())  # asking for all fifty properties is most of a drawing's time
    style = ";".join(f"{name.replace('_', '-')}:{value}" for name, value in given if value and name in _CSS)
    announced = "polite" if "dl-live" in classes else None
    return _attributes(class_=" ".join([*kinds, *classes]), style=style or None, aria_live=announced)


def _wired(widget: widgets.DOMWidget, live: bool) -> str:
    """What lets a control report to its widget. Until Python is running, it is disabled."""
    return _attributes(data_widget=widget.model_id if live else None, disabled=widget.disabled or not live)


def _labelled(widget: widgets.DOMWidget, live: bool, kind: str, control: str) -> str:
    words = f"<span>{escape(widget.description)}</span>" if widget.description else ""
    return f"<label{_outside(widget, live, 'w-field', kind)}>{words}{control}</label>"


@singledispatch
def draw(widget: widgets.Widget, live: bool) -> str:
    """A widget as HTML."""
    raise DiceError(f"The website has no {type(widget).__name__} widget.")


@draw.register
def _box(box: widgets.Box, live: bool) -> str:
    kind = "w-column" if isinstance(box, widgets.VBox) else "w-row"
    return f"<div{_outside(box, live, kind)}>{''.join(draw(child, live) for child in box.children)}</div>"


@draw.register
def _accordion(accordion: widgets.Accordion, live: bool) -> str:
    sections = zip(accordion.titles, accordion.children, strict=True)
    return "".join(
        f"<details><summary><b>{escape(t)}</b></summary>{draw(child, live)}</details>" for t, child in sections
    )


@draw.register
def _words(text: widgets.HTML | widgets.Label, live: bool) -> str:
    html = text.value if isinstance(text, widgets.HTML) else escape(text.value)
    return f"<div{_outside(text, live, 'w-html')}>{html}</div>"


@draw.register
def _link(link: Link, live: bool) -> str:
    return f"<div{_outside(link, live)}{_attributes(data_widget=link.model_id if live else None)}></div>"


@draw.register
def _button(button: widgets.Button | widgets.ToggleButton, live: bool) -> str:
    kinds, pressed = ["w-button"], None
    if button.button_style:
        kinds.append(f"mod-{button.button_style}")
    if isinstance(button, widgets.ToggleButton):
        pressed = "true" if button.value else "false"
        kinds += ["mod-active"] if button.value else []
    extra = _attributes(type="button", aria_pressed=pressed, title=button.tooltip or None)
    return f"<button{_outside(button, live, *kinds)}{extra}{_wired(button, live)}>{escape(button.description)}</button>"


@draw.register
def _slider(slider: _Slider, live: bool) -> str:
    scale = _attributes(type="range", min=slider.min, max=slider.max, step=slider.step, value=slider.value)
    control = f'<input{scale}{_wired(slider, live)}><b aria-hidden="true">{slider.value:g}</b>'
    return _labelled(slider, live, "w-slider", control)


@draw.register
def _menu(menu: _Menu, live: bool) -> str:
    options = "".join(
        f"<option{_attributes(value=index, selected=index == menu.index)}>{escape(label)}</option>"
        for index, label in enumerate(menu._options_labels)
    )
    return _labelled(menu, live, "w-menu", f"<select{_wired(menu, live)}>{options}</select>")


@draw.register
def _tick_box(box: widgets.Checkbox, live: bool) -> str:
    return _labelled(
        box, live, "w-tick", f"<input{_attributes(type='checkbox', checked=box.value)}{_wired(box, live)}>"
    )


@draw.register
def _text(box: widgets.Text | _NumberBox, live: bool) -> str:
    kind, example = "text" if isinstance(box, widgets.Text) else "number", getattr(box, "placeholder", None)
    # Without the hint, Android's Enter key only moves to the next box.
    typing = _attributes(type=kind, value=box.value, placeholder=example, enterkeyhint="go", **_AS_TYPED)
    return _labelled(box, live, "w-text", f"<input{typing}{_wired(box, live)}>")


@draw.register
def _text_area(box: widgets.Textarea, live: bool) -> str:
    name = None if box.description else box.tooltip or "Text"
    typing = _attributes(rows=box.rows, placeholder=box.placeholder, aria_label=name, **_AS_TYPED)
    return _labelled(box, live, "w-text", f"<textarea{typing}{_wired(box, live)}>\n{escape(box.value)}</textarea>")


@draw.register
def _upload(upload: Upload, live: bool) -> str:
    wired = _attributes(data_widget=upload.model_id if live else None, disabled=not live)
    chooser = f"<input{_attributes(type='file', accept=upload.accept, data_most_bytes=upload.most_bytes)}{wired}>"
    return f"<label{_outside(upload, live, 'w-button', 'w-upload')}>Upload a file{chooser}</label>"


def apply(widget: widgets.Widget, move: dict[str, Any], data: bytes | None = None) -> None:
    """Do to a widget what the reader did to its control. A move holds a new `value`, a `message`, or neither."""
    if "message" in move:
        widget._handle_custom_msg(move["message"], [] if data is None else [memoryview(data)])
    elif widget.disabled:
        return
    elif isinstance(widget, widgets.Button):
        widget.click()
    elif isinstance(widget, widgets.ToggleButton):
        widget.value = not widget.value
    elif isinstance(widget, _Menu):
        if int(move["value"]) < len(widget._options_labels):  # the options may have changed since it was drawn
            widget.index = int(move["value"])
    elif isinstance(widget, _Slider | _NumberBox):
        widget.value = type(widget.value)(float(move["value"] or 0))
    else:
        widget.value = move["value"]
