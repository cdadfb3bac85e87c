"""The JSON bodies of the HTTP API, and the codes of refusals."""

from typing import Literal

from msgspec import Struct

from arena_protocol.frames import Names
from arena_protocol.views import Winner

ErrorCode = Literal[
    "bad_request",
    "not_found",
    "too_large",
    "unknown_format",
    "unknown_agent",
    "bad_team",
    "no_replay",
    "bad_token",
    "invitation_used",
    "team_fixed",
    "replaced",
    "bad_frame",
    "illegal_choice",
    "stale_request",
    "too_slow",
    "unavailable",
    "internal",
]


class NewSeat(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """`team` is a paste or a library team's name. `agent` seats a bot that is installed on the server."""

    name: str | None = None
    team: str | None = None
    agent: str | None = None


class NewBattle(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The body of `POST /api/battles`."""

    format: str = "kanto"
    p1: NewSeat | None = None
    p2: NewSeat | None = None


class CreatedBattle(Struct, frozen=True):
    """The answer to `POST /api/battles`. A seat's URL is its invitation, and is null where a bot sits."""

    id: str
    p1_url: str | None
    p2_url: str | None
    watch_url: str


class BattleSummary(Struct, frozen=True):
    """What anyone may know of a battle. `turn` is 0 before the start, and times are Unix seconds."""

    id: str
    format: str
    state: Literal["waiting", "playing", "ended"]
    names: Names
    turn: int
    winner: Winner | None
    reason: str | None
    created_at: float
    ended_at: float | None


class BattleList(Struct, frozen=True):
    """Battles, newest first. Pass `next` as `before` for the next page; it is null on the last."""

    battles: list[BattleSummary]
    next: str | None


class Health(Struct, frozen=True):
    """The answer to `GET /healthz`."""

    status: Literal["ok"]
    live_battles: int


class ApiError(Struct, frozen=True):
    """The body of every HTTP refusal."""

    code: str
    message: str
