"""A provider on loopback that speaks the OpenAI, Anthropic and Gemini wire formats, and misbehaves on request."""

import json
import re
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

INPUT_TOKENS, OUTPUT_TOKENS = 1000, 100
STALL, HANG_UP, SENSIBLE = object(), object(), object()
MODELS = ["anthropic:claude-haiku-4-5", "google:gemini-3.8-flash", "openai:gpt-6.1-sol"]


class Status(NamedTuple):
    """`body` goes out as it is, or as JSON. `{key}` in any reply stands for the key that the call came with."""

    code: int
    headers: dict | None = None
    body: object = None


class Says(NamedTuple):
    text: str
    cut_off: bool = False
    usage: bool = True


class Call(NamedTuple):
    path: str
    headers: dict
    body: dict
    time: float

    @property
    def dialect(self):
        return "google" if "generateContent" in self.path else "anthropic" if "/messages" in self.path else "openai"

    @property
    def key(self):
        names = {"google": "x-goog-api-key", "anthropic": "x-api-key", "openai": "authorization"}
        return self.headers.get(names[self.dialect], "").removeprefix("Bearer ")

    @property
    def turns(self):
        """The text of each message. In OpenAI's format the instructions come first."""
        turns = [turn.get("content") or turn["parts"] for turn in self.body.get("messages") or self.body["contents"]]
        return [turn if isinstance(turn, str) else "".join(part["text"] for part in turn) for turn in turns]


def answer(choice, **claims):
    return json.dumps({"reason": "It seems best.", "choice": choice, **claims})


class StandIn(ThreadingHTTPServer):
    """It works through `script`, and then answers with the first legal choice."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.calls = []
        self.script = iter(())
        self.closing = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()

    def will(self, *script):
        self.script = iter(script)

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        headers = {name.lower(): value for name, value in self.headers.items()}
        with suppress(ConnectionError, ValueError):  # The caller gave up.
            call = Call(
                self.path, headers, json.loads(self.rfile.read(int(headers["content-length"]))), time.monotonic()
            )
            self.server.calls.append(call)
            self._act(next(self.server.script, SENSIBLE), call)

    def _act(self, act, call):
        if act is STALL:
            self.server.closing.wait()
        if act in (STALL, HANG_UP):
            return
        if act is SENSIBLE:
            act = answer(re.search(r"Legal choices: (\w+ \w+)", call.turns[-1])[1])
        if not isinstance(act, Status):
            act = Status(200, body=_completion(call.dialect, Says(act) if isinstance(act, str) else act))
        body = act.body or {"error": {"code": act.code, "type": "error", "message": "Refused, with the key {key}."}}
        data = (body if isinstance(body, str) else json.dumps(body)).replace("{key}", call.key).encode()
        self.send_response(act.code)
        for name, value in {
            "content-type": "application/json",
            "content-length": len(data),
            **(act.headers or {}),
        }.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


def _completion(dialect, says):
    if dialect == "google":
        content = {"role": "model", "parts": [{"text": says.text}]}
        body = {"candidates": [{"content": content, "finishReason": "MAX_TOKENS" if says.cut_off else "STOP"}]}
        usage = {"usageMetadata": {"promptTokenCount": INPUT_TOKENS, "candidatesTokenCount": OUTPUT_TOKENS}}
    elif dialect == "anthropic":
        body = {"id": "1", "type": "message", "role": "assistant", "model": "m"}
        body["content"] = [{"type": "text", "text": says.text}]
        body["stop_reason"] = "max_tokens" if says.cut_off else "end_turn"
        usage = {"usage": {"input_tokens": INPUT_TOKENS, "output_tokens": OUTPUT_TOKENS}}
    else:
        message = {"role": "assistant", "content": says.text}
        body = {"id": "1", "object": "chat.completion", "created": 1, "model": "m"}
        body["choices"] = [{"index": 0, "message": message, "finish_reason": "length" if says.cut_off else "stop"}]
        usage = {"usage": {"prompt_tokens": INPUT_TOKENS, "completion_tokens": OUTPUT_TOKENS}}
        usage["usage"]["total_tokens"] = INPUT_TOKENS + OUTPUT_TOKENS
    return body | usage if says.usage else body
