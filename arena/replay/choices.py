"""A choice as a person reads it, and as one types it."""

from arena.engine.records import to_id
from arena.replay.vocabulary import move_name
from arena_protocol import Request, SideView


def choice_name(choice: str, side: SideView) -> str:
    """Such as "Surf" or "switch to Zapdos". `side` is the chooser's, in a view that has its slots."""
    kind, _, what = choice.partition(" ")
    if kind != "switch":
        return move_name(what)
    return next((f"switch to {mon.species}" for mon in side.team if str(mon.slot) == what), choice)


def find_choice(text: str, request: Request) -> str | None:
    """The one legal choice that `text` names, as "move bodyslam", "Body Slam" or "switch to Gengar" do."""
    named = [choice for choice in request.legal if to_id(text) in map(to_id, _spellings(choice, request.view.me))]
    return named[0] if len(named) == 1 else None


def _spellings(choice: str, side: SideView) -> list[str]:
    if choice.startswith("move "):
        return [choice, choice.removeprefix("move ")]
    species = choice_name(choice, side).removeprefix("switch to ")
    return [choice, f"{choice} {species}", species, f"switch {species}", f"switch to {species}"]
