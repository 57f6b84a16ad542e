"""Who is in a served class. A pupil is a progress file and the id that it is named after, whatever they are called.

An id never changes and is never used again. The name is only what the file's records are signed with, and no two
pupils have the same one, so the report needs nothing but the files. A pupil whose file is gone has been removed.
"""

import json
import secrets
import unicodedata
from collections.abc import Container, Sequence
from dataclasses import asdict, dataclass
from itertools import count
from pathlib import Path

from diceclass.server import progress_folder
from diceclass.server.access import Refusal
from diceclass.server.codes import Codes
from dicelib.classroom.register import is_another_class, namesakes
from dicelib.practice.learners import LONGEST, same_person, tidy
from dicelib.practice.progress import VERSION, FileStore
from dicelib.text.errors import DiceError
from dicelib.text.saving import make_private_folder, read_json, write_files
from dicelib.text.words import listing

PUPILS = ".pupils"
MOST_PUPILS = 1000
_ANOTHER_CLASS = (
    "This looks like another class's list, since most of its names are new. So that namesakes do not get each other's "
    "work, give each class its own folder, as with --out class-2, or rename {folder} to start afresh. "
    "If it is the same class, serve it without --pupils, and correct or remove the old names on your Pupils page."
)


@dataclass
class Account:
    """One pupil. The id is the name that they began with, as `same_person` gives it, with a number if it was taken."""

    id: str
    name: str
    listed_as: str = ""  # their name in the latest class list, if they were on it
    joined_to: str = ""  # the id of the pupil whom they turned out to be


class Accounts:
    """The pupils of a progress folder. With a class list only those on it may come in, and without one anybody may."""

    def __init__(self, folder: Path, listed: Sequence[str] = ()) -> None:
        make_private_folder(folder)
        self.folder = folder
        self.has_list = bool(listed)
        self.codes = Codes(folder)
        if not (folder / PUPILS).exists():
            progress_folder.sort_by_name(folder)
        advice = "Delete it; the pupils' work and codes will be kept."
        self._all = read_json(folder / PUPILS, lambda saved: {each["id"]: Account(**each) for each in saved}, advice)
        self._adopt_files()
        if listed:
            self._enrol(listed)
        self.codes.renew([id_ for id_ in self._all if id_ not in self.codes])
        self._save()

    def path(self, account: Account) -> Path:
        """A pupil's progress file."""
        return self.folder / progress_folder.file_for(account.id)

    def everyone(self) -> list[Account]:
        """Those who have not been removed or joined to another, in the order of their names."""
        present = (account for account in self._all.values() if self.path(account).exists())
        return sorted(present, key=lambda account: account.name.casefold())

    def may_enter(self, account: Account) -> bool:
        """Whether a pupil's code lets them in today."""
        return bool(account.listed_as) or not self.has_list

    def admitted(self) -> list[Account]:
        """Those whose codes let them in today."""
        return list(filter(self.may_enter, self.everyone()))

    def find(self, id_: str) -> Account | None:
        """The pupil whose work this id now leads to."""
        account = self._all.get(id_)
        if account is None or self.path(account).exists():
            return account
        return self.find(account.joined_to)

    def named(self, name: str) -> Account | None:
        """The pupil who has this name now."""
        return next((each for each in self.everyone() if same_person(each.name) == same_person(name)), None)

    def ids_of(self, account: Account) -> list[str]:
        """A pupil's id, and those that have been joined to it."""
        joined = (each.id for each in self._all.values() if each.joined_to and each is not account)
        return [account.id, *(id_ for id_ in joined if self.find(id_) is account)]

    def add(self, name: str) -> Account:
        """A pupil with no work yet. A namesake gets a number after their name."""
        if len(self.everyone()) >= MOST_PUPILS:
            raise Refusal(507, f"The class is full: it has {MOST_PUPILS} pupils.")
        name = _unused(_checked(name), {same_person(each.name) for each in self.everyone()})
        account = Account(same_person(_unused(name, self._all)), name)
        first = {"version": VERSION, "id": secrets.token_hex(8), "event": "name", "name": name}
        FileStore(self.path(account)).append([first])
        self._all[account.id] = account
        if not self.has_list or account.id not in self.codes:  # a slip may have been printed before there was work
            self.codes.renew([account.id])
        self._save()
        return account

    def rename(self, account: Account, name: str) -> None:
        """Correct a pupil's name. Their code and their work stay theirs."""
        if self.named(name) not in (None, account):
            raise Refusal(409, f"{tidy(name)} is taken already. Add an initial, or if they are one pupil, join them.")
        progress_folder.gather([self.path(account)], _checked(name))
        account.name = tidy(name)
        self._save()

    def join(self, account: Account, other: Account) -> None:
        """Add one pupil's work to another's. From now on either code opens the whole."""
        if account is other:
            return
        progress_folder.gather([self.path(other), self.path(account)], other.name)
        account.joined_to, other.joined_to = other.id, ""
        other.listed_as = other.listed_as or account.listed_as
        self._save()
        self.remove(account)

    def remove(self, account: Account) -> None:
        """Take a pupil out of the class. Moving their file back restores them."""
        path = self.path(account)
        write_files({self.folder / progress_folder.REMOVED / path.name: path.read_bytes(), path: None})

    def _adopt_files(self) -> None:
        """Take in the files of an earlier version, and any that have been put back."""
        for id_, name in progress_folder.owners(self.folder, self.codes).items():
            self._all.setdefault(id_, Account(id_, name, listed_as=name if id_ in self.codes else ""))
        taken: set[str] = set()
        for account in self.everyone():
            account.joined_to = ""
            if (name := _unused(account.name, taken)) != account.name:
                progress_folder.gather([self.path(account)], name)
                account.name = name
            taken.add(same_person(name))

    def _enrol(self, listed: Sequence[str]) -> None:
        """Give each name on a class list its pupil: the one who has that name, or had it in the last list."""
        if repeated := namesakes(listed):
            advice = "Add an initial to tell namesakes apart, or delete the repeated row."
            raise DiceError(f"The class list has {listing(repeated)} more than once. {advice}")
        everyone = self.everyone()
        wanted = set(map(same_person, listed))
        known = {same_person(each.listed_as): each for each in everyone if same_person(each.name) not in wanted}
        known |= {same_person(each.name): each for each in everyone}
        found = {name: known.get(same_person(name)) for name in listed}
        left = [each.name for each in everyone if each.listed_as and each not in found.values()]
        new = [name for name in listed if not found[name]]
        if is_another_class(left, new, stayed=len(listed) - len(new)):
            raise DiceError(_ANOTHER_CLASS.format(folder=self.folder))
        for account in self._all.values():
            account.listed_as = ""
        for name in listed:
            (found[name] or self.add(name)).listed_as = name

    def _save(self) -> None:
        write_files({self.folder / PUPILS: json.dumps([asdict(each) for each in self._all.values()]).encode()})


def _checked(name: str) -> str:
    if all(unicodedata.category(c)[0] in "CMZ" for c in tidy(name)):  # nothing in it can be seen
        raise Refusal(400, "The box is blank. Type a name.")
    return tidy(name)


def _unused(name: str, taken: Container[str]) -> str:
    """The name, or else the first of "Name (2)", "Name (3)" and so on that is not taken."""
    numbered = (f"{name[: LONGEST // 2].strip()} ({number})" if number > 1 else name for number in count(1))
    return next(each for each in numbered if same_person(each) not in taken)
