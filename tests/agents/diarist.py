from arena.replay.playback import play_back
from arena.store import read_records
from arena_agents import Agent


class Diarist(Agent):
    """Plays seat p1 at random, and keeps every request and each call of `finish`."""

    def __init__(self, seed=None):
        super().__init__(seed)
        self.requests = []
        self.ends = []

    def choose(self, request):
        self.requests.append(request)
        return self.rng.choice(request.legal)

    def finish(self, end):
        self.ends.append(end)

    def check(self, end, db_path, battle_id):
        """It was asked nothing twice, and was told the stored story exactly. Returns the record."""
        (record,) = read_records(str(db_path), [battle_id])
        ids = [request.id for request in self.requests]
        assert ids == sorted(set(ids))
        told = [event for frame in (*self.requests, end) for event in frame.events]
        assert told == [event for events, _ in play_back(record, "p1") for event in events]
        return record
