"""A question that checks its own answers."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Any

from dicelib.maths.derivation import COUNT, EXPECTATION, PROBABILITY, Derivation
from dicelib.practice.questions.marking import (
    CORRECT,
    FEEDBACK,
    IMPRECISE,
    UNREADABLE,
    WRONG,
    Mistake,
    Rounding,
    Verdict,
    closeness,
    known_mistake,
)
from dicelib.practice.questions.reading import Reading, all_under_the_line, read
from dicelib.text.errors import DiceError, one_of
from dicelib.text.expressions.idioms import as_odds
from dicelib.text.shown import Shown
from dicelib.text.words import decimal, number, quoted

KINDS = ("count", "probability", "number")
KIND_REACHED = {COUNT: None, PROBABILITY: "probability", EXPECTATION: "number"}  # with None, the value decides
_LONG_FRACTION = re.compile(r"\(−?(\d{13,}/\d+|\d+/\d{13,})\)")  # such as normcdf gives: no working to show
_ODDS_ASKED = re.compile(r"\bodds (?:are )?(against|in favou?r|of(?! \d)|on|for|that)\b", re.IGNORECASE)


def _several(given: Any, wanted: type, rule: str) -> tuple[Any, ...]:
    """Nothing, one thing or several things of the wanted type, as a tuple."""
    if given is None:
        return ()
    several = isinstance(given, Iterable) and not isinstance(given, str | Mapping)
    items = tuple(given) if several else (given,)
    if not all(isinstance(item, wanted) for item in items):
        raise DiceError(f"{rule}, not {quoted(given)}.")
    return items


class Prompted(Shown):
    """What every sort of question has. Subclasses say how an answer is judged."""

    kind = ""
    name = ""  # what a lone question's work is saved under
    marks = 1
    answer: Any
    listed: tuple[Mistake, ...] = ()  # the mistakes that its author gave
    follow: Callable[..., Any] | None = None

    def __init__(self, prompt: str, hints: Iterable[str] | str, solution: Derivation | str) -> None:
        if not isinstance(prompt, str) or not prompt.strip():
            raise DiceError("A question starts with its words, as in Question('How many ...?', answer=36).")
        self.prompt, self.solution = prompt, solution
        self.find_mistakes: Callable[[], Iterable[Mistake]] = tuple
        self.hints = _several(hints, str, "hints must be text, or a list of texts")
        if not isinstance(solution, str | Derivation):
            raise DiceError(f"solution must be text or a derivation, not {quoted(solution)}.")

    @cached_property
    def mistakes(self) -> tuple[Mistake, ...]:
        """The listed mistakes, then any others that are likely. Those are slow to find, so they wait to be needed."""
        covered = {mistake.value for mistake in self.listed}
        others = [mistake for mistake in self.find_mistakes() if mistake.value not in covered]
        return tuple(mistake for mistake in (*self.listed, *others) if mistake.value != self.answer)

    @property
    def coinciding(self) -> list[Mistake]:
        """The listed mistakes that give the right answer, and so make a poor exercise."""
        return [mistake for mistake in self.listed if mistake.value == self.answer]

    @property
    def model_answer(self) -> str:
        """The answer as the worked solution shows it."""
        return str(self.answer)

    def check(self, answer: object, earlier: Sequence[Any] = ()) -> Verdict:
        """Judge an answer. `earlier` holds the learner's values for the parts before this one."""
        try:
            return self._judge(answer, earlier)
        except DiceError as error:
            return Verdict(UNREADABLE, str(error))

    def _judge(self, answer: object, earlier: Sequence[Any]) -> Verdict:
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"<Question: {self.prompt}>"


