"""Tools' JSON Schemas as signatures in prose, with each shape and each description of an argument given once."""

import json
from collections.abc import Iterable
from typing import Any

from mcp.types import Tool

Schema = dict[str, Any]


def describe_operations(tools: Iterable[Tool]) -> str:
    writer = _Writer()
    lines = [f"{tool.name}({writer.fields(tool.input_schema)}): {tool.description}" for tool in tools]
    return "\n".join([*lines, *writer.shapes.values(), *(f"`{name}`: {text}" for name, text in writer.terms)])


class _Writer:
    def __init__(self) -> None:
        self.shapes: dict[str, str] = {}
        self.terms: dict[tuple[str, str], None] = {}

    def fields(self, schema: Schema) -> str:
        for name, shape in schema.get("$defs", {}).items():
            self.shapes[name] = f"{name} is {self._type(shape)}. {_description(shape)}".rstrip()
        required = schema.get("required", ())
        return ", ".join(self._field(name, it, name in required) for name, it in schema.get("properties", {}).items())

    def _field(self, name: str, schema: Schema, is_required: bool) -> str:
        if text := _description(schema):
            self.terms[name, text] = None
        default = f" = {json.dumps(schema['default'])}" if schema.get("default") not in (None, "", [], {}) else ""
        return f"{name}{'' if is_required else '?'}: {self._type(schema)}{default}"

    def _type(self, schema: Schema) -> str:
        if "$ref" in schema:
            return str(schema["$ref"]).rpartition("/")[2]
        if values := [schema["const"]] if "const" in schema else schema.get("enum"):
            return "|".join(map(json.dumps, values))
        if options := schema.get("anyOf") or schema.get("oneOf"):
            return "|".join(map(self._type, options))
        if "properties" in schema:
            return f"{{{self.fields(schema)}}}"
        if "prefixItems" in schema:
            return f"[{', '.join(map(self._type, schema['prefixItems']))}]"
        if isinstance(items := schema.get("items"), dict):
            return f"[{self._type(items)}, ...]"
        if isinstance(values := schema.get("additionalProperties"), dict):
            return f"{{string: {self._type(values)}}}"
        return str(schema.get("type", "any"))


def _description(schema: Schema) -> str:
    return " ".join(schema.get("description", "").split())
