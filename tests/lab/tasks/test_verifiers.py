import pytest
from msgspec.structs import replace

from arena.engine import fix_luck, parse_choice, resolve
from arena.lab.runs.stamp import digest
from arena.lab.tasks.prompts import Submission, instructions, question
from arena.lab.tasks.task import GROUPS
from arena.lab.tasks.task_file import load_tasks
from arena.lab.tasks.validate import validate_task
from arena.lab.tasks.verifiers.goals import Goals
from arena.lab.tasks.verifiers.team import Brief, Need
from arena.lab.tasks.working import decide

TASKS = {posed.task.id: posed for posed in load_tasks()}


def judge(id, answer):
    return TASKS[id].task.verifier.judge(answer, "kanto")


def altered(id, **changes):
    return TASKS[id]._replace(task=replace(TASKS[id].task, **changes))


def test_each_group_has_six_tasks():
    assert [sum(it.task.group == group for it in TASKS.values()) for group in GROUPS] == [6] * 6


def test_the_tasks_and_their_wording_are_those_of_version_1():
    """If this changes, raise `PROMPT_VERSION` or the protocol's, for results are no longer comparable."""
    assert (
        digest([instructions("kanto"), *((it.task, question(it)) for it in TASKS.values())])[:16] == "b835412457edcab4"
    )


def test_prompts_are_compact_and_hide_the_answers():
    for posed in TASKS.values():
        assert len(question(posed)) < 1000
        assert "\n" not in posed.task.right or posed.task.right not in question(posed)


def test_a_plan_that_wins_under_every_fixed_luck_can_still_lose():
    strength, surf = parse_choice("move strength"), parse_choice("move surf")
    for step in range(96):
        state = fix_luck(TASKS["low-roll-then-critical"].task.verifier.position("kanto"), step / 96)
        while state.winner is None:
            state = resolve(state, strength, surf)[0]
        assert (state.winner, state.turn <= 2) == ("p1", True)
    assert judge("low-roll-then-critical", "Strength, Strength").feedback == "You can lose with that."


def test_a_plan_must_beat_the_foes_switches_too():
    assert not judge("three-in-a-row", "Psychic, Thunderbolt, Thunderbolt").passed


@pytest.mark.parametrize(
    ("id", "answer"),
    [
        ("spend-the-lead", "1. move raindance\n2. Switch to Omastar\n3. SURF"),
        ("spend-the-lead", "Rain Dance -> switch 2, then Surf."),
        ("outspeed-tauros", "EVs: 4 HP / 252 Spe\nJolly Nature"),
        ("outspeed-tauros", "252 Speed, timid"),
        (
            "water-with-ice",
            "```\r\nStarmie @ Leftovers\r\nAbility: Natural Cure\r\n- Blizzard\r\n```\r\nThat should do it.",
        ),
        ("mend-one-move", "Snorlax @ Leftovers\nAbility: Thick Fat\n- Rest\n- Body Slam"),
    ],
)
def test_other_right_answers_and_spellings_pass(id, answer):
    assert judge(id, answer).passed


@pytest.mark.parametrize(
    ("id", "answer", "feedback"),
    [
        ("strike-first", "Extreme Speed, Crunch", "The answer has 2 choices, and may have 1 to 1."),
        ("strike-first", "Surf", "Your choice number 1 is not always one that you may make then."),
        ("outspeed-tauros", "Timid, 252 HP / 252 Def / 252 Spe", "EVs add up to 510 at most, not 756."),
        ("outspeed-tauros", "Timid or Jolly, 252 Spe", "The answer must name one nature."),
        ("fewest-evs", "Calm, 228 SpD", "It uses 228 EVs, which is over 224."),
        ("fewest-evs", "Calm, 212 SpD", "It can fall to Gengar."),
        ("water-with-ice", "Lapras\nAbility: Drizzle\n- Ice Beam", 'The format does not accept "Ability: Drizzle".'),
        ("five-fairies", "Clefable\nAbility: Unaware\n- Sing", "It has 1 Pokémon, not 5."),
        ("mend-one-move", "Snorlax @ Leftovers\nAbility: Thick Fat\n- Spore", "It has 1 fault."),
        ("mend-one-move", "Snorlax\nAbility: Thick Fat\n- Rest", "It is legal, but changes more than it must."),
    ],
)
def test_feedback_says_what_is_wrong_and_not_what_is_right(id, answer, feedback):
    verdict = judge(id, answer)
    assert (verdict.passed, verdict.feedback) == (False, feedback)


def test_a_spread_cannot_slip_in_an_item():
    assert not judge("parasect-in-the-fire", "Calm, 252 HP\nItem: Focus Sash").passed


@pytest.mark.parametrize(("move", "passed"), [("Earthquake", True), ("Horn Drill", False), ("Rock Blast", False)])
def test_a_knockout_is_one_hit_that_cannot_miss(move, passed):
    brief = Brief(1, (Need("It is not sure to.", goals=Goals(knocks_out="Pikachu\n- Surf")),))
    assert brief.judge(f"Rhydon\nAbility: Rock Head\n- {move}", "kanto").passed is passed


async def test_with_no_self_test_there_are_no_figures_and_no_reasons():
    hidden, shown = TASKS["which-attack"], altered("which-attack", group="easy")
    assert ["Poison/Ground" in question(it) for it in (hidden, shown)] == [False, True]
    assert [bool((await decide(it, Submission("Ice Beam", "success"))).feedback) for it in (hidden, shown)] == [0, 1]


@pytest.mark.parametrize(
    ("id", "changes", "text"),
    [
        ("strike-first", {"right": "Crunch"}, "it fails the right answer"),
        ("strike-first", {"wrong": "Extreme Speed"}, "it passes the wrong answer"),
        ("strike-first", {"wrong": ()}, 'it needs a "wrong" answer'),
        ("sweep-two", {"right": "", "impossible": True}, "a search does not show"),
        ("five-fairies", {"right": "", "impossible": True}, "a search does not show"),
        ("outspeed-tauros", {"right": "", "impossible": True}, "a search does not show"),
        ("water-with-ice", {"right": "Ice attack"}, "its feedback holds the right answer"),
    ],
)
async def test_validation_finds_an_unsound_task(id, changes, text):
    finding = await validate_task(altered(id, **changes))
    assert not finding.is_sound
    assert text in finding.text
