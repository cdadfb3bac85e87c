"""Reads a seat's events and views into notes on each Pokémon."""

from functools import cache
from typing import Final, final

from mypy_extensions import i64

from arena.engine import marks, shown, traits
from arena.engine.ability import ABILITIES
from arena.engine.catalog import ITEMS, MOVES
from arena.engine.condition import CONDITIONS
from arena.engine.item import NO_ITEM
from arena.engine.move import FIELD, FOE, NO_MOVE, Move
from arena.engine.records import to_id
from arena.forward.notes import Facts, Notes
from arena_protocol import events as told
from arena_protocol.views import ConditionView, PokemonView, SideView, View

WHOLE_FIELD: Final = 2  # a place, beside sides 0 and 1


@final
class Origin:
    """Who began a condition, and whether its holder was then still to act."""

    def __init__(self, side: i64, name: str, is_early: bool) -> None:
        self.side = side
        self.name = name
        self.is_early = is_early


@final
class Memory:
    """It bears with gaps in the events, as after a choice made by the clock: the view has the last word."""

    def __init__(self) -> None:
        self.teams: list[dict[str, Notes]] = [{}, {}]
        self.active: list[Notes | None] = [None, None]
        self.has_acted = [False, False]  # in this turn
        self.last_faint = [-1, -1]
        self.last_move = NO_MOVE
        self.origins: dict[tuple[int, str], Origin] = {}  # by place and condition
        self._turn = 0
        self._mover: i64 = 0

    def read(self, events: list[told.Event], view: View) -> None:
        for event in events:
            self._read_cause(event)
            if isinstance(event, told.PokemonEvent):
                self._read_about(event, self._subject(event))
            elif isinstance(event, told.TurnStarted):
                self._begin_turn(event.turn)
            elif isinstance(event, told.SideConditionStarted):
                self._note_origin(_number(event.side), event.condition, self._mover)
            elif isinstance(event, told.FieldConditionStarted):
                self._note_origin(WHOLE_FIELD, event.condition, self._mover if event.by is None else _number(event.by))
        self._turn = view.turn
        self._read_side(0, view.p1)
        self._read_side(1, view.p2)
        self._read_lengths(0, view.p1.conditions)
        self._read_lengths(1, view.p2.conditions)
        self._read_lengths(WHOLE_FIELD, view.field)
        if view.me.active.transformed and (model := self.teams[view.seat != "p2"].get(view.me.active.transformed)):
            for move in view.me.active.moves:
                model.facts = model.facts.with_move(move.id)

    def _notes(self, side: i64, name: str, level: int, gender: str) -> Notes:
        team = self.teams[side]
        if name not in team:
            team[name] = Notes(Facts(to_id(name), level, gender, None, None, ()), side)
        return team[name]

    def _subject(self, event: told.PokemonEvent) -> Notes:
        side = _number(event.side)
        if isinstance(event, told.Switched):
            return self._notes(side, event.pokemon, event.level, event.gender)
        return self.teams[side].get(event.pokemon) or Notes(Facts("", 0, "", None, None, ()), side)

    def _begin_turn(self, turn: int) -> None:
        self._turn = turn
        self.has_acted = [False, False]
        for notes in self.active:
            if notes is not None:
                failed = marks.LAST_MOVE_FAILED if notes.marks & marks.MOVE_FAILED else 0
                notes.marks = notes.marks & ~(marks.THIS_TURN | marks.LAST_MOVE_FAILED) | failed

    def _read_cause(self, event: told.Event) -> None:
        by: str | None = getattr(event, "by", None)
        holder = None if by is None else self.active[_number(by)]
        if holder is not None:
            cause: str = getattr(event, "cause", "")
            kind, _, id = cause.partition(":")
            if kind == "ability":
                _see_ability(holder, id)
            elif kind == "item":
                _see_item(holder, id)

    def _read_about(self, event: told.PokemonEvent, notes: Notes) -> None:
        if isinstance(event, told.Damaged):
            if not event.cause:
                notes.times_hit += 1
            elif event.cause == "condition:tox":
                notes.status_turns += 1
        elif isinstance(event, told.MoveUsed):
            self._read_move(event, notes, MOVES[event.move])
        elif isinstance(event, told.Switched):
            self._enter(notes)
            if event.status == "tox":
                notes.status_turns = 0
        elif isinstance(event, told.CouldNotMove):
            self._take_go(notes)
            _fail(notes)
            if event.cause == "condition:slp":
                notes.status_turns += 1
        elif isinstance(event, told.Failed):
            _fail(notes)
        elif isinstance(event, (told.Missed, told.Unaffected)):
            if (mover := self.active[self._mover]) is not None and mover is not notes:
                _fail(mover)
        elif isinstance(event, told.Fainted):
            self.last_faint[notes.side] = self._turn
        elif isinstance(event, told.StatusInflicted):
            notes.status_turns = 0
            is_resting = event.status == "slp" and notes.side == self._mover and notes.last_move.id == "rest"
            notes.marks = notes.marks | marks.SLEEPS_BY_CHOICE if is_resting else notes.marks & ~marks.SLEEPS_BY_CHOICE
        elif isinstance(event, told.VolatileStarted):
            self._note_origin(notes.side, event.condition, 1 - notes.side)
            if event.condition == "confusion":
                notes.confused_tries = notes.streak = 0
            elif event.condition == "substitute":
                notes.is_decoy_dented = False
        elif isinstance(event, told.Activated):
            self._read_activation(event, notes)
        else:
            _read_holding(event, notes)

    def _read_activation(self, event: told.Activated, notes: Notes) -> None:
        if event.cause == "condition:confusion":
            notes.confused_tries += 1
            self.has_acted[notes.side] = True
        elif event.cause == "condition:substitute":
            notes.is_decoy_dented = True
        elif event.cause == "condition:protect" and (mover := self.active[self._mover]) is not None:
            mover.streak = 0
        elif event.cause == "move:futuresight":
            self._note_origin(1 - notes.side, "futuremove", notes.side)
        elif event.cause == "move:mimic":
            notes.has_borrowed_moves = True
        elif event.cause == "move:spite":
            _spend(notes, event.move, 4)

    def _read_move(self, event: told.MoveUsed, notes: Notes, move: Move) -> None:
        self._mover = notes.side
        self.last_move = move
        if move.side_condition.silent:
            self._note_origin(notes.side, move.side_condition.id, notes.side)
        if event.cause and event.cause != "rule:locked":
            return
        self._take_go(notes)
        notes.last_move = move
        notes.streak = notes.streak + 1 if event.cause else 1
        if not event.cause and not move.is_free:
            notes.moves_used.append(move)
            if not notes.has_borrowed_moves:
                notes.facts = notes.facts.with_move(move.id)
                _spend(notes, move.id, 2 if self._is_taxed(notes, move) else 1)

    def _is_taxed(self, notes: Notes, move: Move) -> bool:
        foe = self.active[1 - notes.side]
        is_pressing = foe is not None and ABILITIES[foe.facts.ability or ""].traits & traits.TAXES_PP != 0
        return is_pressing and (move.aim == FOE or move.aim == FIELD or "mustpressure" in move.flags)

    def _take_go(self, notes: Notes) -> None:
        self.has_acted[notes.side] = True
        notes.marks |= marks.HAS_ACTED_TWICE if notes.marks & marks.HAS_ACTED else marks.HAS_ACTED

    def _enter(self, notes: Notes) -> None:
        if (last := self.active[notes.side]) is not None:
            last.marks &= marks.LASTING
            last.has_borrowed_moves = False
            last.last_move = NO_MOVE
            last.moves_used = []
            last.streak = 0
        if not notes.appeared:
            notes.appeared = 1 + max([int(teammate.appeared) for teammate in self.teams[notes.side].values()])
        notes.marks |= marks.NEW
        self.active[notes.side] = notes
        self.has_acted[notes.side] = True

    def _note_origin(self, place: int, condition: str, side: i64) -> None:
        for name, notes in self.teams[side].items():
            if notes is self.active[side]:
                self.origins[place, condition] = Origin(side, name, place < 2 and not self.has_acted[place])

    def _read_side(self, side: i64, seen: SideView) -> None:
        for member in seen.team:
            notes = self._notes(side, member.species, member.level, member.gender)
            if member is seen.active and notes is not self.active[side]:
                self._enter(notes)
                notes.marks &= ~marks.NEW
            _read_member(notes, member)

    def _read_lengths(self, place: int, conditions: tuple[ConditionView, ...]) -> None:
        """One that outlasts its usual turns gives away the item of whoever began it."""
        for seen in conditions:
            origin, turns = self.origins.get((place, seen.id)), CONDITIONS[seen.id].turns
            if origin is not None and seen.since + turns <= self._turn and (item := _extender(seen.id)):
                notes = self.teams[origin.side][origin.name]
                notes.facts = notes.facts.with_item(item)


