"""Whether a format allows a team."""

from collections.abc import Callable, Collection
from typing import Final

from arena.engine.formats import Format, get_format
from arena.engine.records import ABILITIES, SPECIES
from arena.engine.team import Team
from arena.engine.teams.allowed import (
    PRESENT_ABILITIES,
    PRESENT_ITEMS,
    PRESENT_MOVES,
    learnable,
    own_abilities,
    species_pool,
    why_left_out,
)
from arena.engine.teams.draft import STORABLE_EVS, Draft
from arena.engine.teams.forms import settle_form
from arena.engine.teams.names import POKEMON, Name, nearest
from arena.engine.teams.problems import Problems, either, quote
from arena.engine.teams.reader import read_drafts
from arena.engine.teams.spreads import STATS

__all__ = ["check_team", "species_pool"]

_MAX_MOVES: Final = 4
_MAX_EVS_IN_A_STAT: Final = 252
_MAX_EVS: Final = 510
_ONLY_GENDER: Final = {"M": "is always male", "F": "is always female", "N": "has no gender"}


def check_team(paste: str, format_id: str) -> Team:
    """Reads a paste or a packed team, and checks it against a format.

    Each Pokémon of the result has a level, the form in which it is brought, and a Tera type only if the format has
    Tera. Raises `TeamError` with every problem, or `UnknownFormatError`.
    """
    rules = get_format(format_id)
    problems = Problems()
    title, drafts = read_drafts(paste, problems)
    for draft in drafts:
        if draft.species.id:
            settle_form(draft, rules, problems)
    _check_roster(drafts, rules, problems)
    for draft in drafts:
        is_in_pool = _check_species(draft, rules, problems)
        _check_ability(draft, rules, is_in_pool, problems)
        if draft.item and _check_exists(draft.item, PRESENT_ITEMS, PRESENT_ITEMS, problems):
            _check_ban(draft.item, rules.banned_items, rules, problems)
        _check_training(draft, rules, problems)
        _check_tera_type(draft, rules, problems)
        _check_moves(draft, rules, is_in_pool, problems)
    problems.raise_any()
    return Team(tuple(draft.finish(rules.level) for draft in drafts), title)


def _check_roster(drafts: list[Draft], rules: Format, problems: Problems) -> None:
    if len(drafts) > rules.team_size or (len(drafts) < rules.team_size and not rules.smaller_teams):
        line = drafts[rules.team_size].species.line if len(drafts) > rules.team_size else None
        size = f"{'up to ' * rules.smaller_teams}{rules.team_size}"
        problems.add(line, f"A {rules.id} team has {size} Pokémon, and this one has {len(drafts)}.")

    def family(id: str) -> str:
        return id if why_left_out(id, rules) else SPECIES[id].base or id

    if rules.species_clause:
        _check_repeats([it.species for it in drafts], "A team has one of each species.", problems, family)
    if rules.item_clause:
        _check_repeats([it.item for it in drafts if it.item], "A team holds one of each item.", problems)
    if rules.nickname_clause:
        _check_nicknames(drafts, problems)


def _check_repeats(names: list[Name], rule: str, problems: Problems, key: Callable[[str], str] = str) -> None:
    first: dict[str, Name] = {}
    for name in names:
        if name.id and (other := first.setdefault(key(name.id), name)) is not name:
            alias = "" if other.id == name.id else f", as {other}"
            problems.add(name.line, f"{name} is already on line {other.line}{alias}. {rule}")


def _check_nicknames(drafts: list[Draft], problems: Problems) -> None:
    taken: set[str] = set()
    for draft in drafts:
        nickname, species = draft.head.nickname, draft.species
        if not (nickname and species.id):
            continue
        namesake = POKEMON.find(nickname)
        if namesake and SPECIES[namesake].number != SPECIES[species.id].number:
            problems.add(species.line, f"The nickname {quote(nickname)} is the name of another species.")
        elif nickname in taken and not namesake:
            problems.add(species.line, f"The nickname {quote(nickname)} is given twice.")
        taken.add(nickname)


def _check_species(draft: Draft, rules: Format, problems: Problems) -> bool:
    name = draft.species
    if not name.id:
        problems.add(name.line, name.explain_unknown(species_pool(rules).values()))
        return False
    if reason := why_left_out(name.id, rules):
        problems.add(name.line, f"{name} {reason}")
    gender = SPECIES[name.id].gender
    if gender and draft.gender not in ("", gender):
        problems.add(draft.line_of("Gender"), f"{name} {_ONLY_GENDER[gender]}.")
    return not reason


