"""Which stored battles anyone may see in full."""

from arena.match import RefusalError
from arena.match.lobby import no_such_battle
from arena.replay.record import Record
from arena.store import Store


async def shareable_record(store: Store, battle_id: str) -> Record:
    """Raises `RefusalError`."""
    record = await store.record(battle_id)
    if record is None:
        raise no_such_battle()
    if not record.reason:
        raise RefusalError("no_replay", "This battle has not ended, and its replay would reveal both teams.")
    # Or one could see a brought team without playing against it.
    if len(record.steps) < (1 if record.reason == "error" else 2):
        raise RefusalError("no_replay", "This battle ended before its first turn, so it has no replay.")
    return record
