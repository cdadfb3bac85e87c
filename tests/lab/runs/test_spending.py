import asyncio

from arena.lab.runs.spending import Purse
from arena_protocol.accounts import Decision


async def test_many_deciding_at_once_pass_the_limit_by_less_than_one_decision():
    purse, at_once, most = Purse(tokens=1005), set(), []

    async def decide(holder):
        while not await purse.hold(holder):
            at_once.add(holder)
            await asyncio.sleep(0)
            most.append(len(at_once))
            at_once.remove(holder)
            purse.pay([Decision(1, 1, "", "model", 0, input_tokens=6, output_tokens=3, presumed_tokens=1)])
            purse.release(holder)
        purse.release(holder)

    await asyncio.gather(*map(decide, range(8)))
    assert (purse.spent.tokens, max(most)) == (1010, 8)
