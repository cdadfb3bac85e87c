"""The messages of a WebSocket connection. Each has a `type`; a client ignores types that it does not know."""

from msgspec import Struct, field

from arena_protocol.events import Event
from arena_protocol.views import Seat, View, Winner


class Names(Struct, frozen=True):
    """Who sits in each seat."""

    p1: str
    p2: str


class Frame(Struct, frozen=True, tag_field="type"):
    pass


class Joined(Frame, frozen=True, tag="joined"):
    """The seat is yours. Keep `resume_url`: after your first choice it is the only way back in.

    If `needs_team`, the battle waits for your `team` frame. When you come back, `view` is the battle now, and `events`
    are those of all the requests that you have answered.
    """

    battle: str
    format: str
    seat: Seat
    names: Names
    resume_url: str
    needs_team: bool = False
    view: View | None = None
    events: list[Event] = field(default_factory=list)


class Request(Frame, frozen=True, tag="request"):
    """Answer with a `choice` that has this `id` and one of `legal`. `events` are those since you last answered."""

    id: int
    turn: int
    legal: list[str]
    view: View
    events: list[Event]
    names: Names


class Watching(Frame, frozen=True, tag="watching"):
    """A spectator's first frame: the story so far, which is `steps` steps long. `view` is null before the start."""

    battle: str
    format: str
    names: Names
    steps: int
    view: View | None
    events: list[Event]


class Update(Frame, frozen=True, tag="update"):
    """One settled step, for spectators. Step 0 is the leads entering."""

    step: int
    turn: int
    view: View
    events: list[Event]
    names: Names


class Renamed(Frame, frozen=True, tag="names"):
    """An occupant has declared a name."""

    names: Names


class End(Frame, frozen=True, tag="end"):
    """The battle is over. `reason` is `rules` if it was played out; `winner` is null if it has no result.

    For a seat, `events` are those since the last request that it answered. A spectator has had them all.
    """

    winner: Winner | None
    reason: str
    turn: int
    names: Names
    view: View | None
    events: list[Event]


class Error(Frame, frozen=True, tag="error"):
    """A refusal. If it is `fatal` the connection closes next; otherwise you may try again."""

    code: str
    message: str
    fatal: bool = False


class Choice(Frame, frozen=True, tag="choice"):
    """Your answer to the request with this `id`."""

    id: int
    choice: str


class BringTeam(Frame, frozen=True, tag="team"):
    """Your own team, as a paste or a library team's name, after joining with `team=own`."""

    team: str


ServerFrame = Joined | Request | Watching | Update | Renamed | End | Error
ClientFrame = Choice | BringTeam
