"""The scenes that a story about one bag, pack, committee or row could have."""

from collections import Counter
from collections.abc import Iterator, Sequence

from dicelib.asking import events as ev
from dicelib.asking import experiments as ex
from dicelib.asking.reading.scene import OTHER, Scene, is_card, singular
from dicelib.asking.reading.short_forms import repeated
from dicelib.asking.reading.story.contents import may_be_short
from dicelib.asking.reading.story.drawing import AS_A_CONDITION, Drawing
from dicelib.asking.reading.story.facts import BAG, Story, listed_in, senses_for
from dicelib.asking.reading.story.throws import MOST_GUESSED
from dicelib.asking.reading.subject.sense import join
from dicelib.maths.pool import Die, Pool
from dicelib.text.errors import DiceError

AS_A_NUMBER = tuple(senses_for(("number", "integer", "it"), "QUANTITY", ev.Digits()))


def draw_scenes(story: Story, names: Sequence[str] = (), counting: bool = False) -> Iterator[list[Scene]]:
    """Each way to take the story that is worth trying. The `names` are of people whom the question speaks of."""
    drawing = _only_drawing(story, counting)
    there = drawing.stock[OTHER]
    if set(drawing.stock) == {OTHER} and len(names) <= there:  # Nothing else tells the people apart.
        drawing.stock = Counter(map(str.title, names)) + Counter({OTHER: there - len(names)})
    many = drawing.many or (drawing.stock.total() if story.arranged else int(bool(story.rounds)))
    if story.boxes:
        yield _sharings(drawing, story.boxes)
    elif counting and not many:
        raise DiceError("Say how many are chosen.")
    else:
        yield from (_scenes(drawing, guess, guessed=True) for guess in _guesses(drawing, many))
        yield from [_scenes(drawing, many)] if many else []


def _only_drawing(story: Story, counting: bool) -> Drawing:
    if story.states("picked", "from_each") or any(taking.target for taking in story.takings):
        raise DiceError("Say what is in each bag, and whether what is drawn is put back.")
    if any(bag.label and not bag.filled for bag in story.of_kind(BAG)):
        raise DiceError("Say what is in each bag.")
    drawing = Drawing(story, story.bags[0], story.takings, counting)
    if len(drawing.actors) > 1 and {"deck", story.bags[0].noun} & set(map(singular, story.cues.get("own-thing", ()))):
        raise DiceError("Say whether they draw from the same one. If not, say what is in each.")
    if any(map(is_card, drawing.stock)) and may_be_short(story.cues):
        raise DiceError("Say whether the pack “consists of” only those cards, or is the usual pack of 52.")
    return drawing


def _guesses(drawing: Drawing, many: int) -> range:
    """How many the subject may show to be drawn. “One is drawn and put back” is the start of several."""
    story = drawing.story
    goes_on = story.states("put_back") and not drawing.gone
    if drawing.counting or (many and not (many == 1 and goes_on and not story.rounds)):
        return range(0)
    most = MOST_GUESSED if story.put_back else min(MOST_GUESSED, drawing.stock.total() - drawing.seen)
    return range(2 if goes_on else 1, most + 1)


def _scenes(drawing: Drawing, many: int, guessed: bool = False) -> list[Scene]:
    story, seen, draws = drawing.story, drawing.seen, _experiments(drawing, many)
    digits = story.states("arranged") and drawing.noun == "digit"
    whole_number = story.states("whole_number") or (story.string and "code" not in story.cues)
    demands = drawing.demands
    if digits and whole_number and drawing.stock[0]:
        demands = [ev.Not(ev.Is(ev.OneDie(1), ev.OneOf((0,)))), *demands]
    senses = (*drawing.senses(tuple(range(1, draws[0].size + 1))), *AS_A_NUMBER * digits)
    focus = tuple(range(seen + 1, seen + many + 1)) if seen else ()
    in_turn = drawing.in_turn or story.in_turn or bool(story.put_back) or (guessed and story.states("put_back"))
    given = join("and", demands) if demands else None
    return [
        Scene(draw, True, senses, focus, in_turn, guessed, drawing.gone - seen, given=given, digits=digits)
        for draw in draws
    ]


