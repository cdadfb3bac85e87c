"""One question of the exam, with its answer key."""

from hashlib import sha256

from msgspec import Struct

from arena.referee import Question, Verdict
from arena.referee.questions import ChoiceQuestion, EffectQuestion
from arena.referee.rulebook import CHOICE, EFFECT, SWITCH
from arena.referee.rulings import LEGAL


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


def rules_of(item: Item) -> tuple[str, ...]:
    """Where nothing stands in the way, the rule that says what is normally so is a right citation too."""
    question = item.structured
    if item.key != LEGAL or not isinstance(question, ChoiceQuestion | EffectQuestion):
        return item.rules
    usual = EFFECT if isinstance(question, EffectQuestion) else SWITCH if "switch " in question.choice else CHOICE
    return item.rules if usual in item.rules else (*item.rules, usual)


def id_of(item: Item) -> str:
    return sha256(f"{item.context}\n{item.question}".encode()).hexdigest()[:16]
