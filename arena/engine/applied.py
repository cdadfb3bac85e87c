"""The conditions that are in force in one place. Never changed once made, so that states can share them."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from arena.engine.condition import NO_CONDITION, NO_GROUP, Condition
from arena.engine.effect import Effect
from arena.engine.move import NO_MOVE, Move


@final
@mypyc_attr(acyclic=True)
class Applied:
    """A condition that first sees the end of turn `since`, and runs out at the end of turn `until` (0: never)."""

    def __init__(self, condition: Condition, since: i64, until: i64, count: i64, move: Move) -> None:
        self.condition = condition
        self.since = since
        self.until = until
        self.count = count
        self.move = move

    def with_count(self, count: i64) -> Applied:
        return Applied(self.condition, self.since, self.until, count, self.move)

    def with_end(self, until: i64) -> Applied:
        return Applied(self.condition, self.since, until, self.count, self.move)


ABSENT: Final = Applied(NO_CONDITION, 0, 0, 0, NO_MOVE)


@final
@mypyc_attr(acyclic=True)
class Conditions:
    """In the order in which they began, with their hooks, traits and soonest end summed up."""

    def __init__(self, entries: list[Applied]) -> None:
        hooks: i64 = 0
        traits: i64 = 0
        next_end: i64 = 0
        for entry in entries:
            hooks |= entry.condition.hooks
            traits |= entry.condition.traits
            if entry.until and (not next_end or entry.until < next_end):
                next_end = entry.until
        self.entries = entries
        self.hooks = hooks
        self.traits = traits
        self.next_end = next_end

    def get(self, condition: Effect) -> Applied:
        """Its entry, or `ABSENT`."""
        for entry in self.entries:
            if entry.condition is condition:
                return entry
        return ABSENT

    def has(self, condition: Effect) -> bool:
        return self.get(condition) is not ABSENT

    def of_group(self, group: i64) -> Condition:
        for entry in self.entries:
            if entry.condition.group == group:
                return entry.condition
        return NO_CONDITION

    def plus(self, new: Applied) -> Conditions:
        """With `new` added, in the place of any entry of the same condition or group."""
        entries = self.entries.copy()
        group = new.condition.group
        for index, entry in enumerate(entries):
            if entry.condition is new.condition or (group != NO_GROUP and entry.condition.group == group):
                entries[index] = new
                return Conditions(entries)
        entries.append(new)
        return Conditions(entries)

    def minus(self, condition: Condition) -> Conditions:
        entries = [entry for entry in self.entries if entry.condition is not condition]
        return Conditions(entries) if entries else NO_CONDITIONS


NO_CONDITIONS: Final = Conditions([])
