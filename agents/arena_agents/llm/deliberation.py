"""The exchange with a model over one request."""

from random import Random
from typing import TYPE_CHECKING, Final

from arena.analysis.certainty import CERTAIN, UNLESS_SWITCH, Dead, dead_choice
from arena.analysis.dead import IMMUNE
from arena_agents.llm import prompt
from arena_agents.llm.answers import Answer, Objection, ToolCall, answer_schema, read_reply
from arena_agents.llm.calling.replies import Prompt
from arena_agents.llm.claims import check_claims
from arena_agents.llm.perception import run_tool
from arena_agents.llm.switches import Switches
from arena_protocol import Request
from arena_protocol.accounts import Proposal, Rejection

if TYPE_CHECKING:
    from arena_agents.llm.calling.caller import Caller

_LONGEST_ECHO: Final = 2000  # characters of a reply that are shown to the model again


class Deliberation:
    """Its fields hold all that has happened so far, so that a thought cut short is accounted for too."""

    def __init__(self, caller: "Caller", request: Request, switches: Switches) -> None:
        self.tally = caller.new_tally()
        self.replies: list[str] = []
        self.proposals: list[Proposal] = []
        self.rejections: list[Rejection] = []
        self.tool_calls: list[str] = []
        self.retries = 0
        self._caller = caller
        self._request = request
        self._switches = switches

    async def run(self, history: list[str], rng: Random, deadline: float) -> None:
        """Until an answer stands or the retries run out. Raises what `Caller.call` does."""
        request, switches = self._request, self._switches
        turns = [prompt.question(request, history, switches)]
        while True:
            may_call_tool = len(self.tool_calls) < switches.tools
            schema = answer_schema(request, may_call_tool) if switches.constrain else None
            asked = Prompt(prompt.instructions(switches, request.view), turns, schema, rng.getrandbits(31))
            reply = await self._caller.call(asked, self.tally, deadline)
            self.replies.append(reply.text)
            response = self._respond(read_reply(reply, request, may_call_tool))
            if response is None:
                return
            # Some providers refuse an empty turn.
            turns += [reply.text.strip()[-_LONGEST_ECHO:] or "(nothing)", response]

    def _respond(self, reading: Answer | ToolCall | Objection) -> str | None:
        if isinstance(reading, ToolCall):
            self.tool_calls.append(f"{reading.tool} {reading.about}")
            calls_left = self._switches.tools - len(self.tool_calls)
            return prompt.tool_result(run_tool(reading, self._request), calls_left, self._request)
        objection = self._examine(reading) if isinstance(reading, Answer) else reading
        if objection is None:
            return None
        self.rejections.append(objection.kind)
        if self.retries == self._switches.retries:
            return None
        self.retries += 1
        return prompt.sent_back(objection.reason, self._request)

    def _examine(self, answer: Answer) -> Objection | None:
        """It is measured whatever the switches say. They decide only whether the model hears of it."""
        view = self._request.view
        dead = dead_choice(view, answer.choice)
        verdicts = list(check_claims(view, answer, is_immune=dead is not None and dead.kind == IMMUNE))
        is_repeat = any(proposal.choice == answer.choice for proposal in self.proposals)
        kind, certainty = (dead.kind, dead.certainty) if dead else ("", "")
        self.proposals.append(Proposal(answer.choice, kind, certainty, {it.claim: it.holds for it in verdicts}))
        if self._switches.preconditions and dead and (reason := self._veto(answer.choice, dead, is_repeat)):
            return Objection("dead", reason)
        if self._switches.check_claims and (truths := [it.truth for it in verdicts if not it.holds]):
            return Objection("false_claim", f"What you expect of {answer.choice} is wrong. {' '.join(truths)}")
        return None

    def _veto(self, choice: str, dead: Dead, is_repeat: bool) -> str:
        if all(dead_choice(self._request.view, other) for other in self._request.legal):
            return ""
        if dead.certainty == CERTAIN:
            return f"{choice} would do nothing. {dead.reason}"
        if dead.certainty == UNLESS_SWITCH and not is_repeat:
            return f"{choice} does nothing unless the opponent switches. {dead.reason} If you expect so, repeat it."
        return ""
