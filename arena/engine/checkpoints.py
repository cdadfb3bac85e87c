"""The points in a turn at which waiting effects get their go, and faints are announced."""

from arena.engine import hooks, marks
from arena.engine.applied import NO_CONDITIONS
from arena.engine.condition import NO_CONDITION
from arena.engine.disguise import unmask
from arena.engine.move import NO_CHOICE
from arena.engine.ops.identity import drop_ability
from arena.engine.ops.volatiles import release_foe
from arena.engine.order import first_for
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.tera import end_tera
from arena_protocol.events import BattleEnded, Fainted


def update(state: State) -> None:
    if (state.p1.hooks | state.p2.hooks) & hooks.ON_UPDATE:
        first = first_for(state, hooks.ON_UPDATE)
        _update(state, first)
        _update(state, state.foe(first))


def _update(state: State, mon: Pokemon) -> None:
    if mon.hp:
        for effect in state.effects(mon, hooks.ON_UPDATE):
            effect.on_update(state, mon)


def settle(state: State) -> None:
    if (state.p1.hooks | state.p2.hooks) & hooks.ON_SETTLE:
        first = first_for(state, hooks.ON_SETTLE)
        for mon in [first, state.foe(first)]:
            if mon.hp:
                for effect in state.effects(mon, hooks.ON_SETTLE):
                    effect.on_settle(state, mon)


def announce_faints(state: State) -> None:
    if not (state.p1.marks | state.p2.marks) & marks.FALLING:
        return
    while (state.p1.marks | state.p2.marks) & marks.FALLING:
        earlier = state.active(1 - state.last_to_fall)
        _faint(state, earlier if earlier.marked(marks.FALLING) else state.foe(earlier))
    last = state.active(state.last_to_fall)
    if last.marked(marks.KNOCKED_OUT):
        victor = state.foe(last)
        for effect in state.effects(victor, hooks.ON_KNOCKOUT):
            effect.on_knockout(state, victor)


def is_over(state: State) -> bool:
    """Announces faints, and ends the battle if a side has nobody left."""
    if state.p1.hp and state.p2.hp:
        return False
    announce_faints(state)
    p1_beaten, p2_beaten = state.is_beaten(state.p1), state.is_beaten(state.p2)
    if state.winner is None and (p1_beaten or p2_beaten):
        # When both sides run out at once, the one whose Pokémon fell last wins.
        winner = state.active(state.last_to_fall) if p1_beaten and p2_beaten else state.p1 if p2_beaten else state.p2
        state.winner = winner.seat
        state.log(BattleEnded(winner.seat))
    return p1_beaten or p2_beaten


def _faint(state: State, mon: Pokemon) -> None:
    unmask(state, mon)
    state.log(Fainted(mon.seat, mon.name))
    for effect in state.effects(mon, hooks.ON_FAINT):
        effect.on_faint(state, mon)
    mon.marks = (mon.marks & ~marks.FALLING) | marks.FAINTED
    foe = state.foe(mon)
    for effect in state.effects(foe, hooks.ON_FOE_FAINT):
        effect.on_foe_faint(state, foe)
    side = state.side_of(mon).copy()
    side.last_faint = state.turn
    state.set_side(mon, side)
    ability = mon.ability
    drop_ability(state, mon)
    mon.ability = ability
    mon.status = NO_CONDITION
    mon.status_count = 0
    mon.stages = 0
    mon.volatiles = NO_CONDITIONS
    mon.queued = NO_CHOICE
    if mon.marked(marks.TERASTALLIZED):
        end_tera(mon)
    state.refresh()
    release_foe(state, mon)
