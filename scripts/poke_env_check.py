"""Has unmodified poke-env play on a fresh server, and checks what it believed at each request against our view.

Half of each format's games are by challenge and half by ladder; then its RL environment plays. A warning of poke-env's,
a hang or a wrong belief makes the exit status 1. See docs/showdown.md.
"""

import argparse
import asyncio
import json
import logging
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from random import Random

import numpy as np
from gymnasium.spaces import Box
from poke_env import AccountConfiguration, ServerConfiguration
from poke_env.battle import Battle
from poke_env.environment import SinglesEnv
from poke_env.player import BattleOrder, Player
from poke_env.teambuilder import Teambuilder

from arena.dealing import deal_team, random_team
from arena.engine import EVERYTHING, Team, decode_events, decode_position, decode_setup, legal, view
from arena.engine.formats import get_format
from arena.engine.teams import write_team
from arena.replay.record import Record
from arena.showdown.spelling import wire_format
from arena.store import read_records
from arena_protocol import SEATS
from poke_env_beliefs import Doubts, Facts, believed, differences, known

AT_ONCE = 20
PATIENCE = 20  # seconds with no request, and it counts as a hang


class Complaints(logging.Handler):
    def __init__(self) -> None:
        super().__init__(25)  # The level at which poke-env logs a refused choice.
        self.counts = Counter[str]()

    def emit(self, record: logging.LogRecord) -> None:
        error = f" {record.exc_info[1]!r}" if record.exc_info else ""
        self.counts[record.getMessage()[: 40 if error else 150] + error[:300]] += 1


class Teams(Teambuilder):
    """As many from the library as drawn from all that is legal."""

    def __init__(self, format_id: str, seed: str) -> None:
        self._format_id, self._rng = format_id, Random(seed)

    def yield_team(self) -> str:
        team = self._rng.choice([deal_team, random_team])(self._format_id, self._rng)
        return self.join_team(self.parse_showdown_team(write_team(Team(team.sets))))


class Believer(Player):
    """Plays at random, and notes what poke-env has worked out, each time that it is asked to choose."""

    def __init__(self, name: str, format_id: str, server: ServerConfiguration) -> None:
        self.beliefs: dict[tuple[str, str, int], Facts] = {}
        super().__init__(
            AccountConfiguration(name, None),
            battle_format=wire_format(format_id),
            server_configuration=server,
            max_concurrent_battles=AT_ONCE,
            start_timer_on_battle_start=True,
            log_level=25,
            team=None if get_format(format_id).generated else Teams(format_id, name),
        )

    def choose_move(self, battle: Battle) -> BattleOrder:
        self._note(battle)
        return self._luck(battle).choice(battle.valid_orders)

    def teampreview(self, battle: Battle) -> str:
        self._note(battle)
        return "/team " + "".join(self._luck(battle).sample("123456", 6))

    def _luck(self, battle: Battle) -> Random:
        return Random(f"{list(battle.team)} {battle.last_request['rqid']}")

    def _note(self, battle: Battle) -> None:
        key = (battle.battle_tag.rpartition("-")[2], battle.player_role, battle.last_request["rqid"])
        self.beliefs[key] = believed(battle)


class Environment(SinglesEnv):
    def __init__(self, server: ServerConfiguration, format_id: str) -> None:
        team = None if get_format(format_id).generated else Teams(format_id, "environment")
        super().__init__(battle_format=wire_format(format_id), server_configuration=server, log_level=25, team=team)
        self.observation_spaces = {agent: Box(0, np.inf, (1,), np.float32) for agent in self.possible_agents}

    def embed_battle(self, battle: Battle) -> np.ndarray:
        return np.array([battle.turn], np.float32)

    def calc_reward(self, battle: Battle) -> float:
        return self.reward_computing_helper(battle, victory_value=1)


@contextmanager
def fresh_server(db: Path) -> Iterator[str]:
    command = [sys.executable, "-c", "from arena.cli import main; main()", "serve", "--port", "0", "--db", str(db)]
    log = db.with_suffix(".log")
    with log.open("w") as errors, subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors) as process:
        try:
            yield re.search(r"http://[^\s/]+", process.stdout.readline().decode())[0]
        finally:
            logging.disable()  # poke-env would report the server's going.
            process.terminate()
            sys.stderr.writelines(line for line in log.read_text().splitlines(True) if '"level": "info"' not in line)


