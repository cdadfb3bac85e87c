"""Effects of both sides, lined up by their order and then by Speed."""

from typing import final

from mypy_extensions import i64, mypyc_attr

from arena.engine import traits
from arena.engine.condition import Condition
from arena.engine.effect import Effect
from arena.engine.pokemon import Pokemon
from arena.engine.state import State


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Task:
    """The effect's hook is due; or, if there is an `ending`, that condition runs out."""

    def __init__(self, order: i64, mon: Pokemon, effect: Effect, ending: Condition | None) -> None:
        self.order = order
        self.mon = mon
        self.effect = effect
        self.ending = ending

    def is_live(self, state: State) -> bool:
        """An earlier task may have felled the Pokémon, or ended the effect."""
        mon, effect = self.mon, self.effect
        return mon.hp > 0 and (
            effect is mon.working_item()
            or effect is mon.status
            or (effect is mon.ability and not mon.has(traits.NO_ABILITY))
            or mon.volatiles.has(effect)
            or state.field.has(effect)
            or state.side_of(mon).conditions.has(effect)
        )


def schedule(agenda: list[Task], task: Task) -> None:
    """After the tasks of the same order: add the faster Pokémon's first."""
    index: i64 = len(agenda)
    while index and agenda[index - 1].order > task.order:
        index -= 1
    if index == len(agenda):
        agenda.append(task)
    else:
        agenda.insert(index, task)
