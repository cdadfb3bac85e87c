import itertools

import pytest

from arena.engine.formats import FORMATS

_NUMBERS = itertools.count()


@pytest.fixture
def write_format(tmp_path):
    """Writes a format's file. Each has a new id, since caches keep what they know of an id."""
    before = dict(FORMATS)

    def write(text, name="mine.toml", id=None):
        id = id or f"mine{next(_NUMBERS)}"
        (tmp_path / name).write_text(f'version = 1\nid = "{id}"\n{text}', "utf-8")
        return str(tmp_path / name)

    yield write
    FORMATS.clear()
    FORMATS.update(before)
