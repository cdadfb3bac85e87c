#!/usr/bin/env python3
"""Kill a loaded server at random moments, and check that nothing was lost; or watch memory over many battles.

    python scripts/compiled.py scripts/soak.py --kills 50
    python scripts/compiled.py scripts/soak.py --memory 20000

The load is the real client library: ladder games, invited games between clients and against a built-in bot, under
verified and declared names, and a spectator at each invited game. Exits with 1 if a check fails.
"""

import argparse
import asyncio
import re
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import aclosing, asynccontextmanager, suppress
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from typing import Any, TypeVar

import httpx
import msgspec
import psutil

from arena.engine import COMPILED
from arena.remote.line import Dialer, Line
from arena.store import read_records
from arena_agents import RESIGN, Agent, Patience, PlayError, Request, play, play_ladder
from arena_protocol.api import BattleList, CreatedBattle, Handle, Leaderboard
from arena_protocol.frames import End
from soak_checks import ARENA, CHECKS, Evidence, Witness

HANDLES = ["Misty", "Brock"]
NAMES = [*HANDLES, "Gary", "カスミ"]
PATIENCE = Patience(outage=120, longest_pause=0.25)  # Short pauses, so that everyone is back before the next kill.
LAST_BATTLES_SECONDS = 120
MEMORY_MARGIN = 1.05

_Result = TypeVar("_Result")


class Server:
    """`arena serve` on one file, and after its first start on one port."""

    def __init__(self, db: Path, http: httpx.AsyncClient) -> None:
        self.db = db
        self.http = http
        self.url = "http://127.0.0.1:0"
        self.starts = 0
        self.up = asyncio.Event()
        self.process: asyncio.subprocess.Process

    async def start(self) -> None:
        command = [*ARENA, "serve", "--db", str(self.db), "--port", self.url.rpartition(":")[2]]
        log = self.db.with_suffix(".log")
        with log.open("ab") as errors:
            self.process = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE, stderr=errors)
        address = re.search(r"http://\S+", (await self.process.stdout.readline()).decode())
        if address is None:
            raise RuntimeError(f"The server did not start. Its log ends:\n{log.read_text()[-2000:]}")
        self.url = address[0]
        self.starts += 1
        self.up.set()

    async def kill(self) -> None:
        self.up.clear()
        with suppress(ProcessLookupError):
            self.process.kill()
        await self.process.wait()

    async def call(self, method: str, path: str, answer: type[_Result], **options: Any) -> _Result:
        response = await self.http.request(method, self.url + path, **options)
        return msgspec.json.decode(response.raise_for_status().content, type=answer)

    async def reach(self, begin: Callable[[], Awaitable[_Result]], witness: Witness | None = None) -> _Result:
        """A client gives up at once on a server that it has never reached, so one that began at a kill begins again."""
        while True:
            await self.up.wait()
            starts = self.starts
            try:
                return await begin()
            except (httpx.TransportError, PlayError):
                if (self.up.is_set() and starts == self.starts) or (witness is not None and witness.has_heard):
                    raise


@asynccontextmanager
async def running_server(db: Path) -> AsyncIterator[Server]:
    async with httpx.AsyncClient(trust_env=False, timeout=60) as http:
        server = Server(db, http)
        await server.start()
        try:
            yield server
        finally:
            await server.kill()


class Attacker(Agent):
    """Chooses a move at random if it can, so that battles are short."""

    def __init__(self, witness: Witness, seed: int) -> None:
        super().__init__(seed)
        self._witness = witness

    async def choose(self, request: Request) -> str:
        await asyncio.sleep(self.rng.uniform(0, 0.02))
        answer = self.rng.choice([choice for choice in request.legal if choice.startswith("move")] or request.legal)
        self._witness.note_answer(request, answer)
        return answer


class Load:
    """Keeps battles going until `finish`."""

    def __init__(self, server: Server, secrets: dict[str, str], rng: Random) -> None:
        self.witnesses: list[Witness] = []
        self._server = server
        self._secrets = secrets
        self._rng = rng
        self._closing = False
        self._hosts: list[asyncio.Task[None]] = []
        self._climbers: dict[asyncio.Task[Any], tuple[str, Witness]] = {}

    def begin(self, tasks: asyncio.TaskGroup, width: int) -> None:
        for _ in range(width):
            self._hosts += [tasks.create_task(self._host(against_bot)) for against_bot in (False, True)]
            for name in NAMES:
                tasks.create_task(self._climb(name))

    async def finish(self) -> None:
        self._closing = True
        await asyncio.wait(self._hosts)
        # The ladder's last waiters are all one player, who will meet no one.
        while len({name for name, _ in self._climbers.values()}) > 1 or self._anyone_is_seated():  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        for task in self._climbers:
            task.cancel()

    def _anyone_is_seated(self) -> bool:
        return any(witness.is_seated for _, witness in self._climbers.values())

    def _witness(self) -> Witness:
        self.witnesses.append(Witness())
        return self.witnesses[-1]

    def _options(self, name: str, witness: Witness) -> dict[str, Any]:
        return {
            "name": name,
            "secret": self._secrets.get(name),
            "codec": self._rng.choice(["json", "msgpack"]),
            "team": self._rng.choice([None, None, "rain"]),
            "patience": PATIENCE,
            "on_frame": witness.note_frame,
        }

    async def _climb(self, name: str) -> None:
        task = asyncio.current_task()
        while not self._closing:
            witness = self._witness()
            self._climbers[task] = (name, witness)
            options = self._options(name, witness) | {"seed": self._rng.getrandbits(32), "on_game": witness.note_game}
            await self._server.reach(partial(play_ladder, self._server.url, partial(Attacker, witness), **options))
        self._climbers.pop(task, None)

    async def _host(self, against_bot: bool) -> None:
        order = {"p2": {"agent": "random"}} if against_bot else {}
        while not self._closing:
            create = partial(self._server.call, "POST", "/api/battles", CreatedBattle, json=order)
            battle = await self._server.reach(create)
            seats = zip((battle.p1_url, battle.p2_url), self._rng.sample(NAMES, 2), strict=True)
            await asyncio.gather(self._watch(battle.watch_url), *(self._sit(url, name) for url, name in seats if url))

    async def _sit(self, url: str, name: str) -> None:
        witness = self._witness()
        agent = Attacker(witness, self._rng.getrandbits(32))
        witness.note_end(await self._server.reach(partial(play, url, agent, **self._options(name, witness)), witness))

    async def _watch(self, url: str) -> None:
        witness = self._witness()

        async def follow() -> None:
            async with aclosing(Line(Dialer(patience=PATIENCE), url)) as line:
                while not isinstance(frame := await line.receive(), End):
                    witness.note_frame(frame)
                witness.note_frame(frame)

        await self._server.reach(follow, witness)


