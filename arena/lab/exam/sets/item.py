"""One question of the exam, with its answer key."""

from hashlib import sha256

from msgspec import Struct

from arena.referee import Question, Verdict


class Item(Struct, frozen=True, kw_only=True):
    """A subject sees `context` and `question`, and nothing else. The `key` is `legal` for yes and `illegal` for no."""

    id: str = ""  # a hash of what the subject sees
    set: str = ""
    category: str
    kind: str
    distance: int = 0  # in the drift sets: how many turns ago the change came
    length: int = 0  # in `drift_noisy`: about how many words the context has
    context: str
    question: str  # one line
    key: Verdict
    rules: tuple[str, ...]  # the numbers of the rules that bear on it
    structured: Question  # the same question, for the referee
    fact: str = ""  # in the drift sets: the words of the context that tell the change
    square: int = 0  # shared by the four items that are each other's minimal pairs


def id_of(item: Item) -> str:
    return sha256(f"{item.context}\n{item.question}".encode()).hexdigest()[:16]
