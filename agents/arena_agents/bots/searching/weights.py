"""The tuned weights, by the name of their feature. `scripts/tune.py` writes the files."""

from functools import cache
from importlib import resources

import msgspec

from arena.engine.formats import Format, get_format


class Weights(msgspec.Struct, frozen=True):
    """A position's weights slide from `early` to `late` as Pokémon faint. A feature that is left out has weight 0."""

    version: int
    early: dict[str, float]
    late: dict[str, float]
    policy: dict[str, float]


def weights_file(rules: Format) -> str:
    """One set of weights is for the first 151 species without Terastallization, and one for all else."""
    is_kanto = not rules.tera and rules.last_species_number <= get_format("kanto").last_species_number
    return "weights.json" if is_kanto else "weights_gen9.json"


def tuned_weights(rules: Format) -> Weights:
    return _read(weights_file(rules))


@cache
def _read(name: str) -> Weights:
    return msgspec.json.decode((resources.files(__package__) / name).read_bytes(), type=Weights)
