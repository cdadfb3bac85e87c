"""Plays fresh random battles under fixed luck on our engine and on Showdown's, and reports where they first differ.

Both the states and the abilities and items that each step names to the foe are compared. See docs/engine.md.
"""

import argparse
import json
import lzma
import re
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import msgspec

from arena.dealing import deal_team, random_team
from arena.engine import SPECTATOR, State, Team, fix_luck, legal, resolve, start, view, view_events
from arena.engine.census import census
from arena.engine.formats import get_format
from arena.engine.records import ABILITIES, ITEMS, SPECIES, to_id
from arena.engine.sim import Script, describe, play
from arena.engine.teams import write_team
from arena_protocol import Event
from random_play import pick
from simulator import ask_showdown

Battle = dict[str, Any]  # a script, with Showdown's "states" and "log"

MOST_STEPS = 150
LUCK_VALUES = 9973  # a prime, so that no value lies on the edge between two outcomes
BATCH = 500
# Showdown names the parts of these.
_AS_ONE = {
    "ability:asoneglastrier": {"ability:unnerve", "ability:chillingneigh"},
    "ability:asonespectrier": {"ability:unnerve", "ability:grimneigh"},
}


def draw_script(name: str, format_id: str, favoured: list[str], theme: int, dealt: bool) -> Battle:
    rng = Random(name)
    favoured = favoured + rng.sample([entry.id for entry in census(format_id)], theme) if theme else favoured
    drawn = (deal_team(format_id, rng) if dealt else random_team(format_id, rng, favoured) for _ in range(2))
    teams = [_spelled_out(team, format_id, rng) for team in drawn]
    luck = rng.randrange(1, LUCK_VALUES) / LUCK_VALUES
    script: Battle = {"id": name, "format": format_id, "teams": list(map(write_team, teams)), "luck": luck, "steps": []}
    state, _ = start(format_id, teams[0], teams[1], 0, luck)
    turn = 0
    while state.winner is None and len(script["steps"]) < MOST_STEPS:
        if state.turn != turn:
            turn, luck = state.turn, rng.randrange(1, LUCK_VALUES) / LUCK_VALUES
        choices = [pick(legal(state, side), rng.random) for side in (0, 1)]
        script["steps"].append({"luck": luck, "choices": [choice and str(choice) for choice in choices]})
        state, _ = resolve(fix_luck(state, luck), choices[0], choices[1])
    return script


def _spelled_out(team: Team, format_id: str, rng: Random) -> Team:
    """The two engines would fill in levels and genders differently, and number Metronome's moves differently."""
    return Team(
        tuple(
            msgspec.structs.replace(
                it,
                level=it.level or get_format(format_id).level,
                gender="" if SPECIES[it.species].gender else it.gender or rng.choice("MF"),
                moves=tuple(move for move in it.moves if move != "metronome"),
            )
            for it in team.sets
        )
    )


def first_difference(battle: Battle) -> tuple[int, list[str]] | None:
    """The first step at which our engine departs from the record, and how."""
    ours: set[str] = set()
    theirs: set[str] = set()
    steps = play(msgspec.convert(battle, Script))
    for index, (wanted, (state, events)) in enumerate(zip(battle["states"], steps, strict=False)):
        found = list(_differences(wanted, describe(state), ""))
        ours |= _named_by_us(state, events)
        theirs |= _named_in_log(battle["log"][index])
        theirs |= ours & _plain_to_see(state)
        for as_one, parts in _AS_ONE.items():
            theirs |= {as_one, *parts} if as_one in ours else set()
            ours |= parts if as_one in ours else set()
        found += [f"only we reveal {name}" for name in sorted(ours - theirs)]
        found += [f"only Showdown reveals {name}" for name in sorted(theirs - ours)]
        if found:
            return index, found
    return None


def _differences(wanted: Any, got: Any, path: str) -> Iterator[str]:
    """We may describe more of a state than Showdown does, but no more boosts or conditions."""
    if isinstance(wanted, dict) and not path.endswith(("boosts", "conditions")):
        for key in wanted:
            yield from _differences(wanted[key], got[key], f"{path}.{key}")
    elif path.endswith(("sides", "team")):
        for index, pair in enumerate(zip(wanted, got, strict=True)):
            yield from _differences(*pair, f"{path}[{index}]")
    elif wanted != got:
        yield f"{path}: Showdown has {wanted}, we have {got}"


