import shlex

import pytest

from arena.lab.runs.folder import RunError
from arena.lab.subjects.opening import open_subject
from arena.lab.subjects.subject import Ask, Tool, ToolCall, Usage
from arena.lab.subjects.written_tools import read_call

ASK = Ask("Be brief.", ["Question: Pokémon?"])


async def reply_of(script, ask=ASK, options=""):
    return await open_subject(f"cmd:sh -c {shlex.quote(script)}{options}").ask(ask, Usage())


async def test_a_program_reads_the_whole_exchange():
    reply = await reply_of("cat", ASK._replace(turns=[*ASK.turns, "Yes.", "Sure?"]))
    assert reply.text == "Be brief.\n\nQuestion: Pokémon?\n\nYou replied: Yes.\n\nSure?\n"


async def test_a_program_need_not_read_a_long_prompt():
    assert (await reply_of("echo no", ASK._replace(turns=["word " * 100_000]))).text == "no\n"


@pytest.mark.parametrize(
    ("script", "options", "fault", "detail"),
    [
        ("echo oops >&2; exit 3", "", "crashed", "status 3 before it answered. Its stderr ends:\noops"),
        ("yes", "", "crashed", "over 64 KiB"),
        ("sleep 600 & wait", ",timeout=0.05", "hung", "did not finish in 0.05 s"),
    ],
)
async def test_a_programs_failure_is_its_reply(script, options, fault, detail):
    reply = await reply_of(script, options=options)
    assert reply.fault == fault and detail in reply.detail


async def test_a_program_is_told_of_tools_and_can_call_one():
    script = """grep -q '"name": "dex"' && echo '{"tool": "dex", "arguments": {"about": "Mew"}}'"""
    reply = await reply_of(script, ASK._replace(tools=[Tool("dex", "Looks up.", {})]))
    assert reply.call == ToolCall("dex", {"about": "Mew"})


@pytest.mark.parametrize(
    ("arguments", "read"),
    [
        ('"{\\"a\\": 1}"', {"a": 1}),
        ('{"a": "\\ud800"}', {"a": "?"}),
        ("[]", None),
        ('{"a":%s}' % ("[" * 300 + "]" * 300), None),
    ],
    ids=["as text", "half a pair", "a list", "too deep"],
)
def test_a_calls_arguments_can_always_be_stored(arguments, read):
    assert read_call(f'{{"tool": "dex", "arguments": {arguments}}}') == ToolCall("dex", read)


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("oracle", "The subjects are: llm:MODEL, cmd:PROGRAM"),
        ("cmd", "needs a program"),
        ("cmd:no-such-program", "There is no program"),
        ("cmd:cat,timeout=0", "over 0"),
        ("cmd:cat,timeuot=1", "no option 'timeuot'"),
    ],
)
def test_a_bad_spec_is_explained(spec, message):
    with pytest.raises(RunError, match=message):
        open_subject(spec)
