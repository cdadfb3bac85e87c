"""The replays that a report's page carries: a few, as each adds a whole page to it."""

from itertools import chain, islice, zip_longest

from arena.lab.bench.evidence import Evidence, Result
from arena.lab.bench.replays import read_game, record_of
from arena.lab.decisions.review import review_file
from arena.lab.runs.document import Attachment, Cell, Section, Table
from arena.replay.files import ReplayFileError
from arena.replay.playback import PlaybackError
from arena.scenes.offline import replay_page


def replay_section(evidence: Evidence, most: int) -> Section:
    rows: list[list[Cell]] = []
    for result in sample(evidence.results, most):
        at = result.at
        link: Cell
        try:
            path = evidence.run.folder.result_path(at.name)
            record = record_of(read_game(path))
            link = Attachment("Watch", replay_page(record, review_file(path, record)))
        except (ReplayFileError, PlaybackError) as error:
            link = str(error)
        rows.append([link, at.p1, at.p2, at.team, at.index, _winner(result), f"games/{at.name}.json"])
    text = (
        f"{len(rows):,} of the {len(evidence.results):,} games play from this page, spread over pairings, winners and "
        "teams. For any other, give its file to arena replay, or to arena export --html."
    )
    table = Table("replays", ["Replay", "p1", "p2", "Team", "Seed", "Winner", "File"], rows)
    return Section("Replays", [text, table] if rows else [])


def sample(results: list[Result], most: int) -> list[Result]:
    """Each pairing's wins, losses and draws take turns, so that a rare upset is among them."""
    kinds: dict[tuple[str, ...], list[Result]] = {}
    for result in sorted(results, key=lambda it: (it.at.index, it.at.p1, it.at.team)):
        kinds.setdefault((*sorted(result.at.entrants), _winner(result) or ""), []).append(result)
    turns = chain.from_iterable(zip_longest(*kinds.values()))
    return sorted(islice(filter(None, turns), most), key=lambda it: (sorted(it.at.entrants), it.seed))


def _winner(result: Result) -> str | None:
    return None if result.scores[0] == 0.5 else result.at.entrants[result.scores.index(1.0)]
