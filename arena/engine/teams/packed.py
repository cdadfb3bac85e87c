"""Showdown's packed teams: one line, with twelve fields a Pokémon between "|", and "]" between Pokémon."""

import re
from collections.abc import Iterator
from typing import Final

from arena.engine.records import SPECIES, to_id
from arena.engine.sheet import PokemonSet, Spread
from arena.engine.team import Team
from arena.engine.teams.grammar import (
    MAX_NICKNAME_CHARACTERS,
    Detail,
    Head,
    MoveSlot,
    Statement,
    read_item,
    read_title,
)
from arena.engine.teams.names import MOVE, POKEMON
from arena.engine.teams.problems import Problem, TeamError
from arena.engine.teams.spreads import BEST_IVS, NO_EVS, STATS
from arena.engine.teams.text import MAX_LINE_CHARACTERS, Line, clean_label

_BARS: Final = 11  # in each Pokémon
_TERA_PLACE: Final = 5  # within the last field
_QUOTED: Final = re.compile(r"""["'\u201c\u2018](?P<team>.*)["'\u201d\u2019]""")
_SLOTS: Final = {"0": 0, "1": 1, "h": 2}


def is_packed(line: Line) -> bool:
    """Also with some fields missing, so that the message can say so."""
    return line.text.count("|") >= _BARS - 3


def read_packed(line: Line) -> Iterator[Statement]:
    """What the lines of the same team's paste would say. Raises `TeamError`."""
    quoted = _QUOTED.fullmatch(line.text)
    fields = (quoted["team"] if quoted else line.text).removeprefix("/utm ").removesuffix("]").split("|")
    if len(fields) % _BARS == 2 and "]" in fields[0]:  # A teambuilder's backup begins "format]Folder/Name|".
        yield read_title(line, fields.pop(0).partition("]")[2][:MAX_LINE_CHARACTERS])
    if len(fields) % _BARS != 1 or not all("]" in field for field in fields[_BARS:-1:_BARS]):
        raise _broken(line, 'Each Pokémon has 12 fields between "|", and all of them stand on one line.')
    if max(map(len, fields)) > MAX_LINE_CHARACTERS:
        raise _broken(line, f"A field is over {MAX_LINE_CHARACTERS} characters long.")
    nickname = fields[0]
    for start in range(0, len(fields) - 1, _BARS):
        extras, _, next_nickname = fields[start + _BARS].partition("]")
        yield from _read_set(line, nickname, [field.strip() for field in fields[start + 1 : start + _BARS]], extras)
        nickname = next_nickname
    if nickname:
        raise _broken(line, "Its last Pokémon is cut short.")


def _read_set(line: Line, nickname: str, fields: list[str], extras: str) -> Iterator[Statement]:
    written, item, ability, moves, nature, evs, gender, ivs, _, level = fields
    nickname = clean_label(nickname, MAX_NICKNAME_CHARACTERS if written else MAX_LINE_CHARACTERS)
    species = POKEMON.read(line.number, written or nickname)
    yield Head(line, species, nickname if written else "", item=read_item(line, item))
    if ability.lower() in _SLOTS and species.id:
        slots = [id for id in SPECIES[species.id].abilities if id != "battlebond"] or ["battlebond"]
        ability = slots[min(_SLOTS[ability.lower()], len(slots) - 1)]
    details = {
        "Ability": ability if to_id(ability) not in ("", "noability", *_SLOTS) else "",
        "Nature": nature,
        "EVs": _as_in_paste(line, evs),
        "IVs": _as_in_paste(line, ivs),
        "Gender": "" if gender.upper() == "N" else gender,
        "Level": level,
        "Tera Type": "".join(extras.split(",")[_TERA_PLACE : _TERA_PLACE + 1]).strip(),
    }
    yield from (Detail(line, label, value) for label, value in details.items() if value)
    yield from (MoveSlot(line, MOVE.read(line.number, move.strip())) for move in moves.split(",") if move.strip())


def _as_in_paste(line: Line, spread: str) -> str:
    amounts = [amount.strip() for amount in spread.split(",")]
    if spread and len(amounts) != len(STATS):
        raise _broken(line, "EVs and IVs have six numbers or blanks each, between commas.")
    return " / ".join(f"{amount} {stat}" for amount, stat in zip(amounts, STATS, strict=False) if amount)


def _broken(line: Line, cause: str) -> TeamError:
    return TeamError([Problem(line.number, f"This packed team cannot be read. {cause}")])


def pack_team(team: Team) -> str:
    """The line that `parse_team` reads back as the same sets, and that Showdown takes after `/utm`."""
    return "]".join(map(_pack_set, team.sets))


def _pack_set(it: PokemonSet) -> str:
    name, nickname = SPECIES[it.species].name, it.nickname.replace("]", "")
    head = (nickname, name) if nickname else (name, "")
    training = (it.nature.title(), _pack_spread(it.evs, NO_EVS), it.gender, _pack_spread(it.ivs, BEST_IVS))
    extras = it.tera_type and "," * _TERA_PLACE + it.tera_type
    return "|".join([*head, it.item, it.ability, ",".join(it.moves), *training, "", str(it.level or ""), extras])


def _pack_spread(spread: Spread, default: Spread) -> str:
    amounts = ("" if amount == usual else str(amount) for amount, usual in zip(spread, default, strict=True))
    return "" if spread == default else ",".join(amounts)
