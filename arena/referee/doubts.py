"""What a view or a description can leave open about an active Pokémon."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import product
from typing import Final

from msgspec.structs import astuple, replace

from arena.analysis.trials import EVEN, try_move
from arena.engine import marks
from arena.engine.ability import ABILITIES
from arena.engine.body import Body, Build, compute_stats
from arena.engine.catalog import ITEMS, MOVES, STRUGGLE
from arena.engine.condition import CONDITIONS
from arena.engine.effects.conditions.statuses import SLEEP
from arena.engine.formats import Format
from arena.engine.item import NO_ITEM, Item
from arena.engine.modifiers import percent
from arena.engine.move import STATUS, Move
from arena.engine.ops.volatiles import store
from arena.engine.pokemon import Pokemon
from arena.engine.records import NATURES, SPECIES, to_id
from arena.engine.sheet import PokemonSet
from arena.engine.state import State
from arena.engine.teams.allowed import learnable, own_abilities, plain_form
from arena.referee.board import Change, Doubt
from arena.referee.names import name_of
from arena.referee.rulebook import UNKNOWN
from arena.referee.rulings import CannotAdjudicateError
from arena_protocol.views import Stats

_MANY_HITS: Final = 6


def setting(attribute: str, value: object) -> Change:
    return lambda state, mon: setattr(mon, attribute, value)


def teach(state: State, mon: Pokemon, move: Move) -> None:
    """Makes sure that it knows the move and has PP for it, in the last slot if none is free."""
    body = mon.body
    if move.is_free:
        return
    if body.slot_of(move) < 0:
        kept = [known for known in body.moves[:3] if known is not STRUGGLE]
        mon.body = Body(body.species, body.type_names, body.stats, [*kept, move], body.copied)
    if not mon.pp_of(move):
        mon.set_pp(mon.body.slot_of(move), 1)


def ability(mon: Pokemon, rules: Format) -> Doubt:
    species = mon.build.body.species
    own = sorted(own_abilities(species, rules)) if rules.any_set else SPECIES[species].abilities
    ids = [id for id in own if id not in rules.banned_abilities] or own
    if not all(id in ABILITIES for id in ids):
        raise CannotAdjudicateError(UNKNOWN, f"Generation 9 does not have every ability of {mon.name}.")
    return Doubt(mon.side, "ability", [(name_of(ABILITIES[id]), setting("ability", ABILITIES[id])) for id in ids])


def item(mon: Pokemon, rules: Format) -> Doubt:
    return Doubt(mon.side, "item", _item_options(plain_form(mon.build.sheet.species), rules.banned_items))


@cache
def _item_options(species: str, banned: tuple[str, ...]) -> list[tuple[str, Change]]:
    kin = {species, SPECIES[species].base}
    # Items with no rule of their own differ only in how hard they are flung.
    distinct = {
        (type(it), it.berry, it.fling_power if type(it) is Item else 0): it
        for it in ITEMS.values()
        if it is not NO_ITEM and it.id not in banned and (not it.users or not kin.isdisjoint(it.users))
    }
    return [(name_of(it), setting("item", it)) for it in distinct.values()]


def stats(mon: Pokemon) -> Doubt:
    """HP, the defences, the attacks and Speed, each at its least and its most."""

    def put(state: State, mon: Pokemon, corner: tuple[int, ...]) -> None:
        ends = _stat_bounds((mon.build.body if mon.is_transformed() else mon.body).species, mon.build.level)
        life, bulk, might, pace = (ends[end] for end in corner)
        stats = Stats(life.hp, might.attack, bulk.defense, might.special_attack, bulk.special_defense, pace.speed)
        _rebuild(state, mon, stats)

    return Doubt(mon.side, "stats", [("", partial(put, corner=corner)) for corner in product((0, 1), repeat=4)])


@cache
def _stat_bounds(species: str, level: int) -> tuple[Stats, Stats]:
    def column_by_column(evs: int, ivs: int) -> Iterator[tuple[int, ...]]:
        sheet = PokemonSet(species, "", (), evs=(evs, evs, evs, evs, evs, evs), ivs=(ivs, ivs, ivs, ivs, ivs, ivs))
        return zip(*(astuple(compute_stats(replace(sheet, nature=it), level)) for it in NATURES), strict=True)

    return Stats(*map(min, column_by_column(0, 0))), Stats(*map(max, column_by_column(252, 31)))


def _rebuild(state: State, mon: Pokemon, stats: Stats | None = None, gender: str = "") -> None:
    old, body = mon.build, mon.body
    sheet = replace(old.sheet, gender=gender or old.sheet.gender)
    mon.build = Build(sheet, old.level, stats or old.stats, old.ability, old.item, old.body.moves, to_id(old.form))
    if stats is not None:
        mon.hp = mon.hp and max(round(float(mon.hp) * stats.hp / float(mon.max_hp)), 1)
        mon.max_hp = stats.hp
        if not mon.is_transformed():
            mon.body = Body(body.species, body.type_names, mon.build.body.stats, body.moves, body.copied)


def exact_hp(mon: Pokemon, shown_percent: int) -> Doubt:
    def put(state: State, mon: Pokemon, end: int) -> None:
        fitting = [hp for hp in range(mon.max_hp + 1) if percent(hp, mon.max_hp) == shown_percent]
        mon.hp = fitting[end] if fitting else mon.hp

    return Doubt(mon.side, "exact HP", [("", partial(put, end=end)) for end in (0, -1)])


def gender(mon: Pokemon) -> Doubt:
    return Doubt(mon.side, "gender", [("", partial(_rebuild, gender=it)) for it in "MF" if not mon.build.gender])


def knowable_moves(mon: Pokemon, rules: Format) -> list[Move]:
    ids = learnable(mon.build.sheet.species, rules).difference(rules.banned_moves)
    return [MOVES[id] for id in sorted(ids) if id in MOVES]


def other_moves(mon: Pokemon, likely: list[Move]) -> Doubt:
    return Doubt(mon.side, "other moves", [(name_of(move), partial(teach, move=move)) for move in likely])


def pp(mon: Pokemon) -> Doubt:
    return Doubt(mon.side, "PP", [("", setting("pp", 0))])


def last_move(mon: Pokemon, used: list[Move]) -> Doubt:
    def just_used(state: State, mon: Pokemon, move: Move) -> None:
        mon.last_move = state.last_move = move
        mon.last_type = move.type

    return Doubt(mon.side, "last move", [("", partial(just_used, move=move)) for move in used])


def past(state: State, mon: Pokemon, used: list[Move]) -> list[Doubt]:
    """What the engine remembers and no view shows. `used` are the moves that it may have used."""

    def flip(state: State, mon: Pokemon, bits: int) -> None:
        mon.marks ^= bits

    def used_every_move(state: State, mon: Pokemon) -> None:
        mon.marks |= (2 ** len(mon.body.moves) - 1) * marks.USED_FIRST_MOVE

    def lost_a_teammate(state: State, mon: Pokemon) -> None:
        side = state.side_of(mon).with_conditions(state.side_of(mon).conditions)
        side.last_faint = state.turn - 1
        state.set_side(mon, side)

    def ate(state: State, mon: Pokemon) -> None:
        mon.marks |= marks.ATE_BERRY
        mon.used_item = ITEMS["sitrusberry"]

    earlier: list[Change] = [partial(flip, bits=it) for it in (marks.HAS_ACTED, marks.LAST_MOVE_FAILED)]
    if mon.marked(marks.TERASTALLIZED) and not mon.has_tera_type():
        earlier.append(partial(flip, bits=marks.BRISTLING - marks.STELLAR_SPENT))
    earlier += [
        setting("times_hit", _MANY_HITS),
        used_every_move,
        lost_a_teammate,
        *([ate] if mon.item is NO_ITEM else []),
    ]
    earlier += [
        partial(_redo, move=move) for move in used if move.category == STATUS and _moves_stats(state, mon, move)
    ]
    return [
        last_move(mon, used),
        Doubt(mon.side, "earlier turns", [("", change) for change in earlier]),
    ]


def _redo(state: State, mon: Pokemon, move: Move) -> None:
    """Gives both the stats that they would have after a move such as Power Split."""
    ready = state.copy()
    teach(ready, ready.active(mon.side), move)
    after = try_move(ready, mon.side, move, EVEN)
    for it in (state.p1, state.p2):
        body, then = it.body, after.active(it.side).body
        if then.species == body.species and then.copied == body.copied:
            it.body = Body(body.species, body.type_names, then.stats, body.moves, body.copied)


def _moves_stats(state: State, mon: Pokemon, move: Move) -> bool:
    trial = state.copy()
    _redo(trial, trial.active(mon.side), move)
    return (trial.p1.body.stats, trial.p2.body.stats) != (state.p1.body.stats, state.p2.body.stats)


def secrets(state: State, mon: Pokemon) -> Doubt:
    """Conditions that only its own side sees, and that change its Speed or its damage."""

    def add(state: State, mon: Pokemon, id: str, count: int, move: Move) -> None:
        store(state, mon, state.apply(CONDITIONS[id], 0, count, move))
        mon.marks |= marks.LAST_MOVE_WORKED

    def unburden(state: State, mon: Pokemon) -> None:
        if mon.ability.id == "unburden" and mon.item is NO_ITEM:
            add(state, mon, "unburden", 0, MOVES[""])

    options: list[Change] = [unburden]
    if mon.item.id == "metronome":
        options += [partial(add, id="metronome", count=_MANY_HITS, move=move) for move in mon.body.moves]
    return Doubt(mon.side, "earlier turns", [("", change) for change in options])


def sleepers(state: State, mon: Pokemon) -> Doubt:
    """A view does not say who put a benched Pokémon to sleep, which Sleep Clause asks."""

    def by(state: State, mon: Pokemon, choice: bool) -> None:
        bench = [it.copy() for it in state.side_of(mon).bench]
        for it in bench:
            if it.status is SLEEP and it.body.slot_of(MOVES["rest"]) >= 0:
                it.marks = it.marks | marks.SLEEPS_BY_CHOICE if choice else it.marks & ~marks.SLEEPS_BY_CHOICE
        state.set_side(mon, state.side_of(mon).with_bench(bench))

    asleep = any(it.status is SLEEP for it in state.side_of(mon).bench)
    return Doubt(mon.side, "teammate's cause of sleep", [("", partial(by, choice=False))] if asleep else [])


def slack_bind(state: State, mon: Pokemon) -> Doubt:
    """A bind stays in view for a while after the binder has left."""
    entry = mon.volatiles.get(CONDITIONS["partiallytrapped"])
    may_have_left = entry.count and state.foe(mon).body.slot_of(entry.move) < 0
    loosen: Change = lambda state, mon: store(state, mon, entry.with_count(0))  # noqa: E731
    return Doubt(mon.side, "binder", [("", loosen)] if may_have_left else [])
