"""The short ways to state an experiment: 3d6, d{1,2,3:4}, 2 from {red:3, blue:5}, d6 until a 6."""

import re
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from operator import neg
from typing import Any, NamedTuple

from dicelib.asking import events as ev
from dicelib.asking import experiments as ex
from dicelib.asking.reading.matching import Chart, Grammar, edges_of
from dicelib.asking.reading.scene import Scene, singular
from dicelib.asking.reading.subjects import only_event
from dicelib.asking.reading.words import NUMERAL, Word, exact
from dicelib.asking.vocabulary import lexicon, plain
from dicelib.maths.dice import MOST
from dicelib.maths.pool import Die, Pool
from dicelib.text.errors import DiceError, whole
from dicelib.text.words import quoted

ONLY_NUMBERS = "Only dice with numbers can be added to, or kept by size."
Words = Sequence[Word]
Option = tuple[str, Any]  # a field of a draw, and its value
_SIDE = re.compile(
    r' ?(?:"(?P<quoted>[^"]+)"|(?P<face>[^,:"]*[^,:" ])) ?(?:: ?(?P<weight>[\d./]{1,25}) ?(?P<percent>%)? ?)?(?:,|$)'
)


class Like(NamedTuple):
    """Some dice that are alike."""

    die: Die
    decimal: bool = False
    many: int = 1
    noun: str = ""


@cache
def _grammar() -> Grammar:
    return Grammar(["short_forms"], [sys.modules[__name__]], lexicon("words"), Several=ex.Several, minus=neg)


def short_form(words: Words) -> ex.Experiment | None:
    """The experiment, if the words are a short form. One that is well formed but makes no sense is refused."""
    chart = Chart(_grammar(), edges_of(words, lexicon("words")), words)
    if found := chart.whole("setup"):
        return found[0]
    refusals = [refusal for _, end, refusal in chart.refusals if end >= min(chart.furthest, len(words))]
    if refusals and any(chart.take("END", end) for _, end, _ in chart.refusals):
        raise refusals[-1]
    return None


def _face(side: re.Match[str], typed: str) -> Any:
    if side["quoted"]:
        return typed[slice(*side.span("quoted"))]
    if re.fullmatch(NUMERAL, side["face"].removeprefix("+")):
        return exact(side["face"])
    if re.fullmatch(r"[-+\d./ …]+", side["face"]) and re.search(r"[\d.…]", side["face"]):
        raise DiceError(f"{quoted(side['face'])} is not one number. List every face, with commas: d{{1,2,3,4}}.")
    return typed[slice(*side.span("face"))]


def _listed(typed: str) -> list[tuple[Any, ev.Number | None]]:
    """The faces between braces, each with its weight if it has one. Words keep their capitals."""
    typed = " ".join(typed.split())
    text, start = plain(typed), 0
    sides: list[tuple[Any, ev.Number | None]] = []
    while start < len(text) or not sides:
        side = _SIDE.match(text, start)
        if not side or (side["weight"] and not re.fullmatch(NUMERAL, side["weight"])):
            raise DiceError(
                f"The faces {quoted(typed)} could not be read. List them with commas, and put a weight or a chance "
                "after a colon: d{1,2,3:4}."
            )
        weight = exact(side["weight"]) if side["weight"] else None
        sides.append((_face(side, typed), Fraction(weight, 100) if weight and side["percent"] else weight))
        start = side.end()
    return sides


def _stock(sides: list[tuple[Any, ev.Number | None]]) -> Counter[Any]:
    stock: Counter[Any] = Counter()
    for face, weight in sides:
        stock[face] += 1 if weight is None else whole(weight, "A face's weight", 1)
    whole(len(stock), "The number of faces", 1, MOST)
    return stock


def listed_die(typed: str) -> Like:
    sides = _listed(typed)
    if any(isinstance(weight, Fraction) for _, weight in sides):
        chances = {face: weight or 0 for face, weight in sides}
        if len(chances) < len(sides) or any(weight is None for _, weight in sides):
            raise DiceError("Give each face once, with its chance: d{red:0.35, other:0.65}.")
        return Like(ex.weighted(chances), decimal=bool(re.search(r":\s*\d*\.\d|%", typed)))
    stock = _stock(sides)
    return Like(Die.of(stock if any(weight for _, weight in sides) or stock.total() > MOST else stock.elements()))


def numbered_die(*sides: ev.Number) -> Like:
    if len(set(sides)) > 1:
        raise DiceError("That gives two different numbers of faces.")
    return Like(Die.of(range(1, whole(sides[0] if sides else 6, "The number of faces", 1, MOST) + 1)))


def dice(words: Words, like: Like, many: int | None = None, times: int = 1, noun: str = "") -> list[Like]:
    if [word.text for word in words] == ["dice"]:
        raise DiceError("Say how many dice, as in 3d6 or two dice.")
    many = 1 if many is None else many
    noun = "" if singular(noun) in ("roll", "throw", "toss", "flip") else singular(noun)
    fits = (many == 1 or times == 1) and noun != "pair"
    return [like._replace(many=whole(many * times, "The number of dice", 1, MOST), noun=noun)] * fits


