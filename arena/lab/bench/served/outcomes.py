"""What a battle on a server counts as: a game, or an attempt that is tried again."""

from collections.abc import Sequence

from arena import engine
from arena.lab.bench.job import Job
from arena.lab.bench.replays import verify_game
from arena.lab.bench.results import Fault, Outcome, state_digest
from arena.lab.bench.served.seat import OwnSeat
from arena.lab.runs.folder import RunError
from arena.lab.table import Choices
from arena.replay.record import Record
from arena_protocol import SEATS, Seat


def outcome_of(job: Job, began: float, record: Record, own: dict[int, OwnSeat], empty: Sequence[Seat] = ()) -> Outcome:
    """`empty` has the seats that were not taken in time. Raises `RunError` if the server's engine is not ours."""
    steps = [Choices(step.choices, step.choosers) for step in record.steps[1:]]
    seconds = [own[side].seconds if side in own else 0.0 for side in (0, 1)]
    sides = job.sides(steps, seconds, [own[side].decisions if side in own else () for side in (0, 1)])
    faults = [fault for seat in own.values() for fault in seat.faults]
    other_engine = RunError("The server's engine plays differently from this one. Use the same version for both.")
    try:
        last = record.steps and engine.decode_position(engine.decode_setup(record.setup), record.steps[-1].position)
    except engine.CorruptStateError:
        raise other_engine from None
    if not (last and record.winner and _is_earned(job, record)):
        return job.attempt(began, faults or _faults(job, record, empty), sides, last.turn if last else 0, record.id)
    game = job.game(
        began,
        sides,
        steps,
        winner=record.winner,
        reason=record.reason,
        turn=last.turn,
        final=state_digest(last),
        faults=faults,
        battle=record.id,
    )
    if verify_game(game).outcome != "verified":
        raise other_engine
    return game


def _is_earned(job: Job, record: Record) -> bool:
    """An outside program that hangs up or stalls has lost. The runner's own seat doing so wins its foe nothing."""
    return record.reason in ("rules", "resigned") or job.seats[record.winner == "p1"].entrant.is_outside


def _faults(job: Job, record: Record, empty: Sequence[Seat]) -> list[Fault]:
    outside = {SEATS[side]: seat.entrant.id for side, seat in enumerate(job.seats) if seat.entrant.is_outside}
    if missing := [id for seat, id in outside.items() if seat in empty or record.reason == "expired"]:
        return [Fault("timeout", id, f"{id} did not take its seat in time.") for id in missing]
    if record.reason == "abandoned" and outside:
        return [Fault("timeout", id, f"{id} abandoned the game.") for id in outside.values()]
    if record.reason == "timeout":
        late = job.at.entrants[record.winner == "p1"]
        return [Fault("timeout", late, f"{late} ran out of time on the server.")]
    return [Fault("server", "", f"The server ended the battle with no result that counts ({record.reason}).")]
