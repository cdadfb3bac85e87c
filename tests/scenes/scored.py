"""A battle with real scores: mistakes on both sides, predictions, luck and two judges."""

from functools import cache

from msgspec import Raw, json
from msgspec.structs import replace

from arena.lab.decisions.games import Game
from arena.lab.decisions.judges import find_judge, judge_game
from arena.lab.decisions.luck import score_luck
from arena.lab.decisions.mistakes import find_mistakes
from arena.lab.decisions.scores import Part, Scores, write_scores
from arena_protocol.frames import Names
from tests.replay.battles import recorded

MARKUP = '<img src=x onerror="x">'
RECORD = replace(recorded(4), names=Names(MARKUP, "Bob"))
ROLLOUTS = "rollouts:steps=1,samples=4"


@cache
def analysed():
    game, opening = Game(RECORD), Game(replace(RECORD, steps=RECORD.steps[:3]))  # Rollouts are slow.
    judged = {
        f"judge:{spec}": judge_game(find_judge(spec), it) for spec, it in (("heuristic", game), (ROLLOUTS, opening))
    }
    return {"mistakes": find_mistakes(game), "luck": score_luck(game), **judged}


def scores_of(entry, parts):
    return Scores(entry.id, entry.digest, {name: Part("", 0, Raw(json.encode(it))) for name, it in parts.items()})


def save(entry, parts=None):
    write_scores(entry, scores_of(entry, analysed() if parts is None else parts))


def dead(certainty):
    return [it for it in analysed()["mistakes"].dead if it.certainty == certainty]
