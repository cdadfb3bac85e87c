"""One seat: who may sit in it, under what name, with which team, and what it has chosen."""

from collections.abc import Callable
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from arena.engine import Choice, Team
from arena.match.refusal import RefusalError
from arena.match.tokens import is_returning, new_token
from arena.store import SeatRow
from arena_protocol.frames import Error, Frame
from arena_protocol.names import clean_name


class Link(Protocol):
    """The way to a seat's occupant. Neither method may wait."""

    def send(self, frame: Frame) -> None: ...

    def close(self, refusal: Error | None = None) -> None: ...


class Arrival(Struct, frozen=True):
    """Someone asks for a seat. `url_for` makes the seat's URL from a token."""

    side: int
    token: str
    url_for: Callable[[str], str]
    name: str = ""
    brings_team: bool = False


class Seat:
    def __init__(self, row: SeatRow, team: Team, *, team_is_fixed: bool) -> None:
        self.row = row
        self.link: Link | None = None
        self.needs_team = False
        self.options: dict[str, Choice] = {}
        self.answer: str | None = None
        self._creators_name = row.name
        self._given_team = team
        self._team_is_fixed = team_is_fixed
        self._own_team: Team | None = None
        self._has_chosen = False

    @property
    def team(self) -> Team:
        return self._own_team or self._given_team

    @property
    def is_ready(self) -> bool:
        return self.link is not None and not self.needs_team

    @property
    def owes_choice(self) -> bool:
        return self.answer is None and bool(self.options)

    def admit(self, arrival: Arrival, *, started: bool) -> str:
        """Give the seat to `arrival`, with no link yet, and return its resume token. A refusal changes nothing."""
        returning = is_returning(self.row, arrival.token)
        wants_team = arrival.brings_team and not (returning and self._own_team is not None)
        if wants_team and (started or self._team_is_fixed):
            why = "The battle's creator chose this seat's team" if self._team_is_fixed else "The battle has started"
            raise RefusalError("team_fixed", f"{why}, so you cannot bring your own. Join without one.")
        token = arrival.token if returning else self._change_occupant()
        self.needs_team |= wants_team
        if not self._has_chosen and (name := clean_name(arrival.name)):
            self.row = replace(self.row, name=name)
        if self.link is not None:
            who = "You connected again" if returning else "Someone has taken this seat with its invitation"
            self.link.close(RefusalError("replaced", f"{who}, so this connection ends.").frame(fatal=True))
            self.link = None
        return token

    def _change_occupant(self) -> str:
        """Nothing of the last occupant's may pass to whoever holds the invitation."""
        token, resume_hash = new_token()
        # With the seat empty this may be the same player back again; with its occupant there, it is someone else.
        name = self.row.name if self.link is None else self._creators_name
        self.row = replace(self.row, name=name, resume_hash=resume_hash)
        self._own_team = None
        self.needs_team = False
        return token

    def bring(self, team: Team) -> None:
        self._own_team = team
        self.needs_team = False

    def commit_to_team(self) -> None:
        """The battle starts. Any view from this seat would now show a brought team, so its invitation ends early."""
        if self._own_team is not None:
            self._close_invitation()

    def offer(self, choices: list[Choice]) -> None:
        self.options = {str(choice): choice for choice in choices}
        self.answer = None

    def choose(self, text: str) -> None:
        if text not in self.options:
            legal = ", ".join(self.options)
            raise RefusalError("illegal_choice", f"{text[:60]!r} is not a legal choice. Choose one of: {legal}.")
        self.answer = text
        if not self._has_chosen:
            self._has_chosen = True
            self._close_invitation()

    def _close_invitation(self) -> None:
        self.row = replace(self.row, invitation_open=False)
