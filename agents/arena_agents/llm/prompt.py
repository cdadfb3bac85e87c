"""What the model is told. It holds no text that a player wrote."""

from typing import Final

from arena_agents.llm.perception import estimates
from arena_agents.llm.switches import Switches
from arena_agents.text.choices import TERA_RULE, list_choices
from arena_agents.text.views import describe_view, has_tera
from arena_protocol import Request, View

# Results under different versions cannot be pooled. A test fails if the wording changes and this does not.
PROMPT_VERSION: Final = "1"

_GAME: Final = """\
You are playing a Pokémon singles battle under Generation 9 rules, {having} Terastallization. Win by knocking out all \
of the opponent's Pokémon. Both players choose at the same time."""

# The form holds no example that could be copied as a legal choice.
_REPLY: Final = """

Reply with one JSON object and nothing else:
{"reason": "<one or two sentences>", "choice": "<one of the legal choices>", "multiplier": <number or null>, \
"first": <true, false or null>, "knockout": <true, false or null>}

The last three are what you expect of a move. Give null for a switch, or where you do not know.
- multiplier: the type chart's multiplier for the attack's listed type against the opponent's types.
- first: whether you act before a move of ordinary priority, leaving aside hidden items and abilities.
- knockout: whether one hit, not critical, knocks out the opponent if its stats are average for its species."""

_TOOLS: Final = """

Before each choice you may call a tool up to {calls} times, one in a reply, by replying with one of these instead:
{{"tool": "dex", "about": "<a species, move, ability, item, condition or type>"}}
{{"tool": "damage", "about": "<one of your legal moves>"}}"""


def instructions(switches: Switches, view: View) -> str:
    game = f"{_GAME.format(having='with')} {TERA_RULE}" if has_tera(view) else _GAME.format(having="without")
    return game + _REPLY + (_TOOLS.format(calls=switches.tools) if switches.tools else "")


def question(request: Request, history: list[str], switches: Switches) -> str:
    sections = [["LATEST EVENTS", *history]] if history else []
    sections.append([describe_view(request.view)])
    if switches.perception and (lines := estimates(request)):
        sections.append(["ESTIMATES, against average stats and a move of ordinary priority", *lines])
    sections.append([_legal(request)])
    return "\n\n".join("\n".join(lines) for lines in sections)


def sent_back(reason: str, request: Request) -> str:
    return f"{reason} Reply again with one JSON object.\n{_legal(request)}"


def tool_result(result: str, calls_left: int, request: Request) -> str:
    return f"{result}\n\nTool calls left: {calls_left}.\n{_legal(request)}"


def _legal(request: Request) -> str:
    return f"Legal choices: {list_choices(request)}"
