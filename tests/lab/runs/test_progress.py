from arena.lab.runs.progress import Progress
from arena.lab.runs.spending import Spend


def test_the_slowest_queue_sets_the_time_left():
    progress = Progress("games", kept=10)
    progress.left.update(quick=100, slow=11)
    for _ in range(90):
        progress.advance("quick", "played")
    assert progress.line(60, Spend()) == "100 of 121 games, 90 played, time left not yet known"
    progress.advance("slow", "failed")
    expected = "101 of 121 games, 90 played, 1 failed, 0:10:00 left, $0.5000 and 1,200 tokens spent"
    assert progress.line(60, Spend(0.5, 1200)) == expected
