"""Whether a format allows a team, and whether the engine can play it."""

from collections.abc import Collection
from typing import Final

from arena.engine.catalog import is_implemented
from arena.engine.formats import Format, get_format
from arena.engine.records import ABILITIES, ITEMS, MOVES, SPECIES, learnsets
from arena.engine.team import Team
from arena.engine.teams.allowed import species_pool, why_left_out
from arena.engine.teams.draft import Draft
from arena.engine.teams.names import Name, nearest
from arena.engine.teams.problems import Problems, either
from arena.engine.teams.reader import read_drafts

_MAX_MOVES: Final = 4
_MAX_EVS_IN_A_STAT: Final = 252
_MAX_EVS: Final = 510
_ONLY_GENDER: Final = {"M": "is always male", "F": "is always female", "N": "has no gender"}
_PRESENT_MOVES: Final = frozenset(key for key, move in MOVES.items() if not move.absent)
_PRESENT_ITEMS: Final = frozenset(key for key, item in ITEMS.items() if not item.absent)


def check_team(paste: str, format_id: str) -> Team:
    """Reads a paste and checks it against a format. Every Pokémon of the result has the format's level.

    Raises `TeamError` with every problem, or `UnknownFormatError`.
    """
    rules = get_format(format_id)
    problems = Problems()
    title, drafts = read_drafts(paste, problems)
    _check_roster(drafts, rules, problems)
    for draft in drafts:
        _check_species(draft, rules, problems)
        _check_ability(draft, rules, problems)
        _check_item(draft, problems)
        _check_training(draft, rules, problems)
        _check_moves(draft, problems)
    problems.raise_any()
    return Team(tuple(draft.finish(rules.level) for draft in drafts), title)


def _check_roster(drafts: list[Draft], rules: Format, problems: Problems) -> None:
    if len(drafts) != rules.team_size:
        line = drafts[rules.team_size].species.line if len(drafts) > rules.team_size else None
        problems.add(line, f"A {rules.id} team has {rules.team_size} Pokémon, and this one has {len(drafts)}.")
    _check_repeats([draft.species for draft in drafts], "A team has one of each species.", problems)


def _check_repeats(names: list[Name], rule: str, problems: Problems) -> None:
    first: dict[str, Name] = {}
    for name in names:
        if name.id and first.setdefault(name.id, name) is not name:
            problems.add(name.line, f"{name} is already on line {first[name.id].line}. {rule}")


def _check_species(draft: Draft, rules: Format, problems: Problems) -> None:
    name, pool = draft.species, species_pool(rules)
    if not name.id:
        problems.add(name.line, name.explain_unknown(pool.values()))
        return
    species = SPECIES[name.id]
    if reason := why_left_out(name.id, rules):
        problems.add(name.line, f"{name} {reason}")
    if species.gender and draft.gender not in ("", species.gender):
        problems.add(draft.line_of("Gender"), f"{name} {_ONLY_GENDER[species.gender]}.")


def _check_ability(draft: Draft, rules: Format, problems: Problems) -> None:
    species, ability = draft.species, draft.ability
    if species.id not in species_pool(rules).values():
        if ability and not ability.id:
            problems.add(ability.line, ability.explain_unknown())
        return
    own = SPECIES[species.id].abilities
    choices = either([ABILITIES[key].name for key in own])
    if ability is None and len(own) > 1:
        problems.add(species.line, f'{species} needs an "Ability:" line, with {choices}.')
    elif ability is None:
        _check_implemented("ability", own[0], choices, species.line, problems)
    elif not ability.id:
        problems.add(ability.line, f"{ability.explain_unknown(own)} {species} can have {choices}.")
    elif ability.id not in own:
        problems.add(ability.line, f"{species} cannot have {ability}. It can have {choices}.")
    else:
        _check_implemented("ability", ability.id, str(ability), ability.line, problems)


def _check_item(draft: Draft, problems: Problems) -> None:
    item = draft.item
    if item and _check_exists(item, _PRESENT_ITEMS, _PRESENT_ITEMS, problems):
        _check_implemented("item", item.id, str(item), item.line, problems)


def _check_training(draft: Draft, rules: Format, problems: Problems) -> None:
    if draft.level not in (0, rules.level):
        advice = f'Write "Level: {rules.level}" or leave the line out.'
        problems.add(
            draft.line_of("Level"), f"{rules.id} is played at level {rules.level}, not {draft.level}. {advice}"
        )
    draft.check_ranges(_MAX_EVS_IN_A_STAT, problems)
    if sum(draft.evs) > _MAX_EVS:
        problems.add(draft.line_of("EVs"), f"EVs add up to {_MAX_EVS} at most, not {sum(draft.evs)}.")
    for name in (draft.nature, draft.tera_type):
        if name and not name.id:
            problems.add(name.line, name.explain_unknown())


def _check_moves(draft: Draft, problems: Problems) -> None:
    species, moves = draft.species, draft.moves
    if len(moves) > _MAX_MOVES:
        problems.add(moves[_MAX_MOVES].line, f"{species} has {len(moves)} moves, and can have {_MAX_MOVES}.")
    _check_repeats(moves, "A Pokémon knows a move once.", problems)
    learnable = learnsets().get(species.id, _PRESENT_MOVES)
    for move in moves:
        if not _check_exists(move, _PRESENT_MOVES, learnable, problems):
            continue
        if move.id in learnable:
            _check_implemented("move", move.id, str(move), move.line, problems)
        else:
            problems.add(move.line, f"{species} cannot learn {move}.{_offer(move, learnable)}")


def _check_exists(name: Name, present: Collection[str], allowed: Collection[str], problems: Problems) -> bool:
    if not name.id:
        problems.add(name.line, name.explain_unknown(allowed))
    elif name.id not in present:
        problems.add(name.line, f"{name} is not in Generation 9.{_offer(name, allowed)}")
    return name.id in present


def _offer(name: Name, allowed: Collection[str]) -> str:
    near = nearest(name.text, allowed)
    return f" The nearest allowed name is {name.kind.records[near].name}." if near else ""


def _check_implemented(kind: str, key: str, name: str, line: int, problems: Problems) -> None:
    if not is_implemented(kind, key):
        problems.add(line, f"The {kind} {name} is not implemented yet.")
