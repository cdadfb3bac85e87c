"""A subject's graded answers, as a run's folder holds them and as one file to submit."""

import os
from collections import Counter
from pathlib import Path
from typing import Annotated, Final, Literal

import msgspec
from msgspec import Meta, Struct

from arena.lab.exam.grading import Mark
from arena.lab.exam.papers import Asked, Paper
from arena.lab.exam.prompts import Grounding
from arena.lab.runs.folder import RunError, Versioned, read_file
from arena.lab.runs.stamp import Stamp
from arena.lab.subjects.results import LaneRun, read_lane
from arena.lab.subjects.subject import Profile, Reply, Usage

LANE: Final = "exam"
SUBMISSION: Final = "submission.json"
MAX_SUBMISSION_BYTES: Final = 128 * 1024 * 1024


class Graded(Struct, frozen=True):
    """The lane's outcome. `reply` is the last, and `consulted` counts the tool calls before it."""

    asked: Asked
    reply: Reply
    mark: Mark
    consulted: Annotated[int, Meta(ge=0, le=1000)] = 0


class Submission(Versioned, frozen=True):
    """`usage` is of every try. `missing` counts the questions with no answer yet, by set."""

    lane: Literal["exam"]
    subject: Profile
    grounding: Grounding
    prompt_version: int
    rulebook_version: int
    stamp: Stamp
    papers: Annotated[list[Paper], Meta(min_length=1, max_length=100)]
    missing: dict[str, int]
    usage: Usage
    answers: list[Graded]

    def answers_to(self, paper: Paper) -> list[Graded]:
        return [it for it in self.answers if it.asked.set == paper.set]


def submission_of(run: LaneRun[Graded]) -> Submission:
    """Raises `RunError`."""
    manifest, settings = run.manifest, run.manifest.settings
    try:
        papers = [msgspec.json.decode(note, type=Paper) for note in manifest.notes.values()]
        grounding: Grounding = msgspec.convert(settings["grounding"], Grounding)
        versions = int(settings["the prompt version"]), int(settings["the rulebook version"])
    except (KeyError, ValueError, msgspec.MsgspecError) as error:
        raise RunError(f"{run.folder.manifest} is damaged: {error}.") from None
    missing = dict(Counter(id.partition("/")[0] for id in run.missing))
    answers = [result.outcome for result in run.results.values()]
    return Submission(LANE, manifest.subject, grounding, *versions, manifest.stamp, papers, missing, run.usage, answers)


def write_submission(run: LaneRun[Graded]) -> Path:
    path = run.folder.path / SUBMISSION
    run.folder.write(path, msgspec.json.format(msgspec.json.encode(submission_of(run))))
    return path


def read_submission(path: Path) -> Submission:
    """From a run's folder or a file. Raises `RunError`."""
    if os.path.isdir(path):
        return submission_of(read_lane(path, LANE, Graded))
    if os.path.isfile(path) and path.stat().st_size > MAX_SUBMISSION_BYTES:
        raise RunError(f"{path} is over {MAX_SUBMISSION_BYTES >> 20} MiB, which no submission is.")
    return read_file(path, Submission)
