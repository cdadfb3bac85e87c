"""Times the referee on small and large questions, and how long a server takes to answer while it is kept busy."""

import asyncio
import statistics
import tempfile
import time

import httpx
import msgspec

from arena.engine import COMPILED, start, view
from arena.engine.teams import library_team
from arena.gateway.server import serving
from arena.referee import Question, rule_on
from arena.referee.questions import Described, Scripted, Seen, Step, compose

PAIR = "Mew\n- Surf\n\nLapras\n- Surf"
LONGEST = (Step(("switch 2", "switch 2")), Step(("switch 1", "switch 1"))) * 499
VIEW = view(start("kanto", library_team("rain", "kanto"), library_team("sun", "kanto"), 0)[0], 0)
QUESTIONS = {
    "Damage, after a script of 30 turns": compose(
        "damage", "Surf", position=Scripted(teams=(PAIR, PAIR), steps=LONGEST[:30])
    ),
    "Damage, after a script of 998 turns": compose(
        "damage", "Surf", position=Scripted(teams=(PAIR, PAIR), steps=LONGEST)
    ),
    "A choice, from a view": compose("choice", "switch 2", position=Seen(view=VIEW)),
    "Damage, from a view": compose("damage", "Surf", position=Seen(view=VIEW)),
    "Damage of 2 to 5 hits, with only the two species known": compose(
        "damage", "Rock Blast", position=Described(p1="Cloyster", p2="Snorlax")
    ),
}


def seconds(question: Question) -> float:
    began = time.process_time()
    rule_on(question)
    return time.process_time() - began


async def health_delays(question: Question) -> list[float]:
    with tempfile.TemporaryDirectory() as folder:
        async with serving(f"{folder}/arena.db") as url, httpx.AsyncClient(base_url=url, timeout=60) as client:
            body = msgspec.json.encode(question)
            asking = asyncio.gather(*(client.post("/api/rules/ask", content=body) for _ in range(3)))
            delays = []
            while not asking.done():
                began = time.perf_counter()
                await client.get("/healthz")
                delays.append(time.perf_counter() - began)
                await asyncio.sleep(0.02)
            for response in await asking:
                response.raise_for_status()
            return delays


if __name__ == "__main__":
    print("Compiled engine" if COMPILED else "Interpreted engine")
    for name, question in QUESTIONS.items():
        print(f"{name}: {1000 * statistics.median(seconds(question) for _ in range(3)):.0f} ms")
    delays = asyncio.run(health_delays(question))
    print(f"/healthz meanwhile: median {1000 * statistics.median(delays):.0f} ms, most {1000 * max(delays):.0f} ms")