def _check_ability(draft: Draft, rules: Format, is_in_pool: bool, problems: Problems) -> None:
    species, ability = draft.species, draft.ability
    if not is_in_pool:
        if ability and not ability.id:
            problems.add(ability.line, ability.explain_unknown())
        return
    own = [id for id in SPECIES[species.id].abilities if id in PRESENT_ABILITIES]
    choices = either([ABILITIES[id].name for id in own])
    if ability is None and len(SPECIES[species.id].abilities) > 1:
        problems.add(species.line, f'{species} needs an "Ability:" line, with {choices}.')
    elif ability is None:
        if own[0] in rules.banned_abilities:
            problems.add(species.line, f"{choices} is banned in {rules.id}.")
    elif rules.any_set and not _check_exists(ability, PRESENT_ABILITIES, PRESENT_ABILITIES, problems):
        return
    elif not ability.id:
        problems.add(ability.line, f"{ability.explain_unknown(own)} {species} can have {choices}.")
    elif ability.id not in own_abilities(species.id, rules):
        problems.add(ability.line, f"{species} cannot have {ability}. It can have {choices}.")
    else:
        _check_ban(ability, rules.banned_abilities, rules, problems)


def _check_training(draft: Draft, rules: Format, problems: Problems) -> None:
    if draft.level > rules.level or (0 < draft.level < rules.level and not rules.lower_levels):
        levels = f"level {rules.level}{' or lower' * rules.lower_levels}"
        advice = f'Write "Level: {rules.level}" or leave the line out.'
        problems.add(draft.line_of("Level"), f"{rules.id} is played at {levels}, not {draft.level}. {advice}")
    draft.check_ranges(STORABLE_EVS if rules.any_set else _MAX_EVS_IN_A_STAT, problems)
    if sum(draft.evs) > _MAX_EVS and not rules.any_set:
        problems.add(draft.line_of("EVs"), f"EVs add up to {_MAX_EVS} at most, not {sum(draft.evs)}.")
    if draft.species.id and not (rules.any_set or rules.generated):
        for stat, iv, fixed in zip(STATS, draft.ivs, SPECIES[draft.species.id].fixed_ivs, strict=False):
            if iv < 31 and iv != fixed:
                allowed = either(sorted({str(fixed), "31"}))
                problems.add(draft.line_of("IVs"), f"The {stat} IVs of {draft.species} are always {allowed}.")
    if draft.nature and not draft.nature.id:
        problems.add(draft.nature.line, draft.nature.explain_unknown())


def _check_tera_type(draft: Draft, rules: Format, problems: Problems) -> None:
    chosen, required = draft.tera_type, SPECIES[draft.species.id].tera_type if draft.species.id else ""
    if not (chosen and rules.tera):
        draft.tera_type = None
    elif not chosen.id:
        problems.add(chosen.line, chosen.explain_unknown())
    elif required not in ("", str(chosen)):
        problems.add(chosen.line, f"The Tera type of {draft.species} is always {required}.")


def _check_moves(draft: Draft, rules: Format, is_in_pool: bool, problems: Problems) -> None:
    species, moves = draft.species, draft.moves
    if len(moves) > _MAX_MOVES:
        problems.add(moves[_MAX_MOVES].line, f"{species} has {len(moves)} moves, and can have {_MAX_MOVES}.")
    _check_repeats(moves, "A Pokémon knows a move once.", problems)
    known = learnable(species.id, rules) if is_in_pool else PRESENT_MOVES
    for move in moves:
        if not _check_exists(move, PRESENT_MOVES, known, problems):
            continue
        # A few generated sets have a move that their form cannot learn.
        if move.id in known or (rules.generated and move.id != "struggle"):
            _check_ban(move, rules.banned_moves, rules, problems)
        else:
            problems.add(move.line, f"{species} cannot learn {move}.{_offer(move, known)}")


def _check_exists(name: Name, present: Collection[str], allowed: Collection[str], problems: Problems) -> bool:
    if not name.id:
        problems.add(name.line, name.explain_unknown(allowed))
    elif name.id not in present:
        problems.add(name.line, f"{name} is not in Generation 9.{_offer(name, allowed)}")
    return name.id in present


def _check_ban(name: Name, banned: Collection[str], rules: Format, problems: Problems) -> None:
    if name.id in banned:
        problems.add(name.line, f"{name} is banned in {rules.id}.")


def _offer(name: Name, allowed: Collection[str]) -> str:
    near = nearest(name.text, allowed)
    return f" The nearest allowed name is {name.kind.records[near].name}." if near else ""
