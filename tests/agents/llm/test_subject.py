import json
import re

import pytest

from arena.lab.exam.running import exam_lane
from arena.lab.subjects.lane import Lane, run_lane
from arena.lab.subjects.opening import open_subject
from arena.lab.subjects.subject import Ask, OutageError, Tool, ToolCall, Usage
from tests.agents.llm.stand_in import INPUT_TOKENS, MODELS, STALL, Says, Status, _completion

SCHEMA = {"type": "object", "properties": {"verdict": {"type": "string"}}, "required": ["verdict"]}
DEX = Tool("dex", "Looks up.", {"type": "object", "properties": {"about": {"type": "string"}}})
ASK = Ask("Be brief.", ["Question: Mew?"], SCHEMA)
CALL = ToolCall("dex", {"about": "Mew"})


@pytest.fixture
def local(stand_in):
    return f"local:tiny,url={stand_in.url}/v1"


async def reply_of(model, ask=ASK):
    subject = open_subject(f"llm:{model}")
    try:
        return await subject.ask(ask, Usage())
    finally:
        await subject.close()


def calling(dialect):
    body = _completion(dialect, Says(""))
    function = {"name": "dex", "arguments": '{"about": "Mew"}'}
    if dialect == "openai":
        body = {"id": "1", "object": "response", "created_at": 1, "model": "m", "status": "completed"}
        body["output"] = [{"type": "function_call", "id": "1", "call_id": "1", **function}]
    elif dialect == "google":
        body["candidates"][0]["content"]["parts"] = [{"functionCall": {"name": "dex", "args": CALL.arguments}}]
    elif dialect == "anthropic":
        body["content"] = [{"type": "tool_use", "id": "1", "name": "dex", "input": CALL.arguments}]
    else:
        body["choices"][0]["message"]["tool_calls"] = [{"id": "1", "type": "function", "function": function}]
    return Status(200, body=body)


@pytest.mark.parametrize("model", [*MODELS, "local"])
async def test_a_native_tool_call_comes_back_unrun(stand_in, local, model):
    model = local if model == "local" else model
    stand_in.will(calling(model.partition(":")[0]))
    assert (await reply_of(model, ASK._replace(tools=[DEX]))).call == CALL
    assert len(stand_in.calls) == 1 and "Looks up." in str(stand_in.calls[0].body["tools"])


async def test_constrain_enforces_a_call_or_an_answer(stand_in, local):
    stand_in.will('{"tool": "dex", "arguments": {"about": "Mew"}}')
    assert (await reply_of(f"{local},constrain=true", ASK._replace(tools=[DEX]))).call == CALL
    sent = stand_in.calls[0]
    call, answer = sent.body["response_format"]["json_schema"]["schema"]["anyOf"]
    assert call["properties"]["tool"]["enum"] == ["dex"] and answer["required"] == ["verdict"]
    assert call["properties"]["arguments"]["additionalProperties"] is True
    assert "tools" not in sent.body and "Looks up." in sent.turns[0]


def refusal(**error):
    return Status(400, body={"error": error})


@pytest.mark.parametrize(
    ("script", "options", "fault"),
    [
        ([refusal(code="context_length_exceeded", message="Too long.")], "", "too-long"),
        ([refusal(code=400, type="exceed_context_size_error", message="Too long.")], "", "too-long"),
        ([refusal(message="This model's maximum context length is 4096 tokens.")], "", "too-long"),
        ([Status(500, body={"error": {"message": "Failed to parse input at pos 12: <tool_call>"}})], "", ""),
        ([STALL, STALL], ",timeout=0.05", "hung"),
        ([Says('Perhaps {"verdict": "legal"}, but', cut_off=True)], "", "cut-off"),
        ([Says('{"verdict": "legal"}\n\n', cut_off=True)], "", ""),
    ],
)
async def test_a_models_own_failure_is_its_reply(stand_in, local, script, options, fault):
    stand_in.will(*script)
    assert (await reply_of(local + options)).fault == fault


async def test_a_prompt_that_the_server_cut_short_in_silence_is_too_long(stand_in, local):
    stand_in.will("Yes.", "Yes.")
    asks = [ASK._replace(turns=["word " * words]) for words in (INPUT_TOKENS, INPUT_TOKENS + 1)]
    assert [(await reply_of(local, ask)).fault for ask in asks] == ["", "too-long"]


async def test_a_providers_failure_is_not(stand_in, local):
    stand_in.will(*[Status(503)] * 6)
    with pytest.raises(OutageError, match="503"):
        await reply_of(local)


async def test_a_budget_covers_every_resumption(stand_in, local, tmp_path):
    async def work(item, sitting):
        return (await sitting.ask(ASK)).text

    async def answered_within(tokens):
        subject = open_subject(f"llm:{local},token_budget={tokens},input_price=1,output_price=10")
        return await run_lane(Lane("x", "x/v1", {}, dict.fromkeys("abcde", ""), str, work), subject, tmp_path)

    stand_in.will(*["Yes."] * 5)
    runs = [await answered_within(tokens) for tokens in (2000, 2000, 3000)]
    assert [len(run.results) for run in runs] == [2, 2, 3] and len(stand_in.calls) == 3
    assert runs[-1].usage.spend == (pytest.approx(0.006), 3300)


async def test_the_referee_switch_gives_a_model_the_referee(stand_in, local, tmp_path):
    position = {"kind": "described", "p1": {"species": "Snorlax", "ability": "Thick Fat", "item": ""}}
    position["p2"] = {"species": "Gengar", "ability": "Cursed Body", "item": ""}
    call = {"tool": "ask_referee", "arguments": {"question": {"ask": "effect", "move": "Tackle", "position": position}}}
    stand_in.will(json.dumps(call), '{"tool": "ask_referee", "arguments": {"question": 1}}', '{"verdict": "legal"}')
    run = await run_lane(exam_lane(["stateful"], size=1, grounding="referee"), open_subject(f"llm:{local}"), tmp_path)
    (result,) = run.results.values()
    assert (result.outcome.consulted, result.outcome.mark.verdict, result.usage.input_tokens) == (2, "legal", 3000)
    assert stand_in.calls[1].turns[-1].startswith('Tool result: {"verdict":"illegal","citations":["6.2"')
    assert "Cannot read the question" in stand_in.calls[2].turns[-1]
    schema = stand_in.calls[0].body["tools"][0]["function"]["parameters"]
    assert set(re.findall(r"#/\$defs/(\w+)", json.dumps(schema))) == set(schema["$defs"])


async def test_a_tool_call_that_max_tokens_broke_off_is_cut_off(stand_in, local):
    response = calling("local")
    (choice,) = response.body["choices"]
    choice["finish_reason"], choice["message"]["tool_calls"][0]["function"]["arguments"] = "length", '{"about": "Me'
    stand_in.will(response)
    assert (await reply_of(local, ASK._replace(tools=[DEX]))).fault == "cut-off"
