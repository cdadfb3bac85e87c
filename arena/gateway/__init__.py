"""The server's HTTP and WebSocket endpoints."""

from arena.gateway.logs import configure_logs
from arena.gateway.server import ServeError, serving

__all__ = ["ServeError", "configure_logs", "serving"]
