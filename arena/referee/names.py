"""From the names in a question to the engine's effects, and back. A name that Generation 9 lacks ends in a refusal."""

from typing import Final

from arena.engine.catalog import MOVES, is_implemented
from arena.engine.cause import Cause
from arena.engine.condition import CONDITIONS, Condition
from arena.engine.formats import Format, UnknownFormatError, get_format
from arena.engine.move import Move
from arena.engine.records import to_id
from arena.engine.teams.names import ABILITY, ITEM, MOVE, Kind
from arena.engine.teams.problems import quote
from arena.referee.rulebook import UNKNOWN
from arena.referee.rulings import CannotAdjudicateError
from arena.replay.vocabulary import condition_name

_EVERYDAY: Final = {
    "sun": "sunnyday", "rain": "raindance", "sand": "sandstorm", "snow": "snowscape",
    "burn": "brn", "burned": "brn", "paralysis": "par", "paralysed": "par", "paralyzed": "par",
    "poison": "psn", "poisoned": "psn", "toxic": "tox", "badlypoisoned": "tox",
    "sleep": "slp", "asleep": "slp", "freeze": "frz", "frozen": "frz",
    "confused": "confusion", "bound": "partiallytrapped", "recharge": "mustrecharge",
}  # fmt: skip
_KINDS: Final = {"move": MOVE, "ability": ABILITY, "item": ITEM}


def find_format(format_id: str) -> Format:
    try:
        return get_format(format_id)
    except UnknownFormatError as error:
        raise CannotAdjudicateError(UNKNOWN, str(error)) from None


def find(kind: Kind, text: str) -> str:
    """The id of something that exists, whether or not the engine plays it."""
    name = kind.read(0, text)
    if not name.id:
        raise CannotAdjudicateError(UNKNOWN, name.explain_unknown())
    return name.id


def find_played(kind: Kind, text: str) -> str:
    id = find(kind, text)
    if not is_implemented(kind.noun, id):
        raise CannotAdjudicateError(UNKNOWN, f"Generation 9 does not have the {kind.noun} {kind.records[id].name}.")
    return id


def find_move(text: str) -> Move:
    text = text.strip().lower().removeprefix("move ")
    return MOVES[text if text == "recharge" else find_played(MOVE, text)]


def find_condition(text: str, wanted: str = "condition") -> Condition:
    id = _EVERYDAY.get(to_id(text), to_id(text))
    if not id or id not in CONDITIONS:
        raise CannotAdjudicateError(UNKNOWN, f"Unknown {wanted} {quote(text)}.")
    return CONDITIONS[id]


def name_of(cause: Cause) -> str:
    kind = _KINDS.get(cause.tag.partition(":")[0])
    if kind is None:
        return "the Choice lock" if cause.id == "choicelock" else condition_name(cause.id)
    return kind.records[cause.id].name if cause.id in kind.records else cause.id.title()
