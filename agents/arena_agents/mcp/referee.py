"""The referee's tools. Of a battle it is given only the assistant's own view, so it can give nothing away."""

import asyncio
from typing import Annotated, Literal

from mcp.server.mcpserver.exceptions import ToolError
from pydantic import Field

from arena.referee import QuestionError, rule_on, rulebook
from arena.referee.questions import Described, Position, Seen, compose
from arena_agents.mcp.desk import Desk


class Referee:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    async def ask_referee(
        self,
        ask: Annotated[
            Literal["choice", "order", "damage", "effect", "hit"],
            Field(
                description="choice: may I choose it? order: do I act first? damage: how much does it take? "
                "effect: would it do anything? hit: is it sure to hit?"
            ),
        ],
        choice: Annotated[str, Field(max_length=100, description='A move, like "Surf", or "switch Lapras".')],
        foe_choice: Annotated[str, Field(max_length=100, description="For order: the other side's choice.")] = "",
        knocks_out: Annotated[bool, Field(description="For damage: rule on whether it knocks out.")] = False,
        for_opponent: Annotated[bool, Field(description="Ask it of the opponent's Pokémon, not yours.")] = False,
        yours: Annotated[
            str,
            Field(
                max_length=500,
                description='For an imagined position, your Pokémon, like "Gengar @ Life Orb, Cursed Body, Timid, '
                '252 spa, +1 spe, 50%, par". What you leave out is unknown.',
            ),
        ] = "",
        theirs: Annotated[str, Field(max_length=500, description="Likewise, the opponent's.")] = "",
        field: Annotated[str, Field(max_length=200, description='Likewise, such as "rain, trick room".')] = "",
        format: Annotated[str, Field(max_length=40, description="An imagined position's rules.")] = "kanto",
        battle: Annotated[int | None, Field(description="The battle's number, if several are running.")] = None,
    ) -> str:
        """Ask the rules engine about your current battle or an imagined position, without choosing anything.

        Answers legal (yes), illegal (no) or cannot-adjudicate (hidden information or dice decide), with figures and
        the rules that apply.
        """
        position, side = self._position(yours, theirs, field, format, battle)
        if for_opponent:
            side = "p1" if side == "p2" else "p2"
        extras = {"foe_choice": foe_choice or None, "knocks_out": knocks_out or None}
        try:
            return str(await asyncio.to_thread(rule_on, compose(ask, choice, position=position, side=side, **extras)))
        except QuestionError as error:
            raise ToolError(f"{error}\nMend that, and call ask_referee again.") from None

    def _position(self, yours: str, theirs: str, field: str, rules: str, number: int | None) -> tuple[Position, str]:
        """A battle is judged under its own format, whatever `rules` says."""
        if yours and theirs and number is None:
            conditions = tuple(filter(str.strip, field.split(",")))
            return Described(p1=yours, p2=theirs, field=conditions, format=rules), "p1"
        if yours or theirs or field:
            raise ToolError(
                "Call again with both `yours` and `theirs` and no `battle`, or else without them and `field`."
            )
        battle = self._desk.battle(number)
        if (decision := battle.open_decision) is not None:
            return Seen(
                view=decision.request.view, legal=tuple(decision.request.legal)
            ), decision.request.view.seat or "p1"
        raise ToolError(
            "You have no decision to make in that battle now. Call wait_for_turn, or give `yours` and `theirs`."
        )


def read_rulebook() -> str:
    """Read the short, numbered rulebook that the referee cites: teams, choices, turn order, damage and immunities."""
    return rulebook.text()
