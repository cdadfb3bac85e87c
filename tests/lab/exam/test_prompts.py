from arena.lab.exam.prompts import PROMPT_VERSION, ask_of
from arena.lab.exam.sets import generate
from arena.lab.runs.stamp import digest


def test_a_change_to_the_prompt_needs_a_new_version():
    (item,) = generate("stateful", 1, 1)
    asks = [ask_of(item, grounding) for grounding in ("none", "rulebook", "referee")]
    before_the_rulebook = [ask.instructions.partition("\n\n")[0] for ask in asks]
    assert (PROMPT_VERSION, digest([before_the_rulebook, asks[0].schema])[:12]) == (1, "8d0b27f37306")
