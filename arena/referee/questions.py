"""What the referee can be asked. Names are read as in a paste: case, spaces and punctuation do not count.

Each question states a claim. The verdict `legal` means that it is allowed, or holds; `illegal`, that it is not.
"""

import math
from typing import Annotated, Any, Final

import msgspec
from msgspec import Meta, Struct, field

from arena.engine.sim import Luck
from arena_protocol.views import Seat, View

MAX_QUESTION_BYTES: Final = 256 * 1024
MAX_STEPS: Final = 3000

Name = Annotated[str, Meta(max_length=100)]
Shorthand = Annotated[str, Meta(max_length=500)]  # a `Fighter` in one line
Percent = Annotated[float, Meta(ge=0, le=100)]


class _Shape(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Step(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The choices of p1 and p2, with `None` for a side that does not act. `luck` replaces the script's."""

    choices: tuple[Name | None, Name | None]
    luck: Luck | None = None


class Scripted(_Shape, frozen=True, kw_only=True, tag_field="kind", tag="script"):
    """Two pastes or library names, and the steps played with this fixed `luck`, or else with the seed's dice."""

    teams: tuple[str, str]
    steps: Annotated[tuple[Step, ...], Meta(max_length=MAX_STEPS)] = ()
    format: Name = "kanto"
    luck: Luck | None = None
    seed: Annotated[int, Meta(ge=0)] = 0
    id: str | int | None = None  # a line for `arena sim` has one


class Seen(_Shape, frozen=True, kw_only=True, tag_field="kind", tag="view"):
    """A `view` as the server sends it. What it hides is unknown to the referee too.

    `legal` is the list that came with it. Without that, it is taken not to be from the middle of a turn.
    """

    view: View
    legal: Annotated[tuple[Name, ...], Meta(max_length=16)] | None = None


class Fighter(_Shape, frozen=True, kw_only=True):
    """An active Pokémon. An ability or item that is `None` is unknown, and so are its stats without `evs` or `nature`.

    `item` is "" for none. `hp` is a percentage. `evs` and `boosts` are by "hp", "atk", "def", "spa", "spd" and "spe".
    `conditions` are its own and its side's, such as "taunt", "spikes:2", "encore:surf" or "choicelock:surf".
    Without `moves`, it knows the move that is asked about. `bench` counts the teammates that can still fight,
    and `teammate_asleep` says that the foe has put one of them to sleep. It has `terastallized` to its `tera_type`, or
    else its side still may, unless `tera_spent`. A `level` of 0 is the format's.
    """

    species: Name
    ability: Name | None = None
    item: Name | None = None
    moves: Annotated[tuple[Name, ...], Meta(max_length=4)] = ()
    nature: Name | None = None
    evs: dict[Name, Annotated[int, Meta(ge=0, le=252)]] | None = None
    hp: Annotated[float, Meta(gt=0, le=100)] = 100
    status: Name = ""
    boosts: dict[Name, Annotated[int, Meta(ge=-6, le=6)]] = field(default_factory=dict)
    conditions: Annotated[tuple[Name, ...], Meta(max_length=16)] = ()
    pp: dict[Name, Annotated[int, Meta(ge=0, le=64)]] = field(default_factory=dict)
    bench: Annotated[int, Meta(ge=0, le=5)] = 5
    teammate_asleep: bool = False
    level: Annotated[int, Meta(ge=0, le=100)] = 0
    tera_type: Name = ""
    terastallized: bool = False
    tera_spent: bool = False


class Described(_Shape, frozen=True, kw_only=True, tag_field="kind", tag="described"):
    """The two active Pokémon, and the weather, terrain and rooms of the `field`."""

    p1: Fighter | Shorthand
    p2: Fighter | Shorthand
    field: Annotated[tuple[Name, ...], Meta(max_length=8)] = ()
    format: Name = "kanto"


Position = Scripted | Seen | Described


class _Question(_Shape, frozen=True, kw_only=True, tag_field="ask"):
    house_rule: Annotated[str, Meta(max_length=1000)] = ""  # an agreement, outside the format, that it turns on


class TeamQuestion(_Question, frozen=True, kw_only=True, tag="team"):
    """Does the format allow this paste? If `partial`, it may have fewer Pokémon than a team."""

    paste: str
    format: Name = "kanto"
    partial: bool = False


class PositionQuestion(_Question, frozen=True, kw_only=True):
    """`side` is whom it is asked for: by default the seat of a view, and otherwise p1."""

    position: Position
    side: Seat | None = None


class ChoiceQuestion(PositionQuestion, frozen=True, kw_only=True, tag="choice"):
    """May it choose this now? A choice is like "Surf", "move surf tera", "switch 2", "switch Lapras" or "switch"."""

    choice: Name


class OrderQuestion(PositionQuestion, frozen=True, kw_only=True, tag="order"):
    """Does `first` act first, after these two choices? By default the claim is that `side` does."""

    choice: Name
    foe_choice: Name
    first: Seat | None = None


class DamageQuestion(PositionQuestion, frozen=True, kw_only=True, tag="damage"):
    """What does the move take if it hits, with no lucky critical hit? The bounds are percentages of full HP.

    With no claim, the verdict is `legal` and the range is in the facts.
    """

    move: Name
    knocks_out: bool | None = None
    at_least: Percent | None = None
    at_most: Percent | None = None


class EffectQuestion(PositionQuestion, frozen=True, kw_only=True, tag="effect"):
    """Would the move do anything in the position as it stands, if it is used and does not miss?"""

    move: Name
    has_effect: bool = True


class HitQuestion(PositionQuestion, frozen=True, kw_only=True, tag="hit"):
    """Will the move reach its target, if it is used?"""

    move: Name
    hits: bool = True


Question = ChoiceQuestion | TeamQuestion | OrderQuestion | DamageQuestion | EffectQuestion | HitQuestion


class QuestionError(ValueError):
    """A question that is malformed, or whose position cannot arise. It gets no verdict."""


def parse_question(data: bytes | str) -> Question:
    """From JSON. Raises `QuestionError`."""
    question: Question = _decode(data, Question)
    return question


def parse_position(data: bytes | str) -> dict[str, Any]:
    """For `compose`: a position, or else a bare view, a frame or request that holds one, or a line for `arena sim`."""
    found: dict[str, Any] = _decode(data, dict[str, Any])
    if "kind" in found:
        return found
    if "view" in found:
        return {"kind": "view", "view": found["view"], "legal": found.get("legal")}
    if "teams" in found:
        return {"kind": "script", **found}
    return {"kind": "view", "view": found} if "turn" in found else {"kind": "described", **found}


def _decode(data: bytes | str, shape: Any) -> Any:
    data = data.encode(errors="replace") if isinstance(data, str) else data
    if len(data) > MAX_QUESTION_BYTES:
        raise QuestionError(f"A question is {MAX_QUESTION_BYTES // 1024} KiB at most.")
    try:
        return msgspec.json.decode(data.decode("utf-8-sig"), type=shape)
    except UnicodeError:
        raise QuestionError("That is not UTF-8 text. Save the question with the UTF-8 encoding.") from None
    except (msgspec.MsgspecError, RecursionError) as error:
        raise QuestionError(f"Cannot read the question: {str(error)[:300]}.") from None


def compose(ask: str, subject: str, **fields: object) -> Question:
    """A question from loose parts, checked as one in JSON is. `subject` is its paste, choice or move."""
    key = {"team": "paste", "choice": "choice", "order": "choice"}.get(ask, "move")
    if any(
        isinstance(value, float) and not math.isfinite(value) for value in fields.values()
    ):  # JSON would make it null, and drop the claim.
        raise QuestionError("A bound is a number from 0 to 100.")
    given = {name: value for name, value in fields.items() if value is not None}
    try:
        return parse_question(msgspec.json.encode({"ask": ask, key: subject, **given}))
    except (UnicodeError, RecursionError):
        raise QuestionError("The question holds bytes that are not text, or is nested too deeply.") from None
