import asyncio

from arena.match.alarm import Alarm


async def test_it_rings_once_at_the_latest_deadline_whether_sooner_or_later():
    now, rings = asyncio.get_running_loop().time, asyncio.Queue()
    alarm = Alarm(lambda _late: rings.put_nowait(now()))
    for first, latest in ((0.01, 0.1), (3600, 0.02)):
        started = now()
        alarm.set(started + first)
        alarm.set(started + latest)
        assert await asyncio.wait_for(rings.get(), 10) - started > latest - 0.005
    assert rings.empty()


async def test_a_cleared_or_closed_alarm_is_silent():
    rings = []
    for silence in (Alarm.clear, Alarm.close):
        alarm = Alarm(rings.append)
        alarm.set(asyncio.get_running_loop().time() + 0.01)
        silence(alarm)
    await asyncio.sleep(0.05)
    assert rings == []