def _experiments(drawing: Drawing, many: int) -> list[ex.Experiment]:
    story, bag, rounds = drawing.story, ex.bag(+drawing.stock), drawing.story.rounds or 1
    if many + drawing.unseen > bag.sides and not (story.put_back or story.string):
        raise DiceError(f"There are not enough to draw {many}.")
    if drawing.seen and (rounds > 1 or story.arranged):
        raise DiceError(AS_A_CONDITION)
    make = _by_chances if drawing.by_chances else _arrangements if story.arranged else _draws
    options = _put_back(drawing, many * rounds)
    if found := [draw for put_back in options for draw in make(drawing, bag, many, rounds, put_back)]:
        return found
    raise DiceError("Say how many are drawn, and whether they are put back.")


def _put_back(drawing: Drawing, many: int) -> list[bool]:
    """Things are not put back unless the story says so. But it may leave that open."""
    story = drawing.story
    if many == 1 or story.put_back is False:
        return [False]
    if story.put_back and not story.rounds and _is_in_batches(story, many):
        raise DiceError("Say whether each one is put back before the next is drawn.")
    if story.put_back:
        return [True]
    if story.rounds:
        raise DiceError("Say whether each is put back before the next is drawn.")
    return [False, True] if drawing.may_repeat() or "independently" in story.cues else [False]


def _is_in_batches(story: Story, many: int) -> bool:
    batch = any(taking.then and not taking.take.which and 1 < taking.take.many < many for taking in story.takings)
    return batch or "at-once" in story.cues or (many > 2 and "first-put-back" in story.cues)


def _by_chances(drawing: Drawing, bag: Die, many: int, rounds: int, put_back: bool) -> list[ex.Experiment]:
    if drawing.counting or (many * rounds > 1 and not put_back) or (drawing.gone and not drawing.story.put_back):
        raise DiceError("Say how many there are of each, or that each is put back.")
    return [ex.Throw(Pool(*[bag] * max(many, rounds)), drawing.noun, decimal=drawing.story.states("decimal"))]


def _arrangements(drawing: Drawing, bag: Die, many: int, rounds: int, put_back: bool) -> list[ex.Experiment]:
    shape = "necklace" if drawing.story.turned_over else drawing.story.shape or "row"
    options = _alike(drawing, bag) if put_back or many <= bag.sides else []
    return [ex.Arrangement(bag, many, put_back, identical=alike, noun=drawing.noun, shape=shape) for alike in options]


def _alike(drawing: Drawing, bag: Die) -> list[bool]:
    """Whether swapping two of a kind makes no new arrangement. Only a count can tell the difference."""
    if drawing.likeness:
        return [drawing.likeness == "alike"]
    if drawing.noun in ("letter", "digit"):
        return [OTHER not in bag.faces]
    told_apart = drawing.noun in listed_in("person") or OTHER in bag.faces or max(bag.weights) == 1
    return [False] if told_apart or not drawing.counting else [True, False]


def _draws(drawing: Drawing, bag: Die, many: int, rounds: int, put_back: bool) -> list[ex.Experiment]:
    story = drawing.story
    if 1 < many != rounds > 1:
        return [repeated(ex.Draw(bag, many, noun=drawing.noun), rounds)] * put_back
    if not drawing.counting or story.ordered is not None:
        orders = [drawing.counting and bool(story.ordered)]
    else:
        orders = [True] if drawing.in_turn or story.in_turn else [False, True] if put_back or story.makes else [False]
    alike, size = drawing.counting and drawing.likeness == "alike", max(many, rounds) + drawing.seen
    return [ex.Draw(bag, size, put_back, ordered, alike, drawing.noun) for ordered in orders]


def _sharings(drawing: Drawing, boxes: int) -> list[Scene]:
    story, readings = drawing.story, {"alike": [True], "unalike": [False]}
    if set(drawing.stock) != {OTHER} or story.takings:
        raise DiceError("Things of only one kind can be shared among boxes.")
    return [
        Scene(ex.Sharing(drawing.stock[OTHER], boxes, alike, same, drawing.noun, singular(story.box or "box")), True)
        for alike in readings.get(drawing.likeness, [False, True])
        for same in readings.get(story.boxes_alike or "", [False, True])
    ]
