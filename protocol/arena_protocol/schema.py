"""The JSON Schema of every frame and HTTP body: `python -m arena_protocol.schema > protocol/schema.json`."""

import inspect
import json

import msgspec

from arena_protocol import api
from arena_protocol.frames import ClientFrame, ServerFrame


def schema_text() -> str:
    bodies = [it for it in vars(api).values() if isinstance(it, type) and it.__module__ == api.__name__]
    (server, client, *_), shapes = msgspec.json.schema_components([ServerFrame, ClientFrame, *bodies])
    for shape in shapes.values():
        if "description" in shape:  # Python versions differ in how they indent docstrings.
            shape["description"] = inspect.cleandoc(shape["description"])
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "arena/v1",
        "description": "A WebSocket frame. The HTTP bodies are under $defs too.",
        "anyOf": [{"$ref": "#/$defs/ServerFrame"}, {"$ref": "#/$defs/ClientFrame"}],
        "$defs": {"ServerFrame": server, "ClientFrame": client, **shapes},
    }
    return json.dumps(schema, indent=1)


if __name__ == "__main__":
    print(schema_text())
