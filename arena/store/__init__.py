"""Battles and their steps in a database."""

from arena.store.database import StoreError
from arena.store.reading import read_records
from arena.store.rows import Change, Result, SeatRow, SeatRows
from arena.store.store import Store

__all__ = ["Change", "Result", "SeatRow", "SeatRows", "Store", "StoreError", "read_records"]
