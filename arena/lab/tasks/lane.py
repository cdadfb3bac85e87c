"""The tasks as a lane, for the shared runner."""

from collections.abc import Sequence
from pathlib import Path
from typing import Final

from arena.lab.runs.stamp import digest
from arena.lab.subjects.lane import Lane
from arena.lab.subjects.results import LaneRun, read_lane
from arena.lab.subjects.sitting import Sitting
from arena.lab.tasks.prompts import PROMPT_VERSION
from arena.lab.tasks.task import Posed, Task
from arena.lab.tasks.task_file import load_tasks
from arena.lab.tasks.working import Switches, Worked, work

LANE: Final = "tasks"
PROTOCOL: Final = "tasks/v1"

Item = tuple[Task, str]  # with its format; where its file lies is no part of a result


def task_lane(tasks: Sequence[Posed], switches: Switches) -> Lane[Item, Worked]:
    by_id = {posed.task.id: posed for posed in tasks}

    async def work_item(item: Item, sitting: Sitting) -> Worked:
        return await work(by_id[item[0].id], sitting, switches)

    settings = {
        "prompt version": str(PROMPT_VERSION),
        "repairs": str(switches.repairs),
        "self-check": "on" if switches.self_check else "off",
        "auto-stop": "on" if switches.auto_stop else "off",
    }
    items = _items(tasks)
    deviations = ["the tasks are not exactly the built-in ones"] * (digest(items) != digest(_items(load_tasks())))
    deviations += ["the switches are not the defaults"] * (switches != Switches())
    return Lane(LANE, PROTOCOL, settings, items, Worked, work_item, "tasks", deviations)


def read_run(path: Path) -> LaneRun[Worked]:
    """Raises `RunError`."""
    return read_lane(path, LANE, Worked)


def _items(tasks: Sequence[Posed]) -> dict[str, Item]:
    return {posed.task.id: (posed.task, posed.format) for posed in tasks}
