"""`arena serve`, as a process."""

import asyncio
import json
import signal
import socket
import sys

import pytest

from arena.replay.verify import verify
from arena.store import read_records
from tests.serving import (
    PATIENCE,
    arena,
    connected,
    create_battle,
    finish,
    http,
    refusal_at,
    running_server,
    seated,
    server_process,
)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
async def test_it_stops_cleanly_in_the_middle_of_a_battle_and_has_logged_no_token(tmp_path, stop):
    async with server_process(tmp_path / "arena.db") as (process, server):
        battle = await create_battle(server, p2={"agent": "random"})
        assert await refusal_at(battle["p1_url"].replace("p1", "p2")) == "bad_token"
        async with seated(battle["p1_url"]) as red:
            await red.read("request")
            process.send_signal(stop)
            status, out, log = await finish(process)
            await red.socket.wait_closed()
    assert (status, out, red.socket.close_code) == (0, "", 1012)
    lines = [json.loads(line) for line in log.splitlines()]
    assert ({line["level"] for line in lines}, lines[-1]["event"]) == ({"info"}, "battle created")
    assert not any(url.partition("token=")[2] in log for url in (battle["p1_url"], red.joined["resume_url"]))
    assert not (tmp_path / "arena.db-wal").exists()


async def test_every_announced_step_outlives_a_kill(tmp_path):
    db = tmp_path / "arena.db"
    async with server_process(db) as (process, server):
        battle = await create_battle(server, p2={"agent": "random"})
        async with seated(battle["p1_url"]) as red:
            for _ in range(3):
                await red.answer(await red.read("request"))
            request = await red.read("request")
            process.kill()
    (record,) = read_records(str(db))
    assert (len(record.steps), verify(record).outcome) == (request["id"], "verified")
    async with running_server(db) as server, connected(f"ws{server[4:]}/api/battles/{battle['id']}/watch") as fan:
        assert (await fan.read("watching"))["steps"] == request["id"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
async def test_play_goes_on_when_a_full_disk_has_room_again(tmp_path):
    import resource

    async with server_process(tmp_path / "arena.db") as (process, server):
        battle = await create_battle(server, p2={"agent": "random"})
        async with seated(battle["p1_url"]) as red:
            request = await red.read("request")
            usual = resource.getrlimit(resource.RLIMIT_FSIZE)
            resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (1, usual[1]))
            await red.answer(request)
            while b"store refuses writes" not in await asyncio.wait_for(process.stderr.readuntil(), PATIENCE):
                pass
            resource.prlimit(process.pid, resource.RLIMIT_FSIZE, usual)
            assert (await red.play_out())["reason"] == "rules"
    assert [verify(record).outcome for record in read_records(str(tmp_path / "arena.db"))] == ["verified"]


async def test_a_public_url_is_used_in_every_url(tmp_path):
    async with server_process(tmp_path / "arena.db", "--public-url", "https://arena.invalid/games/") as (_, server):
        battle = await create_battle(server)
    assert battle["watch_url"] == f"wss://arena.invalid/games/api/battles/{battle['id']}/watch"


async def test_a_port_in_use_is_one_line_and_makes_no_database(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        outcome = await arena("serve", "--port", port, "--db", tmp_path / "arena.db")
    assert outcome == (1, "", f"Port {port} is in use. Stop what is using it, or choose another with --port.\n")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ((), "No such file"),
        (("--public-url", "arena"), "public URL"),
        (("--limit", "conections=5"), "connections"),
        (("--limit", "connections=1.5"), "Expected int"),
        (("--choice-seconds", "nan"), "choice_seconds"),
    ],
)
async def test_a_bad_option_is_one_line(tmp_path, options, reason):
    status, out, err = await arena("serve", "--port", 0, "--db", tmp_path / "missing" / "arena.db", *options)
    assert (status, out, err.count("\n"), reason in err) == (1, "", 1, True)


async def test_the_clock_the_limits_and_the_operators_key_are_set_from_outside(tmp_path, monkeypatch):
    monkeypatch.setenv("ARENA_OPERATOR_KEY", "open-sesame")
    options = "--choice-seconds", 7, "--reserve-seconds", 0, "--limit", "connections=1_00", "--limit", "spectators=1"
    async with server_process(tmp_path / "arena.db", *options) as (_, server):
        order = {"seed": 1, "p2": {"agent": "random"}}
        made = await http("POST", f"{server}/api/battles", json=order, headers={"Authorization": "Bearer open-sesame"})
        async with seated(made.json()["p1_url"]) as red:
            clock = (await red.read("request"))["clock"]
        assert (0 < clock["left"] <= 7, clock["reserve"]) == (True, 0)
        assert "arena_connections_allowed 100.0" in (await http("GET", f"{server}/metrics")).text
