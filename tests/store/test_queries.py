import pytest

from arena.store import queries
from arena.store.database import open_to_serve
from tests.store.changes import started


@pytest.mark.parametrize(
    ("query", "arguments"),
    [
        (queries.list_summaries, (5, None)),
        (queries.list_summaries, (5, "a5")),
        (queries.get_summary, ("a5",)),
        (queries.get_record, ("a5",)),
        (queries.get_seats, ("a5",)),
    ],
)
def test_a_read_does_no_more_work_in_a_larger_database(tmp_path, query, arguments):
    def instructions_after_adding(prefix, count):
        ticks = []
        queries.apply_changes(connection, [started(f"{prefix}{number}") for number in range(count)])
        connection.connection.driver_connection.set_progress_handler(lambda: ticks.append(1), 1)
        assert query(connection, *arguments)
        return len(ticks)

    with open_to_serve(str(tmp_path / "arena.db")) as engine, engine.begin() as connection:
        assert 2 * instructions_after_adding("a", 10) > instructions_after_adding("b", 500)
