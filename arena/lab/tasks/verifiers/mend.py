"""Make an illegal paste legal, with few changes."""

from typing import Annotated

from msgspec import Meta

from arena.engine import TeamError, parse_team
from arena.engine.formats import get_format
from arena.engine.sheet import PokemonSet
from arena.lab.runs.document import counted
from arena.lab.tasks.verifiers.sets import legal_sets
from arena.lab.tasks.verifiers.verifier import PASSED, Setting, Verdict, Verifier


class Mend(Verifier, frozen=True, tag="mend"):
    """One change is a species, item, ability, nature, level or gender, one move, or one stat's EVs or IVs."""

    paste: str
    changes: Annotated[int, Meta(ge=0)]

    def check(self, setting: Setting) -> None:
        parse_team(self.paste)

    def statement(self, format_id: str, figures: bool) -> str:
        return f"{self.paste.strip()}\n\nAnswer with the whole paste, in the same order."

    def judge(self, answer: str, format_id: str) -> Verdict:
        before = parse_team(self.paste).sets
        try:
            after = legal_sets(answer, format_id, len(before))
        except TeamError as error:
            # To find the faults is the task, so their lines are not given.
            whole = [it.message for it in error.problems if it.line is None]
            return Verdict(False, whole[0] if whole else f"It has {counted(len(error.problems), 'fault')}.")
        level = get_format(format_id).level
        if sum(_changes(old, new, level) for old, new in zip(before, after, strict=True)) > self.changes:
            return Verdict(False, "It is legal, but changes more than it must.")
        return PASSED


def _changes(old: PokemonSet, new: PokemonSet, level: int) -> int:
    def parts(it: PokemonSet) -> tuple[object, ...]:
        return it.species, it.item, it.ability, it.nature, it.level or level, it.gender, *it.evs, *it.ivs

    kept = len(set(old.moves) & set(new.moves))
    moves = max(len(old.moves), len(new.moves)) - kept
    return moves + sum(a != b for a, b in zip(parts(old), parts(new), strict=True))
