"""What both environments share: their options, and one battle played by numbered actions."""

from collections.abc import Sequence
from random import Random
from typing import Any, Final, SupportsIndex

from gymnasium.error import ResetNeeded

from arena.engine import SPECTATOR, State, parse_choice, resolve, start, view, view_events
from arena.engine.formats import add_format
from arena.lab.formats import open_format
from arena.lab.table import Deal, Table
from arena_agents.rl.actions import WAIT, IllegalActionError, Offer, action_count, read_action
from arena_agents.rl.observation import Observation, Observer
from arena_agents.rl.teams import Dealer, Teams
from arena_agents.text.views import describe_events, describe_view
from arena_protocol import SEATS, Event

RENDER_MODES: Final = ["ansi", "human"]


class Options:
    """Checked when an environment is made, so that a mistake shows before training begins."""

    def __init__(
        self,
        format: str,
        teams: Sequence[Teams],
        ids: bool,
        illegal: str,
        max_turns: int | None,
        render_mode: str | None,
    ) -> None:
        if illegal not in ("random", "raise"):
            raise ValueError(f'illegal is "random" or "raise", not {illegal!r:.40}.')
        if max_turns is not None and not (isinstance(max_turns, SupportsIndex) and int(max_turns) >= 1):
            raise ValueError(f"max_turns is None or a whole number from 1 up, not {max_turns!r:.40}.")
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError(f'render_mode is None, "ansi" or "human", not {render_mode!r:.40}.')
        self._rules = open_format(str(format))
        self.format = self._rules.id
        self.actions = action_count(self.format)
        self._dealers = [Dealer(choice, self.format) for choice in teams]
        self.ids = ids
        self.illegal = illegal
        self.max_turns = max_turns
        self.render_mode = render_mode

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A copy may wake in a process that has not read a user's format."""
        vars(self).update(state)
        add_format(self._rules)

    def deal(self, rng: Random, swapped: bool = False) -> Deal:
        """The first of `teams` is p1's and the last is p2's, unless `swapped`."""
        seed, first, last = rng.getrandbits(64), self._dealers[0].deal(rng), self._dealers[-1].deal(rng)
        return Deal(self.format, (last, first) if swapped else (first, last), seed)


class Episode:
    """A table whose learners answer with numbers. `rng` replaces masked actions."""

    def __init__(
        self, options: Options, deal: Deal, names: Sequence[str], learners: Sequence[int], rng: Random
    ) -> None:
        self.table = Table(deal, names, untold=learners)
        self.terminated = not self.table.offer()
        self.truncated = False
        self.offers: dict[int, Offer] = {}
        self._options = options
        self._deal = deal
        self._rng = rng
        self._observers = Observer(options.format, options.ids), Observer(options.format, options.ids)
        self._step_began: tuple[State, int] | None = None

    def observe(self, side: int, was_masked: bool = False) -> tuple[Observation, dict[str, Any]]:
        """The observation and the info. It notes what each action now stands for."""
        request = self.table.requests[side]
        seen, choices = (view(self.table.state, side), []) if request is None else (request.view, request.legal)
        observation, self.offers[side] = self._observers[side].observe(seen, choices)
        mask = observation["action_mask"].copy()
        return observation, {"action_mask": mask, "acts": request is not None, "illegal_action": was_masked}

    def check(self, side: int, action: SupportsIndex | None) -> str | None:
        """The action's choice, or `None` if it is masked. A side that waits may give any action, or none."""
        if self.table.requests[side] is None:
            return WAIT
        if action is None:
            raise IllegalActionError(f"{SEATS[side]} acts in this step, but was given no action.")
        offer = self.offers[side].choices
        choice = offer.get(read_action(action, self._options.actions))
        if choice is None and self._options.illegal == "raise":
            allowed = ", ".join(f"{number} ({text})" for number, text in offer.items())
            raise IllegalActionError(f"Action {action} is masked for {SEATS[side]}. It may take: {allowed}.")
        return choice

    def answer(self, side: int, choice: str | None) -> None:
        """`choice` is what `check` gave."""
        table = self.table
        self._step_began = table.state, len(table.steps)
        if (request := table.requests[side]) is not None:
            table.answer(side, request, choice or self._rng.choice(request.legal))

    def advance(self) -> None:
        self.terminated = not self.table.offer()
        if (limit := self._options.max_turns) is not None:
            self.truncated = not self.terminated and bool(self.table.state.turn > limit)

    def reward(self, side: int) -> float:
        if not self.terminated or (winner := self.table.winner) == "draw":
            return 0.0
        return 1.0 if winner == SEATS[side] else -1.0

    def render(self, viewer: int) -> str | None:
        """The events of the last step and then the position, as a side or a `SPECTATOR` may know them."""
        if self._options.render_mode is None:
            return None
        story = describe_events(
            view_events(self._last_events(), viewer), None if viewer == SPECTATOR else SEATS[viewer]
        )
        text = "\n".join([*story, "", describe_view(view(self.table.state, viewer)), ""])
        if self._options.render_mode == "ansi":
            return text
        print(text)
        return None

    def _last_events(self) -> list[Event]:
        """Played again, so that training does not pay for keeping them."""
        if self._step_began is None:
            (state, events), done = start(self._deal.format, *self._deal.teams, self._deal.seed), 0
        else:
            (state, done), events = self._step_began, []
        for step in self.table.steps[done:]:
            state, more = resolve(state, *[None if text is None else parse_choice(text) for text in step.choices])
            events = events + more
        return events


def begun(episode: Episode | None) -> Episode:
    if episode is None:
        raise ResetNeeded("No battle has begun. Call reset() first.")
    return episode


def under_way(episode: Episode | None) -> Episode:
    if episode is None or episode.terminated or episode.truncated:
        raise ResetNeeded("No battle is under way. Call reset() first.")
    return episode
