"""Each need with each catalogue, as the items of a lane."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from msgspec import json

from arena.lab.subjects.lane import Lane
from arena.lab.subjects.sitting import Sitting
from arena.lab.subjects.subject import Ask
from arena.lab.tool_selection.catalogue import Catalogue
from arena.lab.tool_selection.grading import Graded, grade
from arena.lab.tool_selection.needs import Need, load_needs

LANE: Final = "tool-selection"
PROTOCOL: Final = "tool-selection/v1"
NO_TOOLS: Final = "none"  # in a catalogue's place, for the one call that measures the rest of the prompt

_INSTRUCTIONS: Final = """\
You assist a user, with the tools of a server that says of itself:
{server}
Make the one tool call that you would make first to meet the user's need. Do not answer the need yourself, or ask \
anything back. If no tool can help, call none, and reply with only {{"decline": "why"}}."""
_DECLINE: Final = {
    "type": "object",
    "properties": {"decline": {"type": "string"}},
    "required": ["decline"],
    "additionalProperties": False,
}


class Trial(NamedTuple):
    catalogue: str
    need: Need


def item_id(catalogue: str, need: str) -> str:
    return f"{catalogue}/{need}"


def selection_lane(catalogues: Sequence[Catalogue], limit: int | None = None) -> Lane[Trial, Graded | None]:
    """One catalogue's items come together, so that a server's cache of the prompt holds."""
    written, by_name = load_needs(), {catalogue.name: catalogue for catalogue in catalogues}
    needs = written.needs[:limit]

    async def work(trial: Trial, sitting: Sitting) -> Graded | None:
        catalogue = by_name.get(trial.catalogue)
        instructions = _INSTRUCTIONS.format(server=(catalogue or catalogues[0]).instructions)
        tools = catalogue.tools if catalogue else ()
        reply = await sitting.ask(Ask(instructions, [f"Need: {trial.need.text.strip()}"], _DECLINE, tools, item=trial))
        return await grade(trial.need, catalogue, reply) if catalogue else None

    trials = [Trial(NO_TOOLS, needs[0]), *(Trial(name, need) for name in by_name for need in needs)]
    settings = {"protocol": PROTOCOL, "needs": str(written.version)}
    settings |= {f"{it.name} catalogue": json.encode(it.size).decode() for it in catalogues}
    deviations = [f"{len(needs)} of the {len(written.needs)} needs"] if len(needs) < len(written.needs) else []
    items = {item_id(trial.catalogue, trial.need.id): trial for trial in trials}
    return Lane(LANE, PROTOCOL, settings, items, Graded | None, work, "prompts", deviations)  # type: ignore[arg-type]
