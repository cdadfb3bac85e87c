import pytest

from arena.store import Store, database, writer


@pytest.fixture
def db(tmp_path):
    return str(tmp_path / "arena.db")


@pytest.fixture
async def store(db, monkeypatch):
    monkeypatch.setattr(writer, "_UPKEEP_SECONDS", 0.05)
    monkeypatch.setattr(writer, "_RETRY_SECONDS", 0.05)
    monkeypatch.setattr(database, "_BUSY_SECONDS", 0.05)
    async with Store.open(db) as opened:
        yield opened
