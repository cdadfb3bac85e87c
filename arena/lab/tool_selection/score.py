"""The figures of a tool selection run."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Final, get_args

from msgspec import DecodeError, Struct, json

from arena.lab.differences import difference
from arena.lab.runs.document import counted
from arena.lab.runs.folder import RunError
from arena.lab.runs.stamp import Stamp
from arena.lab.shares import Share, clustered_share
from arena.lab.subjects.results import LaneRun, read_lane
from arena.lab.subjects.subject import Profile, Usage
from arena.lab.tool_selection.catalogue import Size
from arena.lab.tool_selection.grading import Grade, Graded
from arena.lab.tool_selection.lane import LANE, NO_TOOLS, item_id

GRADES: Final[tuple[Grade, ...]] = get_args(Grade)
CATALOGUES: Final = ("full", "compact")

_MOST_BYTES_A_TOKEN: Final = 20

Run = LaneRun[Graded | None]


class CatalogueScore(Struct, frozen=True):
    """`tokens` is `None` where none were reported. Only `controls` counts the controls."""

    tools: int
    bytes: int
    tokens: int | None
    right: Share
    grades: dict[Grade, int]
    controls: Share
    by_group: dict[str, Share]
    by_tool: dict[str, Share]


class Comparison(Struct, frozen=True):
    """`difference` is the full catalogue's rate less the compact one's. `better` is `None` if it cannot be told."""

    both: int
    only_full: int
    only_compact: int
    neither: int
    difference: float
    interval: tuple[float, float]
    better: str | None


class Score(Struct, frozen=True):
    subject: Profile
    stamp: Stamp
    needs_version: str
    catalogues: dict[str, CatalogueScore]
    comparison: Comparison | None
    usage: Usage
    warnings: list[str]


def read_run(path: Path) -> Run:
    """Raises `RunError`."""
    return read_lane(path, LANE, Graded | None)  # type: ignore[arg-type]


def score(run: Run) -> Score:
    """Raises `RunError` if the manifest is damaged."""
    manifest = run.manifest
    try:
        sizes = {name: json.decode(manifest.settings[f"{name} catalogue"], type=Size) for name in CATALOGUES}
        version = manifest.settings["needs"]
    except (KeyError, DecodeError):
        raise RunError(f"{run.folder.manifest} is damaged: it lacks the catalogues or the needs.") from None
    planned = list(dict.fromkeys(id.partition("/")[2] for id in manifest.items))
    graded = {id: result.outcome for id, result in run.results.items() if result.outcome}
    paired = [need for need in planned if all(item_id(name, need) in graded for name in CATALOGUES)]
    rows = {name: [graded[item_id(name, need)] for need in paired] for name in CATALOGUES}
    scores = {name: _catalogue_score(sizes[name], _tokens(run, name, planned), rows[name]) for name in CATALOGUES}
    warnings = [f"This is not the whole protocol: {deviation}." for deviation in manifest.stamp.deviations]
    if unpaired := len(planned) - len(paired):
        warnings.append(f"Left out, for want of a result with both catalogues: {counted(unpaired, 'need')}.")
    warnings += [
        f"The {name} catalogue added {counted(it.tokens, 'token')} for {it.bytes:,} bytes, so the model cannot have "
        "seen it. Give its server a chat template that shows tools, or use constrain=true."
        for name, it in scores.items()
        if it.tokens is not None and it.tokens * _MOST_BYTES_A_TOKEN < it.bytes
    ]
    return Score(manifest.subject, manifest.stamp, version, scores, _compare(*rows.values()), run.usage, warnings)


def _tokens(run: Run, catalogue: str, needs: Sequence[str]) -> int | None:
    results = [run.results.get(item_id(name, need)) for name in (catalogue, NO_TOOLS) for need in needs[:1]]
    reported = [result.usage.input_tokens for result in results if result and result.usage.input_tokens]
    return reported[0] - reported[1] if len(reported) == 2 else None


def _catalogue_score(size: Size, tokens: int | None, rows: Sequence[Graded]) -> CatalogueScore:
    calls, controls = [it for it in rows if it.wanted], [it for it in rows if not it.wanted]
    grades = Counter(it.grade for it in calls)
    return CatalogueScore(
        size.tools,
        size.bytes,
        tokens,
        _rate(calls),
        {grade: grades[grade] for grade in GRADES},
        _rate(controls),
        {group: _rate([it for it in calls if it.group == group]) for group in dict.fromkeys(it.group for it in calls)},
        {tool: _rate([it for it in calls if it.wanted == tool]) for tool in dict.fromkeys(it.wanted for it in calls)},
    )


def _rate(rows: Sequence[Graded]) -> Share:
    return clustered_share([(it.grade == "right", 1) for it in rows])


def _compare(full: Sequence[Graded], compact: Sequence[Graded]) -> Comparison | None:
    pairs = [(a.grade == "right", b.grade == "right") for a, b in zip(full, compact, strict=True) if a.wanted]
    if not pairs:
        return None
    found, counts = difference([(a - b, 1) for a, b in pairs]), Counter(pairs)
    cells = counts[True, True], counts[True, False], counts[False, True], counts[False, False]
    better = {"better": "full", "worse": "compact"}.get(found.verdict)
    return Comparison(*cells, found.mean, found.guard_interval, better)
