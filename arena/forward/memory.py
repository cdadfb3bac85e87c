"""Reads a seat's events and views into notes on each Pokémon."""

from typing import Final, final

from mypy_extensions import i64

from arena.engine import marks, traits
from arena.engine.ability import ABILITIES
from arena.engine.catalog import MOVES
from arena.engine.condition import CONDITIONS
from arena.engine.move import FIELD, FOE, NO_MOVE, STATUS, Move
from arena.engine.records import to_id
from arena.engine.types import STELLAR
from arena.forward.holdings import extender, read_holding, read_member, see_ability, see_item
from arena.forward.notes import Facts, Notes, entering_index, note_keys
from arena_protocol import events as told
from arena_protocol.views import ConditionView, SideView, View

WHOLE_FIELD: Final = 2  # a place, beside sides 0 and 1
_ONCE: Final = ("battlebond", "dauntlessshield", "intrepidsword", "supersweetsyrup")


@final
class Origin:
    """Who began a condition, and whether its holder was then still to act."""

    def __init__(self, side: i64, key: str, is_early: bool) -> None:
        self.side = side
        self.key = key
        self.name = key.rstrip("+")
        self.is_early = is_early


@final
class Memory:
    """It bears with gaps in the events, as after a choice made by the clock: the view has the last word."""

    def __init__(self) -> None:
        self.teams: list[dict[str, Notes]] = [{}, {}]  # by `note_keys`
        self.active: list[Notes | None] = [None, None]
        self.has_acted = [False, False]  # in this turn
        self.last_faint = [-1, -1]
        self.revivals = [0, 0]
        self.last_move = NO_MOVE
        self.origins: dict[tuple[int, str], Origin] = {}  # by place and condition
        self._turn = 0
        self._mover: i64 = 0
        self._before_entry: list[Notes | None] = [None, None]  # in case the one that entered is not what it seems

    def read(self, events: list[told.Event], view: View) -> None:
        last_entries = {event.side: event for event in events if isinstance(event, told.Switched)}
        for event in events:
            self._read_cause(event)
            if isinstance(event, told.Switched):
                self._read_entry(event, view.p2 if event.side == "p2" else view.p1, event is last_entries[event.side])
            elif isinstance(event, told.Unmasked):
                self._unmask(event, event.side == view.seat)
            elif isinstance(event, told.PokemonEvent):
                self._read_about(event, self._subject(event))
            elif isinstance(event, told.TurnStarted):
                self._begin_turn(event.turn)
            elif isinstance(event, told.SideConditionStarted):
                self._note_origin(_number(event.side), event.condition, self._mover)
            elif isinstance(event, told.FieldConditionStarted):
                self._note_origin(WHOLE_FIELD, event.condition, self._mover if event.by is None else _number(event.by))
        self._turn = view.turn
        self._read_side(0, view.p1, view.preview)
        self._read_side(1, view.p2, view.preview)
        self._read_lengths(0, view.p1.conditions)
        self._read_lengths(1, view.p2.conditions)
        self._read_lengths(WHOLE_FIELD, view.field)
        if view.me.active.transformed and (model := self.teams[view.seat != "p2"].get(view.me.active.transformed)):
            for move in view.me.active.moves:
                model.facts = model.facts.with_move(move.id)

    def _notes(self, side: i64, key: str, level: int, gender: str) -> Notes:
        team = self.teams[side]
        if key not in team:
            team[key] = Notes(Facts(to_id(key), level, gender, None, None, ()), side)
        return team[key]

    def _subject(self, event: told.PokemonEvent) -> Notes:
        side = _number(event.side)
        if (active := self.active[side]) is not None and active.shown_as == event.pokemon:
            return active
        return self.teams[side].get(event.pokemon) or Notes(Facts("", 0, "", None, None, ()), side)

    def _read_entry(self, event: told.Switched, seen: SideView, is_last: bool) -> None:
        side, name = _number(event.side), event.truly or event.pokemon
        if (index := entering_index(seen, name, is_last)) < 0:
            notes = self._notes(side, name, event.level, event.gender)
        else:
            notes = self._notes(side, note_keys(seen)[index], seen.team[index].level, seen.team[index].gender)
        self._enter(notes, event.pokemon)
        if event.status == "tox":
            notes.status_turns = 0

    def _unmask(self, event: told.Unmasked, is_own: bool) -> None:
        """What was put down to the disguise since it entered moves to the real one."""
        side = _number(event.side)
        posed, before = self.active[side], self._before_entry[side]
        if posed is None or before is None:
            return
        posed.shown_as = event.pokemon
        if is_own:
            return
        known, team = self._notes(side, event.pokemon, event.level, event.gender), self.teams[side]
        for key in [key for key, notes in team.items() if notes is posed]:
            team[key] = before
        posed.facts, posed.pp_spent = known.facts.entered(), known.pp_spent
        for move in posed.moves_used:
            posed.facts = posed.facts.with_move(move.id)
            _spend(posed, move.id, 1)
        team[event.pokemon] = posed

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
                see_ability(holder, id)
                holder.marks |= marks.ABILITY_SPENT if holder.facts.ability == id and id in _ONCE else 0
            elif kind == "item":
                see_item(holder, id)

    def _read_about(self, event: told.PokemonEvent, notes: Notes) -> None:
        if isinstance(event, told.Damaged):
            if not event.cause:
                notes.times_hit += 1
            elif event.cause == "condition:tox":
                notes.status_turns += 1
        elif isinstance(event, told.MoveUsed):
            self._read_move(event, notes, MOVES[event.move])
        elif isinstance(event, told.Revived):
            self.revivals[notes.side] += 1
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
            read_holding(event, notes)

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
        if notes.marks & marks.TERASTALLIZED and notes.facts.tera_type == STELLAR.name and move.category != STATUS:
            notes.marks |= 0 if notes.facts.species == "terapagos" else marks.STELLAR_SPENT * move.type.bit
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

    def _enter(self, notes: Notes, shown_as: str) -> None:
        if (last := self.active[notes.side]) is not None:
            last.marks &= marks.LASTING
            last.has_borrowed_moves = False
            last.last_move = NO_MOVE
            last.moves_used = []
            last.streak = 0
        self._before_entry[notes.side] = notes.copy()
        notes.shown_as = shown_as
        if not notes.appeared:
            notes.facts = notes.facts.entered()
            notes.appeared = 1 + max([int(teammate.appeared) for teammate in self.teams[notes.side].values()])
        notes.marks |= marks.NEW
        self.active[notes.side] = notes
        self.has_acted[notes.side] = True

    def _note_origin(self, place: int, condition: str, side: i64) -> None:
        for key, notes in self.teams[side].items():
            if notes is self.active[side]:
                self.origins[place, condition] = Origin(side, key, place < 2 and not self.has_acted[place])

    def _read_side(self, side: i64, seen: SideView, is_preview: bool) -> None:
        for key, member in zip(note_keys(seen), seen.team, strict=True):
            notes = self._notes(side, key, member.level, member.gender)
            if member is seen.active and notes is not self.active[side] and not is_preview:
                self._enter(notes, member.disguise or member.species)
                notes.marks &= ~marks.NEW
            read_member(notes, member)

    def _read_lengths(self, place: int, conditions: tuple[ConditionView, ...]) -> None:
        """One that outlasts its usual turns gives away the item of whoever began it."""
        for seen in conditions:
            origin, turns = self.origins.get((place, seen.id)), CONDITIONS[seen.id].turns
            if origin is not None and seen.since + turns <= self._turn and (item := extender(seen.id)):
                notes = self.teams[origin.side][origin.key]
                notes.facts = notes.facts.with_item(item)


def _number(seat: str) -> i64:
    return 1 if seat == "p2" else 0


def _fail(notes: Notes) -> None:
    notes.marks |= marks.MOVE_FAILED
    notes.streak = 0


def _spend(notes: Notes, move: str, amount: int) -> None:
    notes.pp_spent[move] = notes.pp_spent.get(move, 0) + amount
