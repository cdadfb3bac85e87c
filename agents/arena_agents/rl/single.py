"""The Gymnasium environment: one seat learns, against an agent."""

from random import Random
from typing import Any, Final, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from arena_agents.rl.episode import RENDER_MODES, Episode, Options, begun, under_way
from arena_agents.rl.observation import Observation, observation_space
from arena_agents.rl.opponent import OpponentSpec, consult, dismiss, make_agent
from arena_agents.rl.teams import Teams
from arena_protocol import SEATS, Agent
from arena_protocol.frames import End

_LEARNER: Final = "learner"


class BattleEnv(gymnasium.Env[Observation, SupportsIndex]):
    """Each step is a decision of the learner: those that the opponent makes alone are played out. See docs/rl.md."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        opponent: OpponentSpec = "heuristic",
        *,
        teams: Teams = None,
        opponent_teams: Teams = None,
        seat: str | None = None,
        format: str = "kanto",
        ids: bool = False,
        illegal: str = "random",
        max_turns: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        if seat not in (None, *SEATS):
            raise ValueError(f'seat is None, "p1" or "p2", not {seat!r:.40}.')
        self._options = Options(format, (teams, opponent_teams), ids, illegal, max_turns, render_mode)
        dismiss(make_agent(opponent, 0), None)  # A wrong spec fails here, and not in a worker's first reset.
        self.opponent = opponent
        self._seat = seat
        self._side = 0
        self._episode: Episode | None = None
        self._rival: Agent | None = None
        self.render_mode = render_mode
        self.observation_space = observation_space(self._options.format, ids)
        self.action_space = gymnasium.spaces.Discrete(self._options.actions)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self.close()
        rng = Random(self.np_random.bit_generator.random_raw())
        drawn, agent_seed = rng.getrandbits(1), rng.getrandbits(63)
        side = self._side = drawn if self._seat is None else SEATS.index(self._seat)
        deal = self._options.deal(rng, swapped=side == 1)
        rival = self._rival = make_agent(self.opponent, agent_seed)
        names = (rival.name, _LEARNER) if side else (_LEARNER, rival.name)
        episode = self._episode = Episode(self._options, deal, names, (side,), rng)
        self._play_on(episode)
        return self._report(episode, False)

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        episode, side = under_way(self._episode), self._side
        choice = episode.check(side, action)
        episode.answer(side, choice)
        self._play_on(episode)
        observation, info = self._report(episode, choice is None)
        return observation, episode.reward(side), episode.terminated, episode.truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that Stable-Baselines3's MaskablePPO calls."""
        return np.frombuffer(begun(self._episode).offers[self._side].mask, np.bool_).copy()

    def render(self) -> Any:
        """What the learner's seat sees."""
        return begun(self._episode).render(self._side)

    def close(self) -> None:
        """Ends the battle, and lets the opponent release what it holds."""
        self._episode = None
        self._dismiss(None)

    def _play_on(self, episode: Episode) -> None:
        """Until the learner must choose again."""
        rival, side, table = self._rival, self._side, episode.table
        assert rival is not None
        try:
            while table.requests[side] is None and not episode.terminated:
                consult(rival, table, 1 - side)
                episode.advance()
        except BaseException:
            self.close()  # The battle is half-way through a step.
            raise
        if episode.terminated or episode.truncated:
            self._dismiss(table.end(1 - side))

    def _dismiss(self, end: End | None) -> None:
        rival, self._rival = self._rival, None
        if rival is not None:
            dismiss(rival, end)

    def _report(self, episode: Episode, was_masked: bool) -> tuple[Observation, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        return episode.observe(self._side, was_masked)
