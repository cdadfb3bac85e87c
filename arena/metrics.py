"""What `/metrics` reports."""

from typing import Final

from prometheus_client import Counter, Gauge

BATTLES: Final = Gauge("arena_battles", "Battles that have not ended.", ["state"])
BATTLES_ENDED: Final = Counter("arena_battles_ended", "Battles that have ended.", ["reason"])
STEPS: Final = Counter("arena_steps", "Steps committed.")
CLOCK_CHOICES: Final = Counter("arena_clock_choices", "Choices that the clock made for a seat.")
LADDER_WAITING: Final = Gauge("arena_ladder_waiting", "Agents that wait for an opponent.")
