"""A trained policy as an agent."""

from abc import abstractmethod
from typing import SupportsIndex

from arena_agents.rl.actions import action_count, choices_by_action, read_action
from arena_agents.rl.observation import Observation, observe
from arena_protocol import Agent, Fallback, Request


class PolicyAgent(Agent):
    """Plays live, in a benchmark or as an environment's opponent, with the observations and actions of training.

    Set `ids` if the policy was trained with that option. A masked action becomes a random legal choice, as it does in
    training, and is not credited to the policy.
    """

    ids = False

    @abstractmethod
    def act(self, observation: Observation) -> SupportsIndex:
        """Return an action that `observation["action_mask"]` allows."""

    def choose(self, request: Request) -> str:
        action = read_action(
            self.act(observe(request.view, request.legal, self.ids)), action_count(request.view.format)
        )
        choice = choices_by_action(request.view, request.legal).get(action)
        return choice or Fallback(self.rng.choice(request.legal))
