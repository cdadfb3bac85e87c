from contextlib import closing
from functools import cache

import pytest
from msgspec.structs import replace

from arena import engine
from arena.lab.decisions.games import Game
from arena.lab.fork import Change, ForkError, fork_battle
from arena.replay.files import decode_replay, encode_replay
from arena.replay.playback import play_back, step_that_opens
from arena.replay.verify import verify
from arena_protocol import RESIGN, Agent
from arena_protocol.events import Switched
from arena_protocol.frames import Names, Verified
from tests.agents.llm.stand_in import StandIn
from tests.replay.battles import recorded, unfinished, with_step

ONE = replace(recorded(1), verified=Verified(True, True))
AT = step_that_opens(ONE, 9) + 1
SAME, QUICK = Change(), ("random", "random")
HEARD = []


class Listens(Agent):
    def choose(self, request):
        HEARD.append(("choose", request))
        return RESIGN


class Observes(Listens):
    def observe(self, request):
        HEARD.append(("observe", request))


class Breaks(Agent):
    def choose(self, request):
        raise KeyError("oops")


@cache
def requests(side):
    return Game(replace(ONE, verified=Verified())).requests(side)


def other_choice(side):
    return next(it for it in requests(side) if it.id == AT).legal[-1]


def test_another_choice_meets_the_foes_stored_one_and_the_past_stays():
    forked = fork_battle(ONE, 9, (Change([other_choice(0)]), SAME), players=QUICK)
    assert forked.steps[:AT] == ONE.steps[:AT]
    assert forked.steps[AT].choices == (other_choice(0), ONE.steps[AT].choices[1]) != ONE.steps[AT].choices
    assert (forked.fork.of, forked.fork.turn, forked.verified) == (ONE.id, 9, Verified())
    assert verify(decode_replay(encode_replay(forked))).outcome == "verified"
    assert fork_battle(ONE, 9, (Change([other_choice(0)]), SAME), players=QUICK) == forked


@pytest.mark.parametrize("turn", [1, 9, 30])
def test_the_stored_choices_give_the_stored_battle(turn):
    rest = [it.choices[0] for it in ONE.steps[step_that_opens(ONE, turn) + 1 :] if it.choices[0]]
    forked = fork_battle(ONE, turn, (Change(rest), SAME))
    assert (forked.steps, forked.winner) == (ONE.steps, ONE.winner)


def test_other_dice_change_the_luck_but_no_gender_and_still_verify():
    forked = fork_battle(ONE, 9, seed=5, players=QUICK)
    assert forked.steps[:AT] == ONE.steps[:AT] and forked.steps[AT].choices == ONE.steps[AT].choices
    assert verify(forked).outcome == "verified"
    assert verify(replace(forked, fork=None)).outcome == "failed"
    for events, view in play_back(forked):
        for event in (it for it in events if isinstance(it, Switched)):
            assert (event.pokemon, event.gender) in [(it.species, it.gender) for it in getattr(view, event.side).team]


@pytest.mark.parametrize(("turn", "seed", "dice"), [(12, 6, {9: 5, 12: 6}), (4, 6, {4: 6}), (12, None, {9: 5})])
def test_a_fork_can_be_forked(turn, seed, dice):
    again = fork_battle(fork_battle(ONE, 9, seed=5, players=QUICK), turn, seed=seed)
    assert (again.fork.dice, again.fork.agents, verify(again).outcome) == (dice, Names(*QUICK), "verified")


def test_an_agent_that_observes_is_shown_each_request_of_its_seat_and_asked_for_none():
    HEARD.clear()
    forked = fork_battle(ONE, 9, (SAME, Change(agent=f"{__name__}:Observes")))
    assert [("observe" if it.id < AT else "choose", it) for it in requests(1) if it.id <= AT] == HEARD
    assert (forked.winner, forked.reason, verify(forked).outcome) == ("p1", "resigned", "verified")


def test_any_other_agent_is_asked_once_with_all_that_its_seat_saw():
    HEARD.clear()
    fork_battle(ONE, 9, (Change(agent=f"{__name__}:Listens"), SAME))
    past = [it for it in requests(0) if it.id <= AT]
    assert [("choose", replace(past[-1], events=[event for it in past for event in it.events]))] == HEARD


@pytest.mark.parametrize("spec", ["llm:openai:gpt-5", "cmd:touch x", f"{__name__}:Breaks", "Ann"])
def test_a_stored_spec_plays_on_only_if_it_is_a_free_bot(spec):
    forked = fork_battle(ONE, 30, players=(spec, "random"))
    assert forked.fork.agents == Names("heuristic", "random")


def test_a_battle_that_was_given_up_plays_on_from_its_last_turn():
    resigned = replace(ONE, steps=ONE.steps[:AT], winner="p2", reason="resigned")
    forked = fork_battle(resigned, 9, (Change([other_choice(0)]), SAME), players=QUICK)
    assert (forked.reason, verify(forked).outcome) == ("rules", "verified")


@pytest.mark.parametrize(
    ("record", "turn", "change", "message"),
    [
        (ONE, 0, SAME, "no turn 0: its first is turn 1"),
        (ONE, 999, SAME, "no turn 999: its last is"),
        (ONE, 9, Change(["move splash"]), "p1 cannot choose 'move splash' on turn 9. It has: "),
        (ONE, 9, Change(agent="nobody"), "Unknown agent 'nobody'"),
        (ONE, 9, Change(agent=f"{__name__}:Breaks"), r"no result. Breaks, in seat p1, raised KeyError\('oops'\)"),
        (unfinished(ONE), 1, SAME, "has not ended"),
        (replace(ONE, withheld=True), 1, SAME, "is withheld"),
        (replace(ONE, rules_version=0), 1, SAME, f"rules version 0, and this engine has {engine.RULES_VERSION}"),
        (with_step(ONE, 3, events=b"\x90"), 1, SAME, "does not verify: step 3"),
    ],
)
def test_what_cannot_be_forked_says_why(record, turn, change, message):
    with pytest.raises(ForkError, match=message):
        fork_battle(record, turn, (change, SAME))


def test_a_model_is_told_of_the_past_and_paid_only_for_the_choices_after_it():
    with closing(StandIn()) as provider:
        spec = f"llm:local:tiny,url={provider.url}/v1,history=50,reflexes=false,preconditions=false"
        forked = fork_battle(ONE, 30, (Change(agent=spec), SAME), players=QUICK)
    asked = [it for it in forked.steps[step_that_opens(ONE, 30) + 1 :] if it.choices[0]]
    assert len(provider.calls) == len(asked)
    assert "Turn 2:" in str(provider.calls[0].body)
