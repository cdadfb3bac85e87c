"""A request's legal choices, as a model may write them."""

from arena.engine.records import to_id
from arena_protocol import Request


def find_choice(text: str, request: Request) -> str | None:
    """The one legal choice that `text` names, as "move bodyslam", "Body Slam" or "switch to Gengar" do."""
    key = to_id(text)
    named = [choice for choice in request.legal if key in map(to_id, _spellings(choice, request))]
    return named[0] if len(named) == 1 else None


def list_choices(request: Request, quote: str = "") -> str:
    """Each switch is followed by the species that it brings in."""
    labels = (f"{quote}{choice}{quote} ({_incoming(choice, request)})" for choice in request.legal)
    return ", ".join(label.removesuffix(" ()") for label in labels)


def _incoming(choice: str, request: Request) -> str:
    return next((mon.species for mon in request.view.me.team if choice == f"switch {mon.slot}"), "")


def _spellings(choice: str, request: Request) -> list[str]:
    if species := _incoming(choice, request):
        return [choice, f"{choice} {species}", species, f"switch {species}", f"switch to {species}"]
    return [choice, choice.removeprefix("move ")]
