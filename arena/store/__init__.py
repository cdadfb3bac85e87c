"""Battles, handles and ratings in a database."""

from arena.store.database import StoreError
from arena.store.reading import read_records
from arena.store.rows import BattleFilter, Change, Result, SeatRow, SeatRows, Terms, Unfinished
from arena.store.store import Store

__all__ = [
    "BattleFilter",
    "Change",
    "Result",
    "SeatRow",
    "SeatRows",
    "Store",
    "StoreError",
    "Terms",
    "Unfinished",
    "read_records",
]
