"""Yahtzee: the hold explorer, and a whole game with a coach."""

import re
from collections.abc import Sequence
from functools import partial
from urllib.parse import quote

import ipywidgets as widgets

from dicelib.games import yahtzee
from dicelib.games.yahtzee.first import read_roll
from dicelib.games.yahtzee.play import Advice, Game, Move
from dicelib.games.yahtzee.scoring import BOXES, GOALS, UPPER, UPPER_TARGET, Card, Roll, goal_name
from dicelib.maths.simulation.throwing import generator
from dicelib.text.errors import DiceError
from dicelib.text.words import counted, percent
from dicelib.views.markup import GREEN, GREY, ORANGE, block, callout, grid, styles
from dicelib.views.panel import Panel, menu, pane, row, show, slider, text_box, tick_box
from dicelib.views.pictures import dice_row, die


def _styles() -> str:
    """CSS that paints a toggle button as a die, which is lit while it is kept."""
    rules = []
    for face in range(1, 7):
        for state, lit in (("", False), (".mod-active", True)):
            svg = f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 40 40'>{die(face, 2, lit=lit)}</svg>"
            rules.append(f'.dl-face-{face}{state}{{background-image:url("data:image/svg+xml,{quote(svg)}")!important}}')
    return f"{styles('yahtzee')}<style>{''.join(rules)}</style>"


class _Hand(widgets.Box):
    """Five dice. Clicking one keeps it."""

    def __init__(self) -> None:
        size = {"width": "54px", "height": "54px", "margin": "8px 3px 2px", "padding": "0"}
        self.dice = [widgets.ToggleButton(layout=size, tooltip="Click to keep this die") for _ in range(5)]
        super().__init__([*self.dice, widgets.HTML(_styles())], layout={"overflow": "visible"})

    def put(self, roll: Sequence[int], kept: Sequence[int] = ()) -> None:
        """Show a roll."""
        for i, (button, face) in enumerate(zip(self.dice, roll, strict=True)):
            button.remove_class(f"dl-face-{button.description}").add_class("dl-die").add_class(f"dl-face-{face}")
            button.description, button.value = str(face), i in kept

    @property
    def kept(self) -> list[int]:
        """The positions of the kept dice."""
        return [i for i, button in enumerate(self.dice) if button.value]


def _kept(keep: Sequence[int]) -> str:
    return dice_row(keep, scale=0.55) if keep else "nothing"


class HoldExplorer(Panel):
    """Choose dice to keep, and see that choice ranked among all the others."""

    def __init__(self, roll: Sequence[int] = (2, 3, 3, 4, 6), goal: str = "large straight", rolls: int = 2) -> None:
        super().__init__("Hold explorer")
        self._rng, self.hand = generator(None), _Hand()
        self.goal, self.rolls = menu("Aim for", GOALS, goal_name(goal)), slider("Throws to come", rolls, 1, 10)
        self.typed = text_box("Your dice", "such as 2 3 3 4 6", width=200)
        self._set(roll)
        self.watch(self.typed, then=self._enter)
        self.ranking = tick_box("Show every hold")
        self.watch(*self.hand.dice)
        again = self.button("Throw five new dice", lambda: self._set(self._rng.integers(1, 7, 5).tolist()), once=True)
        self.lay_out(row(self.goal, self.rolls, self.ranking), row(self.hand, self.typed, again))

    def _set(self, roll: Sequence[int]) -> None:
        self.roll = read_roll(roll)
        self.hand.put(self.roll)
        self.typed.value = " ".join(map(str, self.roll))

    def _enter(self) -> None:
        if not re.fullmatch(r"[\s,;-]*(?:[1-6][\s,;-]*){5}", self.typed.value):
            raise DiceError("Type five numbers from 1 to 6, such as 2 3 3 4 6.")
        self._set([int(digit) for digit in re.findall("[1-6]", self.typed.value)])

    def draw(self) -> str:
        holds = yahtzee.ranked_holds(self.roll, self.goal.value, self.rolls.value)
        mine = tuple(self.roll[i] for i in self.hand.kept)
        ranks = {keep: 1 + sum(other > chance for _, other in holds) for keep, chance in holds}
        rows = []
        for keep, chance in holds:
            rows.append([str(ranks[keep]), _kept(keep), percent(chance), "<b>← yours</b>" if keep == mine else ""])
        verdict = "That is the best hold." if ranks[mine] == 1 else f"That ranks {ranks[mine]} of {len(holds)}."
        summary = f"Click the dice to keep. Keeping {_kept(mine)} gives <b>{percent(dict(holds)[mine])}</b>. {verdict}"
        table = grid("", ["Rank", "Keep", f"Chance of {self.goal.value}", ""], rows, "rlrl")
        return callout(summary, GREEN if ranks[mine] == 1 else GREY) + (table if self.ranking.value else "")

    def still(self) -> str:
        return dice_row(self.roll, scale=1.2) + super().still()


