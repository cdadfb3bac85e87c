"""Win within a few turns, whatever the dice and whatever the foe does."""

import re
from collections.abc import Callable, Iterable
from typing import Annotated, Final

from msgspec import Meta

from arena.engine import Choice, State, encode_position, legal, parse_choice, view
from arena.lab.tasks.verifiers.dice import Outcome, extremes, outcomes
from arena.lab.tasks.verifiers.sets import face_off, one_line, read_sets
from arena.lab.tasks.verifiers.verifier import PASSED, Setting, Verdict, Verifier, VerifierError
from arena.replay.choices import find_choice
from arena_protocol.frames import Names, Request

MAX_CHOICES: Final = 4  # A fifth Protect in a row works more rarely than any face of the dice that is tried.
MAX_POSITIONS: Final = 100_000

_UNFINISHED: Final = "The battle can still be going on after your last choice."
_SEPARATOR: Final = re.compile(r"[,;\n>→]|\bthen\b", re.IGNORECASE)
_NUMBERING: Final = re.compile(r"^\s*(turn\s*)?\d+\s*[.:)]", re.IGNORECASE)

_Dice = Callable[[State, Choice | None, Choice | None], Iterable[Outcome]]
_Health = tuple[Annotated[int, Meta(ge=1)], ...]


class Endgame(Verifier, frozen=True, tag="endgame"):
    """The answer is a fixed list of at most `choices` choices. HP is in team order, and full where left out."""

    you: str
    foe: str
    choices: Annotated[int, Meta(ge=1, le=MAX_CHOICES)]
    your_hp: _Health = ()
    foe_hp: _Health = ()

    def check(self, setting: Setting) -> None:
        self.position(setting.format)

    def position(self, format_id: str) -> State:
        state = face_off(format_id, read_sets(self.you, format_id), read_sets(self.foe, format_id))
        for active, amounts in ((state.p1, self.your_hp), (state.p2, self.foe_hp)):
            team = state.team_of(active)
            if len(amounts) > len(team):
                raise ValueError(f"It gives the HP of {len(amounts)} Pokémon for a side that has {len(team)}.")
            for mon, hp in zip(team, amounts, strict=False):
                if hp > mon.max_hp:
                    raise ValueError(f"{mon.name} has at most {mon.max_hp} HP, not {hp}.")
                mon.hp = hp
        return state

    def statement(self, format_id: str, figures: bool) -> str:
        state, lines = self.position(format_id), []
        for owner, active in (("Your", state.p1), ("Foe's", state.p2)):
            for mon in state.team_of(active):
                place = "bench" if mon.slot else "lead"
                lines.append(f"{owner} {place}: {one_line(mon.build.sheet, format_id, figures, hp=mon.hp)}")
        lines.append(
            f"The leads have just entered. Answer with your choices in order, at most {self.choices}, parted by commas."
            " Each is a move's name" + (', or "switch NAME".' if state.can_switch(state.p1) else ".")
        )
        return "\n".join(lines)

    def judge(self, answer: str, format_id: str) -> Verdict:
        plan = [text for part in _SEPARATOR.split(answer) if (text := _NUMBERING.sub("", part).strip())]
        if not 1 <= len(plan) <= self.choices:
            return Verdict(False, f"The answer has {len(plan)} choices, and may have 1 to {self.choices}.")
        flaw = _refute(self.position(format_id), plan)
        return Verdict(False, flaw) if flaw else PASSED

    def proves_impossible(self, format_id: str) -> bool:
        state = self.position(format_id)
        mine, theirs = state.team_of(state.p1), state.team_of(state.p2)
        moves = {str(choice) for mon in mine + theirs for choice in mon.body.choices}  # The foe's may be copied.
        options = [*sorted(moves), "move struggle", *(f"switch {mon.slot + 1}" for mon in mine)]
        return not _can_win(state, [], options, self.choices)


def _refute(state: State, plan: list[str]) -> str:
    """One way in which the plan can fail, or "". Most wrong plans fall to fixed luck, which is quicker to try."""
    return _Search(plan, extremes).flaw(state, 0) or _Search(plan, outcomes).flaw(state, 0)


def _can_win(state: State, plan: list[str], options: list[str], left: int) -> bool:
    """With this plan, or with up to `left` more choices after it."""
    flaw = _refute(state, plan)
    if flaw != _UNFINISHED:
        return not flaw
    return left > 0 and any(_can_win(state, [*plan, option], options, left - 1) for option in options)


class _Search:
    def __init__(self, plan: list[str], dice: _Dice) -> None:
        self._plan = plan
        self._dice = dice
        self._seen: set[tuple[bytes, int]] = set()
        self._reached = 0

    def flaw(self, state: State, made: int) -> str:
        self._reached += 1
        if self._reached > MAX_POSITIONS:
            raise VerifierError(f"The endgame has over {MAX_POSITIONS:,} positions. Make it shorter.")
        if state.winner is not None:
            return "" if state.winner == "p1" else f"You can {'lose' if state.winner == 'p2' else 'draw'} with that."
        key = encode_position(state), made
        if key in self._seen:
            return ""
        self._seen.add(key)
        mine = None
        if options := legal(state, 0):
            if made == len(self._plan):
                return _UNFINISHED
            request = Request(0, state.turn, list(map(str, options)), view(state, 0), [], Names("", ""))
            if (text := find_choice(self._plan[made], request)) is None:
                return f"Your choice number {made + 1} is not always one that you may make then."
            mine, made = parse_choice(text), made + 1
        replies: list[Choice | None] = [*legal(state, 1)] or [None]
        flaws = (self.flaw(after, made) for reply in replies for after, _ in self._dice(state, mine, reply))
        return next(filter(None, flaws), "")
