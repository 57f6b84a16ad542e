"""Experiments in words. Each is said in one of the short forms."""

from fractions import Fraction
from itertools import groupby

from dicelib.asking import events as ev
from dicelib.asking import experiments as ex
from dicelib.asking.wording.places import COIN, Done
from dicelib.asking.wording.subjects import say, say_face
from dicelib.maths.pool import Die, Pool
from dicelib.text.words import NUMBER_WORDS, a_or_an, counted, decimal_is_exact, listing, plural, word

_SHAPES = {"row": "in a row", "circle": "in a circle", "necklace": "on a necklace"}
_VERBS = {ex.Throw: "throw", ex.Draw: "take", ex.Arrangement: "arrange", ex.Sharing: "put", ex.Turn: "play"}


def verb_for(experiment: ex.Experiment) -> str:
    """The word between “You” and the experiment."""
    verb = _VERBS.get(type(getattr(experiment, "each", experiment)), "have")
    return "make" if verb == "throw" and experiment.noun == "spin" else verb


def say_dice(pool: Pool) -> str:
    """The dice in words.

    >>> say_dice(Pool(*[range(1, 7)] * 3)), say_dice(Pool(range(1, 5), range(1, 7), range(1, 7)))
    ('3 six-sided dice', 'a d4 and 2 d6')
    """
    return _say_throw(ex.Throw(pool))


def _say_chances(die: Die) -> str:
    chances = {face: Fraction(weight, die.sides) for face, weight in die.items()}
    short = all(decimal_is_exact(chance, 9) for chance in chances.values())
    sides = [f"{say_face(face)}:{float(chance) if short else chance}" for face, chance in chances.items()]
    return "d{" + ", ".join(sides) + "}"


def _say_like_dice(die: Die, many: int, throw: ex.Throw) -> str:
    notation = _say_chances(die) if throw.decimal else die.notation(say_face)
    if throw.noun not in ("", "die", "coin"):
        return f"{counted(many, throw.noun)} of {notation}"
    if die == COIN and not throw.decimal:
        name = plural("coin", many)
    elif throw.decimal or not (throw.pool.alike and die.plain):
        name = notation
    elif die.sides >= len(NUMBER_WORDS) and many > 1:
        name = f"dice with {die.sides} faces"
    else:
        name = f"{word(die.sides)}-sided {plural('die', many)}"
    return a_or_an(name) if many == 1 else f"{many} {name}"


def _say_throw(throw: ex.Throw) -> str:
    words = listing([_say_like_dice(die, len(list(same)), throw) for die, same in groupby(throw.pool.dice)])
    if throw.kept:
        words += f", keeping the {'highest' if throw.kept.highest else 'lowest'} {throw.kept.many}"
    if throw.modifier:
        words += f", {'plus' if throw.modifier > 0 else 'minus'} {abs(throw.modifier)}"
    return words


def _say_bag(bag: Die) -> str:
    first, last, stock = bag.faces[0], bag.faces[-1], dict(bag.items())
    packs, jokers = bag.weights[0], bag.weights[-1] * (last == "joker")
    if first in ex.PACK.faces and bag == ex.pack(packs, jokers):
        return ("a pack" if packs == 1 else f"{packs} packs") + f" with {counted(jokers, 'joker')}" * bool(jokers)
    if isinstance(first, ev.Item) and set(stock) < set(ex.PACK.faces) and bag.sides == len(stock):
        return f"a pack without {{{', '.join(card for card in ex.PACK.faces if card not in stock)}}}"
    if type(first) is int and bag.sides > 2 and bag.faces == tuple(range(first, first + bag.sides)):
        return f"{say_face(first)} to {say_face(last)}"
    return "{" + ", ".join(say_face(face) + f":{many}" * (many > 1) for face, many in stock.items()) + "}"


def _say_draw(draw: ex.Draw) -> str:
    words = f"{counted(draw.n, draw.noun)} from {_say_bag(draw.bag)}" + " with replacement" * draw.replace
    if isinstance(draw, ex.Arrangement):
        return f"{words}, {_SHAPES[draw.shape]}" + ", all told apart" * (not draw.identical)
    return words + ", in order" * draw.ordered + ", like ones not told apart" * draw.identical


def say_experiment(done: Done) -> str:
    """What is done, in words.

    >>> say_experiment(ex.Draw(ex.bag({"red": 3, "blue": 5}), 2, noun="counter"))
    '2 counters from {red:3, blue:5}'
    """
    match experiment := ex.as_experiment(done):
        case ex.Throw():
            return _say_throw(experiment)
        case ex.Draw():
            return _say_draw(experiment)
        case ex.Repeat(each, times):
            return f"{say_experiment(each)}, {counted(times, 'time')}"
        case ex.Wait(each, _, most):
            return f"{say_experiment(each)} until {_say_end(experiment)}" + (f", at most {most} times" if most else "")
        case ex.Turn(needed=needed) if needed:
            return "Ship, Captain & Crew" + f", {counted(experiment.throws, 'throw')}" * (experiment.throws != 3)
        case ex.Turn(die, n, throws):
            return f"{say_dice(Pool(*[die] * n))}, {counted(throws, 'throw')} with holds"
        case ex.Sharing(things, boxes, things_alike, boxes_alike, noun, box_noun):
            sorts = ["identical" if alike else "different" for alike in (things_alike, boxes_alike)]
            return f"{things} {sorts[0]} {plural(noun, things)} into {boxes} {sorts[1]} {plural(box_noun, boxes)}"
        case ex.Several(parts):
            return "; and ".join(map(say_experiment, parts))
        case ex.Stages(first, then):
            cases = [f"if {say(event, first)}, {say_experiment(second)}" for event, second in then]
            return f"{say_experiment(first)}; then {'; '.join(cases)}"
    raise TypeError(f"No words for {experiment!r}")


def _say_end(wait: ex.Wait) -> str:
    match wait.until:
        case ev.Is(ev.Showing(ev.Where(event)), ev.Bound("≥", 1)):
            return say(event, wait.each)
    return f"so far {say(wait.until, wait)}"
