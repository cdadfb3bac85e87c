"""A position as one seat knew it, which becomes a full state once it is given the foe's team."""

from random import Random
from typing import final

from mypy_extensions import i64

from arena.analysis.reconstruct import own_side, reconstruct
from arena.analysis.shapes import body_types, lasting_form, mark_active, model_of, take_passing_form
from arena.engine import hooks, marks, shown
from arena.engine.ability import ABILITIES
from arena.engine.battle_setup import Setup
from arena.engine.body import Body, Build
from arena.engine.catalog import ITEMS, MOVES
from arena.engine.choices import legal, offer, parse_choice
from arena.engine.condition import NO_CONDITION
from arena.engine.modifiers import percent
from arena.engine.move import Move
from arena.engine.ops.forms import rebuild
from arena.engine.pokemon import OWN_PP, Pokemon, fresh_pokemon
from arena.engine.records import to_id
from arena.engine.side import Side, switches_to
from arena.engine.state import NO_EVENTS, State
from arena.engine.stats import ATK, DEF
from arena.forward.counters import draw_counters, draw_sleep
from arena.forward.memory import Memory
from arena.forward.notes import Notes, note_keys
from arena.forward.sheets import own_build
from arena_protocol.views import PokemonView, SideView, View


@final
class Sketch:
    """The foe's slots are in the order of the view. A sketch keeps nothing that its `Memory` goes on to change."""

    def __init__(self, view: View, choices: list[str], memory: Memory) -> None:
        self.view = view
        self.side = own_side(view)
        self.legal = [parse_choice(choice) for choice in choices]
        self.origins = memory.origins.copy()
        self.notes = [_notes_on(view.p1, memory.teams[0]), _notes_on(view.p2, memory.teams[1])]
        self.own_builds = [
            own_build(notes.facts, seen, seen.stats)
            for notes, seen in zip(self.notes[self.side], view.me.team, strict=True)
            if seen.stats is not None
        ]
        self._last_faint = memory.last_faint.copy()
        self._revivals = memory.revivals.copy()
        self._is_replacing = len(choices) > 0 and self.legal[0].move is None and not view.preview
        self._foe_is_to_act = not memory.has_acted[1 - self.side]
        self._outline = reconstruct(view)
        self._outline.last_move = memory.last_move

    def fill(self, foe_builds: list[Build], setup: Setup, rng: Random) -> State:
        """Draws what is still hidden: exact HP, counters, and a choice that the foe has made and is yet to play."""
        state = self._outline.copy()
        state.setup = setup
        self._dress_side(state, self.side, self.own_builds, rng)
        self._dress_side(state, 1 - self.side, foe_builds, rng)
        for mon in [state.p1, state.p2]:
            self._borrow_body(state, mon)
            mark_active(state, mon, self._seen(mon.side), self.view.preview)
        state.refresh()
        state.upkeep_done = not self._is_replacing or not state.active(self.side).hp
        for mon in [state.p1, state.p2]:
            draw_counters(state, mon, self.notes[mon.side][mon.slot], self.origins, mon.side != self.side, rng)
        state.refresh()
        if self._is_replacing:
            self._pause(state, rng)
        offer(state)
        state.events = NO_EVENTS
        return state

    def fits(self, state: State) -> bool:
        """A trapping ability would change the seat's choices, and under 100 HP some percentages cannot occur."""
        foe = state.active(1 - self.side)
        return legal(state, self.side) == self.legal and percent(foe.hp, foe.max_hp) == self.view.foe.active.hp

    def _seen(self, side: i64) -> SideView:
        return self.view.p2 if side else self.view.p1

    def _dress_side(self, state: State, side: i64, builds: list[Build], rng: Random) -> None:
        outline, seen, notes = state.active(side), self._seen(side), self.notes[side]
        old = state.side_of(outline)
        team: list[Pokemon] = []
        for model in state.team_of(outline):
            slot = model.slot
            mon = fresh_pokemon(builds[slot], side, slot)
            mon.position = 0 if model is outline else outline.slot if slot == 0 else slot
            if slot < len(notes):
                if seen.team[slot].form or mon.build.form:
                    _take_form(mon, notes[slot], seen.team[slot])
                _recall(mon, model, notes[slot], seen.team[slot], rng)
                if side == self.side or state.setup.format.preview:
                    mon.appeared = notes[slot].appeared
                if side != self.side and model is not outline:
                    _leave_unseen(state, mon)
            team.append(mon)
        active = team.pop(outline.slot)
        if side:
            state.p2 = active
        else:
            state.p1 = active
        dressed = Side(team, switches_to(team), old.conditions, self._last_faint[side])
        dressed.revivals = self._revivals[side]
        state.set_side(active, dressed)

    def _borrow_body(self, state: State, mon: Pokemon) -> None:
        seen, body = self._seen(mon.side).active, mon.body
        if seen.transformed:
            model = model_of(state, mon, seen)
            body = model.build.body
            is_whole = mon.side == self.side or any(body.slot_of(MOVES[move.id]) < 0 for move in seen.moves)
            moves = [MOVES[move.id] for move in seen.moves] if is_whole else body.moves
            mon.body = Body(to_id(seen.transformed), seen.types, body.stats, moves, 15)
            if seen.ability is None and model is state.foe(mon):
                mon.ability = model.ability
        for move in seen.moves:
            if mon.body.slot_of(MOVES[move.id]) < 0 and (slot := body.slot_of(MOVES["mimic"])) >= 0:
                moves = [MOVES[move.id] if own.id == "mimic" else own for own in body.moves]
                mon.body = Body(body.species, seen.types, body.stats, moves, 1 << slot)
        if mon.body.copied:
            _set_pp(mon, self.notes[mon.side][mon.slot], seen)
        if (types := body_types(seen)) != mon.body.type_names:
            mon.body = mon.body.with_types(types)
        if any(condition.id == "powertrick" for condition in seen.volatiles):
            mon.body = mon.body.with_stat(ATK, body.stat(DEF)).with_stat(DEF, body.stat(ATK))

    def _pause(self, state: State, rng: Random) -> None:
        mine, foe = state.active(self.side), state.active(1 - self.side)
        if mine.hp and foe.hp and self._foe_is_to_act:
            offer(state)
            foe.queued = rng.choice([it for it in legal(state, foe.side) if it.move is not None and not it.tera])
        mine.marks |= marks.LEAVING | (mine.last_move.passing if mine.hp else 0)
        if self.view.me.team[self.legal[0].slot].fainted:
            mine.marks |= marks.REVIVING
        if not mine.hp and not foe.hp:
            foe.marks |= marks.LEAVING


