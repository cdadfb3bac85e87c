"""Raising and lowering stats."""

from mypy_extensions import i64

from arena.engine import hooks, marks, traits
from arena.engine.cause import Cause
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.stats import STAT_NAMES, Stages, clamp_stage, stage_of, stages, unpack_stages, with_stage
from arena_protocol.events import StageChanged, StagesSet


def boost(state: State, mon: Pokemon, changes: Stages, cause: Cause, source: Pokemon) -> bool:
    """Says whether any stage changed."""
    foe = state.foe(mon)
    if not mon.hp or state.is_beaten(foe):
        return False
    made: Stages = 0
    stat: i64 = 0
    while changes >> (8 * stat):
        if wanted := stage_of(changes, stat):
            made |= stages(stat, _change(state, mon, stat, wanted, cause, source))
        stat += 1
    for effect in state.effects(mon, hooks.AFTER_STAGES):
        effect.after_stages(state, mon, made, cause)
    for effect in state.effects(foe, hooks.AFTER_FOE_STAGES):
        effect.after_foe_stages(state, foe, made, cause)
    return made != 0


def _change(state: State, mon: Pokemon, stat: i64, wanted: i64, cause: Cause, source: Pokemon) -> i64:
    if mon.has(traits.DOUBLED_STAGES | traits.INVERTED_STAGES):
        wanted *= 2 if mon.has(traits.DOUBLED_STAGES) else -1
    stage = clamp_stage(mon.stage(stat) + wanted)
    change = stage - mon.stage(stat)
    lowered_by_foe = change < 0 and source is not mon
    if lowered_by_foe:
        for effect in state.effects(mon, hooks.BLOCKS_DROP):
            if effect.blocks_drop(state, mon, stat, change, cause):
                return 0
    if change or cause.is_overt():
        state.log(StageChanged(mon.seat, mon.name, STAT_NAMES[stat], change, stage, cause.label, source.cite(cause)))
    if change:
        mon.stages = with_stage(mon.stages, stat, stage)
        mon.marks |= marks.RAISED if change > 0 else marks.LOWERED
    if lowered_by_foe:
        for effect in state.effects(mon, hooks.AFTER_DROP):
            effect.after_drop(state, mon)
    return change


def set_stages(state: State, mon: Pokemon, packed: Stages, cause: Cause) -> None:
    """Replaces all stages, which sets off nothing."""
    mon.stages = packed
    state.log(StagesSet(mon.seat, mon.name, unpack_stages(packed), cause.label, mon.cite(cause)))
