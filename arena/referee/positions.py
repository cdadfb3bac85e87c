"""Sets up the board for each kind of position."""

from arena.analysis.reconstruct import reconstruct
from arena.engine import marks, shown
from arena.engine.catalog import MOVES
from arena.engine.move import Move
from arena.engine.pokemon import Pokemon
from arena.referee import doubts, surprises
from arena.referee.board import Board
from arena.referee.described import view_of
from arena.referee.questions import Described, Fighter, PositionQuestion, Scripted
from arena.referee.scripted import play_out
from arena.referee.shorthand import read_fighter
from arena.referee.viewed import check_view
from arena_protocol.views import SEATS, PokemonView, Seat, View


def set_up(question: PositionQuestion) -> Board:
    position = question.position
    if isinstance(position, Scripted):
        board = Board(play_out(position).copy(), SEATS.index(question.side or "p1"))
    elif isinstance(position, Described):
        fighters = [read_fighter(it) if isinstance(it, str) else it for it in (position.p1, position.p2)]
        view = view_of(position, fighters)
        board = _from_view(view, question.side)
        for side, fighter in enumerate(fighters):
            if fighter.terastallized:
                surprises.have_terastallized(board.state, board.state.active(side))
            _doubt_description(board, board.state.active(side), fighter)
        _doubt_what_they_hold(board, view)
    else:
        view = position.view
        board = _from_view(view, question.side)
        for side, seen in enumerate((view.p1.active, view.p2.active)):
            _doubt_view(board, board.state.active(side), seen, view)
        _doubt_what_they_hold(board, view)
        if position.legal is not None and view.seat and not any(it.startswith("move") for it in position.legal):
            own = SEATS.index(view.seat)
            board.state.active(own if position.legal else 1 - own).marks |= marks.LEAVING
            if any(mon.fainted and f"switch {mon.slot}" in position.legal for mon in view.me.team):
                board.state.active(own).marks |= marks.REVIVING
    for mon in (board.state.p1, board.state.p2):
        mon.shown |= shown.ITEM  # Or the analysis would lend it an item; the doubts try each.
    return board


def _from_view(view: View, seat: Seat | None) -> Board:
    check_view(view)
    unknown = tuple(side for side, seen in enumerate((view.p1, view.p2)) if seen.active.tera_type is None)
    return Board(reconstruct(view), SEATS.index(seat or view.seat or "p1"), open_tera_types=unknown)


def _doubt_what_they_hold(board: Board, view: View) -> None:
    """Items are the last doubts, as whether one matters depends on all the rest."""
    rules = board.state.setup.format
    for side, seen in enumerate((view.p1.active, view.p2.active)):
        if seen.ability is None and rules.any_set:  # There are too many to try in pairs.
            board.doubts.insert(0, doubts.ability(board.state.active(side), rules))
        elif seen.ability is None:
            board.abilities.append(doubts.ability(board.state.active(side), rules))
        if seen.item is None:
            board.doubts.append(doubts.item(board.state.active(side), rules))


def _doubt_description(board: Board, mon: Pokemon, fighter: Fighter) -> None:
    if fighter.evs is None and fighter.nature is None:
        board.doubts.append(doubts.stats(mon))
    if not fighter.moves:
        _open_moveset(board, mon)
    board.doubts += [doubts.gender(mon), *doubts.past(board.state, mon, mon.body.moves)]


def _doubt_view(board: Board, mon: Pokemon, seen: PokemonView, view: View) -> None:
    state, is_hidden = board.state, seen.stats is None
    if is_hidden:
        board.doubts.append(surprises.disguise(mon.side, view.p2 if mon.side else view.p1, state.setup.format))
        board.doubts += [doubts.stats(mon), doubts.exact_hp(mon, seen.hp)]
        if len(seen.moves) < 4:
            _open_moveset(board, mon)
    if view.turn > 1 or any(it.moves for it in (view.p1.active, view.p2.active) if it.stats is None):
        used = [MOVES[move.id] for move in seen.moves if move.pp != move.max_pp]
        board.doubts += [*doubts.past(state, mon, used), doubts.sleepers(state, mon), doubts.slack_bind(state, mon)]
        if is_hidden:
            board.doubts += [doubts.pp(mon), doubts.secrets(state, mon)]


def _open_moveset(board: Board, mon: Pokemon) -> None:
    """Of the moves that it could have, those that matter are the foe's, for Imprison, and any one, for Sleep Talk."""
    board.open_movesets += (mon.side,)
    learnable = doubts.knowable_moves(mon, board.state.setup.format)
    shared: list[Move] = [move for move in board.state.foe(mon).body.moves if move in learnable]
    board.doubts.append(doubts.other_moves(mon, [*shared, *learnable[:2]]))
