import pytest

from arena.match import Limits
from arena.match.seat import Seat
from arena.match.timekeeper import Timekeeper
from arena.store import Result, SeatRow, Terms
from arena_protocol.frames import Clock


class Table:
    """Ten seconds a choice, a reserve of 100, and 60 of absence."""

    def __init__(self):
        self.p1, self.p2 = self.seats = tuple(Seat(SeatRow(name, name), is_settled=False) for name in "ab")
        self.p1.link = self.p2.link = object()
        self.keeper = Timekeeper(self.seats, Terms("kanto", 10, 100), Limits(absent_seconds=60))
        self.ask(0)

    def ask(self, now):
        for seat in self.seats:
            seat.offer(["move surf", "switch 2"], now)

    def answer(self, seat, now):
        seat.choose("switch 2", "agent")
        self.keeper.charge(seat, now)


@pytest.fixture
def table():
    return Table()


def test_only_time_past_the_allowance_comes_out_of_the_reserve(table):
    assert table.keeper.reading(table.p1, 4) == Clock(106, 100)
    assert table.keeper.reading(table.p1, 40) == Clock(70, 70)
    table.answer(table.p1, 40)
    table.answer(table.p2, 9)
    table.ask(50)
    assert [table.keeper.reading(seat, 50) for seat in table.seats] == [Clock(80, 70), Clock(110, 100)]
    assert table.keeper.next_deadline() == 130


def test_the_third_timeout_in_a_row_forfeits_and_an_answer_starts_the_count_again(table):
    results = []
    for turn, answers in enumerate([False, False, True, False, False, False]):
        table.ask(1000 * turn)
        for seat in table.seats if answers else [table.p2]:
            table.answer(seat, 1000 * turn)
        results.append(table.keeper.enforce(1000 * turn + 110))
        assert (table.p1.answer, table.p1.chooser) == (("switch 2", "agent") if answers else ("move surf", "clock"))
    assert results == [None] * 5 + [Result("p2", "timeout")]


def test_absence_counts_only_while_a_choice_is_owed(table):
    table.answer(table.p1, 1)
    table.p1.link, table.p1.left_at = None, 2
    assert table.keeper.enforce(100) is None
    table.ask(100)
    assert (table.keeper.enforce(159), table.keeper.enforce(160)) == (None, Result("p2", "absent"))


def test_an_outage_of_both_seats_gives_neither_the_win(table):
    for seat, left_at in zip(table.seats, (1, 2), strict=True):
        seat.link, seat.left_at = None, left_at
    assert (table.keeper.enforce(61.5), table.keeper.enforce(62)) == (None, Result(None, "abandoned"))