def _notes_on(seen: SideView, by_key: dict[str, Notes]) -> list[Notes]:
    """Their order of appearance is numbered afresh, since a disguise or a gap in the events can leave holes in it."""
    team = [by_key[key].copy() for key in note_keys(seen)]
    places = [
        (int(notes.appeared), slot)
        for slot, (notes, member) in enumerate(zip(team, seen.team, strict=True))
        if notes.appeared or (member.stats is None and (member.form or member.moves or member.hp < 100))
    ]
    for place, (_, slot) in enumerate(sorted(places), 1):
        team[slot].appeared = place
    return team


def _take_form(mon: Pokemon, notes: Notes, seen: PokemonView) -> None:
    if seen.form or notes.appeared:
        rebuild(mon, mon.build.reshaped(lasting_form(seen) or mon.build.sheet.species, mon.build.body.moves))
        mon.body, mon.ability = mon.build.body, mon.build.ability
        take_passing_form(mon, seen)


def _recall(mon: Pokemon, model: Pokemon, notes: Notes, seen: PokemonView, rng: Random) -> None:
    is_own = seen.stats is not None
    mon.hp = mon.seen_hp = seen.hp if is_own else _exact_hp(seen.hp, mon.max_hp, rng)
    mon.marks = notes.marks | (model.marks & marks.FAINTED)
    mon.appeared = model.appeared
    mon.shown = notes.shown if is_own else model.shown & (shown.ITEM | shown.ABILITY | shown.SHEET_ABILITY)
    if seen.item is not None:
        mon.item = ITEMS[seen.item]
    if seen.ability is not None:
        mon.ability = ABILITIES[seen.ability]
    mon.used_item = notes.used_item
    mon.times_hit = notes.times_hit
    mon.status = model.status
    mon.status_count = (
        draw_sleep(mon, notes, rng) if seen.status == "slp" else notes.status_turns * (seen.status == "tox")
    )
    mon.stages = model.stages
    mon.volatiles = model.volatiles
    mon.last_move = notes.last_move
    mon.last_type = notes.last_move.type
    _set_pp(mon, notes, seen)


def _set_pp(mon: Pokemon, notes: Notes, seen: PokemonView) -> None:
    """With the PP go the other marks of use: what has been shown, and what has been used since it entered."""
    if seen.transformed and not mon.body.copied:
        mon.pp &= OWN_PP
        return
    for slot, move in enumerate(mon.body.moves):
        pp, is_shown = _seen_pp(seen, move)
        spent: i64 = notes.moves_used.count(move) if mon.body.copied >> slot & 1 else notes.pp_spent.get(move.id, 0)
        mon.set_pp(slot, pp if pp >= 0 else max(mon.max_pp_at(slot) - spent, 0))
        if is_shown and (spent or pp < 0):
            mon.shown |= mon.move_bit(move)
        if move in notes.moves_used:
            mon.marks |= marks.USED_FIRST_MOVE << slot


def _seen_pp(seen: PokemonView, move: Move) -> tuple[i64, bool]:
    """Its PP, or -1 if they are hidden, and whether the view has the move at all."""
    for known in seen.moves:
        if known.id == move.id:
            return -1 if known.pp is None else known.pp, True
    return -1, False


def _exact_hp(percent: i64, max_hp: i64, rng: Random) -> i64:
    if percent == 0 or percent == 100:
        return max_hp if percent else 0
    least = (percent - 1) * max_hp // 100 + 1
    most = max_hp - 1 if percent == 99 else percent * max_hp // 100
    return least + int(rng.random() * float(most - least + 1)) if most > least else least


def _leave_unseen(state: State, mon: Pokemon) -> None:
    """What its ability did without a word as it left the field, as Regenerator does."""
    if mon.hp and mon.ability.hooks & hooks.ON_EXIT and mon.hp < mon.max_hp:
        status, count = mon.status, mon.status_count
        mon.status = NO_CONDITION
        mon.ability.on_exit(state, mon)
        mon.status, mon.status_count = status, count
