from arena.replay.record import Step
from arena.store import Change, SeatRow

SEATS = (SeatRow("Red", invitation_hash=b"hash"), SeatRow("Blue", agent="random"))
OPENING = Step((None, None), (None, None), b"events 0", b"position 0")
TURN = Step(("move surf", None), ("agent", None), b"events 1", b"position 1")


def created(battle_id):
    return Change(battle_id, new_format="kanto", seats=SEATS)


def started(battle_id):
    return Change(battle_id, new_format="kanto", seats=SEATS, setup=b"setup", step=OPENING, turn=1)
