"""A choice as a person reads it, and as one types it."""

from typing import Final

from arena.engine.records import to_id
from arena.replay.vocabulary import move_name
from arena_protocol import PokemonView, Request, SideView, View

TERA: Final = " tera"  # ends the choice of a move that is used with Terastallization

_TERA_WORDS: Final = ("tera", "terastallize", "terastallise")


def choice_name(choice: str, side: SideView, preview: bool = False) -> str:
    """Such as "Surf", "Tera Surf" or "switch to Zapdos". `side` is the chooser's, in a view that has its slots."""
    kind, _, what = choice.partition(" ")
    if kind != "switch":
        return f"Tera {move_name(what.removesuffix(TERA))}" if what.endswith(TERA) else move_name(what)
    mon = chosen_pokemon(choice, side)
    return choice if mon is None else f"{_verb(mon, preview)} {mon.species}"


def chosen_pokemon(choice: str, side: SideView) -> PokemonView | None:
    """Whom a `switch` names."""
    return next((mon for mon in side.team if choice == f"switch {mon.slot}"), None)


def is_revival(request: Request) -> bool:
    """Whether it asks which fainted Pokémon Revival Blessing brings back."""
    mon = chosen_pokemon(request.legal[0], request.view.me) if request.legal else None
    return mon is not None and mon.fainted


def find_choice(text: str, request: Request) -> str | None:
    """The one legal choice that `text` names, as "move bodyslam", "Tera Body Slam" or "switch to Gengar" do."""
    named = [choice for choice in request.legal if to_id(text) in map(to_id, _spellings(choice, request.view))]
    return named[0] if len(named) == 1 else None


def _verb(mon: PokemonView, preview: bool) -> str:
    return "lead with" if preview else "revive" if mon.fainted else "switch to"


def _spellings(choice: str, view: View) -> list[str]:
    if choice.endswith(TERA):
        plain, own_type = _spellings(choice.removesuffix(TERA), view), view.me.active.tera_type
        words = [f"{word} {type_name}" for word in _TERA_WORDS for type_name in ("", own_type)]
        pairs = [(word, move) for word in words for move in plain]
        return [it for word, move in pairs for it in (f"{word} {move}", f"{move} {word}", f"move {word} {move}")]
    if (mon := chosen_pokemon(choice, view.me)) is None:
        return [choice, choice.removeprefix("move ")]
    verb = _verb(mon, view.preview)
    openings = ("", choice, "switch", "switch to", verb, verb.split()[0], f"{choice} {verb}")
    return [choice, *(f"{opening} {name}" for opening in openings for name in (mon.species, mon.form) if name)]
