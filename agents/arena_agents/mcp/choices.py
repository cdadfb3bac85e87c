"""A request's legal choices, as they are shown to the assistant and as it may write them."""

from arena.engine.records import to_id
from arena_protocol import Request


def list_choices(request: Request) -> str:
    return ", ".join(f'"{choice}"' + (f" ({species})" if species else "") for choice, species in _labelled(request))


def read_choice(text: str, request: Request) -> str | None:
    """The one legal choice that is meant by "move bodyslam", "Body Slam", "switch 5" or "switch Snorlax", if any."""
    meant = [choice for choice, species in _labelled(request) if to_id(text) in _spellings(choice, species)]
    return meant[0] if len(meant) == 1 else None


def _labelled(request: Request) -> list[tuple[str, str]]:
    species = {f"switch {mon.slot}": mon.species for mon in request.view.me.team}
    return [(choice, species.get(choice, "")) for choice in request.legal]


def _spellings(choice: str, species: str) -> set[str]:
    others = (choice + species, f"switch {species}", species) if species else (choice.removeprefix("move "),)
    return {to_id(spelling) for spelling in (choice, *others)}
