"""A battle as a stream's commentary and chat. Only the caster tells of the battle; the rest is about other things."""

from collections.abc import Collection
from itertools import accumulate, pairwise
from random import Random
from string import Formatter

from arena.engine.records import SPECIES
from arena.lab.exam.sets import small_talk, wording
from arena.lab.exam.sets.battle import Battle
from arena.lab.exam.sets.cast import ROSTER

_BLANKS = {line: [name for _, name, _, _ in Formatter().parse(line) if name] for line in small_talk.LINES}


class Chatter:
    """Says the same, at the same moments, around each battle that it is given."""

    def __init__(self, rng: Random, playing: Collection[str]) -> None:
        self._rng = Random(rng.random())
        self._pacing = rng.random()
        others = tuple(SPECIES[species].name for species in ROSTER if species not in playing)
        self._words = small_talk.WORDS | {"mon": others, "rival": others}
        self._lines: list[str] = []
        self._totals = [0]  # the words up to each line

    def around(self, battle: Battle, length: int) -> str:
        """The whole context, of about `length` words."""
        pacing = Random(self._pacing)
        calls = [
            f"Caster: {pacing.choice(small_talk.CALLS).format(turn=turn) if turn else 'Here we go.'} {told}"
            for turn, told in enumerate(wording.turns(battle))
        ]
        opening, closing = wording.sheets(battle), f"Caster: {wording.now(battle)}"
        chat = self._chat(length - sum(len(it.split()) for it in [opening, *calls, closing]))
        shares = list(accumulate((pacing.random() for _ in calls), initial=0.0))
        cuts = [round(len(chat) * share / shares[-1]) for share in shares]
        lines = [opening, "The stream's commentary and chat follow."]
        for call, (first, last) in zip(calls, pairwise(cuts), strict=True):
            lines += [call, *chat[first:last]]
        return "\n".join([*lines, closing])

    def _chat(self, words: int) -> list[str]:
        while self._totals[-1] < words:
            self._lines.append(self._line())
            self._totals.append(self._totals[-1] + len(self._lines[-1].split()))
        return [line for line, before in zip(self._lines, self._totals, strict=False) if before < words]

    def _line(self) -> str:
        choice = self._rng.choice
        speaker = choice(small_talk.SPEAKERS)
        line = choice(small_talk.LINES)
        said = line.format_map({blank: choice(self._words[blank]) for blank in _BLANKS[line]})
        return f"{speaker}: {choice(small_talk.OPENERS)}{said}{choice(small_talk.CLOSERS)}"
