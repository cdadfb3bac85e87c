import asyncio

from arena.match.alarm import Alarm


async def test_it_rings_at_the_latest_deadline_whether_sooner_or_later():
    rang = asyncio.Event()
    alarm, clock = Alarm(rang.set), asyncio.get_running_loop().time
    for first, then in ((0.01, 0.05), (3600, 0.05)):
        rang.clear()
        began = clock()
        alarm.set(first)
        alarm.set(then)
        await asyncio.wait_for(rang.wait(), 20)
        assert clock() - began > 0.04


async def test_a_cleared_or_closed_alarm_is_silent():
    rings = []
    for stop in (Alarm.clear, Alarm.close):
        alarm = Alarm(lambda: rings.append(1))
        alarm.set(0)
        stop(alarm)
    await asyncio.sleep(0.01)
    assert rings == []
