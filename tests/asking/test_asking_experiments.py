"""Every experiment's counts, steps, simulation and practice, against a list of all that can happen."""

import math
import random
from collections import Counter
from fractions import Fraction as F
from itertools import combinations, permutations, product

import pytest

import dicelib as dl
from asking.test_asking_derivations import assert_sound
from dicelib.asking import events as ev
from dicelib.asking import experiments as ex
from dicelib.asking.answer import Answer
from dicelib.asking.deriving.statistics import derivations
from dicelib.maths.die import Die
from dicelib.practice.questions.event_questions import question_for
from dicelib.views.answers import answer_html

D6, COIN = Die.of(range(1, 7)), Die.of(["heads", "tails"])
COUNTERS = ex.bag({"red": 3, "blue": 5})


def throw(n, die=D6, **more):
    return ex.Throw(dl.Pool(*[die] * n), **more)


def one_of(*values):
    return ev.OneOf(values)


def at_least(quantity, limit):
    return ev.Is(quantity, ev.Bound("≥", limit))


def sides(die):
    return [face for face, weight in die.items() for _ in range(weight)]


def evenly(rolls):
    rolls = list(rolls)
    return [(roll, F(times, len(rolls))) for roll, times in Counter(rolls).items()]


def joined(lists):
    return [(sum((roll for roll, _ in each), ()), math.prod(share for _, share in each)) for each in product(*lists)]


def as_rounds(each):
    return [(roll if each.size == 1 else (roll,), share) for roll, share in listed(each)]


def listed(done):
    """Every roll, with its chance."""
    match done:
        case ex.Throw(pool):
            return evenly(product(*map(sides, pool.dice)))
        case ex.Draw(bag, n, replace):
            return evenly(product(sides(bag), repeat=n) if replace else permutations(sides(bag), n))
        case ex.Several(parts):
            return joined(map(listed, parts))
        case ex.Repeat(each, times):
            return joined([as_rounds(each)] * times)
        case ex.Stages(first):
            heads = [(head, done.after(head[0])) for head in listed(first)]
            return [pair for head, then in heads for pair in (joined([[head], listed(then)]) if then else [head])]
    whole = listed(ex.Draw(done.each.bag, done.size) if done.emptied else ex.Repeat(done.each, done.most))
    ends = lambda roll: (roll[:k] for k in range(1, len(roll)) if done.until.happens(roll[:k]))  # noqa: E731
    return [(next(ends(roll), roll), share) for roll, share in whole]


