"""A battle told in the terminal as a scrolling story, so that it reads the same in a pipe or a file."""

from collections.abc import Iterable, Iterator

from rich.console import Console
from rich.segment import Segment, Segments

from arena.cli.board import SEAT_STYLES, Line, draw_board, draw_teams
from arena.cli.marks import marked
from arena.cli.printable import printable
from arena.replay.narration import describe, describe_result
from arena_protocol import SEATS, Event, View, Winner
from arena_protocol.events import BattleEnded, MoveUsed, Previewed, Switched, Terastallized, TurnStarted
from arena_protocol.frames import Names, Verified


class Screen:
    """Writes to standard output, in colour where that is a terminal. No text is ever read as markup."""

    def __init__(self, names: Names) -> None:
        self.names = names
        self._console = Console()
        self._after_gap = True
        self._ending = ""

    def title(self, battle: str, format_id: str) -> None:
        self._write(
            [[(f"{self.names.p1} vs {self.names.p2}", "bold"), (f"  ({format_id}, battle {battle})", "dim")], []]
        )

    def players(self, verified: Verified) -> None:
        seats = zip(SEATS, (self.names.p1, self.names.p2), (verified.p1, verified.p2), strict=True)
        self._write([[], *([(f"{seat}  {marked(name, sure)}", SEAT_STYLES[seat])] for seat, name, sure in seats), []])

    def note(self, text: str) -> None:
        self._write([[(text, "dim")]])

    def teams(self, view: View) -> None:
        self._write(draw_teams(view, self.names))

    def step(self, events: list[Event], view: View | None) -> None:
        """Tell the events, and draw the board as it stands after them, if there is one."""
        self._write(self._step_lines(events, view))

    def result(self, winner: Winner | None, reason: str) -> None:
        self._write([[], [(self._ending or describe_result(winner, reason, self.names), "bold")]])

    def _step_lines(self, events: list[Event], view: View | None) -> Iterator[Line]:
        # A step ends by opening the next turn, whose heading belongs below the board.
        story, heading = (events[:-1], events[-1:]) if events and isinstance(events[-1], TurnStarted) else (events, [])
        yield from self._story_lines(story)
        if view is not None:
            yield []
            yield from draw_board(view, self.names, ascii_only=not self._console.encoding.startswith("utf"))
            yield []
        yield from self._story_lines(heading)

    def _story_lines(self, events: list[Event]) -> Iterator[Line]:
        for event in events:
            text = describe(event, self.names)
            match event:
                case TurnStarted():
                    yield from ([], [(text, "bold")])
                case MoveUsed() | Switched() | Previewed() | Terastallized():
                    yield [(f"  {text}", SEAT_STYLES[event.side])]
                case BattleEnded():
                    self._ending = text  # Kept for `result`, below the last board.
                case _:
                    yield [(f"    {text}", "")]

    def _write(self, lines: Iterable[Line]) -> None:
        console, segments = self._console, []
        for line in lines:
            if not line and self._after_gap:
                continue
            self._after_gap = not line
            for text, style in line:
                shown = printable(text).encode(console.encoding, "replace").decode(console.encoding)
                segments.append(Segment(shown, console.get_style(style)))
            segments.append(Segment.line())
        console.print(Segments(segments), crop=False)
