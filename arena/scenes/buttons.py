"""A request's choices as buttons. What a move would do is asked of the engine, from the seat's view alone."""

from typing import Final

from msgspec import Struct

from arena.analysis.reconstruct import own_side, reconstruct
from arena.engine import traits
from arena.engine.catalog import MOVES
from arena.engine.cause import FAILED
from arena.engine.damage import effectiveness
from arena.engine.move import FOE, NOT_FIXED, PHYSICAL, SPECIAL, STATUS
from arena.engine.moving import prepare_hit
from arena.engine.reach import get_through
from arena.engine.tera import terastallize
from arena.replay.choices import TERA, is_revival
from arena.scenes.scene import health_of
from arena_protocol import MoveView, PokemonView, Request, View

_CATEGORIES: Final = {PHYSICAL: "Physical", SPECIAL: "Special", STATUS: "Status"}
_DOUBLINGS: Final = {
    -2: "¼\u00d7 resisted",
    -1: "½\u00d7 resisted",
    0: "",
    1: "2\u00d7 effective",
    2: "4\u00d7 effective",
}


class MoveButton(Struct, frozen=True):
    """`pp` is empty for a move that costs none. `effect` is against the foe as far as it is known."""

    choice: str
    legal: bool
    name: str
    type: str
    detail: str
    pp: str
    effect: str


class SwitchButton(Struct, frozen=True):
    choice: str
    legal: bool
    name: str
    types: tuple[str, ...]
    health: float
    note: str


def heading(request: Request) -> str:
    if request.view.preview:
        return "Choose your lead"
    if is_revival(request):
        return "Choose whom to revive"
    return "Your move" if request.legal[0].startswith("move ") else "Choose who comes in"


def move_buttons(request: Request, tera: bool = False) -> list[MoveButton]:
    """None at all when the seat must switch. With `tera`, the moves as they would be after terastallizing."""
    moves = [choice for choice in request.legal if choice.startswith("move ") and choice.endswith(TERA) == tera]
    legal = [choice.split()[1] for choice in moves]
    own = {move.id: move for move in request.view.me.active.moves}
    ids = list(own) if set(legal) <= set(own) else legal
    return [_move_button(request.view, id, own.get(id), id in legal, tera) for id in ids] if legal else []


def switch_buttons(request: Request) -> list[SwitchButton]:
    return [_switch_button(mon, request) for mon in request.view.me.team]


def _switch_button(mon: PokemonView, request: Request) -> SwitchButton:
    choice = f"switch {mon.slot}"
    legal, note = choice in request.legal, ""
    if mon.fainted:
        note = "fainted"
    elif not legal and mon is request.view.me.active:
        note = "in battle"
    elif not legal and not is_revival(request):
        note = "trapped"
    return SwitchButton(choice, legal, mon.species, mon.types, health_of(mon.hp, mon.max_hp), note)


def _move_button(view: View, id: str, own: MoveView | None, legal: bool, tera: bool) -> MoveButton:
    state, move = reconstruct(view).copy(), MOVES[id]
    if tera:
        terastallize(state, state.active(own_side(view)))
    hit = prepare_hit(state, state.active(own_side(view)), move, move.priority)
    effect = ""
    if hit.aim == FOE and not hit.target.has(traits.OUT_OF_REACH) and get_through(hit) == FAILED:
        effect = "no effect"
    elif hit.category != STATUS:
        fixed = move.fixed_damage(hit) != NOT_FIXED
        effect = "fixed damage" if fixed else _DOUBLINGS[max(-2, min(2, effectiveness(hit)))]
    numbers = [f"{move.power} power" if move.power else "", f"{move.accuracy}%" if move.accuracy else ""]
    detail = " · ".join(filter(None, [_CATEGORIES[hit.category], *numbers]))
    pp = f"{own.pp}/{own.max_pp} PP" if own else ""
    return MoveButton(f"move {id}{TERA if tera else ''}", legal, move.record.name, hit.type.name, detail, pp, effect)
