"""What one seat may believe of the whole battle."""

from math import exp, log
from random import Random
from typing import Final, final

from arena.analysis.guesses import rules_of
from arena.engine.battle_setup import Setup
from arena.engine.body import Build
from arena.engine.formats import Format
from arena.engine.state import State
from arena.engine.team import Team
from arena.forward.evidence import DICE_COUNT, Episode
from arena.forward.memory import Memory
from arena.forward.motives import read_choice
from arena.forward.prior import odds_given, styles
from arena.forward.sheets import build_of
from arena.forward.sketch import Sketch
from arena.forward.styles import Style
from arena.forward.suspects import Suspects
from arena_protocol.events import Unmasked
from arena_protocol.frames import Request

_WITNESSES: Final = 3
_MOST_TRIES: Final = 160
_MOST_REDRAWS: Final = 40


@final
class Belief:
    """Show it each request of one battle, and it draws full states for `arena.engine.resolve`.

        belief.observe(request)
        state = belief.sample()
        state, events = resolve(state, legal(state, 0)[0], legal(state, 1)[0])

    All its luck comes from `rng`.
    """

    def __init__(self, rng: Random | None = None) -> None:
        self._rng = rng or Random()
        self._memory = Memory()
        self._rules = Format("")
        self._sketch: Sketch | None = None
        self._request_id = 0
        self._episodes: list[list[Episode]] = []  # for each of the foe's slots
        self._doubts: list[dict[str, float]] = []  # likewise
        self._theories: list[_Theory] = []
        self._odds: list[float] = []

    def observe(self, request: Request) -> None:
        """A request that comes twice counts once. After a gap in the events, states still agree with the view."""
        before, view = self._sketch, request.view
        if before is not None and request.id == self._request_id and view == before.view:
            return
        self._request_id = request.id
        self._memory.read(request.events, view)
        self._sketch = sketch = Sketch(view, request.legal, self._memory)
        if before is None:
            self._rules = rules_of(view)
            odds = odds_given([notes.facts for notes in sketch.notes[sketch.side]], self._rules)
            self._theories = [_Theory(style, it) for style, it in zip(styles(self._rules), odds, strict=True)]
            self._episodes = [[] for _ in range(view.foe.team_size)]
            self._doubts = [{} for _ in range(view.foe.team_size)]
        # What seemed to be known of a disguise was of another Pokémon.
        is_unmasked = any(isinstance(event, Unmasked) and event.side != view.seat for event in request.events)
        if before is not None and is_unmasked:
            self._forget(before.view.foe.active_index)
        self._update(sketch)
        if before is not None and request.events and not is_unmasked:
            episode = Episode(before, request.events, view, self._rules)
            self._find_witnesses(episode, sketch)
            if episode.witnesses:
                first = episode.foe_slots[0]
                moves = self._theories[-1].style.possible_moves(episode.witnesses[0].builds[first].sheet.species)
                read_choice(self._doubts[first], episode, moves, self._rng)
                for slot in episode.foe_slots:
                    self._episodes[slot].append(episode)
                self._update(sketch)

    def sample(self) -> State:
        """A state with the last request's view and legal choices, and dice of its own.

        The foe's slots are in the order of `view.foe.team`. Raises `ValueError` before the first request.
        """
        sketch, rng = self._sketch, self._rng
        if sketch is None:
            raise ValueError("Call observe(request) before sample().")
        own = Team(tuple([build.sheet for build in sketch.own_builds]))
        redraws = 0
        while True:
            builds = self._draw_team(sketch)
            foe = Team(tuple([build.sheet for build in builds]))
            setup = Setup(self._rules, (foe, own) if sketch.side else (own, foe), rng.getrandbits(64))
            state = sketch.fill(builds, setup, rng)
            redraws += 1
            if sketch.fits(state) or redraws == _MOST_REDRAWS:
                return state

    def _forget(self, slot: int) -> None:
        self._episodes[slot].clear()
        self._doubts[slot].clear()
        for theory in self._theories:
            theory.forget(slot)

    def _update(self, sketch: Sketch) -> None:
        self._theories = [it for it in self._theories if it.update(sketch, self._episodes, self._doubts, self._rng)]
        best = max([theory.log_odds for theory in self._theories])
        self._odds = [exp(theory.log_odds - best) for theory in self._theories]

    def _draw_team(self, sketch: Sketch) -> list[Build]:
        return self._rng.choices(self._theories, self._odds)[0].draw(sketch.view.foe.team_size, self._rng)

    def _find_witnesses(self, episode: Episode, sketch: Sketch) -> None:
        builds: list[Build] = []
        for attempt in range(_MOST_TRIES):
            if attempt % 4 == 0:
                # Half are from any theory that is still open, in case the favourite has just been proved wrong.
                theory = self._rng.choice(self._theories)
                builds = theory.draw(sketch.view.foe.team_size, self._rng) if attempt % 8 else self._draw_team(sketch)
            episode.try_luck(builds, self._rng.randrange(DICE_COUNT), self._rng)
            if len(episode.witnesses) == _WITNESSES:
                return


@final
class _Theory:
    """That the foe's team is of this style."""

    def __init__(self, style: Style, prior: float) -> None:
        self._prior = prior
        self.style = style
        self.log_odds = 0.0
        self._members: list[Suspects] = []

    def forget(self, slot: int) -> None:
        """The next `update` guesses afresh, from this slot on."""
        del self._members[slot:]

    def update(
        self, sketch: Sketch, episodes: list[list[Episode]], doubts: list[dict[str, float]], rng: Random
    ) -> bool:
        """Says whether it is still possible."""
        self.log_odds = log(self._prior)
        self.forget(len(sketch.notes[1 - sketch.side]))
        for slot, notes in enumerate(sketch.notes[1 - sketch.side]):
            if not self.style.odds_of(notes.facts):
                return False
            if slot == len(self._members):
                self._members.append(Suspects(self.style, slot, notes.facts, doubts[slot], rng))
            elif not self._members[slot].still_fits(notes.facts):
                self._members[slot] = Suspects(self.style, slot, notes.facts, doubts[slot], rng)
            member = self._members[slot]
            member.learn(notes.facts)
            member.weigh(episodes[slot], rng)
            self.log_odds += member.log_odds()
        return True

    def draw(self, size: int, rng: Random) -> list[Build]:
        builds = [member.draw(rng) for member in self._members]
        while len(builds) < size:
            builds.append(build_of(self.style.unseen([build.sheet.species for build in builds], rng)))
        return builds
