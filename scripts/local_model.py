#!/usr/bin/env python3
"""Play a real model behind llama.cpp's server, on one thread, and print what its harness recorded.

    python scripts/local_model.py SmolLM2-135M-Instruct.gguf constrain=true constrain=false,retries=0

Each argument after the file is a set of options for `llm:`. All play the same deals against `heuristic`.
"""

import argparse
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random

import httpx

from arena.engine import Team
from arena.engine.teams import library
from arena.lab.game import run_game
from arena.lab.table import Deal
from arena.roster import UnknownAgentError, load_agent
from arena_protocol.accounts import Decision

FORMAT = "kanto"
STARTING_SECONDS = 120


@contextmanager
def serving(program: str, weights: Path) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url = f"http://127.0.0.1:{port}"
    command = [program, "--model", str(weights), "--host", "127.0.0.1", "--port", str(port)]
    command += ["--threads", "1", "--parallel", "1", "--ctx-size", "8192", "--flash-attn", "on"]
    with (
        tempfile.TemporaryFile("w+", errors="replace") as log,
        subprocess.Popen(command, stdout=log, stderr=log) as server,
    ):
        try:
            deadline = time.monotonic() + STARTING_SECONDS
            while not is_ready(url):
                if server.poll() is not None or time.monotonic() > deadline:
                    log.seek(0)
                    sys.exit(f"{program} did not start:\n{log.read()[-1000:]}")
                time.sleep(0.2)
            yield f"{url}/v1"
        finally:
            server.kill()


def is_ready(url: str) -> bool:
    with suppress(httpx.TransportError):
        return httpx.get(f"{url}/health", trust_env=False).is_success
    return False


def play(spec: str, seeds: range, team_size: int) -> bool:
    """Whether every game had a result. The decisions so far are reported even after Ctrl-C."""
    agents, has_results = [], True
    try:
        for seed in seeds:
            first, second = (Team(it.sets[:team_size]) for it in Random(seed).sample(list(library(FORMAT).values()), 2))
            agents.append(load_agent(spec, seed))
            game = run_game(Deal(FORMAT, (first, second), seed), [agents[-1], load_agent("heuristic", seed)])
            print(f"  seed {seed}: score {game.score(0)} on turn {game.turn}", *(it.message for it in game.stops))
            has_results &= game.winner is not None
    finally:
        report([decision for agent in agents for decision in agent.decisions])
    return has_results


def report(decisions: list[Decision]) -> None:
    asked = [decision for decision in decisions if decision.by != "reflex"]
    if not asked:
        return
    proposals = [proposal for decision in asked for proposal in decision.proposals]
    claims = [holds for proposal in proposals for holds in proposal.claims.values()]
    rows = {
        "decisions by": dict(Counter(decision.by for decision in decisions)),
        "replies": sum(len(decision.replies) for decision in asked),
        "rejected": dict(Counter(kind for decision in asked for kind in decision.rejections)),
        "failed calls": sum(len(decision.errors) for decision in asked),
        "dead choices": f"{sum(bool(proposal.dead) for proposal in proposals)} of {len(proposals)}",
        "false claims": f"{claims.count(False)} of {len(claims)}",
        "tokens in, out": (sum(it.input_tokens for it in asked), sum(it.output_tokens for it in asked)),
        "median seconds": round(statistics.median(decision.seconds for decision in asked), 1),
        "first reply": ascii(next((reply for decision in asked for reply in decision.replies), ""))[:300],
    }
    for label, value in rows.items():
        print(f"  {label:<16}{value}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("weights", type=Path, help="a GGUF file")
    parser.add_argument("options", nargs="*", default=["constrain=true"])
    parser.add_argument("--server", default="llama-server", help="llama.cpp's server program")
    parser.add_argument("--games", type=int, default=1)
    parser.add_argument("--team-size", type=int, default=6, choices=range(1, 7), help="fewer make a quicker game")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_intermixed_args()
    if args.games < 1:
        parser.error("--games must be at least 1")
    if not shutil.which(args.server):
        parser.error(f"No program {args.server!r}. Install llama.cpp, or give its server with --server.")
    has_results = True
    with serving(args.server, args.weights) as url:
        for options in args.options:
            print(f"{args.weights.stem} with {options}", flush=True)
            spec = f"llm:local:{args.weights.stem},url={url},{options}"
            try:
                has_results &= play(spec, range(args.seed, args.seed + args.games), args.team_size)
            except UnknownAgentError as error:
                parser.error(str(error))
            except KeyboardInterrupt:
                sys.exit(130)
    sys.exit(0 if has_results else 1)


if __name__ == "__main__":
    main()