class Inventor:
    """Small random experiments, and questions about them."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.kind = self.pick("numbers", "words", "cards")

    def pick(self, *options):
        return self.rng.choice(options)

    def bag(self):
        if self.kind == "cards":
            return ex.bag(self.rng.sample(ex.PACK.faces[4:16], 5))
        faces = (1, 2, 3, 4, 6) if self.kind == "numbers" else ("red", "blue", "green")
        return ex.bag({face: self.pick(1, 1, 2) for face in self.rng.sample(faces, 3)})

    def simple(self, most=3):
        bag, n = self.bag(), self.rng.randint(1, most)
        draws = [ex.Draw(bag, n), ex.Draw(bag, n), ex.Draw(bag, n, replace=True)]
        return self.pick(*draws, *[throw(n, bag, decimal=self.pick(True, False))] * (self.kind != "cards"))

    def experiment(self):
        bag, first = self.bag(), self.simple(2)
        return self.pick(
            self.simple,
            self.simple,
            lambda: ex.Arrangement(bag, bag.sides, identical=self.pick(True, False)),
            lambda: ex.Several((first, self.simple(2))),
            lambda: ex.Stages(first, ((self.event(first), self.simple(2)), (self.event(first), self.simple(1)))),
            lambda: ex.transfer(ex.Draw(bag, self.pick(1, 2)), ex.Draw(self.bag(), self.pick(1, 2))),
            lambda: ex.Repeat(first, self.pick(2, 3) if first.size == 1 else 2),
            lambda: ex.Wait.for_first(first, self.event(first), 4 // first.size),
            lambda: ex.Wait(
                ex.Draw(bag, 1), self.pick(at_least(ev.Showing(self.test()), 2), ev.InARow(2, self.test()))
            ),
        )()

    def test(self, done=None):
        if isinstance(done, ex.Repeat | ex.Wait) and done.each.size > 1:
            return ev.Where(self.event(done.each, 0))
        if self.kind == "cards":
            tests = [ev.Has("rank", one_of(self.pick(2, 3))), ev.Has("colour", one_of("red"))]
        elif self.kind == "numbers":
            tests = [one_of(self.pick(1, 2, 3)), self.pick(ev.Odd(), ev.Bound(">", 2))]
        else:
            tests = [one_of(self.pick("red", "blue")), one_of("green")]
        return self.pick(*tests, *tests, ev.NotA(tests[0]), ev.AnyOf(tuple(tests)))

    def view(self, done):
        return ev.Places(tuple(sorted(self.rng.sample(range(1, done.size + 1), min(2, done.size)))))

    def quantity(self, done):
        test = self.test(done)
        options = [ev.Showing(test), ev.Showing(test), ev.Measured(self.view(done), ev.Showing(test)), ev.Length()]
        options += [ev.Neighbours((test, self.pick(test, self.test(done))), self.pick(True, False)), ev.PlaceOf(test)]
        measure = self.pick(
            *(ev.Total(), ev.Total(), ev.Product(), ev.Highest(), ev.Lowest(), ev.Difference(), ev.KeptTotal(2)),
            *(ev.Ranked(2), ev.Digits(), ev.OneDie(-1), ev.OneDie(2), ev.LongestRun()),
            ev.Arithmetic(ev.OneDie(1), self.pick("+", "−", "×", "gap"), self.pick(ev.Constant(3), ev.Total())),
        )
        matches = self.pick(ev.DifferentFaces(), ev.LargestGroup())
        if isinstance(test, ev.Where):
            return self.pick(*options, matches)
        if self.kind == "cards":
            options += [
                ev.Measured(ev.Trait("number"), measure),
                ev.Measured(ev.Trait(self.pick("rank", "suit")), matches),
            ]
        return self.pick(*options, matches, *[measure] * 5 * (self.kind == "numbers"))

    def event(self, done, depth=1):
        if depth and self.rng.random() < 0.35:
            both = (self.event(done, 0), self.event(done, 0))
            return self.pick(ev.And(both), ev.And(both), ev.Or(both), ev.Not(both[0]))
        k, test = self.rng.randint(0, 3), self.test(done)
        wanted = self.pick(one_of(k), ev.Bound(self.pick("≥", "<"), k), ev.Odd(), ev.Multiple(3))
        pattern = ev.HasPattern(self.pick((done.size,), (1,) * done.size))
        return self.pick(
            *[ev.Is(self.quantity(done), wanted)] * 4,
            *[ev.Is(ev.OneDie(self.pick(1, done.size, -1)), test)] * 3,
            ev.Holds(ev.Trait("rank"), pattern) if self.kind == "cards" and not isinstance(test, ev.Where) else pattern,
            self.pick(ev.InARow(2, test), ev.InSuccession((test, self.test(done)))),
            ev.Together(test, self.pick(True, False)),
        )


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(10))
def test_every_route_to_every_statistic(seed):
    for inventor in (Inventor(f"{seed} {i}") for i in range(25)):
        done = inventor.experiment()
        event, quantity = inventor.event(done), inventor.quantity(done)
        given = inventor.pick(None, None, inventor.event(done))
        rolls = [(roll, share) for roll, share in listed(done) if not given or given.happens(roll)]
        known = sum(share for _, share in rolls)
        if not known:
            continue
        chance = sum(share for roll, share in rolls if event.happens(roll)) / known
        right = [(ev.Query(event, given), chance), (ev.Query(event, given, ev.MEAN, trials=50), 50 * chance)]
        if 0 < chance < 1:
            right.append((ev.Query(event, given, ev.ODDS, against=True), (1 - chance) / chance))
        if all(ev.is_number(quantity.of(roll)) for roll, _ in rolls):
            mean = sum(quantity.of(roll) * share for roll, share in rolls) / known
            variance = sum((quantity.of(roll) - mean) ** 2 * share for roll, share in rolls) / known
            right += [(ev.Query(quantity, given, ev.MEAN), mean), (ev.Query(quantity, given, ev.VARIANCE), variance)]
        for query, value in right:
            assert Answer(done, query).value == value, (done, query)
            for work in derivations(done, query):
                assert F(work.result, work.outcomes or 1) == value, (done, query, work.method)
                assert_sound(work)
        answer = Answer(done, inventor.pick(*right)[0])
        assert question_for(answer).check(str(answer.value)).status == "correct" and answer_html(answer)


def ways_listed(draw, event):
    """The ways, by listing every pick of the items and putting together those that are the same way."""
    items = list(enumerate(sides(draw.bag)))
    picks = product(items, repeat=draw.n) if draw.replace else permutations(items, draw.n)
    found = set()
    for pick in (pick for pick in picks if event.happens(tuple(face for _, face in pick))):
        row = tuple(face if draw.identical else label for label, face in pick)
        rows = [row, row[::-1]] if draw.shape == "necklace" else [row]
        turns = [each[i:] + each[:i] for each in rows for i in range(1 if draw.shape == "row" else draw.n)]
        found.add(frozenset(turns) if draw.ordered else tuple(sorted(row)))
    return len(found)


@pytest.mark.parametrize("seed", range(4))
def test_ways_to_choose_and_arrange(seed):
    for inventor in (Inventor(f"{seed} {i}") for i in range(50)):
        bag, flags = inventor.bag(), [inventor.pick(True, False) for _ in range(3)]
        shape = inventor.pick("row", "row", "circle", "necklace") if flags[1] and not flags[0] else "row"
        draw = ex.Draw(bag, inventor.pick(2, 3, 3 if flags[0] else bag.sides), *flags, shape=shape)
        test, circle = inventor.test(), shape != "row"
        events = [ev.Always(), ev.Is(ev.Showing(test), one_of(1)), at_least(ev.DifferentFaces(), 2)]
        if draw.ordered and (draw.identical or not draw.replace):
            events += [ev.Together(test, circle), ev.Is(ev.Neighbours((test, test), circle), one_of(0))]
            events += [ev.Is(ev.OneDie(2), test)] * (not circle)
        query = ev.Query(inventor.pick(*events), asks=ev.COUNT)
        right = ways_listed(draw, query.subject)
        assert Answer(draw, query).value == right, (draw, query)
        assert {work.result for work in derivations(draw, query)} == {right}, (draw, query)
        assert question_for(Answer(draw, query)).check(str(right)).status == "correct"


@pytest.mark.parametrize(("things_alike", "boxes_alike"), list(product([False, True], repeat=2)))
@pytest.mark.parametrize("event", [ev.Always(), ev.Is(ev.DifferentFaces(), one_of(3)), at_least(ev.LargestGroup(), 3)])
def test_the_twelvefold_way(things_alike, boxes_alike, event):
    found = set()
    for roll in filter(event.happens, product((1, 2, 3), repeat=5)):
        boxes = [tuple(0 if things_alike else i for i, at in enumerate(roll) if at == box) for box in (1, 2, 3)]
        found.add(tuple(sorted(boxes) if boxes_alike else boxes))
    answer = Answer(ex.Sharing(5, 3, things_alike, boxes_alike), ev.Query(event, asks=ev.COUNT))
    assert answer.value == answer.derivation.result == len(found)


def test_poker_hands_share_out_the_pack():
    published = [4, 40, 624, 3744, 5108, 10_200, 54_912, 123_552, 1_098_240, 1_302_540]
    answers = [Answer(ex.Draw(ex.PACK, 5), ev.Query(ex.PokerHand(name), asks=ev.COUNT)) for name in ex.cards.HANDS]
    assert [answer.value for answer in answers] == [answer.derivation.result for answer in answers] == published
    assert sum(published[1:]) == math.comb(52, 5)


SIX, LENGTH = ev.Is(ev.OneDie(1), one_of(6)), ev.Length()
FIRST_SIX = ex.Wait.for_first(throw(1), SIX)
TOTALS = {totals: ev.Is(ev.Total(), one_of(*totals)) for totals in [(4,), (7,), (4, 7)]}


@pytest.mark.parametrize(
    ("wait", "query", "value", "method"),
    [
        (FIRST_SIX, ev.Query(ev.Is(LENGTH, one_of(3))), F(25, 216), "misses, then a hit"),
        (FIRST_SIX, ev.Query(ev.Is(LENGTH, ev.Between(2, 4))), F(5, 6) - F(5, 6) ** 4, "a run of misses"),
        (FIRST_SIX, ev.Query(ev.Is(LENGTH, ev.Bound("≤", 4))), F(671, 1296), "the complement"),
        (FIRST_SIX, ev.Query(ev.Is(LENGTH, ev.Multiple(2))), F(5, 11), "a geometric series"),
        (FIRST_SIX, ev.Query(at_least(LENGTH, 6), at_least(LENGTH, 4)), F(25, 36), "a ratio of two chances"),
        (FIRST_SIX, ev.Query(LENGTH, asks=ev.MEAN), 6, "the first step"),
        (FIRST_SIX, ev.Query(LENGTH, asks=ev.VARIANCE), 30, "the first step"),
        (FIRST_SIX, ev.Query(ev.Total(), asks=ev.MEAN), 21, None),
        (FIRST_SIX, ev.Query(LENGTH, ev.Is(ev.Showing(ev.Odd()), one_of(0)), ev.MEAN), F(3, 2), None),
        (ex.Wait(throw(1), at_least(ev.Showing(one_of(6)), 2)), ev.Query(ev.Is(LENGTH, one_of(4))), F(25, 432), None),
        (ex.Wait(throw(1), ev.InARow(2, one_of(6))), ev.Query(LENGTH, asks=ev.MEAN), 42, "stage by stage"),
        (ex.Wait(throw(1), ev.InSuccession((one_of(5), one_of(6)))), ev.Query(LENGTH, asks=ev.MEAN), 36, None),
        (ex.Wait(throw(1), at_least(ev.DifferentFaces(), 6)), ev.Query(LENGTH, asks=ev.MEAN), F(147, 10), None),
        (ex.Wait(throw(1), at_least(ev.LargestGroup(), 2)), ev.Query(LENGTH, asks=ev.MEAN), F(1223, 324), None),
        (ex.Wait.for_first(throw(2), TOTALS[7,]), ev.Query(LENGTH, asks=ev.MEAN), 6, "the first step"),
        (
            ex.Wait.for_first(throw(2), TOTALS[4, 7]),
            ev.Query(ev.Is(ev.OneDie(-1), ev.Where(TOTALS[4,]))),
            F(1, 3),
            "the deciding round",
        ),
        (
            ex.Wait.for_first(ex.Draw(ex.PACK, 1), ev.Is(ev.OneDie(1), ev.Has("rank", one_of("ace")))),
            ev.Query(LENGTH, asks=ev.MEAN),
            F(53, 5),
            "symmetry",
        ),
    ],
)
def test_waits_with_known_answers(wait, query, value, method):
    answer = Answer(wait, query)
    assert answer.value == answer.derivation.result == value and method in (None, answer.derivation.method)
    assert answer.simulate(1000, seed=1).p_value > 0.001
    assert_sound(answer.derivation)


def test_a_wait_that_cannot_end_is_refused():
    with pytest.raises(dl.DiceError, match="for ever"):
        Answer(ex.Wait.for_first(throw(1), ev.Is(ev.OneDie(1), one_of(7))), ev.Query(at_least(LENGTH, 2)))


def best_by_trying(aim, held, n, throws):
    """The mean of the aim with the best holds, by trying every hold after every roll of some three-sided dice."""
    rolls = [held + thrown for thrown in product((1, 2, 3), repeat=n - len(held))]
    if throws == 1:
        return F(sum(map(aim.of, rolls)), len(rolls))
    holds = lambda roll: {keep for k in range(n + 1) for keep in combinations(sorted(roll), k)}  # noqa: E731
    return sum(max(best_by_trying(aim, keep, n, throws - 1) for keep in holds(roll)) for roll in rolls) / len(rolls)


@pytest.mark.parametrize("aim", [ev.HasPattern((3,)), ev.HasPattern((1, 1, 1)), ev.Total(), ev.Difference()])
def test_a_turn_makes_the_best_holds(aim):
    query = ev.Query(aim, asks=ev.MEAN)
    answer = Answer(ex.Turn(Die.of((1, 2, 3)), 3, 2), query)
    assert answer.value == answer.derivation.result == best_by_trying(aim, (), 3, 2)


@pytest.mark.parametrize(
    ("done", "subject", "chance"),
    [
        (ex.Turn(D6, 5), ev.HasPattern((5,)), F(2_783_176, 6**10)),
        (ex.SHIP_CAPTAIN_CREW, at_least(ex.Aboard(), 3), F(42_314_697_971, 78_364_164_096)),
        (ex.Repeat(throw(2), 24), at_least(ev.Showing(ev.Where(at_least(ev.Total(), 12))), 1), 1 - F(35, 36) ** 24),
    ],
)
def test_famous_chances(done, subject, chance):
    answer = Answer(done, ev.Query(subject))
    assert answer.value == answer.derivation.result == chance
    assert_sound(answer.derivation)
    assert answer.simulate(1500, seed=1).p_value > 0.001


@pytest.mark.parametrize("seed", range(30))
def test_carrying_out_gives_each_roll_as_often_as_it_should(seed):
    done, rng = Inventor(seed).experiment(), random.Random(seed)
    chances = Counter()
    for roll, share in listed(done):
        chances[str(roll)] += share
    scale = math.lcm(*(share.denominator for share in chances.values()))
    seen = Counter(str(done.carry_out(rng)) for _ in range(1500))
    assert len(chances) == 1 or dl.compare({r: int(c * scale) for r, c in chances.items()}, seen).p_value > 1e-4


def test_a_draw_is_chosen_and_then_drawn_as_a_tree():
    answer = Answer(ex.Draw(COUNTERS, 2, noun="counter"), ev.Query(ev.Is(ev.Showing(one_of("red")), one_of(2))))
    assert (answer.derivation.expression, answer.second_route.expression) == ("C(3:2) ÷ C(8:2)", "3/8 × 2/7")
    assert (answer.count, answer.outcomes) == (3, 28)
    assert "counters" in answer.derivation.steps[0].question
    assert question_for(answer).check("9/64").mistake == "replacement assumed"


@pytest.mark.parametrize("die", [Die.of({"red": 35, "other": 65}), ex.weighted({"red": F("0.35"), "other": F("0.65")})])
def test_decimal_chances_stay_decimals(die):
    spins, reds = throw(20, die, decimal=die.sides != 100, noun="spin"), ev.Showing(one_of("red"))
    work = Answer(spins, ev.Query(ev.Is(reds, ev.Bound("≤", 2)))).derivation
    assert work.steps[0].expression == "C(20:2) × 0.35^2 × 0.65^18" and work.in_decimals
    mean = Answer(spins, ev.Query(reds))
    assert mean.derivation.expression == "0.35 × 20" and "one spin" in question_for(mean).hints[0]


@pytest.mark.parametrize(
    ("query", "right", "wrong", "mistake"),
    [
        (ev.Query(ev.Total(), asks=ev.VARIANCE), "35/6", "35/3", "the variance of 2X for that of X + Y"),
        (ev.Query(ev.Total(), asks=ev.STANDARD_DEVIATION), "2.415", "35/6", "square root forgotten"),
        (ev.Query(TOTALS[7,], asks=ev.COUNT), "6", "1/6", "a probability given for a count"),
        (ev.Query(ev.HasPattern((2,)), asks=ev.ODDS), "1/5", "1/6", "a probability given for odds"),
        (ev.Query(ev.HasPattern((2,)), asks=ev.ODDS, against=True), "5", "1/5", "ratio upside down"),
        (ev.Query(TOTALS[7,], asks=ev.MEAN, trials=90), "15", "1/6", "expected count and chance confused"),
        (ev.Query(ev.Prize(((TOTALS[7,], ev.Constant(9)),), stake=1), asks=ev.MEAN), "1/2", "-1/2", "wrong sign"),
    ],
)
def test_steps_and_practice_are_about_what_is_asked(query, right, wrong, mistake):
    answer = Answer(throw(2), query)
    question = question_for(answer)
    assert answer.derivation.result == answer.value
    assert question.check(right).status == "correct" and question.check(wrong).mistake == mistake


def test_a_second_route_is_never_the_first_again():
    no_six = ev.Is(ev.Showing(one_of(6)), one_of(0))
    assert Answer(throw(4), ev.Query(no_six)).second_route is None
    assert Answer(throw(4), ev.Query(at_least(ev.Showing(one_of(6)), 1))).second_route.method == "adding cases"
    awkward = ev.Or((no_six, ev.And((at_least(ev.Lowest(), 5), ev.Is(ev.Lowest(), ev.Multiple(2))))))
    answer = Answer(throw(2), ev.Query(awkward))
    assert answer.value == F(13, 18) and answer_html(answer)


@pytest.mark.parametrize(
    ("done", "words", "expression", "said"),
    [
        ("2 balls from {red:7, blue:4}", "both the same", "(C(7:2) + C(4:2)) ÷ C(11:2)", "cannot happen together"),
        ("1 card", "a picture card", "3 × 4 ÷ 52", "3 ranks, in each of 4 suits"),
        ("1 from {1:4, 2:4, 3:4}", "more than 1", "(4 + 4) ÷ 12", "so add"),
        ("3d{red:0.2, blue:0.8}", "exactly one red", "C(3:1) × 0.2 × 0.8^2", "the last two dice are blue"),
        (
            "5d{red:0.2, blue:0.8}",
            "the first die is red and exactly two dice show red",
            "0.2 × C(4:1) × 0.2 × 0.8^3",
            "orders can the last four dice come",
        ),
        (
            "6d{red:0.2, blue:0.8}",
            "exactly one die among the first five dice shows red",
            "C(5:1) × 0.2 × 0.8^4",
            "orders",
        ),
        ("2d{1:0.2, 2:0.3, 4:0.5}", "the variance of the product", None, "With chance 0.04"),
    ],
)
def test_steps_speak_of_the_question(done, words, expression, said):
    work = dl.ask(done, words).derivation
    assert expression in (None, work.expression) and said in " ".join(step.question for step in work.steps)
    assert_sound(work)


@pytest.mark.parametrize(
    ("done", "words"), [("2d6", "the product is even"), ("d6 until a 6", "the number of throws is 1")]
)
def test_the_same_method_or_its_complement_is_no_second_route(done, words):
    answer = dl.ask(done, words)
    assert getattr(answer.second_route, "method", None) not in (answer.derivation.method, "the complement")
