"""The scenes that a story about dice, coins and spinners could have."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from itertools import groupby
from math import prod
from typing import Any

from dicelib.asking import events as ev
from dicelib.asking import experiments as ex
from dicelib.asking.reading.scene import OTHER, Scene, singular
from dicelib.asking.reading.short_forms import ONLY_NUMBERS, Like, repeated, short_form, throw, turn
from dicelib.asking.reading.story.contents import contents
from dicelib.asking.reading.story.facts import Holder, Story, nouns_for, senses_for
from dicelib.asking.reading.words import split_words
from dicelib.asking.vocabulary import Sense, english
from dicelib.maths.dice import MOST
from dicelib.maths.pool import Die, Pool
from dicelib.text.errors import DiceError, whole

MOST_GUESSED = 12  # throws or draws, where only the subject says how many there are


def _noun(holder: Holder) -> str:
    return "spinner" if holder.kind == "spin" else holder.kind


def die_of(holder: Holder) -> Die:
    """The die, coin or spinner."""
    stock = contents(holder).stock
    unexplained = holder.unusual and not (holder.filled or holder.sides or holder.ratio or holder.proportional)
    if not stock or unexplained or (holder.kind == "coin" and (holder.stock or stock.total() != 2)):
        raise DiceError(f"Say what the {_noun(holder)} can show.")
    if sum(map(bool, (holder.chances or holder.ratio, holder.proportional, holder.stock))) > 1:
        raise DiceError("The story gives the chances in two ways at once.")
    if holder.chances:
        return _by_chances(holder, list(stock))
    if holder.ratio:
        return _by_ratio(list(stock), *holder.ratio)
    if holder.proportional:
        return Die.of({face: face * many for face, many in stock.items()})
    if holder.biased and not holder.stock:
        raise DiceError(f"Say how likely each face of the biased {_noun(holder)} is.")
    return Die.of(stock if stock.total() > 20 or holder.stock else stock.elements())


def _by_chances(holder: Holder, faces: list[Any]) -> Die:
    """What the stated chances leave goes to the one other face, or is shared as the story says."""
    chances = _stated_chances(holder, faces)
    rest, left = [face for face in faces if face not in chances], 1 - sum(chances.values())
    if holder.ratio:
        if holder.others_equal or not {holder.ratio[0], holder.ratio[2]} <= set(rest):
            raise DiceError("The story gives the chances in two ways at once.")
        shares = _by_ratio(rest, *holder.ratio)
        chances |= {face: max(left, 0) * Fraction(many, shares.sides) for face, many in shares.items()}
    elif left > 0:
        shared = rest if len(rest) == 1 or (rest and holder.others_equal) else [OTHER]
        if holder.others_equal not in (None, True, Fraction(left, len(shared))):
            raise DiceError("The chances do not add up to 1.")
        chances |= dict.fromkeys(shared, Fraction(left, len(shared)))
    return ex.weighted(dict.fromkeys(faces, 0) | chances)


def _stated_chances(holder: Holder, faces: list[Any]) -> dict[Any, ev.Number]:
    given: dict[Any, ev.Number | None] = {}
    for name, chance in holder.chances:
        face = {"H": "heads", "T": "tails"}.get(name, name) if holder.kind == "coin" else name
        if given.setdefault(face, chance) != chance or face not in (*faces, "edge"):
            raise DiceError(f"The chance of {face} does not fit the rest of the story.")
    return {face: chance for face, chance in given.items() if chance}


def _by_ratio(faces: list[Any], likelier: Any, factor: ev.Number, others: Any) -> Die:
    meant = _faces_called(likelier, faces)
    if others is not None and _faces_called(others, faces) != set(faces) - meant:
        raise DiceError("Say how likely the other faces are.")
    return Die.of({face: factor.numerator if face in meant else factor.denominator for face in faces})


def _faces_called(name: Any, faces: list[Any]) -> set[Any]:
    sort = {"even": ev.Multiple(2), "odd": ev.Odd()}.get(name, ev.OneOf((name,)))
    if meant := set(filter(sort.allows, faces)):
        return meant
    raise DiceError(f"No face shows {name}.")


def throw_scenes(story: Story) -> Iterator[list[Scene]]:
    """The throw as it is told. If one die is not said to be thrown once, “two sixes” says that it is thrown twice."""
    first, *others = story.devices
    if not others and first.count == 1 and not story.times:
        yield from ([throw_scene(story, guess=many)] for many in range(1 if first.many else 2, MOST_GUESSED + 1))
        if not first.thrown or story.repeatedly:
            return
    yield [throw_scene(story)]


def throw_scene(story: Story, once: bool = False, guess: int = 0) -> Scene:
    """The throw. With `once`, it is one round of it; with a `guess`, its one die is thrown so many times."""
    rounds, in_rounds = story.times or 1, _is_in_rounds(story, once)
    places = story.devices * guess or _places(story, in_rounds)
    senses = _names(places) + _ages(places) + _coin_names(story, places, in_rounds)
    experiment = _throw(story, places)
    if in_rounds and not once:
        experiment = repeated(experiment, rounds)
    in_turn = story.states("in_turn") or guess > 1 or (rounds > 1 and not once)
    return Scene(experiment, True, tuple(senses), in_turn=in_turn, guessed=bool(guess), score=story.score or "")


def _is_in_rounds(story: Story, once: bool) -> bool:
    """Two dice thrown three times make three rounds, but one die thrown three times is like three dice."""
    again = [holder for holder in story.devices if (holder.times or 1) > 1]
    in_rounds = once or bool(story.rounds) or any(holder.count > 1 for holder in again)
    if in_rounds and again and not story.times:
        raise DiceError("Say which of them are thrown more than once.")
    return in_rounds


def _places(story: Story, in_rounds: bool) -> list[Holder]:
    """The thing that is thrown at each place of the roll, or of one round."""
    holders = story.devices
    if not all(holder.many for holder in holders):
        raise DiceError("Say how many are thrown.")
    thrown = {holder.kind for holder in holders if holder.thrown}
    if any(holder.kind in thrown and not (holder.thrown or holder.times) for holder in holders):
        raise DiceError("Say whether all of them are thrown. Leave out any that are not.")
    copies = {holder: holder.count * (1 if in_rounds else holder.times or 1) for holder in holders}
    whole(sum(copies.values()), "The number of throws", 1, MOST)
    return [holder for holder in holders for _ in range(copies[holder])]


def _throw(story: Story, places: list[Holder]) -> ex.Experiment:
    """Dice and coins are thrown together. Spinners among them make a part of their own."""
    dice, decimal = {holder: die_of(holder) for holder in story.devices}, story.states("decimal")
    _check_outcomes(story, [dice[holder].sides for holder in places])
    parts = []
    for noun, group in groupby(places, lambda holder: "" if holder.kind in ("die", "coin") else holder.kind):
        some = list(group)
        named = len(set(some)) == len(some) and all(len(holder.label) > 2 for holder in some)
        names = tuple(f"the {holder.label} {_noun(holder)}" for holder in some if named)
        parts.append(ex.Throw(Pool(*map(dice.__getitem__, some)), noun, names, decimal))
    if not story.states("kept", "modifier"):
        return ex.Several(tuple(parts), decimal=decimal) if parts[1:] else parts[0]
    if parts[1:]:
        raise DiceError(ONLY_NUMBERS)
    return throw(*(Like(die, decimal) for die in parts[0].pool.dice), kept=story.kept, modifier=story.modifier or 0)


def _check_outcomes(story: Story, sides: list[int]) -> None:
    for _, many in story.clauses["outcomes"]:
        if many not in (*sides, prod(sides)):
            raise DiceError(f"The story does not have {many} equally likely outcomes.")


def _names(places: list[Holder]) -> list[Sense]:
    """“The red die”, “die A” and, where several people throw, “Ann”."""
    groups: dict[tuple[str, ...], tuple[int, ...]] = {}
    rivals = len({holder.owner for holder in places}) > 1
    for place, holder in enumerate(places, 1):
        label, noun = holder.label, _noun(holder)
        names = {(label,), (noun, label), (label, noun), ("dice", label), (holder.owner * rivals,)}
        for name in (name for name in names if all(name) and not "".join(name).isdigit()):
            groups[name] = (*groups.get(name, ()), place)
    return [Sense(name, "NAMED", group) for name, group in groups.items()]


def _ages(places: list[Holder]) -> list[Sense]:
    """A family's children are in order of birth. Only two have an “older” and a “younger”."""
    if any(holder.kind != "child" for holder in places):
        return []
    ages, two = english("nouns")["ages"], len(places) == 2
    first, last = (ages[end] + ages[f"{end}-of-two"] * two for end in ("first", "last"))
    return senses_for(first, "NAMED", (1,)) + senses_for(last, "NAMED", (len(places),))


