"""Which stored battles anyone may see in full."""

from msgspec.structs import replace

from arena.engine import CorruptStateError, decode_setup
from arena.match import RefusalError
from arena.match.lobby import no_such_battle
from arena.replay.record import Record
from arena.store import Store


async def shareable_record(store: Store, battle_id: str, *, for_operator: bool = False) -> Record:
    """The operator may have any battle that has ended. Raises `RefusalError`."""
    record = await store.record(battle_id)
    if record is None:
        raise no_such_battle()
    if for_operator and record.reason:
        return replace(record, withheld=False)
    if record.secrecy:
        raise RefusalError("no_replay", f"{record.secrecy}, and its replay would reveal its seed and both teams.")
    # Or one could see a brought team without playing against it.
    if len(record.steps) < (1 if record.reason == "error" else 2 + _has_preview(record)):
        raise RefusalError("no_replay", "This battle ended before its first turn, so it has no replay.")
    return record


def _has_preview(record: Record) -> bool:
    """Then its second step only sends out the leads."""
    try:
        return len(record.steps) == 2 and decode_setup(record.setup).format.preview
    except CorruptStateError:
        return False
