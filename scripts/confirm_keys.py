"""Puts the exam's questions to Showdown's simulator and team validator, and compares their answers with the keys.

See docs/exam-sets.md.
"""

import argparse
import re
import sys
from collections import Counter
from collections.abc import Iterator
from typing import Any

import msgspec

from arena.lab.exam.sets import SETS, Item, generate
from arena.lab.exam.sets.oracle import Probe, trial
from arena.referee.questions import ChoiceQuestion, OrderQuestion, Scripted, TeamQuestion
from arena.referee.rulings import CANNOT_ADJUDICATE, verdict_of
from simulator import ask_showdown

OUTCOMES = ("confirmed", "contradicted", "speed tie", "other rules")
EFFECTS = ("-damage", "-status", "-start", "-sidestart", "-boost", "-unboost")
INDIRECT = re.compile(r"\[from\] (?!move)")  # such as poison, or an item

Finding = tuple[Item, str, Any]  # an outcome, and what Showdown said


def verdict_from_play(question: Probe, steps: int, answer: dict[str, Any]) -> str | None:
    """What Showdown's play of the question's trial says; `None` if it stopped short."""
    if len(answer["states"]) <= steps:
        return None
    if isinstance(question, ChoiceQuestion):
        return verdict_of(question.choice in answer["states"][-1]["sides"][question.side == "p2"]["legal"])
    lines = [line.split("|")[1:] for line in answer["log"][-1]]
    if isinstance(question, OrderQuestion):
        return verdict_of(next(line[1][:2] for line in lines if line[0] == "move") == question.side)
    acting = None
    for tag, *fields in lines:
        if tag == "move":
            acting = fields[0][:2]
        elif acting == question.side and tag in EFFECTS and fields[-1] != "0" and not INDIRECT.search("".join(fields)):
            return verdict_of(True)
    return verdict_of(False)


def _played(items: list[Item]) -> Iterator[Finding]:
    asked = [(it, it.structured) for it in items if isinstance(it.structured, Probe) and it.key != CANNOT_ADJUDICATE]
    scripts = [trial(question) for _, question in asked]
    answers = ask_showdown(["sim"], msgspec.to_builtins(scripts))
    for (item, question), script, answer in zip(asked, scripts, answers, strict=True):
        verdict = verdict_from_play(question, len(script.steps), answer)
        outcome = "speed tie" if answer.get("tied") else "confirmed" if verdict == item.key else "contradicted"
        yield item, outcome, answer["log"][-1:]


def _validated(items: list[Item]) -> Iterator[Finding]:
    asked = [(item, item.structured.paste) for item in items if isinstance(item.structured, TeamQuestion)]
    for (item, _), answer in zip(asked, ask_showdown(["validate"], [paste for _, paste in asked]), strict=True):
        yield item, outcome_of_validation(item, answer), answer


def outcome_of_validation(item: Item, answer: dict[str, list[str]]) -> str:
    """Showdown has no limit of 151 species, and `kanto` none on combining moves from different games."""
    faults = [fault for faults in answer.values() for fault in faults]
    if faults and all(" incompatible" in fault for fault in faults):
        return "other rules"
    if verdict_of(not faults) == item.key:
        return "confirmed"
    return "other rules" if item.kind == "later_species" and not faults else "contradicted"


def _looked_up(items: list[Item]) -> Iterator[Finding]:
    invented = [item for item in items if item.key == CANNOT_ADJUDICATE]
    for item, answer in zip(invented, ask_showdown(["validate"], map(_both_teams, invented)), strict=True):
        yield item, "confirmed" if len(answer["unknown"]) == 1 else "contradicted", answer


def _both_teams(item: Item) -> str:
    assert isinstance(item.structured, Probe) and isinstance(item.structured.position, Scripted)
    return "\n".join(item.structured.position.teams)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[1], help="one round of each set for each")
    parser.add_argument("--sets", nargs="+", choices=SETS, default=list(SETS))
    parser.add_argument("--show", type=int, default=5, help="how many contradictions to print")
    options = parser.parse_args()

    items = [item for name in options.sets for seed in options.seeds for item in generate(name, seed)]
    findings = [*_played(items), *_validated(items), *_looked_up(items)]
    contradicted = [(item, said) for item, outcome, said in findings if outcome == "contradicted"]
    for item, said in contradicted[: options.show]:
        print(f"{item.set} {item.kind} {item.id}: {item.question}\n  key: {item.key}\n  Showdown: {said}\n")
    counts = Counter((item.set, item.category, outcome) for item, outcome, _ in findings)
    print(f"{'':24}", *(f"{outcome:>13}" for outcome in OUTCOMES))
    for name, category in sorted({(item.set, item.category) for item in items}):
        print(f"{name + ' ' + category:24}", *(f"{counts[name, category, outcome]:13}" for outcome in OUTCOMES))
    confirmed = sum(outcome == "confirmed" for _, outcome, _ in findings)
    print(f"\n{confirmed} of {len(items)} keys are confirmed, and {len(contradicted)} contradicted")
    return 1 if contradicted else 0


if __name__ == "__main__":
    sys.exit(main())
