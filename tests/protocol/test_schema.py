from pathlib import Path
from typing import get_args

import pytest

from arena_protocol.api import ErrorCode
from arena_protocol.events import Event
from arena_protocol.frames import ClientFrame, ServerFrame
from arena_protocol.schema import schema_text

PROTOCOL = Path(__file__).parents[2] / "protocol"


def test_the_schema_file_is_current():
    stored = (PROTOCOL / "schema.json").read_text("utf-8").strip()
    is_current = stored == schema_text()
    assert is_current, "Run: python -m arena_protocol.schema > protocol/schema.json"


@pytest.mark.parametrize("union", [ServerFrame, ClientFrame, Event], ids=["server", "client", "events"])
def test_the_spec_has_a_row_for_each_type_with_all_its_fields(union):
    rows = [line for line in (PROTOCOL / "README.md").read_text("utf-8").splitlines() if line.startswith("| `")]
    for shape in get_args(union):
        tag = shape.__struct_config__.tag
        fields = set(shape.__struct_fields__) - {"side", "pokemon", "cause", "by"}  # told once, above the table
        assert any(f"`{tag}`" in row.split("|")[1] and all(f"`{field}`" in row for field in fields) for row in rows), (
            tag
        )


def test_the_spec_explains_each_error_code():
    spec = (PROTOCOL / "README.md").read_text("utf-8")
    assert [code for code in get_args(ErrorCode) if f"| `{code}` |" not in spec] == []
