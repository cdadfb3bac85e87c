"""`/showdown/websocket`: the part of Showdown's protocol that bots use, over the same lobby. See docs/showdown.md."""

from arena.gateway.showdown.endpoint import Showdown

__all__ = ["Showdown"]
