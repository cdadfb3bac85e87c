from arena.replay.record import Step
from arena.store import Change, Result, SeatRow, Terms

TERMS = Terms("kanto", 180, 900)
SEATS = (SeatRow("Red", "Player 1", invitation_hash=b"hash"), SeatRow("Blue", "Blue", agent="random"))
OPENING = Step((None, None), (None, None), b"events\x00\xff 0", b"position 0")
TURN = Step(("move surf", None), ("agent", None), b"events 1", b"position 1")


def seated(*names):
    """A name with a star after it is verified."""
    return tuple(SeatRow(name.rstrip("*"), "", verified=name.endswith("*")) for name in names)


def created(battle_id, seats=SEATS, terms=TERMS):
    return Change(battle_id, terms=terms, seats=seats)


def started(battle_id, seats=SEATS, terms=TERMS):
    return Change(battle_id, terms=terms, seats=seats, setup=b"setup", step=OPENING, turn=1)


def won(battle_id, seats=SEATS, winner="p1"):
    return Change(battle_id, seats=seats, step=TURN, number=1, turn=2, result=Result(winner, "rules", rated=True))
