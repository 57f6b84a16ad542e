"""Writing a question from the templates in menus.toml, one choice at a time."""

import re
import tomllib
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple

from dicelib.asking import events as ev
from dicelib.asking import experiments as ex
from dicelib.asking.reading import read_experiment
from dicelib.asking.reading.scene import Scene, is_card
from dicelib.asking.wording.places import dice_noun
from dicelib.asking.wording.subjects import say_face
from dicelib.text.errors import DiceError

MENUS = tomllib.loads(files(__package__).joinpath("menus.toml").read_text(encoding="utf-8"))
_SLOT = re.compile(r"<(?P<label>[^<>:=]*)(?::(?P<menu>[\w-]+)(?P<mark>[!@]?)|=(?P<typed>[^<>]*))?>")
Path = tuple[str, ...]
_read = lru_cache(maxsize=32)(read_experiment)  # every choice composes the whole question again


class Slot(NamedTuple):
    """Something to choose from a menu or, with no options, to type. Its path is the choices that led to it."""

    path: Path
    label: str
    first: str
    options: Sequence[str] = ()
    menu: str = ""


def _features(experiment: ex.Experiment) -> dict[str, bool]:
    """Which of the tables such as [event.cards] suit it."""
    faces, many, wait = Scene(experiment).all_faces, experiment.size > 1, isinstance(experiment, ex.Wait)
    numbers, cards = [ev.is_number(face) for face in faces], any(map(is_card, faces))
    order, hand = many and not isinstance(experiment, ex.Turn), many and bool(faces) and not (wait or cards)
    sums = bool(faces) and all(numbers) and not wait
    return {
        "once": bool(experiment.sources),
        "one": not many,
        "several": many and bool(faces) and not wait,
        "repeat": isinstance(experiment, ex.Repeat),
        "arranged": isinstance(experiment, ex.Arrangement),
        "many": many,
        "order": order and not wait,
        "hand": hand,
        "five": hand and experiment.size == 5,
        "faces": bool(faces),
        "rounds": not faces,
        "numbers": any(numbers),
        "sums": sums,
        "ordered-numbers": sums and order,
        "letters": experiment.noun == "letter",
        "cards": cards,
        "poker": cards and experiment.size == 5,
        "wait": wait,
        "ship": isinstance(experiment, ex.Turn) and bool(experiment.needed),
    }


def options(menu: str, experiment: ex.Experiment) -> dict[str, str]:
    """A menu's labels and their templates."""
    found: dict[str, str] = {}
    suits = _features(experiment)
    for label, entry in MENUS[menu].items():
        found |= {label: entry} if isinstance(entry, str) else entry if suits[label] else {}
    return found


def compose(choose: Callable[[Slot], str], known: Mapping[str, str]) -> str:
    """The question that these choices make. `known` fills slots by their labels, with an option or with words."""

    def chosen(path: Path, label: str, menu: str, about: ex.Experiment) -> str:
        faces = Scene(about).all_faces if menu == "sort" else ()
        ready = [say_face(face) for face in faces if isinstance(face, str) and not is_card(face)]
        templates = options(menu, about)
        labels = list(dict.fromkeys([*ready, *templates]))
        first = known.get(label, labels[0])
        choice = choose(Slot(path, label, first, [first] * (first not in labels) + labels, menu)) if label else first
        return filled((*path, choice), templates[choice], about) if choice in templates else choice

    def filled(path: Path, template: str, about: ex.Experiment) -> str:
        def words(slot: re.Match[str]) -> str:
            nonlocal about
            here, label = (*path, str(slot.start())), slot["label"]
            if slot["typed"] is not None:
                return choose(Slot(here, label, known.get(label, slot["typed"]))).strip()
            if not slot["menu"]:
                return dice_noun(about, 2 if label == "nouns" else 1)
            text = chosen(here, label, slot["menu"], getattr(about, "each", about) if slot["mark"] == "@" else about)
            if slot["mark"] == "!":
                with suppress(DiceError):  # It is reported when the question is asked.
                    about = _read(text)
            return text

        return _SLOT.sub(words, template)

    return chosen((), "", "page", _read("2d6"))