async def unless_hung(player: Believer, *work: Awaitable[None]) -> None:
    playing, requests = asyncio.gather(*work), -1
    while not playing.done():
        if requests == (requests := len(player.beliefs)):
            sys.exit(f"{player.username} hangs in {[tag for tag, it in player.battles.items() if not it.finished]}.")
        await asyncio.wait([playing], timeout=PATIENCE)
    playing.result()


async def play(server: ServerConfiguration, format_id: str, games: int) -> dict[tuple[str, str, int], Facts]:
    red, blue = (Believer(f"{colour} {format_id}", format_id, server) for colour in ("Red", "Blue"))
    await unless_hung(red, red.battle_against(blue, n_battles=games - games // 2))
    await unless_hung(red, red.ladder(games // 2), blue.ladder(games // 2))
    assert red.n_finished_battles == blue.n_finished_battles == games
    assert (red.n_won_battles, red.n_lost_battles) == (blue.n_lost_battles, blue.n_won_battles)
    return red.beliefs | blue.beliefs


def play_environment(server: ServerConfiguration, format_id: str, episodes: int) -> int:
    """Every other episode is cut short by a reset, which forfeits. Gives the number of steps."""
    environment, rng, steps = Environment(server, format_id), np.random.default_rng(0), 0
    for episode in range(episodes):
        seen, _ = environment.reset()
        for _ in range(5000 if episode % 2 else 10):
            if environment.agents:
                masks = {agent: np.flatnonzero(seen[agent]["action_mask"]) for agent in environment.agents}
                seen, *_ = environment.step({agent: rng.choice(mask) for agent, mask in masks.items()})
                steps += 1
    environment.close()
    return steps


def judge(record: Record, beliefs: dict[tuple[str, str, int], Facts]) -> Iterator[tuple[str, str]]:
    """A verdict for each request, and what differs."""
    setup, doubts = decode_setup(record.setup), Doubts()
    for number, step in enumerate(record.steps[:-1], 1):
        state = decode_position(setup, step.position)
        doubts.learn(view(state, EVERYTHING), decode_events(step.events))
        for side, seat in enumerate(SEATS):
            if choices := [choice.text for choice in legal(state, side)]:
                found = differences(beliefs[record.id, seat, number], known(view(state, side), choices))
                excuses = {doubts.excuse(name, side) for name in found}
                where = f"{record.id} {seat} turn {state.turn}: {found}"
                yield "agrees" if not found else "WRONG" if None in excuses else f"uncertain: {min(excuses)}", where


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=["gen9randombattle=1000", "gen9ou=200"], metavar="FORMAT=GAMES")
    parser.add_argument("--episodes", type=int, default=10, help="of the RL environment, in each format")
    parser.add_argument("--server", nargs=2, metavar=("URL", "DB"), help="a running server, in place of a fresh one")
    options = parser.parse_args()
    games = {name: int(count) for name, _, count in (it.partition("=") for it in options.games)}
    logging.getLogger().addHandler(complaints := Complaints())
    beliefs, steps, verdicts, wrong = {}, 0, Counter[str](), {}
    with tempfile.TemporaryDirectory() as folder:
        url, db = options.server or (None, Path(folder, "arena.db"))
        with nullcontext(url) if url else fresh_server(db) as url:
            server = ServerConfiguration(f"ws{url.removeprefix('http')}/showdown/websocket", f"{url}/showdown/login")
            for format_id, count in games.items():
                beliefs |= asyncio.run(play(server, format_id, count))
                steps += play_environment(server, format_id, options.episodes) if options.episodes else 0
        endings = Counter[str]()
        for record in read_records(str(db), sorted({battle for battle, _, _ in beliefs})):
            endings[record.reason] += 1
            for verdict, where in judge(record, beliefs):
                verdicts[verdict] += 1
                if verdict == "WRONG":
                    wrong.setdefault(record.id, where)
    print(*list(wrong.values())[:30], sep="\n", file=sys.stderr)
    report = {"games": games, "endings": endings, "requests": verdicts, "environment_steps": steps}
    print(json.dumps(report | {"warnings": complaints.counts}, indent=1))
    return int(bool(wrong or complaints.counts or set(endings) != {"rules"}))


if __name__ == "__main__":
    sys.exit(main())
