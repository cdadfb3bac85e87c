"""Leaving and entering the field."""

from mypy_extensions import i64

from arena.engine import hooks, marks, traits
from arena.engine.agenda import Task, schedule
from arena.engine.applied import Conditions
from arena.engine.checkpoints import is_over, settle
from arena.engine.dice import EFFECT_TIE, MOVE_LUCK
from arena.engine.disguise import come_into_view, leave_disguised
from arena.engine.modifiers import at_least_one
from arena.engine.ops.identity import drop_ability
from arena.engine.ops.volatiles import release_foe
from arena.engine.order import faster
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena_protocol.events import Revived, Switched


def switch(state: State, old: Pokemon, slot: i64, dragged: bool) -> None:
    """Swaps in the Pokémon of this team-sheet slot. Its entry effects wait for `run_entries`."""
    if old.marked(marks.DISGUISED):
        leave_disguised(state, old)
    else:
        old.seen_hp = old.hp
    if old.hp:
        for effect in state.effects(old, hooks.ON_EXIT):
            effect.on_exit(state, old)
        drop_ability(state, old)
        release_foe(state, old)
    side = state.side_of(old)
    bench = side.bench.copy()
    gap = slot - 1 if slot > old.slot else slot
    new = bench[gap].copy()
    new.marks |= old.marks & marks.TERA_SPENT
    old.position, new.position = new.position, 0
    # Those between the two slots close up, so that the bench stays in team-sheet order.
    place = old.slot if slot > old.slot else old.slot - 1
    step: i64 = -1 if gap > place else 1
    while gap != place:
        bench[gap] = bench[gap + step]
        gap += step
    bench[place] = old.withdrawn()
    state.set_side(old, side.with_bench(bench))
    if old.side:
        state.p2 = new
    else:
        state.p1 = new
    passing = old.marked(marks.PASSING) and not dragged
    if passing:
        new.stages = old.stages
        new.volatiles = Conditions([entry for entry in old.volatiles.entries if entry.condition.passes])
    elif old.marked(marks.SHEDDING) and not dragged:
        new.volatiles = Conditions([it for it in old.volatiles.entries if it.condition.traits & traits.BEHIND_DECOY])
    state.refresh()
    announce_entry(state, new, dragged)
    if passing:
        for entry in new.volatiles.entries:
            entry.condition.on_passed(state, new)


def announce_entry(state: State, mon: Pokemon, dragged: bool) -> None:
    mon.marks |= marks.ENTERING | marks.NEW
    mon.ability.before_entry(state, mon)
    looks, truly = mon, ""
    if mon.marked(marks.DISGUISED):
        looks, truly = state.team_of(mon)[mon.disguise_slot()], mon.build.name
    else:
        come_into_view(state, mon)
    state.log(
        Switched(
            mon.seat, mon.name, looks.build.level, state.setup.gender_of(looks), mon.hp, mon.max_hp, mon.status.id,
            dragged, looks.build.form, mon.build.tera_type.name if mon.marked(marks.TERASTALLIZED) else "", truly,
        )
    )  # fmt: skip


def revive(state: State, mon: Pokemon, slot: i64) -> None:
    """Brings a fainted teammate back on the bench, at half its HP."""
    mon.marks &= ~(marks.REVIVING | marks.LEAVING)
    revived = state.team_of(mon)[slot].withdrawn()
    revived.hp = revived.seen_hp = at_least_one(revived.max_hp // 2)
    revived.marks &= ~marks.FAINTED
    side = state.side_of(mon).with_member(revived)
    side.revivals += 1
    state.set_side(mon, side)
    state.log(Revived(mon.seat, revived.name, revived.hp, revived.max_hp))


def drag_out(state: State, mon: Pokemon) -> None:
    mon.marks &= ~marks.DRAGGED
    switches = state.side_of(mon).switches
    if mon.hp and switches:
        switch(state, mon, switches[state.below(mon, MOVE_LUCK, len(switches))].slot, True)
        run_entries(state)


def run_entries(state: State) -> None:
    """Hazards, abilities and items of those that have just entered."""
    p1_acts, p2_acts = _arrive(state.p1), _arrive(state.p2)
    if p1_acts or p2_acts:
        first = faster(state, EFFECT_TIE) if p1_acts and p2_acts else state.p1 if p1_acts else state.p2
        agenda: list[Task] = []
        _schedule_for(state, agenda, first)
        if p1_acts and p2_acts:
            _schedule_for(state, agenda, state.foe(first))
        for task in agenda:
            if task.is_live(state):
                task.effect.on_entry(state, task.mon)
                if is_over(state):
                    return
    settle(state)


def _arrive(mon: Pokemon) -> bool:
    """Says whether it has entry effects to run."""
    entering = mon.marked(marks.ENTERING)
    mon.marks &= ~marks.ENTERING
    return entering and mon.hooks & hooks.ON_ENTRY != 0


def _schedule_for(state: State, agenda: list[Task], mon: Pokemon) -> None:
    for effect in state.effects(mon, hooks.ON_ENTRY):
        schedule(agenda, Task(effect.entry_order, mon, effect, None))