def _coin_names(story: Story, places: list[Holder], in_rounds: bool) -> list[Sense]:
    """If each is a named coin, what those that show heads are worth, in cents. Otherwise, “the penny” for the coin."""
    cents = english("nouns")["worth"]
    if len(set(places)) == len(places) and all(holder.label in cents for holder in places):
        each: list[ev.Quantity] = [
            ev.Prize(((ev.Is(ev.OneDie(place), ev.OneOf(("heads",))), ev.Constant(cents[holder.label])),))
            for place, holder in enumerate(places, 1)
        ]
        return senses_for(("worth", "amount", "value"), "WORTH", added(each))
    names = set(map(singular, story.cues.get("coin-names", ())))
    coins = tuple(place for place, holder in enumerate(places, 1) if holder.kind == "coin")
    return nouns_for(names, coins) if len(names) == 1 == len(story.of_kind("coin")) and not in_rounds else []


def added(quantities: list[ev.Quantity]) -> ev.Quantity:
    """Their sum."""
    return reduce(lambda one, other: ev.Arithmetic(one, "+", other), quantities)


def game_scenes(story: Story) -> list[Scene]:
    """One of the course's games, or any dice with holds."""
    throws = story.throws or story.times or dict(story.waiting).get("times", 0)
    usual = short_form(split_words(story.game)) if story.game else None
    thrown = throw_scene(story, once=True).experiment if story.devices and story.devices[0].many != 1 else None
    if isinstance(usual, ex.Turn):
        return _turn_scenes(usual, thrown, throws, story.states("holds"))
    if usual and not story.holds and throws < 2 and (thrown or usual).size == usual.size:
        return [Scene(usual, True)]
    if usual or not isinstance(thrown, ex.Throw) or not throws:
        raise DiceError("Say how many dice there are, and how many throws.")
    return [Scene(turn(thrown, throws), True)]


def _turn_scenes(usual: ex.Turn, thrown: ex.Experiment | None, throws: int, holds: bool) -> list[Scene]:
    """A game of Yahtzee may mean one throw, or the whole turn."""
    dice = ex.Throw(Pool(*[usual.die] * usual.n))
    if thrown not in (None, dice):
        raise DiceError("That game is played with five ordinary dice.")
    whole_turn = Scene(replace(usual, throws=throws or usual.throws), True)
    if holds or usual.needed or throws > 1:
        return [whole_turn]
    return [Scene(dice, True)] if throws else [Scene(dice, True), whole_turn]
