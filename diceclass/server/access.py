"""Who may come in: the access token, the teacher's secret, and the passes that browsers keep in their place."""

import hmac
import secrets
from pathlib import Path

from tornado.web import RequestHandler, create_signed_value, decode_signed_value

from dicelib.text.errors import DiceError
from dicelib.text.saving import write_files

OWNER_ONLY = 0o600  # a file's mode
_PASS = "dicelib-pass"
_PASS_DAYS = 30
_RESTART_DAYS = 0.5


class Refusal(DiceError):
    """Why a code or a post was not taken, with its HTTP status."""

    def __init__(self, status: int, reason: str) -> None:
        super().__init__(reason)
        self.status = status


def easy_secret(length: int) -> str:
    """Random letters and digits, without those that are easily taken for one another."""
    return "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(length))


def lasting(path: Path, fresh: bytes) -> bytes:
    """What a small file holds from one lesson to the next, which is `fresh` if there was no whole one."""
    if not path.is_file() or path.stat().st_size != len(fresh):
        write_files({path: fresh}, OWNER_ONLY)
    return path.read_bytes()


def signing_key(progress: Path) -> bytes:
    """The key that signs cookies. It outlives the server, so that they do too."""
    return lasting(progress / ".key", secrets.token_bytes(32))


class Access:
    """The rules of entry to one run of a server. `make_token` makes a token up if none is given."""

    def __init__(self, progress: Path, token: str | None, make_token: bool) -> None:
        self._token_is_new = make_token and not token  # so pupils who were already in have never seen it
        self.token = easy_secret(10) if self._token_is_new else token
        self.secret = lasting(progress / ".teacher", easy_secret(16).encode()).decode(errors="replace")
        self._key = signing_key(progress)
        self._stamp = hmac.digest(self._key, str(self.token).encode(), "sha256")  # ties a pass to the token
        # The cookie's name differs from class to class, since all ports share their cookies.
        digest = hmac.digest(self.secret.encode(), b"teacher", "sha256").hex()
        self._teachers_cookie = f"dicelib-teacher-{digest[:8]}"
        self._teachers_pass = digest[8:]

    def admit(self, visit: RequestHandler) -> bool:
        """Whether a request holds the token or a good pass. If so, its browser needs no token from now on."""
        if not self.token:
            return True
        given = visit.get_query_argument("token", "")
        held = visit.get_cookie(_PASS)
        has_token = given and hmac.compare_digest(given.encode(), self.token.strip().encode())
        has_pass = decode_signed_value(self._key, _PASS, held, _PASS_DAYS) == self._stamp
        was_in = self._token_is_new and decode_signed_value(self._key, _PASS, held, _RESTART_DAYS)
        if is_admitted := bool(has_token or has_pass or was_in):
            signed = create_signed_value(self._key, _PASS, self._stamp)
            visit.set_cookie(_PASS, signed, expires_days=_PASS_DAYS, httponly=True, samesite="Lax")
        return is_admitted

    def welcome_teacher(self, visit: RequestHandler, given: str) -> bool:
        """Whether this is the teacher's secret. If so, the browser is the teacher's until it is closed."""
        if is_right := hmac.compare_digest(given.lower().encode(), self.secret.encode()):
            visit.set_cookie(self._teachers_cookie, self._teachers_pass, httponly=True, samesite="Lax")
        return is_right

    def is_teacher(self, visit: RequestHandler) -> bool:
        """Whether a request comes from a browser that has given the teacher's secret."""
        held = visit.get_cookie(self._teachers_cookie) or ""
        return hmac.compare_digest(held.encode(), self._teachers_pass.encode())
