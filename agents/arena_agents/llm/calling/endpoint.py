"""Which model is meant, where it is served, and which key may go there."""

import os
import re
from dataclasses import dataclass, field
from typing import Final, NamedTuple
from urllib.parse import urlsplit

from arena_agents.llm.calling.errors import SetupError


class Provider(NamedTuple):
    """`url_variable` is the one by which its SDK would send the key elsewhere. `family` begins its models' ids."""

    url: str = ""
    key_variables: tuple[str, ...] = ()
    url_variable: str = ""
    family: str = ""
    key_header: str = "authorization"
    key_prefix: str = "Bearer "
    max_tokens: int = 8192


PROVIDERS: Final = {
    "anthropic": Provider(
        "https://api.anthropic.com", ("ANTHROPIC_API_KEY",), "ANTHROPIC_BASE_URL", "claude-", "x-api-key", ""
    ),
    "google": Provider(
        "https://generativelanguage.googleapis.com",
        ("GOOGLE_API_KEY", "GEMINI_API_KEY"),
        "GOOGLE_GEMINI_BASE_URL",
        "gemini-",
        "x-goog-api-key",
        "",
    ),
    "openai": Provider("https://api.openai.com/v1", ("OPENAI_API_KEY",), "OPENAI_BASE_URL", "gpt-"),
    "local": Provider(max_tokens=2048),  # Some servers refuse a limit that their context cannot hold.
}


@dataclass(frozen=True)
class Endpoint:
    provider: str
    model: str
    url: str
    key: str = field(repr=False)

    @property
    def is_official(self) -> bool:
        return self.url == PROVIDERS[self.provider].url

    def without_key(self, text: str) -> str:
        """A server may echo the key that it was sent."""
        return text.replace(self.key, "[key]") if self.key else text


def find_endpoint(spec: str, url: str = "", key_env: str = "") -> Endpoint:
    """From `PROVIDER:MODEL`. A `url` gets no key but the one in the variable `key_env`. Raises `SetupError`."""
    name, model = _split(spec)
    provider = PROVIDERS[name]
    if url:
        _check_url(url)
    elif not provider.url:
        raise SetupError("A local model needs its server's address: add ,url=http://127.0.0.1:8080/v1 or the like.")
    elif os.environ.get(provider.url_variable, "").rstrip("/") not in ("", provider.url):
        raise SetupError(
            f"{provider.url_variable} is set, but a key goes only where the spec says. "
            f"Unset it, or add ,url=ADDRESS,key_env={provider.key_variables[0]}."
        )
    url = url.rstrip("/") or provider.url
    if key_env and not re.fullmatch(r"[A-Z_][A-Z0-9_]*", key_env):
        raise SetupError("key_env takes the name of an environment variable, in capitals, and never the key itself.")
    variables = (key_env,) if key_env else provider.key_variables if url == provider.url else ()
    return Endpoint(name, model, url, _read_key(variables) if variables else "")


def _split(spec: str) -> tuple[str, str]:
    # A local server may take any id, so a mistyped budget or switch would pass unnoticed, and be played under.
    if "," in spec or "=" in spec:
        raise SetupError("A model's id has no comma or =. Write each option after it as ,key=value.")
    name, _, model = (part.strip() for part in spec.partition(":"))
    name = "google" if name.lower() == "gemini" else name.lower()
    if name in PROVIDERS and model:
        return name, model
    for known, provider in PROVIDERS.items():
        # gpt-oss is no model of OpenAI's API, and a colon marks a local server's tag.
        if provider.family and spec.startswith(provider.family) and not model and "-oss" not in spec:
            return known, spec
    raise SetupError(f"Write the model {spec[:60]!r} as PROVIDER:MODEL. The providers are: {', '.join(PROVIDERS)}.")


def _check_url(url: str) -> None:
    try:
        parts = urlsplit(url)
        is_address = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_address = False
    if not is_address or not url.isprintable() or " " in url:
        raise SetupError("url must be an http:// or https:// address, such as http://127.0.0.1:8080/v1.")
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise SetupError("url is recorded with results, so it takes no password or query. Give a key with key_env.")


def _read_key(variables: tuple[str, ...]) -> str:
    for variable in variables:
        if key := os.environ.get(variable, "").strip():
            if not re.fullmatch(r"[!#-&(-\[\]-~]+", key):
                raise SetupError(f"{variable} has a space, a quote or another sign that no key has. Set it again.")
            return key
    raise SetupError(f"No API key: set {' or '.join(variables)} in the environment.")
