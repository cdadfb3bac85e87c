"""The exam as a lane."""

from collections.abc import Sequence

from msgspec import json, structs

from arena.lab.exam.grading import mark
from arena.lab.exam.papers import DEFAULT_SEED, asked_of, items_of, plan_papers
from arena.lab.exam.prompts import PROMPT_VERSION, REFEREE_CALLS, Grounding, ask_of, consult_referee
from arena.lab.exam.sets import Item
from arena.lab.exam.sheets import LANE, Graded
from arena.lab.subjects.lane import Lane
from arena.lab.subjects.sitting import Sitting
from arena.referee import rulebook


def exam_lane(
    sets: Sequence[str] = (), seed: int = DEFAULT_SEED, size: int | None = None, grounding: Grounding = "none"
) -> Lane[Item, Graded]:
    """Every set by default, each at its own size. Raises `RunError`."""

    async def work(item: Item, sitting: Sitting) -> Graded:
        calls = REFEREE_CALLS if grounding == "referee" else 0
        reply, _ = await sitting.converse(ask_of(item, grounding), consult_referee, calls)
        reply = structs.replace(reply, detail="")  # It may hold a program's stderr, which is not for a submission.
        return Graded(asked_of(item), reply, mark(reply, item.key), len(sitting.replies) - 1)

    settings = {
        "grounding": grounding,
        "the prompt version": str(PROMPT_VERSION),
        "the rulebook version": str(rulebook.VERSION),
        "the seed": str(seed),
    }
    papers = plan_papers(sets, seed, size)
    # Each item's digest guards its result, so a folder can take more sets, or a larger size.
    notes = {paper.set: json.encode(paper).decode() for paper in papers}
    items = {f"{paper.set}/{item.id}": item for paper in papers for item in items_of(paper)}
    deviations = [f"seed {seed}"] * (seed != DEFAULT_SEED) + [f"size {size}"] * (size is not None)
    return Lane(LANE, "exam/v1", settings, items, Graded, work, "questions", deviations, notes)
