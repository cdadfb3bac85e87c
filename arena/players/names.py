"""When two names are one."""

import re
import unicodedata


def name_key(name: str) -> str:
    """Equal for names that differ only in case or spacing."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def is_placeholder(name: str) -> bool:
    return re.fullmatch(r"(p|player|anonymous|guest|unknown)?\d*", name_key(name)) is not None
