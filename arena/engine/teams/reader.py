"""Groups the lines of a paste into Pokémon."""

from collections.abc import Iterator
from itertools import zip_longest

from arena.engine.team import Team
from arena.engine.teams.draft import STORABLE_EVS, Draft
from arena.engine.teams.grammar import (
    LABELS,
    Detail,
    Head,
    MoveSlot,
    Statement,
    Stray,
    Title,
    read_head,
    read_statement,
)
from arena.engine.teams.names import MOVE, nearest
from arena.engine.teams.packed import is_packed, read_packed
from arena.engine.teams.problems import Problem, Problems, TeamError, quote
from arena.engine.teams.text import MAX_LINE_CHARACTERS, Line, split_lines


def parse_team(paste: str) -> Team:
    """Reads a Showdown paste or packed team as it is written, without asking whether any format allows it.

        team = parse_team("Snorlax @ Leftovers\\nAbility: Thick Fat\\n- Body Slam")

    A missing level is 0, which means the format's. A missing ability is the species' first.
    Raises `TeamError` with every line that cannot be read.
    """
    problems = Problems()
    title, drafts = read_drafts(paste, problems)
    for draft in drafts:
        draft.check_ranges(STORABLE_EVS, problems)
        for name in draft.names():
            if not name.id:
                problems.add(name.line, name.explain_unknown())
    problems.raise_any()
    return Team(tuple([draft.finish() for draft in drafts]), title)


def read_drafts(paste: str, problems: Problems) -> tuple[str, list[Draft]]:
    """The team's name and its Pokémon, at least one. Unknown names and numbers out of range are left to the caller."""
    statements = _without_commentary(list(_statements(paste)))
    title = ""
    drafts: list[Draft] = []
    for statement, following in zip_longest(statements, statements[1:]):
        line = statement.line
        current = drafts[-1] if drafts else None
        if isinstance(statement, Head):
            drafts.append(Draft(statement))
        elif isinstance(statement, Title):
            if current:
                problems.add(line.number, "A second team starts here. Give one team at a time.")
                break
            title = statement.name
        elif isinstance(statement, Stray):
            if fault := _fault_of_shape(line):
                raise TeamError([Problem(line.number, fault)])
            if _is_misspelt_head(line, current, following):
                drafts.append(Draft(read_head(line)))
            elif current:
                problems.add(line.number, _explain_stray(line))
        elif current is None:
            is_heading = statement is statements[0] and not line.listed  # such as "Rain Dance"
            if isinstance(statement, Detail) or (statement.move.id and not is_heading):
                problems.add(line.number, f"{quote(line.text)} comes before the first Pokémon.")
        elif isinstance(statement, Detail):
            current.add(statement, problems)
        else:
            current.moves.append(statement.move)
    if not drafts:
        problems.raise_any()
        raise TeamError([Problem(None, 'No Pokémon found. Each starts with a line like "Snorlax @ Leftovers".')])
    for draft in drafts:
        if not draft.moves:
            problems.add(draft.species.line, f"{draft.species} has no moves.")
    return title, drafts


def _statements(paste: str) -> Iterator[Statement]:
    for line in split_lines(paste):
        if is_packed(line):
            yield from read_packed(line)
        elif statement := read_statement(line):
            yield statement


def _without_commentary(statements: list[Statement]) -> list[Statement]:
    """Drops what surrounds code fences, unless a part of a Pokémon stands there."""
    fenced = [statement for statement in statements if statement.line.fenced]
    if not fenced or any(_describes_pokemon(statement) for statement in statements if not statement.line.fenced):
        return statements
    return fenced


def _describes_pokemon(statement: Statement) -> bool:
    if isinstance(statement, MoveSlot):
        return bool(statement.move.id) and statement.line.listed
    return isinstance(statement, Detail)


def _fault_of_shape(line: Line) -> str:
    """Names the cause where a line holds a team in a shape that is not a paste."""
    if '"species"' in line.text:
        return "This is a team in JSON. Export it from Showdown's teambuilder as text."
    if "ability:" in line.text.lower()[1:]:
        return f"{quote(line.text)} has lost its line breaks. Put each part on a line."
    return ""


def _is_misspelt_head(line: Line, current: Draft | None, following: Statement | None) -> bool:
    if len(line.text) > MAX_LINE_CHARACTERS or isinstance(following, Head | Title):
        return False
    if "@" in line.text and (current or not isinstance(following, Stray)):
        return True
    opens_a_set = isinstance(following, Detail) or (isinstance(following, MoveSlot) and following.line.listed)
    return opens_a_set and ":" not in line.text and (current is None or bool(current.moves))


def _explain_stray(line: Line) -> str:
    unreadable = f"Cannot read {quote(line.text)}."
    if len(line.text) > MAX_LINE_CHARACTERS:
        return f"{unreadable} It is over {MAX_LINE_CHARACTERS} characters long."
    label, colon, _ = line.text.partition(":")
    if colon and (near := nearest(label, LABELS)):
        return f'{unreadable} Did you mean "{LABELS[near]}:"?'
    if not colon and nearest(line.text.rpartition(" ")[2], ["nature"], 0.7):
        return f'{unreadable} Write a nature like "Bold Nature".'
    if not colon and (near := nearest(line.text, MOVE.records, 0.8)):
        return f"{unreadable} Did you mean {MOVE.records[near].name}?"
    return f'{unreadable} Remove it, or start it with "#" if it is a note.'