def _number(seat: str) -> i64:
    return 1 if seat == "p2" else 0


def _fail(notes: Notes) -> None:
    notes.marks |= marks.MOVE_FAILED
    notes.streak = 0


def _spend(notes: Notes, move: str, amount: int) -> None:
    notes.pp_spent[move] = notes.pp_spent.get(move, 0) + amount


def _see_ability(notes: Notes, ability: str) -> None:
    if not notes.marks & marks.ABILITY_CHANGED:
        notes.shown |= shown.ABILITY | shown.SHEET_ABILITY
        notes.facts = notes.facts.with_ability(ability)


def _see_item(notes: Notes, item: str) -> None:
    notes.shown |= shown.ITEM
    if not notes.was_given_item:
        notes.facts = notes.facts.with_item(item)


def _read_holding(event: told.PokemonEvent, notes: Notes) -> None:
    if isinstance(event, told.ItemLost):
        _see_item(notes, event.item)
        if not event.cause:
            notes.used_item = ITEMS[event.item]
            notes.marks |= marks.ATE_BERRY if notes.used_item.berry else 0
    elif isinstance(event, told.ItemShown):
        if event.cause and event.cause != "ability:frisk":
            notes.was_given_item = True
            notes.moves_used = []
            notes.used_item = NO_ITEM if notes.used_item.id == event.item else notes.used_item
        _see_item(notes, event.item)
    elif isinstance(event, told.AbilityShown):
        notes.marks |= marks.ABILITY_CHANGED if event.cause else 0
        _see_ability(notes, event.ability)
    elif isinstance(event, told.Transformed):
        notes.marks |= marks.ABILITY_CHANGED
        notes.has_borrowed_moves = True
        notes.moves_used = []


def _read_member(notes: Notes, seen: PokemonView) -> None:
    facts = notes.facts
    if seen.ability is not None and not notes.marks & marks.ABILITY_CHANGED:
        facts = facts.with_ability(seen.ability)
    if seen.item is not None and not notes.was_given_item:
        facts = facts.with_item(seen.item)
    if not seen.transformed:
        for move in seen.moves:
            facts = facts.with_move(move.id if move.max_pp == MOVES[move.id].max_pp else "mimic")
    notes.facts = facts


@cache
def _extender(condition_id: str) -> str:
    condition = CONDITIONS[condition_id]
    for item in ITEMS.values():
        if condition.turns and item.duration_of(condition, condition.turns) > condition.turns:
            return item.id
    return ""
