"""What the teacher's pages share. They open with a secret that no pupil's link carries."""

from datetime import UTC, datetime
from typing import Any

from tornado.web import Finish

from diceclass.pages import render
from diceclass.server.sign_in import Page
from dicelib.classroom.folders import open_course
from dicelib.text.errors import DiceError

_WRONG_SECRET = "That is not the teacher's secret. It is not the same as the access token."
_REBUILDING = "The site's questions cannot be read. If it is being built again, wait until that is done, then reload."


class TeacherPage(Page):
    """A page that extends templates/teacher.html. Its `course` has the questions as the pupils have them."""

    def check_entry(self) -> None:
        access = self.served.access
        given = self.get_query_argument("secret", None)
        if given is not None and access.welcome_teacher(self, given):
            self.redirect(self.destination(), status=303)  # the address may soon be on the projector
            raise Finish
        if not access.is_teacher(self):
            self.notice("secret.html", 403, "" if given is None else _WRONG_SECRET)
            raise Finish
        try:
            self.course = open_course(self.served.site)
            self.now = datetime.now(UTC)
        except (OSError, DiceError):
            self.notice("notice.html", 503, words=_REBUILDING)
            raise Finish from None

    def log_exception(self, kind: Any, error: Any, traceback: Any) -> None:
        if not isinstance(error, DiceError | OSError):
            super().log_exception(kind, error, traceback)

    def write_error(self, status_code: int, exc_info: Any = (None, None), **_: Any) -> None:
        """A teacher is told the cause, if it is one that they can mend."""
        if isinstance(exc_info[1], DiceError | OSError):
            self.notice("notice.html", 409, words=str(exc_info[1]))
        else:
            super().write_error(status_code)

    def page(self, template: str, **values: Any) -> None:
        """Answer with one of the teacher's pages."""
        values |= {"xsrf": self.xsrf_token.decode(), "here": self.request.path, "accounts": self.served.accounts}
        self.write(render("server.teacher", template, served=self.served, query=self.get_query_argument, **values))