def _named_by_us(state: State, events: list[Event]) -> set[str]:
    told = msgspec.to_builtins(view_events(events, SPECTATOR))
    seen = view(state, SPECTATOR)
    told += [{"ability": mon.ability, "item": mon.item} for side in (seen.p1, seen.p2) for mon in side.team]
    names = {f"{kind}:{record[kind]}" for record in told for kind in ("ability", "item") if record.get(kind)}
    return names | {record["cause"] for record in told if record.get("cause", "").startswith(("ability:", "item:"))}


def _plain_to_see(state: State) -> set[str]:
    """A species that changes form has one ability in each, so its form says as much as naming that."""
    numbers = {SPECIES[it.species].number for team in state.setup.teams for it in team.sets}
    return {ability for number in numbers for ability in _abilities_by_form().get(number, ())}


@cache
def _abilities_by_form() -> dict[int, set[str]]:
    found: dict[int, set[str]] = {it.number: set() for it in SPECIES.values() if it.battle_only and not it.absent}
    for it in SPECIES.values():
        if it.number in found and len(it.abilities) == 1:
            found[it.number].add(f"ability:{it.abilities[0]}")
    return found


def _named_in_log(lines: list[str]) -> set[str]:
    names = set()
    for line in lines:
        _, tag, *fields = line.split("|")
        if tag == "-end" and "[silent]" in fields and fields[1] in ("Protosynthesis", "Quark Drive"):
            continue  # sent on leaving, whether or not the ability had begun
        for field in fields if tag not in ("move", "-hint") else fields[3:]:
            kind, name = re.findall(r"^(?:\[\w+\] )?(?:(\w+): )?(.*)", field)[0]
            if to_id(name) in ABILITIES and kind in ("", "ability"):
                names.add(f"ability:{to_id(name)}")
            elif to_id(name) in ITEMS and kind in ("", "item"):
                names.add(f"item:{to_id(name)}")
    return names


def read_battles(path: Path) -> list[Battle]:
    return [json.loads(line) for line in lzma.decompress(path.read_bytes()).splitlines()]


def _show(battle: Battle, index: int, found: list[str]) -> None:
    print(f"\n{battle['id']}, state {index}:", battle["steps"][index - 1] if index else "the start")
    print(*(f"    {line}" for line in battle["log"][index]), *(f"  ! {line}" for line in found[:4]), sep="\n")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", default="1", help="any text")
    parser.add_argument("--count", type=int, default=500)
    parser.add_argument("--with", dest="favoured", nargs="+", default=[], metavar="ID", help="ids to draw often")
    parser.add_argument("--theme", type=int, default=0, help="favour this many random ids in each battle")
    parser.add_argument("--dealt", action="store_true", help="the teams that a server deals, not any legal ones")
    parser.add_argument("--format", default="kanto")
    parser.add_argument("--show", type=int, default=5, help="how many differences to print")
    parser.add_argument("--save", type=Path, help="add the battles to this .jsonl.xz file")
    parser.add_argument("--save-differing", type=Path, help="add only those that differ")
    options = parser.parse_args()

    failures = states = 0
    for first in range(0, options.count, BATCH):
        names = [f"{options.seed}-{number}" for number in range(first, min(first + BATCH, options.count))]
        scripts = [draw_script(name, options.format, options.favoured, options.theme, options.dealt) for name in names]
        battles = [script | answer for script, answer in zip(scripts, ask_showdown(["sim"], scripts), strict=True)]
        differing = [(battle, found) for battle in battles if (found := first_difference(battle))]
        for battle, found in differing[: max(0, options.show - failures)]:
            _show(battle, *found)
        failures += len(differing)
        states += sum(len(battle["states"]) for battle in battles)
        for path, kept in ((options.save, battles), (options.save_differing, [battle for battle, _ in differing])):
            if path:
                with lzma.open(path, "at", encoding="utf-8") as file:
                    file.writelines(json.dumps(battle, separators=(",", ":")) + "\n" for battle in kept)
    print(f"\n{options.count - failures} of {options.count} battles match in full; Showdown gave {states} states")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
