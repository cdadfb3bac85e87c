"""The latest turns of a battle, in words."""

from collections import deque

from arena_agents.text.views import describe_events
from arena_protocol import Request
from arena_protocol.events import TurnStarted


class History:
    """The last `turns` turns in which something has happened, the one under way included."""

    def __init__(self, turns: int) -> None:
        self._turns: deque[list[str]] = deque(maxlen=turns)
        self._latest = ["Start:"]

    def note(self, request: Request) -> None:
        for event, sentence in zip(request.events, describe_events(request.events, request.view.seat), strict=True):
            if isinstance(event, TurnStarted):
                self._latest = [f"Turn {event.turn}:"]
                continue
            if len(self._latest) == 1:
                self._turns.append(self._latest)
            self._latest.append(sentence)

    def lines(self) -> list[str]:
        return [" ".join(sentences) for sentences in self._turns]
