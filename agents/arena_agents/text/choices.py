"""A request's legal choices, as a model is shown them."""

from typing import Final

from arena.replay.choices import choice_name, chosen_pokemon
from arena_protocol import Request, View

TERA_RULE: Final = (
    'Once in a battle, a choice that ends in "tera" terastallizes your active Pokémon before it moves: until it faints '
    "it has only its Tera type, and its attacks get the same-type bonus for that type as well as for its old ones."
)


def list_choices(request: Request, quote: str = "") -> str:
    """Each switch is followed by the species that it brings in, leads with or revives."""
    labels = (f"{quote}{choice}{quote} ({_incoming(choice, request.view)})" for choice in request.legal)
    return ", ".join(label.removesuffix(" ()") for label in labels)


def _incoming(choice: str, view: View) -> str:
    if chosen_pokemon(choice, view.me) is None:
        return ""
    return choice_name(choice, view.me, view.preview).removeprefix("switch to ")
