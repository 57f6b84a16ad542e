"""The Ask widget: paste a question, then try it, step through it, see it or simulate it."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from html import escape

import ipywidgets as widgets

from dicelib.asking.answer import Answer
from dicelib.asking.experiments import Experiment, Throw
from dicelib.asking.reading import MOST_LETTERS, Part, UnclearQuestion, Understood, parts, read, read_experiment
from dicelib.asking.wording import say
from dicelib.maths.dice import Dice
from dicelib.maths.pool import Pool
from dicelib.text.errors import DiceError
from dicelib.text.words import quoted
from dicelib.views.answers import reading_html, refusal_html
from dicelib.views.markup import GREY, block, callout, styles
from dicelib.views.panel import Panel, close_all, menu, refill, row, show, slider
from dicelib.views.widgets.asking.ask_menus import Menus, filled_in
from dicelib.views.widgets.asking.ask_panes import PANES, panes_for

FIRST_QUESTION = "the total is at least 9"
LETTERS_IN_A_LINE = 36  # on a phone, for a browser that cannot fit the box to its text


def _whole(dice: object, question: object = None) -> str:
    """One text, from a whole question or from some dice and a question about them."""
    for text in (dice, "" if question is None else question):
        if not isinstance(text, str):
            raise DiceError(f"Give the dice and the question as text, such as '2d6' and 'doubles', not {quoted(text)}.")
    return str(dice) if question is None else f"With {dice}: {question}"


def _is_only_dice(text: object) -> bool:
    """Whether this names an experiment, and is not a whole question."""
    with suppress(DiceError):
        return isinstance(text, str) and not re.search("[?.]( |$)", text) and read_experiment(text) is not None
    return False


def _example(name: str, example: str | Sequence[str]) -> tuple[str, str]:
    if not isinstance(example, str) and not (isinstance(example, Sequence) and len(example) == 2):
        raise DiceError(f"The example {quoted(name)} must be a whole question, or a pair such as ('2d6', 'doubles').")
    return name, example if isinstance(example, str) else _whole(*example)


class Ask(Panel):
    """A question in words, about dice, coins, spinners, bags or cards."""

    def __init__(
        self, dice: str = "2d6", question: str | None = None, examples: Mapping[str, str | Sequence[str]] | None = None
    ) -> None:
        """Give a whole question, or some dice and a question about them. `examples` names more, for a menu."""
        super().__init__("Ask", live=True)
        text = _whole(dice, FIRST_QUESTION if question is None and _is_only_dice(dice) else question)
        self.answer: Answer | None = None
        self.menus: Menus | None = None
        self.opened = ""  # the name of the pane on show
        self._parts: list[Part] = []
        self._part, self._reply, self._understood = 0, "", Understood()
        self._asked: str | None = None
        self._experiment: Experiment = read_experiment("2d6")  # the last one, for a question that names none
        self._offered: list[str] = []
        self._built: dict[str, widgets.Widget] = {}

        look = {"placeholder": "Type or paste a whole question", "layout": {"width": "98%"}}
        self.question = widgets.Textarea(text, description="Question", continuous_update=False, **look)
        self.question.add_class("dl-question").add_class("dl-grows")
        self.dice, self.faces = slider("Dice", 2, 1, 12), slider("Faces", 6, 2, 20)
        self.dice.continuous_update = self.faces.continuous_update = False
        self.examples = menu("Examples", [("Choose…", ""), *(_example(*each) for each in (examples or {}).items())])
        show(self.examples, examples)
        self.sliders, self.part_buttons = row(self.dice, self.faces), row()
        self.choices, self._menus = widgets.VBox(), widgets.VBox()
        self.use_menus = self.button("Menus", self._switch_menus, once=True)
        self.tabs = {name: self.button(name, partial(self._open, name)) for name in PANES}
        for tab in self.tabs.values():  # so that five fit across a phone
            tab.layout.min_width, tab.layout.max_width = "0", "130px"
            tab.layout.flex, tab.layout.padding, tab.layout.margin = "1 1 auto", "0 2px", "3px 3px 3px 0"
        self.pane = widgets.VBox(layout={"margin": "8px 0 0 0"})

        self.watch(self.question, then=self._ask)
        self.on_enter(self.question, self._ask)
        self.watch(self.dice, self.faces, then=self._use_sliders)
        self.watch(self.examples, then=lambda: self._write(self.examples.value or self.question.value))
        self.clear = self.button("Clear", self._clear)
        self.lay_out(
            widgets.HTML(styles("question"), layout={"display": "none"}),
            self.question,
            row(self.button("Ask", self._ask, main=True), self.clear, self.use_menus, self.examples),
            self.sliders,
            self.part_buttons,
            below=[self.choices, self._menus, row(*self.tabs.values()), self.pane],
        )
        self.act(self._ask)

    def _write(self, text: str) -> None:
        self.question.value = text
        self._ask()

    def _clear(self) -> None:
        self._write("")
        self.focus(self.question)

    def _ask(self) -> None:
        """Answer what is in the box, beginning with its first part."""
        text = self.question.value
        if self.examples.value != text:
            self.examples.index = 0
        if text == self._asked:
            return
        self._asked, self._parts = text, parts(text) if len(text) <= MOST_LETTERS else [Part("", text)]
        self.question.rows = min(20, 1 + sum(1 + len(line) // LETTERS_IN_A_LINE for line in text.split("\n")))
        labels = [part.label for part in self._parts if part.label]
        buttons = [self.button(f"Part ({label})", partial(self._answer, i)) for i, label in enumerate(labels)]
        refill(self.part_buttons, buttons)
        self._answer(0)

    def _reword(self, text: str) -> None:
        """Ask this in place of the part on show. The other parts stay as they are."""
        if len(self._parts) == 1:
            self._write(text)
        else:
            self._parts[self._part] = self._parts[self._part]._replace(text=text)
            self._answer(self._part)

    def _mean(self, text: str) -> None:
        self._reword(text)
        self.focus(self.body)

    def _use_sliders(self) -> None:
        """The same question about other dice, with the same pane open."""
        opened, text = self.opened, self._parts[self._part].text
        pool = Pool(Dice(self.dice.value, self.faces.value))
        short = re.match(r"(?s)With \d*d\d+: (.*)", text)
        words = short[1] if short else say(self.answer.query, pool) if self.answer else FIRST_QUESTION
        self._reword(f"With {self.dice.value}d{self.faces.value}: {words}")
        if opened in self._offered:
            self._open(opened)

    def _answer(self, part: int) -> None:
        """Take the last answer off the page first, so that nothing which goes wrong can leave it there."""
        old, text = list(self._built.values()), self._parts[part].text
        self.answer, self._reply, self.opened, self._built, self._offered = None, "", "", {}, []
        self._part, self._understood = part, Understood()
        refill(self.choices, [])
        self.redraw()
        close_all(old)
        stuck = False
        if not text.strip():
            self._reply = callout("Type or paste a question, then press <b>Ask</b>. Or press <b>Menus</b>.", GREY)
        else:
            try:
                self._read(text)
            except DiceError as error:
                stuck = self._refuse(text, error)
        self._show_menus(stuck)
        self._follow(text)

    def _read(self, text: str) -> None:
        experiment, query = read(text, self._experiment)
        self._experiment, self._understood = experiment, Understood(experiment, query.given, query)
        self.answer = Answer(experiment, query)
        self._reply = reading_html(self.answer)
        self._offered = panes_for(self.answer)

    def _refuse(self, text: str, error: DiceError) -> bool:
        """Say what is wrong, and offer what may have been meant. The reader is stuck if there is nothing to offer."""
        if isinstance(error, UnclearQuestion):
            self._understood = error.understood
            refill(self.choices, [self._choice(choice) for choice in error.choices])
        self._reply = refusal_html(text, error, self._understood.experiment)
        return not self.choices.children

    def _choice(self, text: str) -> widgets.Box:
        """A button with its words beside it, since a button's own label cannot wrap."""
        words = widgets.HTML(block(escape(text)), layout={"flex": "1 1 0", "margin": "4px 6px"})
        return row(self.button("I mean", partial(self._mean, text), main=True, once=True), words)

    def _follow(self, text: str) -> None:
        """Move the sliders to the dice of the question, or hide them if they cannot describe those."""
        thrown, fits = self._understood.experiment, False
        if isinstance(thrown, Throw) and (self.answer or re.match(r"With \d*d\d+: ", text)):
            n, faces = thrown.pool.n, len(thrown.pool.faces)
            if fits := n <= self.dice.max and 2 <= faces <= self.faces.max and thrown == Throw(Pool(Dice(n, faces))):
                self.dice.value, self.faces.value = n, faces
        show(self.sliders, fits or text.startswith(f"With {self.dice.value}d{self.faces.value}: "))

    def _switch_menus(self) -> None:
        self._show_menus(self.menus is None or self._menus.layout.display == "none")

    def _show_menus(self, wanted: bool) -> None:
        """Menus that wrote this question stay as they were. Otherwise they start from what was understood."""
        if self.menus is None or self.menus.text != self._parts[self._part].text:
            known = filled_in(self._understood, self.answer is not None) if wanted else {}
            self.menus = Menus(known, lambda text: self.act(partial(self._mean, text))) if wanted else None
            refill(self._menus, [self.menus] if self.menus else [])
        show(self._menus, wanted)

    def _open(self, name: str) -> None:
        self.opened = ""
        self.redraw()
        if self.answer is not None and name in self._offered:  # a press can arrive after the question has changed
            if name not in self._built:
                self._built[name] = PANES[name](self.answer)
            self.opened = name

    def draw(self) -> str:
        for name, tab in self.tabs.items():
            show(tab, name in self._offered)
            tab.button_style = "info" if name == self.opened else ""
        for i, button in enumerate(self.part_buttons.children):
            button.button_style = "info" if i == self._part else ""
        self.pane.children = [self._built[self.opened]] if self.opened else []
        return self._reply
