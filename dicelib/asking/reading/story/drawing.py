"""Following what a story does with one bag."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from dicelib.asking import events as ev
from dicelib.asking import experiments as ex
from dicelib.asking.reading.scene import OTHER, Group, Scene, is_card
from dicelib.asking.reading.story.contents import contents
from dicelib.asking.reading.story.facts import MORE, NTH, Entry, Holder, Story, Take, Taking, listed_in, nouns_for
from dicelib.asking.reading.story.throws import die_of
from dicelib.asking.reading.subject.sense import fitted
from dicelib.asking.reading.subjects import meanings
from dicelib.asking.vocabulary import Sense
from dicelib.text.errors import DiceError

AS_A_CONDITION = "Put what was drawn as a condition, as in “given that the first is red”."


class Drawing:
    """What is in a bag when the experiment starts, and what is then drawn from it."""

    def __init__(self, story: Story, bag: Holder, takings: Sequence[Taking], counting: bool = False) -> None:
        self.story, self.counting, self.contents = story, counting, contents(bag)
        self.likeness = story.alike or self.contents.likeness  # things of one kind are said to be alike, or unalike
        shares = not self.contents.size and any(isinstance(entry.many, Fraction) for entry in bag.entries)
        self.by_chances = bool(bag.chances) or shares  # only the chances are known, and not how many there are
        self.stock = Counter(dict(die_of(bag).items())) if bag.chances else self.contents.stock
        self.many = 0  # are drawn, if the story says
        self.gone = 0  # were drawn before that
        self.unseen = 0  # of those, the ones of which nothing is known
        self.seen = 0  # and the ones that are known only in part, as “a king” is, and so stay in the experiment
        self.demands: list[ev.Event] = []  # what is known of those, or what a count's “2 men and 3 women” asks for
        self.demanded = 0
        self.in_turn = False
        self.nouns: list[str] = []
        self.actors: dict[str, Group] = {}  # who draws, and at which places
        self._remove_the_missing()
        for taking in takings:
            some_out = any((self.gone, self.many > taking.take.many, story.states("removed")))
            if some_out and taking.take.of_them and taking.take.which != MORE:
                raise DiceError("Say whether the draw is from those that were taken out, or from the rest.")
            self._follow(taking, alone=len(takings) == 1)
        self._check()

    def _check(self) -> None:
        if self.gone and not (self.many or "onward" in self.story.cues):
            raise DiceError(AS_A_CONDITION)
        mixed_ages = listed_in("young") & self.stock.keys() and listed_in("grown") & self.stock.keys()
        if mixed_ages and listed_in("young", "grown") & set(self.nouns):
            raise DiceError("Say which of these people can be chosen, and leave out the others.")

    @property
    def noun(self) -> str:
        """What one of the things is called."""
        kinds = [str(face).split()[-1] for face in +self.stock if face != OTHER]
        people = ["person"] if kinds and set(kinds) <= listed_in("person") else []
        usual = "number" if all(map(ev.is_number, +self.stock)) else "item"
        nouns = [self.story.thing, self.story.string, self.contents.noun, *people, *self.nouns, usual]
        return next(filter(None, nouns)).split()[-1]

    def may_repeat(self) -> bool:
        """Digits, the letters of a code, and numbers that several people name are not plainly used up."""
        story = self.story
        named = len(self.actors) > 1 and self.noun in listed_in("label-noun") and not story.bags[0].noun
        spelt = story.string == "digit" or bool(story.string and "code" in story.cues)
        return (named or spelt) and max(self.stock.values()) == 1 and not story.rearranged

    def senses(self, places: Group) -> list[Sense]:
        """The story's nouns for the things, and its names for those who draw them."""
        nouns = nouns_for({*self.nouns, *self.contents.words, self.contents.noun} - {""}, places)
        named = (len(self.actors) > 1 or self.gone) and not self.seen
        return nouns + [Sense((who,), "NAMED", group) for who, group in self.actors.items() if named]

    def _remove_the_missing(self) -> None:
        for words, _ in self.story.clauses["removed"]:
            one = ex.Draw(ex.bag(self.stock), 1, noun=self.contents.noun or "item")
            self._remove(fitted(meanings("removed", words, Scene(one, True))[0], tuple(self.stock)))
        if not +self.stock:
            raise DiceError("Say what there is to draw from.")

    def _remove(self, sort: ev.Condition, many: int | None = None) -> None:
        """Take out so many of a sort, or all of it."""
        faces = list(filter(sort.allows, +self.stock))
        there = sum(self.stock[face] for face in faces)
        if not faces or (many or 0) > there or (len(faces) > 1 and many not in (None, there)):
            raise DiceError(
                "Say exactly which are taken out, or put it as a condition: “given that the first is a king”."
            )
        for face in faces:
            self.stock[face] -= min(many or there, self.stock[face])

    def _sort(self, entry: Entry) -> ev.Condition | None:
        """The kind that an entry names, or None if it is only a noun for any of the things."""
        names = [word for word, one in zip(entry.words, entry.name, strict=True) if one not in self._general_words()]
        names += [entry.usual] * (entry.usual in self.stock)
        senses = Scene(ex.Draw(ex.bag(+self.stock), 1)).lexicon
        sorts = [_face_called(name, senses) for name in names]
        kinds = any(sorts) or set(names) & listed_in("colour-word", "card-word")
        if None in sorts and (kinds or entry.name[-1] in self._general_words() - listed_in("person")):
            raise DiceError(f"It is not known which of them are {names[sorts.index(None)]}.")
        found = tuple(filter(None, sorts))
        return fitted(ev.AllOf(found) if found[1:] else found[0], tuple(+self.stock)) if found else None

    def _general_words(self) -> set[str]:
        kinds = [face for face in self.stock if isinstance(face, str) and not is_card(face)]
        return {*self.contents.words, self.contents.noun, *listed_in("general")} - set(" ".join(kinds).split())

    def _follow(self, taking: Taking, alone: bool) -> None:
        take = taking.take
        sorts, nouns = [self._sort(entry) for entry in take.entries], [entry.name[-1] for entry in take.entries]
        is_noun = [entry.name for entry in take.entries] in ([(noun,)] for noun in listed_in("general"))
        if is_noun and sorts[0] and alone and not self.counting:  # “A ball is drawn”, where there are cubes too
            self._remove(ev.NotA(sorts[0]))
            self.contents.noun = nouns[0]
            self._count_in(taking)
        elif any(sorts):
            self._known(take, sorts)
        elif len(sorts) > 1:
            raise DiceError("Say how many there are of each of these to choose from.")
        elif taking.unseen and not (take.which or self.many or self.counting):
            self.gone += take.many  # Nothing is known of them, so the next is as likely as the first to be any one.
            self.unseen = take.many
        else:
            self._count_in(taking)
            self.nouns += nouns

    def _known(self, take: Take, sorts: list[Any]) -> None:
        """A draw of named kinds is what a count asks for, or else it has happened."""
        if None in sorts or take.which or (self.many and not self.counting):
            raise DiceError(AS_A_CONDITION)
        for sort, entry in zip(sorts, take.entries, strict=True):
            many = int(entry.many or take.many)
            if self.counting:
                self.demands.append(ev.Is(ev.Showing(sort), ev.OneOf((many,))))
                self.demanded += many
                self.many = max(self.many, self.demanded)
            else:
                self._has_gone(sort, many, alone=len(sorts) == 1)

    def _has_gone(self, sort: ev.Condition, many: int, alone: bool) -> None:
        self.gone += many
        if self.story.put_back:
            return
        if alone and sum(map(sort.allows, +self.stock)) > 1:
            self.demands += [ev.Is(ev.OneDie(self.seen + place + 1), sort) for place in range(many)]
            self.seen += many
        else:
            self._remove(sort, many)

    def _count_in(self, taking: Taking) -> None:
        """Add one act of drawing to the number drawn, unless it only speaks again of the same draw."""
        (many, which, _, who, _), so_far = taking.take, self.many
        is_new_actor = bool(who and self.actors) and who not in self.actors
        is_more = which == MORE or taking.then or is_new_actor
        if which == NTH:
            self.many = max(so_far, many - self.gone)
        elif self.counting and so_far and not self._is_one_choice(many, is_more):
            raise DiceError(f"The story chooses {so_far}, and also {many}. Count one choice at a time.")
        elif is_more or not so_far:
            self.many += many
        elif many not in (so_far, 1):
            raise DiceError(f"The story draws {so_far}, and also {many}. Say “then” or “another” if that is both.")
        self.in_turn |= 0 < so_far < self.many
        if who and self.many > so_far:
            self.actors[who] = (*self.actors.get(who, ()), *range(so_far + 1, self.many + 1))

    def _is_one_choice(self, many: int, is_more: bool) -> bool:
        """A count can follow a choice that is spoken of again, or one that is made a thing at a time."""
        return many == 1 and (self.many == 1 or self.in_turn) if is_more else many == self.many


def _face_called(name: Any, senses: dict[str, list[Sense]]) -> ev.Condition | None:
    word = str(name).lower()
    return next((sense.value for sense in senses.get(word, ()) if sense[:2] == ((word,), "FACE")), None)
