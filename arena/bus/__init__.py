"""Carries frames from a battle to those who listen, without ever making the battle wait."""

from arena.bus.fanout import Bus
from arena.bus.outbox import Outbox

__all__ = ["Bus", "Outbox"]