async def soak(db: Path, kills: int, width: int, seed: int, longest_life: float = 3) -> Evidence:
    """`width` scales the load: about four battles at once for each."""
    rng = Random(seed)
    async with running_server(db) as server:
        handles = [await server.call("POST", "/api/handles", Handle, json={"name": name}) for name in HANDLES]
        load = Load(server, {handle.name: handle.secret for handle in handles}, rng)
        async with asyncio.TaskGroup() as tasks:
            load.begin(tasks, width)
            for _ in range(kills):
                await asyncio.sleep(rng.uniform(0, longest_life))
                await server.kill()
                await server.start()
            await asyncio.wait_for(load.finish(), LAST_BATTLES_SECONDS)
        pages = [await server.call("GET", "/api/battles", BattleList, params={"limit": 200})]
        while before := pages[-1].next:
            pages.append(await server.call("GET", "/api/battles", BattleList, params={"limit": 200, "before": before}))
        board = await server.call("GET", "/api/leaderboard", Leaderboard)
    records = {record.id: record for record in read_records(str(db))}
    return Evidence(db, load.witnesses, records, [battle for page in pages for battle in page.battles], board)


def report(evidence: Evidence, kills: int) -> bool:
    started = [record for record in evidence.records.values() if record.steps]
    told = sum(len(witness.statements) for witness in evidence.witnesses)
    print(f"{kills} kills, {len(started):,} battles, {sum(len(record.steps) for record in started):,} steps")
    print(f"{told:,} frames checked, {sum(witness.returns for witness in evidence.witnesses):,} reconnections")
    print(f"{sum(battle.rated for battle in evidence.summaries):,} rated results")
    print(f"{len(evidence.records) - len(started)} more were being made at a kill, and never started")
    passed = True
    for claim, check in CHECKS.items():
        faults = list(check(evidence))
        print(f"FAILED, {len(faults)} times: {claim}" if faults else f"ok: {claim}", *faults[:10], sep="\n  ")
        passed &= not faults
    return passed


class Brief(Agent):
    """In seat p1 it resigns on turn 3, nine times in ten. Seats are drawn, so ratings stay near and pairing quick."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._plays_out = self.rng.random() < 0.1

    def choose(self, request: Request) -> str:
        plays_on = self._plays_out or request.turn < 3 or request.view.seat == "p2"
        return self.rng.choice(request.legal) if plays_on else RESIGN


async def watch_memory(db: Path, battles: int, width: int) -> bool:
    """Two ladder players in this process."""
    ended, sizes = count(1), []
    async with running_server(db) as server:
        processes = [psutil.Process(), psutil.Process(server.process.pid)]

        def sample(_: object) -> None:
            if (number := next(ended)) % (battles // 10) == 0:
                sizes.append([process.memory_info().rss / 1e6 for process in processes])
                print(f"{number:7,} battles: client {sizes[-1][0]:.1f} MB, server {sizes[-1][1]:.1f} MB", flush=True)

        enter = partial(play_ladder, server.url, Brief, battles, 4 * width)
        tally, _ = await asyncio.gather(enter(name="Red", on_game=sample), enter(name="Blue"))
    is_flat = sizes[-1][0] <= MEMORY_MARGIN * sizes[1][0]
    print(dict(tally))
    print("ok:" if is_flat else "FAILED:", f"the client grew by under {MEMORY_MARGIN - 1:.0%} after the first fifth")
    return is_flat and not tally["failed"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--memory", type=int, metavar="BATTLES", help="kill nothing, and print resident memory")
    parser.add_argument("--width", type=int, default=8, help="a quarter of the battles at once")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, metavar="DIR", help="a new folder for the database and the server's log")
    args = parser.parse_args()
    if args.width < 1 or (args.memory is not None and args.memory < 10):
        parser.error("--width must be at least 1, and --memory at least 10")
    if args.keep is not None and args.keep.exists():
        parser.error(f"{args.keep} exists")
    began = time.perf_counter()
    with tempfile.TemporaryDirectory() as scratch:
        db = (args.keep or Path(scratch)) / "arena.db"
        db.parent.mkdir(parents=True, exist_ok=True)
        if args.memory is not None:
            passed = asyncio.run(watch_memory(db, args.memory, args.width))
        else:
            passed = report(asyncio.run(soak(db, args.kills, args.width, args.seed)), args.kills)
    print(f"{time.perf_counter() - began:.0f} s, {'compiled' if COMPILED else 'interpreted'} engine")
    sys.exit(0 if passed else 1)


if __name__ == "__main__":
    main()
