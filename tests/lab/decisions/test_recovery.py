import pytest
from msgspec.structs import replace

from arena.lab.decisions.games import Game
from arena.lab.decisions.recovery import RecoveryError, lacks_choices, recover
from check_recovery import compare, stripped
from played_games import played_games
from tests.lab.decisions.staged import staged

both_forms = pytest.mark.parametrize("turn_starts", [False, True])

KNOCKOUT = ("Mewtwo: Psystrike, Splash", "Weedle: Pound, Harden; Abra: Splash; Onix: Splash")


def choices(game):
    return [step.choices for step in game.steps]


def recovered(game, turn_starts):
    record = stripped(game, turn_starts)
    return Game(record, recover(record))


@both_forms
def test_played_games_are_recovered_with_none_wrong(turn_starts):
    for game in map(Game, played_games([0])):
        counts = compare(game, recovered(game, turn_starts))
        assert counts["wrong"] == 0
        assert counts["recovered"] > 5 * counts["ambiguous"] > 0


@both_forms
def test_a_pokemon_that_fainted_before_it_moved_is_not_guessed_at(turn_starts):
    game = recovered(staged(*KNOCKOUT, "psystrike/harden", "-/switch 3"), turn_starts)
    assert game.recovery.ambiguous == {(1, 1): ("move harden", "move pound")}
    assert choices(game)[1:] == [("move psystrike", None), (None, "switch 3")]
    assert [game.is_own_choice(1, request) for request in game.requests(1)] == [False, True]


@both_forms
def test_both_sides_pivot_in_one_turn(turn_starts):
    mine, theirs = "Jolteon: Volt Switch; Mew: Splash; Onix: Splash", "Mew: U-turn; Abra: Splash; Muk: Splash"
    true = staged(mine, theirs, "voltswitch/uturn", "switch 3/-", "-/switch 2", "splash/splash")
    assert len(stripped(true, turn_starts).steps) == (3 if turn_starts else 5)
    assert recover(stripped(true, turn_starts)).record == true.record


@both_forms
def test_a_chain_of_replacements_that_fall_to_hazards(turn_starts):
    theirs = "Pidgey: Splash; Butterfree: Splash; Scyther: Splash; Onix: Splash; Muk: Splash"
    opening = ["stealthrock/splash", "superfang/switch 2", "superfang/switch 3", "splash/switch 1"]
    chain = ["thunderbolt/splash", "-/switch 3", "-/switch 2", "-/switch 5"]
    true = staged("Mewtwo: Stealth Rock, Super Fang, Thunderbolt, Splash", theirs, *opening, *chain)
    assert [step.state.turn for step in true.steps[-4:]] == [5, 5, 5, 6]
    assert choices(recovered(true, turn_starts)) == choices(true)


def test_a_replacement_chosen_from_a_view_that_is_lost_is_not_scored():
    # What Ditto spent on a copied move, and what the move did, are gone once it has left the field.
    mine = "Ditto [Imposter]: Transform; Abra: Splash; Onix: Splash"
    theirs = "Haunter @ Lagging Tail: Agility, Taunt, Shadow Ball, Nasty Plot"
    true = staged(mine, theirs, "nastyplot/nastyplot", "agility/shadowball", "switch 3/-")
    assert recover(stripped(true, False)).ambiguous == {}
    assert recover(stripped(true, True)).ambiguous == {
        (2, 0): ("move agility", "move nastyplot"),
        (3, 0): ("switch 3",),
    }


def test_events_that_were_kept_settle_more():
    true = staged("Jolteon: Taunt, Pound", "Snorlax: Harden, Growth", "pound/harden", "pound/growth", "taunt/growth")
    assert recover(stripped(true, False)).ambiguous == {(3, 1): ("move growth", "move harden")}
    steps = [replace(step, choices=(None, None), choosers=(None, None)) for step in true.record.steps]
    recovery = recover(replace(true.record, steps=steps))
    assert (recovery.record, recovery.ambiguous) == (true.record, {})


def test_a_choice_by_the_clock_stays_the_clock_s():
    true = staged(*KNOCKOUT, "splash/pound", chooser="clock")
    record = replace(true.record, steps=[replace(step, choices=(None, None)) for step in true.record.steps])
    assert lacks_choices(record) and not lacks_choices(true.record)
    assert recover(record).record.steps[1].choosers == ("clock", "agent")


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda steps: [steps[0], steps[2]], "from its state 0 to the next"),
        (lambda steps: [steps[0], steps[1], steps[1]], "from its state 1 to the next"),
        (lambda steps: steps[1:], "first state"),
        (lambda steps: [steps[0], replace(steps[1], position=b"\x01")], "cannot be read"),
    ],
)
def test_states_that_the_rules_do_not_give_are_refused(damage, message):
    record = stripped(staged(*KNOCKOUT, "splash/pound", "splash/harden"), False)
    with pytest.raises(RecoveryError, match=message):
        recover(replace(record, steps=damage(record.steps)))
