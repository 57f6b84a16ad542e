"""Each pupil's code, and the proof that a browser keeps once it has given one."""

import hmac
import json
import time
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from diceclass.server.access import OWNER_ONLY, Refusal, easy_secret, signing_key
from dicelib.text.saving import read_json, write_files

CODES = ".codes"
CODE_LENGTH = 6
WINDOW = 60  # seconds, in which there may be at most:
MOST_FROM_BROWSER = 10  # wrong codes
MOST_FROM_ADDRESS = 300  # since a whole school may have one. At that rate, hitting any of 30 codes takes two months.
WRONG_CODE = "That code is not right. Check each letter, or ask your teacher for it."


class Codes:
    """A code for each pupil's id. They are kept in the progress folder, so a slip lasts from day to day."""

    def __init__(self, progress: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self._path = progress / CODES
        self._key = signing_key(progress)
        self._clock = clock
        advice = "Delete it to give every pupil a new code; their work will be kept."
        self._codes = read_json(self._path, lambda saved: {id_: code.lower() for id_, code in saved.items()}, advice)
        self._guesses: list[tuple[float, str, str]] = []  # when, from which address, and from which browser

    def __iter__(self) -> Iterator[str]:
        return iter(self._codes)

    def code(self, id_: str) -> str:
        """A pupil's code, as it is printed."""
        code = self._codes[id_].upper()
        return f"{code[: CODE_LENGTH // 2]}-{code[CODE_LENGTH // 2 :]}"

    def renew(self, ids: Iterable[str]) -> None:
        """Give these pupils new codes. Their old ones stop working, even in a browser that has signed in."""
        codes = dict(self._codes)
        for id_ in ids:
            code = easy_secret(CODE_LENGTH)
            while code in codes.values():
                code = easy_secret(CODE_LENGTH)
            codes[id_] = code
        write_files({self._path: json.dumps(codes).encode()}, OWNER_ONLY)
        self._codes = codes

    def owner(self, typed: str, address: str, browser: str) -> str:
        """The id whose code this is. Whoever has guessed too often must wait, even with a right one."""
        code = "".join(c for c in unicodedata.normalize("NFKC", typed).lower() if c.isalnum())
        if len(code) != CODE_LENGTH:
            raise Refusal(400, f"A code has {CODE_LENGTH} letters and digits.")
        now = self._clock()
        self._guesses = [guess for guess in self._guesses if now - guess[0] < WINDOW]
        browsers = [who for _, where, who in self._guesses if where == address]
        if browsers.count(browser) >= MOST_FROM_BROWSER or len(browsers) >= MOST_FROM_ADDRESS:
            raise Refusal(429, "Too many wrong codes have been tried from here. Wait a minute, then try again.")
        for id_, right in self._codes.items():
            if hmac.compare_digest(code.encode(), right.encode()):
                return id_
        self._guesses.append((now, address, browser))
        raise Refusal(403, WRONG_CODE)

    def proof(self, id_: str) -> str:
        """What a pupil's browser keeps in place of the code. It is too long to guess."""
        return hmac.digest(self._key, f"{self.code(id_)} {id_}".encode(), "sha256").hex()

    def proved(self, proof: str) -> str:
        """The id whose present code a browser has given, if any."""
        return next((id_ for id_ in self if hmac.compare_digest(proof.encode(), self.proof(id_).encode())), "")
