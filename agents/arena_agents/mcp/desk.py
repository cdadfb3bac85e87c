"""The battles that one assistant holds, by the small numbers that it knows them by."""

import asyncio
from itertools import count
from typing import Final

from mcp.server.mcpserver.exceptions import ToolError

from arena_agents.mcp.battle import Battle, Decision, Entry

MAX_RUNNING: Final = 8
MAX_ENDED: Final = 16

_START_ONE: Final = "Start one with create_battle, join_battle or join_ladder."


class Desk:
    """Its methods raise `ToolError`, whose text says what to do next."""

    def __init__(self) -> None:
        self._battles: dict[int, Battle] = {}
        self._battle_numbers = count(1)
        self._decision_numbers = count(1)

    def check_room(self) -> None:
        if len(running := self._running()) >= MAX_RUNNING:
            raise ToolError(f"You have {MAX_RUNNING} battles running ({_list(running)}). Finish or resign one first.")

    def open(self, entry: Entry) -> Battle:
        self.check_room()
        for ended in [battle for battle in self._battles.values() if not battle.is_running][:-MAX_ENDED]:
            self.forget(ended)
        battle = Battle(next(self._battle_numbers), entry, self._decision_numbers)
        self._battles[battle.number] = battle
        return battle

    def forget(self, battle: Battle) -> None:
        self._battles.pop(battle.number, None)

    def seated_by(self, entry: Entry) -> Battle | None:
        """The running battle that was joined by this very URL."""
        return next((battle for battle in self._running() if battle.entry.url == entry.url), None)

    def battle(self, number: int | None) -> Battle:
        """With no number, the one that is running, or else the latest."""
        running = self._running()
        if number is None and len(running) > 1:
            raise ToolError(f"Several battles are running. Call again with `battle` as one of: {_list(running)}.")
        if number is None and self._battles:
            return running[0] if running else self._battles[max(self._battles)]
        if number in self._battles:
            return self._battles[number]
        advice = f"Call again with `battle` as one of: {_list(running)}." if running else _START_ONE
        raise ToolError(f"You have no battle{'' if number is None else f' {number}'}. {advice}")

    def decision(self, number: int) -> tuple[Battle, Decision]:
        """The decision with this number, if it is still to be made."""
        battle = next((battle for battle in self._battles.values() if number in battle.numbers), None)
        if battle is None:
            advice = "Call wait_for_turn, and use the number that it gives." if self._running() else _START_ONE
            raise ToolError(f"There is no decision {number}, so nothing was chosen. {advice}")
        if (decision := battle.open_decision) is None or decision.number != number:
            why = "it was already answered, or its time ran out" if battle.is_running else "its battle is over"
            raise ToolError(
                f"Decision {number} is closed: {why}. This call changed nothing. "
                f"Call wait_for_turn with battle={battle.number} to see where things stand."
            )
        return battle, decision

    async def aclose(self) -> None:
        await asyncio.gather(*(battle.leave() for battle in self._running()))

    def _running(self) -> list[Battle]:
        return [battle for battle in self._battles.values() if battle.is_running]


def _list(battles: list[Battle]) -> str:
    return ", ".join(str(battle.number) for battle in battles)