def _move(move: Move) -> str:
    return f"score {move}" if isinstance(move, str) else f"keep {_kept(move)}"


def _advice(advice: Advice) -> str:
    start = f"<b>Coach:</b> with {dice_row(advice.roll, scale=0.55)} you chose to {_move(advice.move)}."
    if not advice.cost:
        return callout(f"{start} That was the best move.", GREEN)
    cost = f"{advice.cost:.2f}" if advice.cost >= 0.005 else "under 0.01"
    return callout(f"{start} That cost <b>{cost}</b> expected points. Best was to {_move(advice.best)}.", ORANGE)


def _joker_note(card: Card, roll: Roll) -> str:
    """Why an extra Yahtzee may go only where it may."""
    if not card.is_extra_yahtzee(roll):
        return ""
    own, options = UPPER[roll[0] - 1], card.options(roll)
    joker = "As a joker, it scores in full as a full house or a straight."
    if card.joker == "free":
        rule = "It may go in any open box." if own in options else f"It may go in any open box. {joker}"
    elif own in options:
        rule = f"The forced joker rule says that it must go in {own}, since that box is open."
    elif set(options) <= set(UPPER):
        rule = f"The {own} box and all the lower boxes are filled, so it must take 0 in an upper box."
    else:
        rule = f"The {own} box is filled, so the forced joker rule says that it must go in a lower box. {joker}"
    return callout(f"<b>Five of a kind, and your yahtzee box is filled.</b> {rule}")


class YahtzeeGame(Panel):
    """A whole game of solitaire Yahtzee, with the cost of each decision."""

    def __init__(self, joker: str = "forced", seed: int | None = None) -> None:
        super().__init__("Yahtzee game", live=True)
        self._strategy, self._rng, self.hand = yahtzee.solve(joker), generator(seed), _Hand()
        self.roll = self.button("Throw the others", self._roll, main=True, once=True)
        self.boxes = {box: self.button(box, partial(self._score, box), once=True) for box in BOXES}
        for button in self.boxes.values():
            button.add_class("dl-box").layout.width = "215px"
        self._status, buttons = pane(live=True), list(self.boxes.values())
        card = row(widgets.VBox(buttons[: len(UPPER)]), widgets.VBox(buttons[len(UPPER) :]))
        card.layout.align_items = "flex-start"
        self.new = self.button("New game", self._ask_for_new_game, once=True)
        self.keep = self.button("Keep playing", partial(self._confirm, False), once=True)
        self.give_up = self.button("Give up this game, and start again", self._new_game, once=True)
        self._new_game()
        self.lay_out(self._status, row(self.hand, self.roll), card, below=[row(self.new, self.keep, self.give_up)])

    def _ask_for_new_game(self) -> None:
        if self.game.advice and not self.game.over:
            self._confirm(True)
        else:
            self._new_game()

    def _confirm(self, is_asking: bool) -> None:
        for button in (self.new, self.keep, self.give_up):
            show(button, is_asking != (button is self.new))

    def _new_game(self) -> None:
        self.game = Game(self._strategy, self._rng)
        self.hand.put(self.game.dice)
        self._confirm(False)

    def _roll(self) -> None:
        self.game.roll(kept := self.hand.kept)
        self.hand.put(self.game.dice, kept)

    def _score(self, box: str) -> None:
        self.game.score(box)
        self.hand.put(self.game.dice)

    def draw(self) -> str:
        game, card = self.game, self.game.card
        options = card.options(game.dice)
        for (box, button), score in zip(self.boxes.items(), card.scores, strict=True):
            offer = f"{box}: take {options[box]}" if box in options else f"{box}: not allowed"
            button.description = offer if score is None else f"✓ {box}: {score}"
            button.disabled = box not in options
        self.roll.disabled = game.over or not game.rolls_left
        turn = f"<b>Turn {len(BOXES) + 1 - card.scores.count(None)} of {len(BOXES)}.</b>"
        step = f"{counted(game.rolls_left, 'throw')} left: click dice to keep and throw, or take a box."
        status = f"{turn} {step if game.rolls_left else 'No throws left: take a box.'}"
        status += _joker_note(card, game.dice)
        self._status.value = block(f"<b>Game over: {card.total} points.</b>" if game.over else status)
        lost = sum(advice.cost for advice in game.advice)
        totals = (
            f"<div><b>Score {card.total}</b>, with {card.bonuses} in bonuses. Upper boxes: {card.upper} of the "
            f"{UPPER_TARGET} needed. Your decisions have cost <b>{lost:.1f}</b> expected points in all.</div>"
        )
        return "".join(map(_advice, game.advice[-1:])) + totals

    def still(self) -> str:
        rows = [[upper, "", lower, ""] for upper, lower in zip((*UPPER, ""), BOXES[len(UPPER) :], strict=True)]
        card = grid("Scorecard", ["Upper box", "Points", "Lower box", "Points"], rows, "lrlr")
        return dice_row([None] * 5, scale=1.2) + card
