"""Questions whose answer is not one number: a choice, a formula, or a table of payouts."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from typing import Any

from dicelib.games.langur_burja import house_edge
from dicelib.maths.dice import Dice
from dicelib.maths.patterns.names import Pattern, pattern_name, read_pattern
from dicelib.practice.questions.marking import CORRECT, FEEDBACK, WRONG, Mistake, Verdict
from dicelib.practice.questions.question import Prompted
from dicelib.practice.questions.reading import TOO_DEEP, Reading, read, trees
from dicelib.text.errors import DiceError, whole
from dicelib.text.expressions.arithmetic import TooManyDigits, value_of
from dicelib.text.expressions.spelling import MOST_CHARACTERS
from dicelib.text.words import counted, listing, number, percent

LETTERS = "ABCDEF"


class Choice(Prompted):
    """A question with lettered options."""

    kind = "choice"

    def __init__(self, prompt: str, options: Mapping[str, Verdict]) -> None:
        """Each option has what its chooser is told. Just one is correct, and its reason is the solution."""
        self.options = dict(zip(LETTERS, options, strict=False))
        self.verdicts = dict(zip(LETTERS, options.values(), strict=False))
        (self.answer,) = (letter for letter, verdict in self.verdicts.items() if verdict)
        super().__init__(prompt, (), self.verdicts[self.answer].message)

    def _judge(self, answer: object, earlier: Sequence[Any]) -> Verdict:
        typed = answer.strip(" .()\n").casefold() if isinstance(answer, str) else None
        for letter, option in self.options.items():
            if typed in (letter.casefold(), option.strip(".").casefold()):
                verdict = self.verdicts[letter]
                return Verdict(CORRECT, f"Correct. {verdict.message}".strip()) if verdict else verdict
        raise DiceError(f"Choose {listing(list(self.options), 'or')}.")


class Formula(Prompted):
    """A question that wants a pattern's count as a formula in f, or in n and f if `dice` is None."""

    kind = "formula"

    def __init__(self, prompt: str, pattern: str | Iterable[int], dice: int | None = None, answer: str = "") -> None:
        super().__init__(prompt, (), "")
        self.answer = answer
        self.dice = None if dice is None else whole(dice, "The number of dice", 1, 100)
        self._patterns = list(islice(_patterns(pattern if isinstance(pattern, str) else tuple(pattern), self.dice), 8))

    def _judge(self, answer: object, earlier: Sequence[Any]) -> Verdict:
        text = number(answer) if type(answer) is int else answer if isinstance(answer, str) else ""
        try:
            verdicts = [self._try(tree) for tree in trees(text, "nf")]
        except RecursionError:
            raise DiceError(TOO_DEEP) from None
        return next((verdict for verdict in verdicts if verdict), verdicts[0])

    def _try(self, tree: Any) -> Verdict:
        """Try the formula on every case, smallest dice first."""
        reading = Reading(Fraction(), tree)  # only its tree is of use, for the echo
        cases = [
            (Dice(n, f), pattern)
            for n, pattern in self._patterns
            for f in range(max(len(pattern), 2), len(pattern) + max(n, 12) + 8)
        ]
        failure = next(filter(None, (self._failure(tree, *case) for case in cases)), "")
        if not failure:
            tried = counted(len(cases), "kind")
            message = f"Correct for all {tried} of dice that I tried. Can you say what each factor chooses?"
            return Verdict(CORRECT, message, (), reading)
        for dice, pattern in cases:  # a learner would have checked it on ordinary dice
            if len(dice.faces) == 6 and dice.n > 2 and not self._failure(tree, dice, pattern):
                message = f"{failure} It does give the right number for {dice}, but that does not make it right."
                return Verdict(WRONG, message, (Mistake("right number, wrong reason", None, message),), reading)
        return Verdict(WRONG, failure, (), reading)

    def _failure(self, tree: Any, dice: Dice, pattern: Pattern) -> str:
        """What goes wrong with the formula for these dice, if anything does."""
        true, letters = dice.derive(pattern).count, {"n": dice.n, "f": len(dice.faces)}
        try:
            wrong = {value_of(side, letters) for side in tree.children} - {true}
        except TooManyDigits:
            raise
        except DiceError:
            gives = "has no value"
        else:
            if not wrong:
                return ""
            gives = f"gives {number(wrong.pop())}"
        where = f"f = {letters['f']}" if self.dice else f"n = {dice.n}, f = {letters['f']}"
        return (
            f"It fails for {dice} ({where}): the formula {gives}, "
            f"but the true count of {pattern_name(pattern)} is {number(true)}."
        )


