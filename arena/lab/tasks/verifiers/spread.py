"""Find EVs and a nature with which a given Pokémon meets its goals."""

import re
from typing import Annotated, Final

from msgspec import Meta
from msgspec.structs import replace

from arena.engine import Team, TeamError
from arena.engine.records import ABILITIES, ITEMS, MOVES, NATURES, SPECIES
from arena.engine.sheet import PokemonSet
from arena.engine.teams import write_team
from arena.engine.teams.spreads import STATS
from arena.lab.tasks.verifiers.goals import Goals
from arena.lab.tasks.verifiers.sets import legal_sets
from arena.lab.tasks.verifiers.verifier import PASSED, Setting, Verdict, Verifier

_NATURE: Final = re.compile(rf"\b({'|'.join(NATURES)})\b", re.IGNORECASE)
_LABELS: Final = re.compile(r"\b(EVs?|nature)\b:?", re.IGNORECASE)
_FULL: Final = (252, 252, 252, 252, 252, 252)


class Spread(Verifier, frozen=True, tag="spread"):
    """`pokemon` is one set, whose EVs and nature the answer replaces."""

    pokemon: str
    goals: Goals
    most_evs: Annotated[int, Meta(ge=0)] | None = None

    def check(self, setting: Setting) -> None:
        self._sheet(setting.format)
        if not self.goals.describe(setting.format, False):
            raise ValueError("It has no goals.")

    def statement(self, format_id: str, figures: bool) -> str:
        sheet = self._sheet(format_id)
        species = SPECIES[sheet.species]
        parts = [species.name + (f" @ {ITEMS[sheet.item].name}" if sheet.item else ""), ABILITIES[sheet.ability].name]
        if figures:
            base = " ".join(f"{n} {stat}" for n, stat in zip(species.base_stats, STATS, strict=True))
            parts += ["/".join(species.types), f"base stats {base}"]
        parts += [", ".join(MOVES[move].name for move in sheet.moves)] * bool(self.goals.knocks_out)
        limit = "" if self.most_evs is None else f"Use at most {self.most_evs} EVs. "
        form = f'{limit}Answer with a nature and EVs, like "Hardy, 8 Atk / 4 SpA".'
        return "\n".join([f"Yours: {'; '.join(parts)}", *self.goals.describe(format_id, figures), form])

    def judge(self, answer: str, format_id: str) -> Verdict:
        natures = {name.lower() for name in _NATURE.findall(answer)}
        if len(natures) != 1:
            return Verdict(False, "The answer must name one nature.")
        evs = " ".join(_LABELS.sub("", _NATURE.sub("", answer)).split()).strip(" ,;.")
        bare = replace(self._sheet(format_id), nature=natures.pop(), evs=(0, 0, 0, 0, 0, 0))
        try:
            (sheet,) = legal_sets(f"{write_team(Team((bare,)))}EVs: {evs}", format_id, 1)
        except TeamError as error:
            return Verdict(False, error.problems[0].message)
        if self.most_evs is not None and sum(sheet.evs) > self.most_evs:
            return Verdict(False, f"It uses {sum(sheet.evs)} EVs, which is over {self.most_evs}.")
        unmet = " ".join(self.goals.unmet(sheet, format_id))
        return Verdict(False, unmet) if unmet else PASSED

    def proves_impossible(self, format_id: str) -> bool:
        """No nature will do even with every stat trained in full."""
        full = replace(self._sheet(format_id), evs=_FULL)
        return all(any(self.goals.unmet(replace(full, nature=nature), format_id)) for nature in NATURES)

    def _sheet(self, format_id: str) -> PokemonSet:
        return legal_sets(self.pokemon, format_id, 1)[0]
