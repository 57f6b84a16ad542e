"""Putting a story's facts together, by finding which things each is about."""

from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any, NamedTuple

from dicelib.asking.reading.scene import singular
from dicelib.asking.reading.story.facts import (
    BAG,
    DETAILS,
    MORE,
    NTH,
    THE,
    THE_OTHER,
    Clause,
    Entry,
    Fact,
    Facts,
    Holder,
    Mention,
    Story,
    Take,
    Taking,
    listed_in,
)
from dicelib.maths.dice import MOST
from dicelib.text.errors import DiceError, whole


class Place(NamedTuple):
    """Where a phrase stands in the text."""

    sentence: object = None
    lead: str = ""  # the word that brings it in
    restating: bool = False  # it is inside the question, where it brings in nothing that the story has already
    pronoun: str = ""  # “it”, “they” or “each”, if one leads up to it
    actor: str = ""  # who throws
    plural: bool = False  # the sentence speaks of dice or coins, and not of each one
    puts: bool = False  # the things are said to be put in
    strays: bool = False  # the sentence has other nouns or verbs, as “Tom wants 2 green balls” does
    then: bool = False  # “then” comes with it
    also: bool = False  # it carries on the last list


@dataclass
class Teller:
    """A story in the telling."""

    story: Story
    place: Place = Place()
    current: list[Holder] = field(default_factory=list)  # the things that were mentioned last
    mentioned: object = False  # the sentence in which they were
    partners: list[Holder] = field(default_factory=list)  # the coin, in “a coin and a die are thrown twice”
    verb_first: bool = False  # the last throw was told as in “throws a coin”
    fresh: Holder | None = None  # a bag that is a new one if it turns out to have contents of its own
    source: dict[object, Holder] = field(default_factory=dict)  # by a sentence that began “from the bag”
    owner: str = ""

    def tell(self, facts: Facts, place: Place) -> None:
        """Take in one phrase."""
        self.place, stated = place, dict(facts)
        if "mention" in stated:
            self._find_partners("thrown" in stated)
            facts += (Fact("thrown"),) * bool(self.partners and self.verb_first)
        if "thrown" in stated:
            self.verb_first = len(facts) > 1
        for name, value in facts:
            self.take_in(name, value, dict(facts))

    def _find_partners(self, thrown: bool) -> None:
        """Things that are joined by “and” share a verb."""
        earlier = [holder for holder in self.partners + self.current if holder.kind != BAG]
        sharing = self.verb_first or not any(holder.thrown for holder in earlier)
        joined = self.place.sentence is self.mentioned and self.place.lead == "and"
        self.partners, self.mentioned = earlier if joined and sharing and not thrown else [], self.place.sentence

    def take_in(self, name: str, value: Any, phrase: dict[str, Any]) -> None:
        """Take in one fact of a phrase."""
        story = self.story
        match name, value:
            case "refusal", _:
                raise DiceError(value)
            case "mention", Mention(kind) if kind == BAG or not (kind or story.devices):
                self._mention_bag(value._replace(noun=singular(value.noun)))
            case "mention", _:
                self._mention_device(value._replace(kind=value.kind or story.devices[-1].kind), phrase.get("sides"))
                self._narrow(value, phrase)
            case "owning", _:
                self._own(value)
            case "take", _ if value.entries[1:] and self.place.lead == "from" and not story.bags:
                self._stock(value.entries)  # “From a group of 3 men and 4 women”
            case "take", _:
                self._take(value)
            case "unseen", _ if story.takings:
                story.takings[-1].unseen = True
            case "stock", _:
                self._stock(value)
            case "coins", _:
                self._name_coins(value)
            case "times" | "again", _ if self._is_drawing():
                self._draw_again(name, value)
            case _ if name in DETAILS:
                self._detail(name, value)
            case _, Clause(words):
                story.clauses[name].append(Clause(words, self.current[0]) if name == "branch" else value)
            case _:
                _note(story, name, value)

    def _add(self, holder: Holder) -> None:
        self.story.holders.append(holder)
        self.current, waiting, self.story.waiting = [holder], self.story.waiting, []
        for name, value in waiting:
            self.take_in(name, value, {})

    # Bags

    def _own(self, owner: str) -> None:
        """“Bob has” may be about a bag of his own."""
        self.owner = owner
        if self.story.bags:
            self._turn_to_bag(Mention(BAG, many=1))
            self.fresh = None if self.current[0].owner == owner else self.fresh

    def _mention_bag(self, mention: Mention) -> None:
        """Find the bag, and join it to the drawing that is from it or into it."""
        lead, sentence = self.place.lead, self.place.sentence
        last = next(reversed(self.story.takings), None)
        if not self._turn_to_bag(mention) and lead in ("from", "of"):
            return
        if mention.target and last:
            last.target = self.current[0]
        elif lead in ("from", "of") and last and last.sentence is sentence and not last.source:
            last.source = self.current[0]
        elif lead in ("from", "into"):
            self.source = {sentence: self.current[0]}

    def _turn_to_bag(self, mention: Mention) -> bool:
        """Make the bag that is meant the current one, and say whether it is sure to be that one."""
        bags = self.story.of_kind(BAG)
        new = Holder(BAG, 1, mention.label, mention.noun or (bags[-1].noun if bags else ""), self.owner)
        self.fresh, sure = None, True
        if mention.label or mention.which in (NTH, MORE, THE_OTHER):
            found = self._bags_picked_out(mention, bags)
        else:
            same = [bag for bag in bags if bag.noun == mention.noun]
            found = same if len(same) == 1 else [bag for bag in self.current if bag.kind == BAG] or bags[-1:]
            self.fresh = new if found and _may_be_another(mention, found[0], bool(same)) else None
            sure = len(bags) < 2 or len(same) == 1
        self._name_or_add(found[:1], new)
        return sure

    def _bags_picked_out(self, mention: Mention, bags: list[Holder]) -> list[Holder]:
        if mention.label:
            blank = [bag for bag in bags if not (bag.label or bag.filled)]
            return [bag for bag in bags if bag.label == mention.label] or blank
        if mention.which == THE_OTHER and len(bags) == 2:
            return [bag for bag in bags if bag not in self.current]
        return bags[mention.many - 1 :] if mention.which == NTH else []

    def _name_or_add(self, found: list[Holder], new: Holder) -> None:
        self.current = found
        for holder in found:
            holder.label, holder.noun = holder.label or new.label, holder.noun or new.noun
        if not found:
            self._add(new)

    def _take(self, take: Take) -> None:
        whole(take.many, "The number drawn", 1)
        source = self.source.pop(self.place.sentence, None)
        self.story.takings.append(Taking(take, self.place.sentence, source, self.place.then))

    def _is_drawing(self) -> bool:
        return bool(self.story.takings or self.story.bags) and all(holder.kind == BAG for holder in self.current)

    def _draw_again(self, name: str, times: int) -> None:
        if name == "again" and (times, *(taking.take[:2] for taking in self.story.takings)) != (1, (1, "")):
            raise DiceError("Say how many are drawn altogether.")
        if name == "again":
            self._take(Take(1, MORE))
        elif times > 1:
            _note(self.story, "rounds", times)

    def _stock(self, entries: tuple[Entry, ...]) -> None:
        self._check_hand(entries)
        self._check_stock(entries)
        if self.fresh and self.current[0].filled:
            self._add_fresh(self.fresh)
        self.fresh, on_faces = None, all(len(entry.words) == 1 for entry in entries)
        if not self.current or (self.current[0].kind in ("coin", "die") and not on_faces):
            self._mention_bag(Mention(BAG, THE))
        if self.place.also and (lists := self.current[0].stock):
            self.current[0].stock = (*lists[:-1], lists[-1] + entries)
        else:
            self._detail("stock", entries)

    def _check_hand(self, entries: tuple[Entry, ...]) -> None:
        """In “five cards are dealt from a pack, of which 4 are aces”, the aces may be in the hand."""
        with_bag = self.place.sentence is self.mentioned
        takings = [each for each in self.story.takings if each.sentence is self.place.sentence or not with_bag]
        hand = sum(taking.take.many for taking in takings)
        fits_hand = sum(entry.many or 0 for entry in entries) <= hand and entries[0].many != hand * with_bag
        if fits_hand and any(holder.pack or (holder.stock and not with_bag) for holder in self.current):
            raise DiceError("Say whether these are there to draw from or were drawn. For those, use “given that”.")

    def _check_stock(self, entries: tuple[Entry, ...]) -> None:
        """Refuse a list that may or may not be more of what there is."""
        place, lists = self.place, [some for holder in self.current for some in holder.stock]
        known = {(entry.many, entry.words[0]) for entry in chain(*lists)}
        if place.lead == "including" and max(map(len, lists), default=0) > 1:
            raise DiceError("These things are told apart in two ways at once, which is more than can be read.")
        if self.fresh:
            if place.puts and self.fresh.noun not in listed_in("container"):
                raise DiceError("Say whether these are taken out of the things to draw from.")
        elif place.puts and all((entry.many, entry.words[0]) in known for entry in entries):
            raise DiceError("Say whether these are more, as in “3 more red balls are added”.")
        elif self._is_apart(entries) and len(known) > 1:
            raise DiceError("Say whether these are among the things to draw from.")

    def _is_apart(self, entries: tuple[Entry, ...]) -> bool:
        """Whether a list is in a sentence that speaks of something else, and of no bag."""
        elsewhere = self.place.strays and self.place.sentence is not self.mentioned
        return elsewhere and not any(entry.part for entry in entries)

    def _add_fresh(self, fresh: Holder) -> None:
        for taking in self.story.takings:
            if taking.source is self.current[0] and taking.sentence is self.place.sentence:
                taking.source = fresh
        self._add(fresh)

    # Dice, coins and spinners

    def _mention_device(self, mention: Mention, sides: int | None) -> None:
        like, new = self.story.of_kind(mention.kind), self._new_device(mention)
        if named := [holder for holder in like if mention.label and holder.label == mention.label]:
            self.current = named
        elif not like:
            self._add(new)
        elif mention.which in (NTH, THE_OTHER):
            self._name_or_add(self._individuals(mention.kind)[mention.many - 1 : mention.many], new)
        elif (mention.label or sides) and self._is_one_of(mention, like):
            each = self._individuals(mention.kind)
            blank = [holder for holder in each if not (holder.label if mention.label else holder.sides)]
            self._name_or_add(blank[:1] or each, new)
        elif self._is_new(mention, like, sides):
            self._add(new)
        else:
            self._restate(mention, like, sides)

    def _new_device(self, mention: Mention) -> Holder:
        """“The dice” does not say how many. In “Ann throws a red die and a blue die”, both are hers."""
        many = whole(mention.many or 1, "The number of dice", 1, MOST) if mention.which in ("", THE) else 1
        unsaid = self.place.plural and not mention.many and not self.story.of_kind(mention.kind)
        follows_on = self.story.devices and (self.partners or self.place.lead in ("and", "then"))
        owner = mention.who or (self.story.devices[-1].owner if follows_on else "")
        return Holder(mention.kind, None if unsaid else many, mention.label, owner=owner)

    def _individuals(self, kind: str) -> list[Holder]:
        """The dice of one kind, each by itself, so that one can be described."""
        holders = self.story.holders
        for holder in self.story.of_kind(kind):
            if (many := whole(holder.count, "The number of dice", 1, 20)) > 1:
                at = holders.index(holder)
                holders[at : at + 1] = [replace(holder, many=1) for _ in range(many)]
        return self.story.of_kind(kind)

    def _is_one_of(self, mention: Mention, like: list[Holder]) -> bool:
        """Whether it describes one of several, as in “two dice, a red die and a blue die”."""
        last = like[-1]
        blank = len(like) > 1 and not (last.label or last.sides or last.owner or last.labels)
        further = self.place.restating or self.place.lead == "then" or mention.who
        return mention.counted == 1 and not further and (blank or any(holder.count > 1 for holder in like))

    def _is_new(self, mention: Mention, like: list[Holder], sides: int | None) -> bool:
        if mention.which == MORE or (mention.label and all(holder.label for holder in like)):
            return True
        if not mention.counted or (self.place.restating and self.place.lead != "and"):
            return False
        return _differs(mention, like, sides) or self.place.lead in ("and", "then", "plus", "+")

    def _restate(self, mention: Mention, like: list[Holder], sides: int | None) -> None:
        self.current = [holder for holder in like if sides and holder.sides == sides] or like
        total, lone = sum(holder.many or 0 for holder in self.current), like[0] if len(like) == 1 else None
        if mention.label and not (lone and lone.many == 1):
            raise DiceError(f"Say which of them is {mention.label}.")
        like[0].label = mention.label or like[0].label
        if mention.many not in (0, total):
            self._recount(lone, total, mention)

    def _recount(self, lone: Holder | None, total: int, mention: Mention) -> None:
        """“A die” that was only described may turn out to be several, and “a die” may be any one of several."""
        if mention.many > 1 and lone and (lone.many is None or (lone.many == 1 and not lone.thrown)):
            lone.many = mention.many
        elif mention.many > 1 or (total and mention.who):
            raise DiceError(f"The story speaks of {total} of these, and also of {mention.many}.")

    def _narrow(self, mention: Mention, phrase: dict[str, Any]) -> None:
        """“The biased coin” is not the fair one, and to throw “one die” is not to throw all three."""
        if sum(holder.count for holder in self.current) == 1 or self.place.plural:
            return
        if "biased" in phrase and (biased := [holder for holder in self.current if holder.biased]):
            self.current = biased
        elif "biased" in phrase and mention.which == THE:
            raise DiceError("Say which is biased, as in “the first coin”.")
        elif "thrown" in phrase and mention.counted == 1:
            raise DiceError("Leave out the ones that are not thrown.")

    def _name_coins(self, names: tuple[str, ...]) -> None:
        """“Three coins: a penny, a nickel and a dime”."""
        if all(coin.label for coin in self.story.of_kind("coin")):
            self._add(Holder("coin", len(names)))
        self._name_parts("coin", names)

    def _name_parts(self, kind: str, names: tuple[str, ...]) -> None:
        self.current = self._individuals(kind)
        if kind == BAG or len(self.current) != len(names):
            raise DiceError(f"That names {len(names)} things, and the story has some other number.")
        for holder, name in zip(self.current, names, strict=True):
            holder.label = name

    # What is said of the things that were mentioned last

    def _detail(self, name: str, value: Any) -> None:
        story = self.story
        self._make_ready(name)
        match name:
            case _ if not self.current:
                story.waiting.append(Fact(name, value))
            case "everyone":
                blank = [bag for bag in story.holders if not bag.filled]
                self.current = [holder for holder in story.devices if holder.owner] or story.devices or blank
            case "only":  # “In 3 rolls of the red die” leaves out one that is never thrown.
                unused = [each for each in story.devices if self.current[0].label and not (each.thrown or each.times)]
                story.holders = [holder for holder in story.holders if holder not in unused]
            case "part_names":
                self._name_parts(self.current[0].kind, value)
            case _:
                for holder in self._described(name):
                    _describe(holder, name, value)

    def _make_ready(self, name: str) -> None:
        """Contents may show that a bag is a new one, and a second throwing cannot be taken for the first."""
        if self.fresh and {"size": self.current[0].filled, "labels": self.current[0].labels}.get(name):
            self._add_fresh(self.fresh)
        if name == "labels":
            self.fresh = None
            if not self.current:
                self._mention_bag(Mention(BAG, THE))
        if name == "thrown" and self.current and not self.partners and all(map(self._is_thrown_anew, self.current)):
            raise DiceError("Say how many times it is thrown altogether.")

    def _is_thrown_anew(self, holder: Holder) -> bool:
        by_another = self.place.actor and holder.owner not in ("", self.place.actor)
        return bool(holder.thrown and (self.place.then or by_another))

    def _described(self, name: str) -> list[Holder]:
        """The things that a detail is about: the last mentioned, or with “each” or “they”, all that are like it."""
        kind, pronoun, later = self.current[-1].kind, self.place.pronoun, self.place.sentence is not self.mentioned
        some = self.current
        if name in ("thrown", "times"):
            some = some if later and pronoun == "it" else some + self.partners
        elif kind != BAG and pronoun in ("each", "both", "they", "their"):
            some = self.story.of_kind(kind)
        elif later and not pronoun:
            some = some + [holder for holder in self.partners if holder.kind == kind]
        biased = [holder for holder in some if holder.biased and name in ("chances", "ratio")]
        return list(dict.fromkeys(biased or some))


def _may_be_another(mention: Mention, bag: Holder, noun_known: bool) -> bool:
    """“A bag” may be a second one, and so may “the box” after a bag."""
    return mention.noun != "pack" and bool(bag.noun or mention.counted == 1) and bool(mention.counted or not noun_known)


def _differs(mention: Mention, like: list[Holder], sides: int | None) -> bool:
    """Whether a die has a name, an owner or a number of sides that none of the others has."""
    sizes = {holder.sides or (6 if holder.thrown else sides) for holder in like}
    other_owner = mention.who and all(holder.owner not in ("", mention.who) for holder in like)
    return bool(mention.label or other_owner or (sides and sides not in sizes))


def _describe(holder: Holder, name: str, value: Any) -> None:
    if name == "again" or (name == "times" and holder.times == 1):
        holder.times = value + (holder.times or 1) * (name == "again")
    elif name in ("stock", "added", "chances"):
        setattr(holder, name, (*getattr(holder, name), value))
    elif name != "labels" or set(value) != set(holder.labels or ()):
        _note(holder, name, value)


def _note(about: Holder | Story, name: str, value: Any) -> None:
    if getattr(about, name) not in (None, value):
        raise DiceError("This does not agree with what was said before.")
    setattr(about, name, value)