class Question(Prompted):
    """A question whose answer is a number.

    >>> question = Question("How many rolls of five dice show two pair?", answer=1800)
    >>> question.check("1,800").status, question.check("15 x 4").status
    ('correct', 'wrong')
    """

    rounding: Rounding | None = None

    def __init__(
        self,
        prompt: str,
        answer: int | Fraction | float | str | Derivation,
        kind: str | None = None,
        *,
        hints: Iterable[str] | str = (),
        solution: Derivation | str = "",
        mistakes: Iterable[Mistake] = (),
        outcomes: int | None = None,
        follow: Callable[..., Any] | None = None,
        worked_out: bool | None = None,
        name: str = "",
    ) -> None:
        """`answer` is a number, a calculation as text, or a derivation. docs/library.md has the rest."""
        super().__init__(prompt, hints, solution or (answer if isinstance(answer, Derivation) else ""))
        kind = None if kind is None else one_of(kind, KINDS, "kind of question")
        if isinstance(answer, Derivation):
            outcomes = outcomes or answer.outcomes
            answer, kind = _reached(answer, kind)
        if kind is None and _asks_for_odds(prompt):
            kind = "number"  # odds of 1/5 are no probability
        self._counts_things = kind == "count" or bool(outcomes)  # an expected count need not be whole
        value, self.working, self._exact = _stated(answer)
        self.kind = _kind(value, isinstance(answer, Fraction | float), kind)
        self.answer = int(value) if self.kind == "count" else value
        self.name, self.outcomes, self.follow = str(name), outcomes, follow
        self.worked_out = _asks_to_evaluate(prompt, value) if worked_out is None else worked_out
        mistakes = _several(mistakes, Mistake, "mistakes must be a list of Mistake(name, value, message)")
        self.listed = tuple(replace(mistake, value=read(mistake.value).value) for mistake in mistakes)

    def round_to(self, rounding: Rounding) -> None:
        """Ask for this rounding, in place of three significant figures."""
        self.rounding = rounding
        if str(rounding) not in self.prompt:
            self.prompt += f" Give your answer to {rounding}."

    @property
    def model_answer(self) -> str:
        value = Fraction(self.answer)
        if not self._exact or max(abs(value.numerator), value.denominator) > 10**60:
            return self.working or (decimal(value, 6) if self.kind != "count" else f"{Decimal(int(value))}")
        return f"{int(value):,}" if self.kind == "count" else str(value)

    def _judge(self, answer: object, earlier: Sequence[Any]) -> Verdict:
        if isinstance(answer, str) and (way := _ODDS_ASKED.findall(self.prompt)):
            answer = as_odds(answer, against=way[-1].lower() == "against")
        reading = read(answer, self.kind, self._distance)
        if self.worked_out and not reading.worked_out:
            return Verdict(UNREADABLE, "This question asks you to work it out. End with a single number.", (), reading)
        status, advice = self._closeness(reading, self.answer)
        if status == CORRECT:
            return Verdict(CORRECT, "Correct.", (), reading)
        if self._follows(reading, earlier):
            message = "Right method, so this earns its mark. It carries a slip from an earlier part: mend that first."
            return Verdict(CORRECT, message, (), reading, followed=True)
        if self._is_a_known_mistake(reading):
            return self._diagnose(reading)
        if status == IMPRECISE:
            return Verdict(IMPRECISE, advice, (), reading)
        if all_under_the_line(reading) == self.answer:
            return Verdict(IMPRECISE, "Put brackets round everything below the line, as in 6!/(4! × 2!).", (), reading)
        if self._lacks_percent_sign(reading):
            return Verdict(IMPRECISE, "If you mean a percentage, add the % sign.", (), reading)
        return self._diagnose(reading)

    def _closeness(self, reading: Reading, true: Fraction) -> tuple[str, str]:
        return self.rounding.closeness(reading, true) if self.rounding else closeness(reading, true, self.kind)

    def _distance(self, reading: Reading) -> int:
        return [CORRECT, IMPRECISE, WRONG].index(self._closeness(reading, self.answer)[0])

    def _is_a_known_mistake(self, reading: Reading) -> bool:
        """Whether it is just what a wrong method gives, and not also a fair rounding of the answer."""
        if reading.digits is None:
            return any(mistake.value == reading.value for mistake in self.mistakes)
        fits_a_mistake = any(closeness(reading, mistake.value, "number")[0] == CORRECT for mistake in self.mistakes)
        return fits_a_mistake and not reading.digits.stands_for(self.answer)

    def _follows(self, reading: Reading, earlier: Sequence[Any]) -> bool:
        if not self.follow or not earlier:
            return False
        try:
            return self._closeness(reading, Fraction(self.follow(*earlier)))[0] == CORRECT
        except (ArithmeticError, ValueError):  # the earlier answers may be anything at all
            return False

    def _lacks_percent_sign(self, reading: Reading) -> bool:
        if self.kind == "count" or not reading.worked_out or not 1 < reading.value <= 100:
            return False
        is_the_count = self.outcomes and reading.value == self.answer * self.outcomes
        return not is_the_count and abs(reading.value - self.answer * 100) <= (0.15 if reading.digits else 0.5)

    def _diagnose(self, reading: Reading) -> Verdict:
        mistakes, digits = self._mistakes_behind(reading), reading.digits
        may_be_rounded = self.kind != "count" and digits and digits.figures < 2 and digits.off_by(self.answer) < 1
        if len(mistakes) > 1:
            causes = " ".join(f"({i}) {mistake.message}" for i, mistake in enumerate(mistakes, 1))
            message = f"More than one mistake gives that number. Which was yours? {causes}"
        else:
            message = mistakes[0].message if mistakes else self._with_no_cause(reading.value, not may_be_rounded)
        if may_be_rounded:
            message += f" If you rounded, give {self.rounding or 'three significant figures'}."
        return Verdict(WRONG, message, mistakes, reading)

    def _with_no_cause(self, value: Fraction, with_advice: bool) -> str:
        """What can be said of a wrong value that no known mistake gives. To name a cause would be a guess."""
        if self.kind == "probability" and not 0 <= value <= 1:
            return "That cannot be right: a probability lies between 0 and 1."
        if self.kind == "count" and self._counts_things and (value.denominator != 1 or value < 0):
            return "That cannot be right: this answer is a whole number, and not negative."
        size = "large" if value > self.answer else "small"
        advice = FEEDBACK["where_to_look"]["number" if self.kind == "number" else size]
        return f"That is not right: it is too {size}." + (f" {advice}" if with_advice else "")

    def _mistakes_behind(self, reading: Reading) -> tuple[Mistake, ...]:
        """The mistakes that give this number or, if none does, those that round to it in two figures or more."""
        found: dict[str, dict[tuple[str, str], Mistake]] = {CORRECT: {}, IMPRECISE: {}, WRONG: {}}
        listed = {(mistake.name, mistake.value) for mistake in self.mistakes}
        inferred = [mistake for mistake in self._wrong_kind(reading) if (mistake.name, mistake.value) not in listed]
        for mistake in (*self.mistakes, *inferred):
            status, _ = closeness(reading, mistake.value, self.kind if mistake.value >= 1 else "number")
            if self.rounding and reading.value == self.rounding.of(mistake.value) != 0:
                status = CORRECT
            elif status == IMPRECISE and reading.digits and reading.digits.figures < 2:
                continue
            found[status].setdefault((mistake.name, mistake.message), mistake)
        return tuple((found[CORRECT] or found[IMPRECISE]).values())

    def _wrong_kind(self, reading: Reading) -> list[Mistake]:
        """A count for a probability or the reverse. With no known total, one that fits is inferred."""
        typed, true, total = reading.value, Fraction(self.answer), self.outcomes
        if self.kind == "probability" and true and typed > 1:
            if total or (typed.denominator == (typed / true).denominator == 1):
                return [known_mistake("a count given for a probability", true * total if total else typed)]
        elif self.kind == "count" and true and 0 < typed < 1 and (total or (true / typed).denominator == 1):
            return [known_mistake("a probability given for a count", true / total if total else typed)]
        return []


