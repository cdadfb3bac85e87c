"""Build a legal team, or part of one, that meets a brief."""

from collections.abc import Mapping
from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

from arena.engine import TeamError
from arena.engine.formats import get_format
from arena.engine.records import ABILITIES, ITEMS, MOVES, SPECIES, TYPE_CHART, learnsets, to_id
from arena.engine.sheet import PokemonSet
from arena.engine.teams.legality import species_pool
from arena.engine.teams.problems import quote
from arena.lab.tasks.verifiers.goals import Goals
from arena.lab.tasks.verifiers.sets import legal_sets
from arena.lab.tasks.verifiers.verifier import PASSED, Setting, Verdict, Verifier

_FORM: Final = 'Answer with a Showdown paste of {} Pokémon. Each is like "NAME @ ITEM\\nAbility: ABILITY\\n- MOVE".'
_SHOWN_FAULTS: Final = 3


class Need(Struct, frozen=True, forbid_unknown_fields=True):
    """A Pokémon fits if it has one name from each list that is given, and meets the goals.

    At least one must fit, unless `least` or `most` says otherwise. `says` is the feedback when the count is wrong.
    """

    says: str
    least: Annotated[int, Meta(ge=0)] | None = None
    most: Annotated[int, Meta(ge=0)] | None = None
    species: tuple[str, ...] = ()
    types: tuple[str, ...] = ()
    abilities: tuple[str, ...] = ()
    items: tuple[str, ...] = ()
    moves: tuple[str, ...] = ()
    also_moves: tuple[str, ...] = ()
    attack_types: tuple[str, ...] = ()
    move_categories: tuple[Literal["Physical", "Special", "Status"], ...] = ()
    evolves: bool | None = None
    holds_item: bool | None = None
    goals: Goals = Goals()

    @property
    def fewest(self) -> int:
        return int(self.most is None) if self.least is None else self.least

    def check(self) -> None:
        known: list[tuple[str, tuple[str, ...], Mapping[str, object]]] = [
            ("species", self.species, SPECIES),
            ("type", self.types + self.attack_types, dict.fromkeys(map(to_id, TYPE_CHART))),
            ("ability", self.abilities, ABILITIES),
            ("item", self.items, ITEMS),
            ("move", self.moves + self.also_moves, MOVES),
        ]
        for kind, names, records in known:
            for name in names:
                if to_id(name) not in records:
                    raise ValueError(f"Unknown {kind} {quote(name)}.")

    def is_met(self, sets: tuple[PokemonSet, ...], format_id: str) -> bool:
        count = sum(
            self.allows(it.species, (it.ability,), it.moves)
            and _has(self.items, (it.item,))
            and self.holds_item in (None, bool(it.item))
            and not any(self.goals.unmet(it, format_id))
            for it in sets
        )
        return count >= self.fewest and (self.most is None or count <= self.most)

    def allows(self, species: str, abilities: tuple[str, ...], moves: tuple[str, ...]) -> bool:
        known = [MOVES[move] for move in moves]
        return (
            _has(self.species, (species,))
            and _has(self.types, tuple(map(to_id, SPECIES[species].types)))
            and _has(self.abilities, abilities)
            and _has(self.moves, moves)
            and _has(self.also_moves, moves)
            and _has(self.attack_types, tuple(to_id(it.type) for it in known if it.category != "Status"))
            and _has(self.move_categories, tuple(to_id(it.category) for it in known))
            and self.evolves in (None, SPECIES[species].evolves)
        )


class Brief(Verifier, frozen=True, tag="team"):
    """The task's prompt words the brief. Of `needs`, the subject is shown only the foes in their goals."""

    size: Annotated[int, Meta(ge=1, le=6)]
    needs: tuple[Need, ...] = ()
    distinct: tuple[Literal["items", "types"], ...] = ()

    def check(self, setting: Setting) -> None:
        for need in self.needs:
            need.check()
            need.goals.describe(setting.format, False)

    def statement(self, format_id: str, figures: bool) -> str:
        goals = [line for need in self.needs for line in need.goals.describe(format_id, figures)]
        return "\n".join([*dict.fromkeys(goals), _FORM.format(self.size)])

    def judge(self, answer: str, format_id: str) -> Verdict:
        try:
            sets = legal_sets(answer, format_id, self.size)
        except TeamError as error:
            # The checker's own messages list what would be allowed, so the faulty line is only quoted.
            lines = dict(enumerate(answer.splitlines(), 1))
            faults = [
                f"The format does not accept {quote(lines[it.line])}." if it.line in lines else it.message
                for it in error.problems
            ]
            return Verdict(False, " ".join(list(dict.fromkeys(faults))[:_SHOWN_FAULTS]))
        unmet = [need.says for need in self.needs if not need.is_met(sets, format_id)]
        held = {
            "items": [it.item for it in sets if it.item],
            "types": [name for it in sets for name in SPECIES[it.species].types],
        }
        unmet += [f"Two share one of their {kind}." for kind in self.distinct if len(set(held[kind])) < len(held[kind])]
        return Verdict(False, " ".join(unmet)) if unmet else PASSED

    def proves_impossible(self, format_id: str) -> bool:
        """Some need is within the reach of too few species."""
        pool = species_pool(get_format(format_id)).values()
        return any(
            sum(need.allows(it, SPECIES[it].abilities, tuple(learnsets()[it])) for it in pool) < need.fewest
            for need in self.needs
        )


def _has(wanted: tuple[str, ...], held: tuple[str, ...]) -> bool:
    return not wanted or any(to_id(name) in held for name in wanted)
