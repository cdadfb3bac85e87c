"""Seeded random teams that are legal in a format."""

from arena.dealing import random_team

__all__ = ["random_team"]