def _patterns(pattern: str | Pattern, dice: int | None) -> Iterator[tuple[int, Pattern]]:
    """The numbers of dice to try, each with the pattern filled up by singles."""
    if dice:
        yield dice, read_pattern(pattern, dice)
        return
    if not isinstance(pattern, str) or not re.search("[a-zA-Z]", pattern):
        sizes = [int(s) for s in re.findall(r"\d{1,3}", pattern)] if isinstance(pattern, str) else pattern
        pattern = pattern_name(read_pattern(sizes, sum(whole(s, "A group's size", 1, 50) for s in sizes) or 1))
    read_pattern(pattern, 50)
    for n in range(2, 60):
        with suppress(DiceError):  # it needs more dice
            yield n, read_pattern(pattern, n)


def check_formula(formula: str, pattern: str | Iterable[int], dice: int | None = None) -> Verdict:
    """Try a formula in f (or in n and f, if `dice` is not given) against a pattern's true counts.

    >>> check_formula("10f(f-1)", "full house", dice=5).status
    'correct'
    """
    return Formula("Give a formula.", pattern, dice).check(formula)


class FairPayouts(Prompted):
    """A question that wants the wins for one, two and three matches of three dice, making a fair game."""

    kind = "payouts"

    def __init__(self, prompt: str, faces: int) -> None:
        self._faces, rolls = faces, Dice(3, faces).matches(1)
        words = FEEDBACK["payouts"]
        super().__init__(prompt, words["hints"], words["solution"].format(rolls[0], rolls[1], rolls[2]))
        double = (rolls[0] - rolls[1] - 1) // (rolls[2] + 1)
        self.answer = f"1, {double}, {rolls[0] - rolls[1] - double * rolls[2]}"

    def _judge(self, answer: object, earlier: Sequence[Any]) -> Verdict:
        payouts = {matches: read(win, "number").value for matches, win in enumerate(_three_payouts(answer), 1)}
        if any(max(abs(win.numerator), win.denominator) > 10**12 for win in payouts.values()):
            raise DiceError("Keep each payout to twelve digits or fewer.")
        if min(payouts.values()) < -1:
            raise DiceError("A player cannot lose more than the stake. Give payouts of −1 or more.")
        edge = house_edge(3, payouts, self._faces)
        if not edge:
            return Verdict(CORRECT, "Correct. Over all the rolls, the wins exactly balance the losses.")
        gainer, advice = ("banker", "more") if edge > 0 else ("player", "less")
        return Verdict(WRONG, f"The {gainer} gains {percent(abs(edge), 3)} of each stake on average. Pay {advice}.")


def _three_payouts(answer: object) -> Sequence[object]:
    """The payouts in a text such as “1, 2 and 3” or “1:1, 2:1, 3:1”, in a list, or in a table by matches."""
    if isinstance(answer, Mapping):
        return [answer.get(matches, -1) for matches in (1, 2, 3)]
    if isinstance(answer, str):
        text = re.sub(r",? and ", ", ", answer[: MOST_CHARACTERS + 1].strip(" []."))
        text = re.sub(r"(?: to |:)1\b", "", text)
        text = text[1:-1] if re.fullmatch(r"\([^()]*\)", text) else text
        splits = (re.split(mark, text) for mark in (r";", r", ", r",", r"\s+"))
        answer = next((pieces for pieces in splits if len(pieces) == 3), None)
    if not isinstance(answer, list | tuple) or len(answer) != 3:
        raise DiceError("Give three payouts, for one, two and three matches, such as 1, 2, 3.")
    return answer
