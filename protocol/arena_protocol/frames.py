"""The messages of a WebSocket connection. Each has a `type`; a client ignores types that it does not know."""

from msgspec import Struct, field

from arena_protocol.events import Event
from arena_protocol.views import Seat, View, Winner


class Names(Struct, frozen=True):
    """Who sits in each seat."""

    p1: str
    p2: str


class Verified(Struct, frozen=True):
    """Whether each seat's name is a claimed handle whose secret was shown. Any other name is only a claim."""

    p1: bool = False
    p2: bool = False


class Clock(Struct, frozen=True):
    """Seconds from when the frame was sent. The server chooses for you after `left`, which includes `reserve`."""

    left: float
    reserve: float


class Frame(Struct, frozen=True, tag_field="type"):
    pass


class Queued(Frame, frozen=True, tag="queued"):
    """The ladder has taken you on, and `joined` follows. If `needs_team`, it waits for your `team` frame first."""

    format: str
    name: str
    verified: bool
    rating: float
    needs_team: bool = False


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
    verified: Verified = Verified()


class Request(Frame, frozen=True, tag="request"):
    """Answer with a `choice` that has this `id` and one of `legal`. `events` are those since you last answered.

    `clock` is null only where no server keeps time. If the clock chose for you, the events are those since then.
    """

    id: int
    turn: int
    legal: list[str]
    view: View
    events: list[Event]
    names: Names
    verified: Verified = Verified()
    clock: Clock | None = None


class Watching(Frame, frozen=True, tag="watching"):
    """A spectator's first frame: the story so far, which is `steps` steps long. `view` is null before the start."""

    battle: str
    format: str
    names: Names
    steps: int
    view: View | None
    events: list[Event]
    verified: Verified = Verified()


class Update(Frame, frozen=True, tag="update"):
    """One settled step, for spectators. Step 0 is the leads entering."""

    step: int
    turn: int
    view: View
    events: list[Event]
    names: Names
    verified: Verified = Verified()


class Renamed(Frame, frozen=True, tag="names"):
    """An occupant has declared a name."""

    names: Names
    verified: Verified = Verified()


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
    verified: Verified = Verified()


class Error(Frame, frozen=True, tag="error"):
    """A refusal. If it is `fatal` the connection closes next; otherwise you may try again."""

    code: str
    message: str
    fatal: bool = False


class Choice(Frame, frozen=True, tag="choice", omit_defaults=True):
    """Your answer to the request with this `id`. Set `fallback` if your harness chose because its model did not."""

    id: int
    choice: str
    fallback: bool = False


class BringTeam(Frame, frozen=True, tag="team"):
    """Your own team, as a paste or a library team's name, after joining with `team=own`."""

    team: str


class Resign(Frame, frozen=True, tag="resign"):
    """Give up the battle."""


class Identify(Frame, frozen=True, tag="identify"):
    """A handle's secret, as the first frame after connecting with `auth=frame`, where no header can be set."""

    secret: str


ServerFrame = Queued | Joined | Request | Watching | Update | Renamed | End | Error
ClientFrame = Choice | BringTeam | Resign | Identify
