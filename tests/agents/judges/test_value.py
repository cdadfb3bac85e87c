import numpy as np
import pytest

import fit_value
from arena.engine import Team, parse_team, start
from arena.engine.teams import library
from arena.lab.bench.protocol import library_pastes
from arena_agents.bots.searching.board import Board
from arena_agents.judges.network import Inputs, Layers, network_for
from arena_agents.judges.positions import Rows, describe
from arena_agents.judges.value import winning_chances

TEAM = library("kanto")["offence"]


def test_each_benchmark_team_has_a_network_against_itself_and_other_teams_have_the_evaluation():
    teams = [parse_team(paste) for paste in library_pastes("kanto").values()]
    assert len({network_for("kanto", (team, team)) for team in teams} - {None}) == len(teams)
    state, _ = start("kanto", TEAM, Team(TEAM.sets[:2]), 1)
    first, second = winning_chances([state])
    assert first == second and first[0] > 0.7


def test_the_network_calls_the_winner_of_new_games_whichever_seat_it_has():
    network, errors = network_for("kanto", (TEAM, TEAM)), []
    for number in range(-5, 0):
        story = fit_value.play("offence", number)
        states = fit_value.positions(TEAM, story)
        rows = describe(Board(states[0]), states)
        chances = network.chances(rows)
        assert network.chances(Rows(rows.sides[:, ::-1], -rows.leads)) == pytest.approx(1 - chances, abs=1e-5)
        errors += list((chances[len(states) // 2 :] - story[2]) ** 2)
    assert np.mean(errors) < 0.15  # Always saying a half gives 0.25.


def test_the_fit_follows_the_true_slopes():
    rng, (wide, deep) = np.random.default_rng(0), (fit_value.WIDTH, fit_value.DEPTH_WIDTH)
    shapes = [(5, wide), (3, wide), wide, (wide, deep), deep, 5]
    layers, nudge = (Layers(*(rng.normal(0, size, shape) for shape in shapes)) for size in (0.3, 1e-7))
    inputs, targets = Inputs(rng.normal(size=(9, 5)), rng.normal(size=(9, 3))), rng.random(9)

    def loss(layers):
        guesses = layers.run(inputs)[0]
        return -np.mean(targets * np.log(guesses) + (1 - targets) * np.log(1 - guesses))

    foreseen = sum(
        (slope * step).sum() for slope, step in zip(fit_value.slopes(layers, inputs, targets), nudge, strict=True)
    )
    assert loss(Layers(*map(np.add, layers, nudge))) - loss(layers) == pytest.approx(foreseen, rel=1e-3)
