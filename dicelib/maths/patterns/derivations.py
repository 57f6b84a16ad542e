"""The two ways to derive any pattern's count: faces first, and group by group."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from dicelib.maths.counting import arrangements_expression
from dicelib.maths.derivation import Derivation, Picture, Slip, Step
from dicelib.maths.patterns.names import Pattern, group_noun, pattern_name, pattern_of, read_pattern
from dicelib.maths.script import Script
from dicelib.text.errors import DiceError, one_of
from dicelib.text.words import counted, listing, quoted

METHODS = ("faces first", "group by group")


def derive_pattern(
    n: int, faces: Sequence[Any], noun: str, pattern: object, method: str, order: Iterable[int] | None = None
) -> Derivation:
    """The derivation of a pattern for n dice with these faces, each called a `noun`."""
    sizes = read_pattern(pattern, n)
    method = one_of(method, METHODS, "method")
    f = len(faces)
    title = f"{pattern_name(sizes).capitalize()}: {counted(n, 'die')} with {counted(f, noun)}, {method}"
    script = Script("patterns.steps", n=n, f=f, noun=noun, groups=len(sizes))
    taken = _in_order(sizes, order)
    if len(sizes) > f:
        step = script.step("too_few_faces", f"C({f}:{len(sizes)})", picture=Picture((None,) * n))
        return Derivation(title, (step,), f**n, script.say("impossible"), method="patterns")
    example = _Example(taken, faces, script)
    steps = example.faces_first() if method == "faces first" else example.group_by_group()
    return Derivation(title, tuple(steps), f**n, method="patterns")


def _in_order(sizes: Pattern, order: Iterable[int] | None) -> list[int]:
    """The groups' sizes, those in `order` first."""
    asked = [] if order is None else list(order) if isinstance(order, Iterable) else [order]
    if any(size not in sizes for size in asked):
        known = listing([str(size) for size in dict.fromkeys(sizes)])
        raise DiceError(f"order must list this pattern's group sizes ({known}), not {quoted(order)}.")
    return sorted(sizes, key=[*asked, *sizes].index)


