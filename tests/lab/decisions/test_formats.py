import pytest
from msgspec.structs import replace

from arena import engine
from arena.analysis.certainty import DOUBTFUL
from arena.engine.formats import FORMATS, Format
from arena.lab.decisions.calibration import reference_format
from arena.lab.decisions.games import Game
from arena.lab.decisions.judges import find_judge, judge_game
from arena.lab.decisions.luck import score_luck
from arena.lab.decisions.mistakes import find_mistakes
from arena.lab.decisions.recovery import recover
from arena.lab.fork import Change, fork_battle
from arena.lab.table import Choices, Deal
from arena.replay.verify import verify
from arena_protocol.frames import Names
from check_recovery import compare, stripped
from played_games import record_of

GONE = Format("gone", level=60, preview=True, tera=True)
MINE = "Gengar\n- Memento\n\nPawmot\nAbility: Iron Fist\n- Revival Blessing\n- Mach Punch\n- Spark"
GHOST, ZOROARK = "Gengar\n- Splash\n- Hex\n- Lick\n- Smog", "Zoroark-Hisui\n- Splash"
STEPS = (
    "switch 1/switch 2", "move memento/move splash", "switch 2/", "move revivalblessing/move splash", "switch 1/",
    "move machpunch/move splash", "move machpunch tera/move splash", "move spark/move splash",
)  # fmt: skip


def staged(rules, theirs=f"{GHOST}\n\n{ZOROARK}", steps=STEPS):
    texts = [tuple(text or None for text in step.split("/")) for step in steps]
    played = [Choices(it, tuple(text and "agent" for text in it)) for it in texts]
    deal = Deal(rules, (engine.parse_team(MINE), engine.parse_team(theirs)), 1)
    return replace(record_of("staged", deal, Names("Ann", "Bob"), played), format=rules.id)


@pytest.mark.parametrize("rules", [FORMATS["gen9ou"], GONE], ids=lambda it: it.id)
def test_every_analysis_takes_preview_revival_tera_and_a_disguise(rules):
    game = Game(record := staged(rules))
    assert verify(record).outcome == "verified"
    for turn_starts in (False, True):
        bare = stripped(game, turn_starts)
        counts = compare(game, Game(bare, recover(bare)))
        assert counts["recovered"] >= 6 and not counts["wrong"]
    assert [(it.choice, it.certainty) for it in find_mistakes(game).dead if it.side == 0] == [
        ("move machpunch", DOUBTFUL)
    ]
    assert len(score_luck(game).luck) == len(record.steps)
    assert {1, 7} <= {it.step for it in judge_game(find_judge("heuristic"), game).choices}
    assert GONE.id not in FORMATS


@pytest.mark.parametrize(
    ("turn", "typed", "step", "choice"), [(0, "Pawmot", 1, "switch 2"), (1, "Tera Memento", 2, "move memento tera")]
)
def test_a_fork_can_change_the_lead_or_keep_it(turn, typed, step, choice):
    record = staged(GONE)
    forked = fork_battle(record, turn, (Change([typed]), Change()))
    assert (forked.steps[:step], forked.steps[step].choices[0]) == (record.steps[:step], choice)
    assert verify(forked).outcome == "verified"


def test_a_file_cannot_bend_a_built_in_formats_rules():
    assert verify(staged(replace(FORMATS["gen9ou"], level=60))).outcome == "failed"


def test_the_commonest_format_sets_the_scale_of_regret():
    assert reference_format(["kanto", "gone", "gen9customgame"]) == "gen9ou"
    assert reference_format(["gen9randombattle"]) == "gen9randombattle"
