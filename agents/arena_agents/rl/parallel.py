"""The PettingZoo environment: both seats learn."""

from collections.abc import Mapping
from random import Random
from typing import Any, SupportsIndex

from gymnasium import spaces
from gymnasium.utils.seeding import np_random
from pettingzoo import ParallelEnv  # type: ignore[import-untyped]

from arena.engine import SPECTATOR
from arena_agents.rl.actions import IllegalActionError
from arena_agents.rl.episode import RENDER_MODES, Episode, Options, begun, under_way
from arena_agents.rl.observation import Observation, observation_space
from arena_agents.rl.teams import Teams
from arena_protocol import SEATS

_Observations = dict[str, Observation]
_Infos = dict[str, dict[str, Any]]


class ParallelBattleEnv(ParallelEnv):  # type: ignore[misc]
    """A battle between the agents "p1" and "p2". `teams` is for both, or else a dict by seat. See docs/rl.md."""

    metadata = {"name": "battle_v0", "render_modes": RENDER_MODES, "is_parallelizable": True}  # noqa: RUF012

    def __init__(
        self,
        *,
        teams: Teams | Mapping[str, Teams] = None,
        format: str = "kanto",
        ids: bool = False,
        illegal: str = "random",
        max_turns: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        by_seat: list[Teams]
        if not isinstance(teams, Mapping):
            by_seat = [teams]
        elif set(teams) <= set(SEATS):
            by_seat = [teams.get(seat) for seat in SEATS]
        else:
            raise ValueError('A dict of teams is by seat: its keys are "p1" and "p2".')
        self._options = Options(format, by_seat, ids, illegal, max_turns, render_mode)
        self._rng = Random()
        self._episode: Episode | None = None
        self.render_mode = render_mode
        self.possible_agents = list(SEATS)
        self.agents: list[str] = []
        self.observation_spaces = {seat: observation_space(self._options.format, ids) for seat in self.possible_agents}
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            seat: spaces.Discrete(self._options.actions) for seat in SEATS
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]  # type: ignore[index]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[_Observations, _Infos]:
        if seed is not None or self._episode is None:
            self._rng = Random(np_random(seed)[1])
        rng = Random(self._rng.getrandbits(64))
        self._episode = Episode(self._options, self._options.deal(rng), SEATS, (0, 1), rng)
        self.agents = list(SEATS)
        return self._report(self._episode, False, False)

    def step(
        self, actions: Mapping[str, SupportsIndex | None]
    ) -> tuple[_Observations, dict[str, float], dict[str, bool], dict[str, bool], _Infos]:
        episode = under_way(self._episode)
        if not isinstance(actions, Mapping):
            raise IllegalActionError(f'Actions are a dict, such as {{"p1": 0, "p2": 4}}, not {actions!r:.40}.')
        first, second = episode.check(0, actions.get("p1")), episode.check(1, actions.get("p2"))
        episode.answer(0, first)
        episode.answer(1, second)
        episode.advance()
        observations, infos = self._report(episode, first is None, second is None)
        terminated, truncated = episode.terminated, episode.truncated
        if terminated or truncated:
            self.agents = []
        rewards = {"p1": episode.reward(0), "p2": episode.reward(1)}
        return observations, rewards, {"p1": terminated, "p2": terminated}, {"p1": truncated, "p2": truncated}, infos

    def render(self) -> str | None:
        """What a spectator sees."""
        return begun(self._episode).render(SPECTATOR)

    def _report(self, episode: Episode, first_masked: bool, second_masked: bool) -> tuple[_Observations, _Infos]:
        first, second = episode.observe(0, first_masked), episode.observe(1, second_masked)
        if self.render_mode == "human":
            self.render()
        return {"p1": first[0], "p2": second[0]}, {"p1": first[1], "p2": second[1]}