class _Example:
    """One roll with the pattern, which the steps build up and the slips speak of."""

    def __init__(self, sizes: list[int], faces: Sequence[Any], script: Script) -> None:
        size_of = Counter(dict(zip(faces if isinstance(faces[0], str) else faces[::-1], sizes, strict=False)))
        self.faces, self.sizes, self.script = faces, sizes, script
        self.groups = {size: [face for face in size_of if size_of[face] == size] for size in dict.fromkeys(sizes)}
        self.grouped = tuple(size_of.elements())
        jumbled = sorted(range(sum(sizes)), key=lambda place: (place * 0.618 + 0.3) % 1)
        self.roll = tuple(self.grouped[place] for place in jumbled)
        self.shown = Counter(self.roll)
        script.know(roll=self.roll)

    def faces_first(self) -> Iterator[Step]:
        """Choose the faces for each size of group, and then count the orders of the dice."""
        n, before = len(self.roll), 0
        for size, own in self.groups.items():
            end = before + size * len(own)
            yield self._choose_faces(size, Picture(new=tuple(range(before, end)), chosen=self.grouped[:end]))
            before = end
        key = "orders_alike" if len(self.sizes) == 1 else "orders_different" if len(self.sizes) == n else "orders"
        picture = Picture(self.roll, tuple(range(n)))
        slips = self._arranging(f"{n}!", *self.shown.most_common(1)[0])
        yield self.script.step(key, arrangements_expression(self.sizes), picture=picture, slips=slips)

    def group_by_group(self) -> Iterator[Step]:
        """Choose the faces for one size of group, and put them on the dice, before going on to the next."""
        placed: list[Any] = []  # a face for each die so far
        for size, own in self.groups.items():
            yield self._choose_faces(size, Picture.of(self.roll, placed, (), own))
            yield from self._place_singles(own, placed) if size == 1 else self._place_groups(size, own, placed)
            placed += own * size

    def _choose_faces(self, size: int, picture: Picture | None) -> Step:
        times, used = len(self.groups[size]), self.sizes.index(size)
        left = len(self.faces) - used
        self.script.know(size=size, times=times, left=left, later=used > 0, group=group_noun(size, times))
        key = "last_face" if left == 1 else "one_face" if times == 1 else "several_faces"
        return self.script.step(key, f"C({left}:{times})", picture=picture, slips=self._choosing(size))

    def _place_groups(self, size: int, own: list[Any], placed: list[Any]) -> Iterator[Step]:
        free = len(self.roll) - len(placed)
        for index, face in enumerate(own, 1):
            self.script.know(group=group_noun(size), index=index, free=free, later=free < len(self.roll))
            key = "last_dice" if size == free else "first_dice" if index == 1 < len(own) else "dice"
            picture = Picture.of(self.roll, {*placed, *own[:index]}, [face], own[index:])
            slips = self._arranging(f"P({free}:{size})", face, size)
            yield self.script.step(key, f"C({free}:{size})", picture=picture, slips=slips)
            free -= size

    def _place_singles(self, own: list[Any], placed: list[Any]) -> Iterator[Step]:
        times, free, slips = len(own), len(self.roll) - len(placed), self._arranging()
        if times < free:
            picture = Picture.of(self.roll, placed, own, own)
            yield self.script.step("single_dice", f"C({free}:{times})", picture=picture, slips=slips, free=free)
        yield self.script.step("singles", f"{times}!", picture=Picture.of(self.roll, placed + own, own), slips=slips)

    def _choosing(self, size: int) -> Iterator[Slip]:
        """The slips in choosing faces, each with a roll that shows what is wrong."""
        slip = self.script.slip
        own = self._showing(size)
        used = self._showing(self.sizes[0])[0]
        if len(own) > 1:
            yield slip("equal groups put in order", a=own[0], b=own[1])
        yield from self._interchanged(size)
        if size != self.sizes[0]:
            joined = tuple(used if face == own[0] else face for face in self.roll)
            yield slip("a used face used again", joined=joined, pattern=pattern_name(pattern_of(joined)))
        if rivals := [face for face in self.faces if self.shown[face] != self.sizes[0]]:
            yield slip("choice of faces left out", missed=self._swapped(used, rivals[-1]))

    def _interchanged(self, size: int) -> Iterator[Slip]:
        """One choice of faces is made for all the groups, or for all but the singles."""
        sizes, matching = list(self.groups), [other for other in self.groups if other > 1]
        for version, merged in enumerate([sizes] if matching == sizes else [sizes, matching]):
            if len(merged) > 1 and size in merged:
                missed = self._swapped(self._showing(merged[0])[0], self._showing(merged[1])[0])
                self.script.know(groups=sum(map(self.sizes.count, merged)), missed=missed, first=size == merged[0])
                yield replace(self.script.slip("unequal groups treated as interchangeable"), version=version)

    def _arranging(self, as_if_distinct: str = "", face: Any = None, size: int = 1) -> list[Slip]:
        """The slips in placing faces. `as_if_distinct` is the step if the dice that show `face` could be told apart."""
        slips = []
        if len(self.shown) > 1:
            grouped = tuple(label for label, many in self.shown.most_common() for _ in range(many))
            slips.append(self.script.slip("arrangements left out", grouped=grouped, missed=grouped[::-1]))
        if size > 1:
            slips.append(self.script.slip("identical dice arranged as distinct", distinct=as_if_distinct, face=face))
        return slips

    def _showing(self, size: int) -> list[Any]:
        """The faces of the groups of one size, as they come in the roll."""
        return [face for face, many in self.shown.items() if many == size]

    def _swapped(self, a: Any, b: Any) -> tuple[Any, ...]:
        return tuple({a: b, b: a}.get(face, face) for face in self.roll)
