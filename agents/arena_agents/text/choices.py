"""A request's legal choices, as a model is shown them."""

from arena_protocol import Request


def list_choices(request: Request, quote: str = "") -> str:
    """Each switch is followed by the species that it brings in."""
    labels = (f"{quote}{choice}{quote} ({_incoming(choice, request)})" for choice in request.legal)
    return ", ".join(label.removesuffix(" ()") for label in labels)


def _incoming(choice: str, request: Request) -> str:
    return next((mon.species for mon in request.view.me.team if choice == f"switch {mon.slot}"), "")
