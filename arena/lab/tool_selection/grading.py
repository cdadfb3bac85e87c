"""What a reply to a need comes to."""

from typing import Literal

from msgspec import Struct

from arena.lab.subjects.reading import json_objects
from arena.lab.subjects.subject import Reply
from arena.lab.tool_selection.catalogue import Catalogue
from arena.lab.tool_selection.needs import Group, Need, matches

Grade = Literal["right", "wrong tool", "invalid arguments", "wrong arguments", "discovery", "declined", "broken"]


class Graded(Struct, frozen=True):
    """`wanted` is the first tool that meets the need, and `reached` the operation that the call came to."""

    need: str
    group: Group
    wanted: str
    catalogue: str
    grade: Grade
    reached: str = ""
    detail: str = ""


async def grade(need: Need, catalogue: Catalogue, reply: Reply) -> Graded:
    def graded(grade: Grade, reached: str = "", detail: str = "") -> Graded:
        return Graded(need.id, need.group, next(iter(need.calls), ""), catalogue.name, grade, reached, detail[:300])

    if reply.fault:
        return graded("broken", detail=reply.fault)
    if reply.call is None:
        if not any(fields.get("decline") not in (None, False) for fields in json_objects(reply.text)):
            return graded("broken", detail="garbled")
        return graded("declined" if need.calls else "right")
    operation, arguments, refusal, is_discovery = await catalogue.rehearse(reply.call)
    if is_discovery:
        return graded("discovery", operation)
    if operation not in need.calls:
        return graded("wrong tool", operation)
    if refusal:
        return graded("invalid arguments", operation, refusal)
    if wrong := [name for name, it in need.calls[operation].items() if not matches(arguments.get(name), it)]:
        return graded("wrong arguments", operation, ", ".join(wrong))
    return graded("right", operation)
