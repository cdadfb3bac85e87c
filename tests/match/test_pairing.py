from dataclasses import dataclass

from arena.match.pairing import Queue


@dataclass(eq=False)
class Waiter:
    player: str
    rating: float
    since: float = 0


def queue_of(*waiters):
    queue = Queue()
    for waiter in waiters:
        queue.add(Waiter(*waiter))
    return queue


def pairs(queue, now):
    return [low.player + high.player for low, high in queue.take_pairs(now)]


def test_the_nearest_ratings_meet_first():
    assert pairs(queue_of(("a", 1400), ("d", 1700), ("b", 1490), ("c", 1500)), 10) == ["bc", "ad"]


def test_the_allowed_gap_widens_with_the_longer_wait():
    queue = queue_of(("a", 1500, 0), ("b", 2000, 3))
    assert [pairs(queue, now) for now in (3, 3.9, 4)] == [[], [], ["ab"]]


def test_a_player_that_waits_many_times_never_meets_itself():
    queue = queue_of(*[("a", 1500)] * 3, *[("b", 1500)] * 2)
    assert (pairs(queue, 1000), queue.players) == (["ab", "ab"], 1)
