"""From the tables of a format's TOML file to a `Format`."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from difflib import get_close_matches
from typing import Annotated, Any, Final

import msgspec
from msgspec import Meta, Struct, field
from msgspec.structs import asdict, replace

from arena.engine.formats.rules import Format, FormatError, Level, TeamSize, TurnLimit
from arena.engine.records import ABILITIES, ITEMS, MOVES, SPECIES, to_id

FILE_VERSION: Final = 1

_Names = Annotated[tuple[Annotated[str, Meta(max_length=60)], ...], Meta(max_length=2000)]
_KINDS: Final[dict[str, Collection[str]]] = {"species": SPECIES, "abilities": ABILITIES, "items": ITEMS, "moves": MOVES}


class _Table(Struct, forbid_unknown_fields=True):
    """`None` leaves a rule as the extended format has it."""


class _Pool(_Table):
    species: _Names | None = None
    last_species_number: Annotated[int, Meta(ge=1)] | None = None
    other_forms: bool | None = None
    earlier_generations: bool | None = None
    any_set: bool | None = None


class _Clauses(_Table):
    sleep: bool | None = None
    species: bool | None = None
    item: bool | None = None
    nickname: bool | None = None


class _Lists(_Table):
    species: _Names = ()
    abilities: _Names = ()
    items: _Names = ()
    moves: _Names = ()


class _Bans(_Lists):
    dated: Any = None  # TOML's own date, or text


class _File(_Table):
    version: int
    id: str
    description: Annotated[str, Meta(max_length=200)] = ""
    extends: str = ""
    level: Level | None = None
    lower_levels: bool | None = None
    team_size: TeamSize | None = None
    smaller_teams: bool | None = None
    generated: bool | None = None
    preview: bool | None = None
    tera: bool | None = None
    turn_limit: TurnLimit | None = None
    pool: _Pool = field(default_factory=_Pool)
    clauses: _Clauses = field(default_factory=_Clauses)
    bans: _Bans = field(default_factory=_Bans)
    unbans: _Lists = field(default_factory=_Lists)


_TABLES: Final[dict[str, type[_Table]]] = {
    "": _File,
    "pool": _Pool,
    "clauses": _Clauses,
    "bans": _Bans,
    "unbans": _Lists,
}


def format_from(document: Mapping[str, Any], find: Callable[[str], Format]) -> Format:
    """`find` gives the format that `extends` names. Raises `FormatError`."""
    if document.get("version") != FILE_VERSION:
        raise FormatError(f"A format's file begins with `version = {FILE_VERSION}`, the only version there is.")
    try:
        file = msgspec.convert(document, _File)
    except msgspec.ValidationError as error:
        raise FormatError(_explain(str(error))) from None
    if not re.fullmatch(r"[a-z0-9]{1,40}", file.id):
        raise FormatError(f"The id {file.id[:40]!r} will not do. An id has 1 to 40 small letters and digits.")
    parent = find(file.extends.strip()) if file.extends else Format("")
    rules = {key: value for key, value in asdict(file).items() if key in Format.__struct_fields__}
    rules |= asdict(file.pool) | {f"{name}_clause": value for name, value in asdict(file.clauses).items()}
    rules["description"] = "".join(filter(str.isprintable, " ".join(file.description.split())))
    if file.pool.species is not None:
        rules["species"] = tuple(sorted(_ids(file.pool.species, "species", "pool")))
    rules |= _bans(file, parent)
    return replace(parent, **{key: value for key, value in rules.items() if value is not None})


def _bans(file: _File, parent: Format) -> dict[str, object]:
    dated = None if file.bans.dated is None else str(file.bans.dated)
    if dated is not None and not re.fullmatch(r"\d{4}-\d\d-\d\d", dated):
        raise FormatError("Write bans.dated as a day, like 2026-06-18.")
    rules: dict[str, object] = {"bans_dated": dated}
    for kind in _KINDS:
        inherited = set(getattr(parent, f"banned_{kind}"))
        lifted = _ids(getattr(file.unbans, kind), kind, "unbans")
        if strays := sorted(lifted - inherited):
            raise FormatError(f"unbans.{kind} names {strays[0]!r}, which is not on the list of an extended format.")
        rules[f"banned_{kind}"] = tuple(sorted(inherited - lifted | _ids(getattr(file.bans, kind), kind, "bans")))
    return rules


def _ids(names: Iterable[str], kind: str, table: str) -> set[str]:
    for name in names:
        if to_id(name) not in _KINDS[kind]:
            raise FormatError(f"Unknown name {name!r} in {table}.{kind}.{_guess(to_id(name), _KINDS[kind])}")
    return set(map(to_id, names))


def _explain(message: str) -> str:
    unknown = re.fullmatch(r"Object contains unknown field `(.*?)`(?: - at `\$\.(\w+)`)?", message, re.DOTALL)
    if unknown is None:
        return (
            message.replace("Object missing required field", "It needs").replace("$.", "").replace(" | null", "") + "."
        )
    key, table = unknown[1][:40], unknown[2] or ""
    keys = _TABLES[table].__struct_fields__
    if key in _File.__struct_fields__:
        return f"The key {key!r} is inside [{table}]. Move it above the first [table]."
    return f"Unknown key {key!r}{table and f' in [{table}]'}.{_guess(key, keys)} The keys are: {', '.join(keys)}."


def _guess(word: str, known: Iterable[str]) -> str:
    return "".join(f" Did you mean {near!r}?" for near in get_close_matches(word.lower(), list(known), 1))
