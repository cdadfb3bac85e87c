"""The tuned weights, by the name of their feature. `scripts/tune.py` writes the file."""

from functools import cache
from importlib import resources

import msgspec


class Weights(msgspec.Struct, frozen=True):
    """A position's weights slide from `early` to `late` as Pokémon faint. A feature that is left out has weight 0."""

    version: int
    early: dict[str, float]
    late: dict[str, float]
    policy: dict[str, float]


@cache
def tuned_weights() -> Weights:
    return msgspec.json.decode((resources.files(__package__) / "weights.json").read_bytes(), type=Weights)