def _stated(answer: object) -> tuple[Fraction, str, bool]:
    """An author's answer: its value, any working to show for it, and whether the value is exact."""
    given, working = read(answer), answer if isinstance(answer, str) else ""
    if isinstance(answer, float) and float(simple := given.value.limit_denominator(10**7)) == answer:
        return simple, "", True  # answer=1/6 means one sixth
    return (given.value, "", False) if _LONG_FRACTION.search(working) else (given.value, working, given.exact)


def _reached(work: Derivation, kind: str | None) -> tuple[Any, str | None]:
    """The answer that a derivation gives to this kind of question, and the kind if none was named."""
    if kind is None:
        return work.result, KIND_REACHED[work.reaches]
    if kind == "count" and work.reaches != COUNT:
        raise DiceError(f"That derivation reaches its {work.reaches}, not a count. Leave out kind='count'.")
    return (work.probability if kind == "probability" else work.result), kind


def _kind(value: Fraction, given_as_fraction: bool, kind: str | None) -> str:
    is_count, is_chance = value.denominator == 1 and value >= 0, 0 <= value <= 1
    if kind is None:
        if is_chance and (given_as_fraction or not is_count):
            return "probability"
        return "count" if is_count else "number"
    if (kind == "count" and not is_count) or (kind == "probability" and not is_chance):
        raise DiceError(f"The answer {number(value)} is not a {kind}. Change it, or use kind='number'.")
    return kind


def _asks_for_odds(prompt: str) -> bool:
    """Whether odds are the last of the things that the prompt may be asking for."""
    named = re.findall(r"\b(?:odds|payout|probability|chance|how many)\b", prompt.lower())
    return named[-1:] in (["odds"], ["payout"])


def _asks_to_evaluate(prompt: str, value: Fraction) -> bool:
    """Whether the prompt itself holds an expression for the answer, which could just be copied."""
    single = r"[CP]\(\d+ ?[:,;] ?\d+\)|\d+ ?(?:[CP]|choose) ?\d+|\d+!|\d+(?:\^\d+|[⁰¹²³⁴-⁹]+)"
    chain = rf"(?:{single}|\d+|[(])(?:{single}|\d+|[ ()×x*/+−-])*"
    for pattern in (single, chain):
        for expression in re.findall(pattern, prompt):
            try:
                reading = read(expression)
            except DiceError:
                continue
            if reading.value == value and not reading.worked_out and (value > 1 or re.search(single, expression)):
                return True
    return False
