"""A replay as one HTML file that plays with no server."""

import base64
import gzip
import hashlib
import re
from pathlib import Path
from typing import Final

import msgspec

from arena.replay.record import Record
from arena.scenes.review import Review
from arena.scenes.show import VIEWS, show_of

WEB: Final = Path(__file__).with_name("web")
OPENING: Final = b"<!doctype html><!-- battle-arena replay -->"

_IMPORT: Final = re.compile(r'^import (\{[^}]*\}) from "\./([\w-]+\.js)";$', re.MULTILINE)
_EXPORT: Final = re.compile(r"^export ((?:async )?(?:function|class|const) (\w+))", re.MULTILINE)


def replay_page(record: Record, review: Review | None = None) -> bytes:
    """The battle is in it only as Base64, so no name can be read as markup. Raises `PlaybackError`."""
    shows = "\n".join(_embedded(record, view, review) for view in VIEWS)
    style = "".join((WEB / "css" / name).read_text("utf-8") for name in ("base.css", "battle.css"))
    modules: dict[str, str] = {}
    _bundle("offline.js", modules)
    script = "const modules = {};\n" + "".join(modules.values())
    policy = f"default-src 'none'; img-src data:; style-src {_digest(style)}; script-src {_digest(script)}"
    page = f"""
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}"><link rel="icon" href="data:,">
<title>Battle Arena replay</title><style>{style}</style></head>
<body><main><noscript>This replay needs JavaScript.</noscript></main>
{shows}
<script type="module">{script}</script></body></html>
"""
    return OPENING + page.encode()


def _embedded(record: Record, view: str, review: Review | None) -> str:
    packed = gzip.compress(msgspec.json.encode(show_of(record, view, review)), 6, mtime=0)
    return f'<script type="application/gzip" id="{view}">{base64.b64encode(packed).decode()}</script>'


def _bundle(name: str, modules: dict[str, str]) -> None:
    """A page opened from disk cannot import, so each module becomes a function that gives its exports."""
    if name not in modules:
        source = (WEB / "js" / name).read_text("utf-8")
        for _, needed in _IMPORT.findall(source):
            _bundle(needed, modules)
        exports = ", ".join(exported for _, exported in _EXPORT.findall(source))
        body = _EXPORT.sub(r"\1", _IMPORT.sub(r'const \1 = modules["\2"];', source))
        modules[name] = f'modules["{name}"] = (() => {{\n{body}\nreturn {{ {exports} }};\n}})();\n'


def _digest(inline: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(inline.encode()).digest()).decode()}'"