def kept(end: str, many: int = 1, dropped: bool = False) -> tuple[int, bool]:
    """How many are kept, or less than 0 if it is how many are dropped; and whether those kept are the highest."""
    many = whole(many, "The number dropped" if dropped else "The number kept", 1)
    return (-many, end == "lowest") if dropped else (many, end == "highest")


def negative(amount: ev.Number) -> list[ev.Number]:
    return [amount] if amount < 0 else []


def throw(*likes: Like, kept: tuple[int, bool] | None = None, modifier: ev.Number = 0) -> ex.Throw:
    size = whole(sum(like.many for like in likes), "The number of dice", 1, MOST)
    pool = Pool(*(like.die for like in likes for _ in range(like.many)))
    if (kept or modifier) and not all(map(ev.is_number, pool.faces)):
        raise DiceError(ONLY_NUMBERS)
    total = kept and ev.KeptTotal(whole(kept[0] + size * (kept[0] < 0), "The number kept", 1, size), kept[1])
    noun = likes[0].noun if len({like.noun for like in likes}) == 1 else ""
    return ex.Throw(pool, noun, decimal=any(like.decimal for like in likes), modifier=modifier, kept=total)


def listed_bag(typed: str) -> Die:
    return ex.bag(_stock(_listed(typed)))


def numbered_bag(first: int, last: int) -> Die:
    size = whole(last - first + 1, "The number of tickets", 1, MOST)
    return ex.bag(range(whole(first, "The first ticket", -MOST), first + size))


def pack(packs: int = 1, jokers: int = 0, missing: str = "") -> Die:
    full = ex.pack(whole(packs, "The number of packs", 1, MOST), whole(jokers, "The number of jokers", 0, MOST))
    names = {str(name).lower() for name, _ in _listed(missing)} if missing else set()
    if unknown := names - set(map(str, full.faces)):
        raise DiceError(f"There is no card called {quoted(min(unknown))}. Write “king of hearts” or “7 of clubs”.")
    return ex.bag({card: many for card, many in full.items() if str(card) not in names})


def draw(bag: Die, options: tuple[Option, ...], many: int = 1, noun: str = "") -> ex.Draw:
    usual = "card" if isinstance(bag.faces[0], ev.Item) else "ticket" if ev.is_number(bag.faces[0]) else "item"
    kind = ex.Arrangement if "shape" in dict(options) else ex.Draw
    return kind(bag, many, noun=singular(noun) or usual, **dict(options))


def letters(words: Words, at: int) -> list[ex.Draw]:
    word = words[at].typed.upper()
    return [ex.Arrangement(ex.bag(word), len(word), noun="letter")] if word.isalpha() else []


def sharing(things: int, same: bool, noun: str, boxes: int, same_boxes: bool, box: str) -> ex.Sharing:
    return ex.Sharing(things, boxes, same, same_boxes, singular(noun), singular(box))


def repeated(each: ex.Experiment, times: int) -> ex.Experiment:
    """One die thrown several times is several dice, and one draw made afresh is a draw with replacement."""
    whole(times, "The number of times", 1, MOST)
    if isinstance(each, ex.Throw) and each.size == 1 and not each.modifier:
        return replace(each, pool=Pool(*each.pool.dice * times), names=())
    if type(each) is ex.Draw and each.n == 1:
        return replace(each, n=times, replace=True)
    return each if times == 1 else ex.Repeat(each, times, _round_noun(each))


def _round_noun(each: ex.Experiment) -> str:
    if isinstance(each, ex.Throw):
        return each.noun if each.noun not in ("", "die", "coin") else "throw"
    return "draw" if isinstance(each, ex.Draw) else "round"


def clause(words: Words, first: int, last: int | None = None) -> Words:
    return tuple(words[first : (last or first) + 1])


def wait_for_all(each: ex.Experiment, until: Words, most: int | None = None) -> ex.Wait:
    endless = ex.Wait(each, ev.Always(), most, _round_noun(each))
    return replace(endless, until=only_event(until, Scene(endless, waiting=True)))


def wait(each: ex.Experiment, until: Words, most: int | None = None) -> ex.Wait:
    """“Until a 6” is about one throw. “Until two heads in a row” cannot be, so it is about all of them."""
    try:
        event = only_event(until, Scene(each, waiting=True))
    except DiceError as refusal:
        if getattr(refusal, "choices", ()):
            raise
        return wait_for_all(each, until, most)
    return ex.Wait.for_first(each, event, most, _round_noun(each))


def turn(thrown: ex.Throw, throws: int) -> ex.Turn:
    if not thrown.pool.alike or thrown.score != ev.Total():
        raise DiceError("A turn with holds needs plain dice that are all alike.")
    return ex.Turn(thrown.pool.dice[0], thrown.size, throws)


def ship(throws: int = 3) -> ex.Turn:
    return replace(ex.SHIP_CAPTAIN_CREW, throws=throws)


def stages(first: ex.Experiment, *cases: tuple[Words, ex.Experiment]) -> ex.Stages:
    then = tuple((only_event(clause, Scene(first)), second) for clause, second in cases)
    return ex.Stages(first, then, then[0][1].noun)
