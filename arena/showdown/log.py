"""A battle's log, as one viewer may read it."""

from collections import Counter
from typing import Final

from arena.showdown import effect_lines as _effect_lines  # noqa: F401  It adds to WRITERS.
from arena.showdown.lines import WRITERS
from arena.showdown.scribe import Scribe
from arena.showdown.spelling import field, short_name, tier
from arena_protocol import SEATS, Event, View, Winner
from arena_protocol.events import Previewed, Switched
from arena_protocol.frames import Names

_ENDINGS: Final = {
    "resigned": "{} forfeited.",
    "forfeit": "{} forfeited.",
    "timeout": "{} lost due to inactivity.",
    "absent": "{} lost due to inactivity.",
}


class BattleLog:
    """Give `tell` every event from the first, once and in order. `view` is any of the same viewer's."""

    def __init__(self, view: View, names: Names) -> None:
        self.players = {"p1": field(names.p1), "p2": field(names.p2)}
        if self.players["p1"] == self.players["p2"]:  # A reader knows the winner only by its name.
            other = "p1" if view.seat == "p2" else "p2"
            self.players[other] += f" ({other})"
        self._format_id = view.format
        self._sizes = (view.p1.team_size, view.p2.team_size)
        self._scribe = Scribe(self.players, _nicknames(view))
        self._has_begun = False

    def name(self, seat: str, species: str) -> str:
        """What the log calls a Pokémon."""
        return self._scribe.name(seat, species)

    def title(self) -> str:
        return " vs. ".join(f" {name} ".replace(" vs. ", " vs ").strip() for name in self.players.values())

    def arrivals(self) -> list[str]:
        return [f"|j|☆{name}" for name in self.players.values()]

    def heading(self) -> list[str]:
        players = [f"|player|{seat}|{name}|1|" for seat, name in self.players.items()]
        return ["|gametype|singles", *players, "|gen|9", f"|tier|{tier(self._format_id)}"]

    def tell(self, events: list[Event]) -> list[str]:
        scribe = self._scribe
        scribe.lines, scribe.move_at, scribe.cited = [], -1, (0, "")
        if not self._has_begun:
            events = self._begin(events)
        for event in events:
            if (writer := WRITERS.get(type(event))) is not None:
                writer(scribe, event)
        return scribe.lines

    def ending(self, winner: Winner | None, reason: str) -> list[str]:
        """The protocol has no battle without a result, so one such ends as a tie, with its reason."""
        if winner is None:
            return [f"|-message|The battle ended with no result: {field(reason)}.", "|tie"]
        if winner == "draw":
            return ["|tie"]
        loser = self.players[SEATS[winner == "p1"]]
        why = [f"|-message|{_ENDINGS[reason].format(loser)}"] if reason in _ENDINGS else []
        return [*why, f"|win|{self.players[winner]}"]

    def _begin(self, events: list[Event]) -> list[Event]:
        """Writes what comes before the leads, and gives the events that are left."""
        scribe = self._scribe
        if previewed := [event for event in events if type(event) is Previewed]:
            scribe.lines.append("|clearpoke")
            for event in previewed:
                WRITERS[Previewed](scribe, event)
            scribe.lines.append("|teampreview")
        if not any(type(event) is Switched for event in events):
            return []
        self._has_begun = True
        scribe.lines += (*(f"|teamsize|{seat}|{size}" for seat, size in zip(SEATS, self._sizes, strict=True)), "|start")
        return [event for event in events if type(event) is not Previewed]


def _nicknames(view: View) -> dict[tuple[str, str], str]:
    """A reader tells Pokémon apart by name, so a nickname that two would share is dropped."""
    chosen: dict[tuple[str, str], str] = {}
    for seat, side in zip(SEATS, (view.p1, view.p2), strict=True):
        if any(mon.nickname for mon in side.team):
            names = {mon.species: field(mon.nickname or "") for mon in side.team}
            uses = Counter([*names.values(), *map(short_name, names)])
            chosen |= {(seat, species): name for species, name in names.items() if name and uses[name] == 1}
    return chosen
