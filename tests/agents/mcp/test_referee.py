from tests.agents.mcp.assistant import assistant_at, choices_in


async def test_an_imagined_position_needs_no_battle():
    async with assistant_at() as assistant:
        duel = {"ask": "effect", "choice": "Earthquake", "yours": "Rhydon", "theirs": "Zapdos @ Leftovers"}
        assert (await assistant.call("ask_referee", **duel)).startswith("illegal\n")
        assert (await assistant.call("ask_referee", **duel, field="gravity")).startswith("legal\n")
        assert (await assistant.call("ask_referee", **duel, for_opponent=True)).startswith("cannot-adjudicate\n")
        assert "foe_choice" in await assistant.refusal("ask_referee", **duel | {"ask": "order"})
        assert "theirs" in await assistant.refusal("ask_referee", ask="hit", choice="Surf", yours="Mew")
        assert "create_battle" in await assistant.refusal("ask_referee", ask="hit", choice="Surf")
        assert "3.4 Choice lock" in await assistant.call("read_rulebook")


async def test_an_imagined_position_is_judged_in_the_format_named():
    async with assistant_at() as assistant:
        duel = {"ask": "choice", "choice": "Surf", "yours": "Lapras, tera water", "theirs": "Rhydon"}
        assert "kanto has no Terastallization" in await assistant.refusal("ask_referee", **duel)
        duel = {"ask": "effect", "choice": "Earthquake", "yours": "Great Tusk", "theirs": "Zapdos, no item, tera spent"}
        assert (await assistant.call("ask_referee", **duel, format="gen9ou")).startswith("illegal\n")
        assert (await assistant.call("ask_referee", **duel, format="gen3ou")).startswith("cannot-adjudicate\n")


async def test_a_battle_is_judged_from_the_assistants_own_view():
    async with assistant_at() as assistant:
        choice = choices_in(await assistant.call("create_battle", opponent="random", team="rain"))[0]
        assert (await assistant.call("ask_referee", ask="choice", choice=choice)).startswith("legal\n")
        assert (await assistant.call("ask_referee", ask="choice", choice="switch 1")).startswith("illegal\n")
        # Whoever leads for the bot, its moves and PP are not in view.
        reply = await assistant.call("ask_referee", ask="choice", choice="Struggle", for_opponent=True)
        assert reply.startswith("cannot-adjudicate\n")
