"""Networks that say who is winning, one for each library team against itself. `scripts/fit_value.py` fits them."""

from functools import cache
from importlib import resources
from typing import Final, NamedTuple

import msgspec
import numpy as np
from msgspec.structs import astuple, replace

from arena.engine import Team
from arena.lab.runs.stamp import digest
from arena_agents.judges.positions import LEAD_COLUMNS, SIDE_COLUMNS, Floats, Rows

NETWORKS_FILE: Final = "networks.json"


class Inputs(NamedTuple):
    """When the seats are swapped, `odd` changes its sign and `even` stays."""

    odd: Floats
    even: Floats


class Layers(NamedTuple):
    odd: Floats
    even: Floats
    bias: Floats
    deep: Floats
    out: Floats
    direct: Floats

    def run(self, inputs: Inputs) -> tuple[Floats, Floats, Floats]:
        """p1's chances, and both hidden layers as each seat sees them. Swapped seats give 1 less the chance."""
        odd, even = inputs.odd @ self.odd, inputs.even @ self.even + self.bias
        first = np.maximum(np.stack([even + odd, even - odd]), 0)
        second = np.maximum(first @ self.deep, 0)
        odds = (second[0] - second[1]) @ self.out + inputs.odd @ self.direct
        return (1 + np.tanh(odds / 2)) / 2, first, second


class Stored(msgspec.Struct, frozen=True):
    """`sides` and `leads` name the columns that it reads. Each of `layers` is a shape and 16-bit floats."""

    sides: list[str]
    leads: list[str]
    layers: list[tuple[list[int], bytes]]


class Networks(msgspec.Struct, frozen=True):
    """By `team_key`."""

    version: int
    teams: dict[str, Stored]


class Network:
    def __init__(self, sides: list[str], leads: list[str], layers: Layers) -> None:
        self.layers = layers
        self._names = sides, leads
        self._sides = [SIDE_COLUMNS.index(name) for name in sides]
        self._leads = [LEAD_COLUMNS.index(name) for name in leads]

    def inputs(self, rows: Rows) -> Inputs:
        first, second = rows.sides[:, 0, self._sides], rows.sides[:, 1, self._sides]
        return Inputs(np.concatenate([first - second, rows.leads[:, self._leads]], axis=1), first + second)

    def chances(self, rows: Rows) -> Floats:
        return self.layers.run(self.inputs(rows))[0]

    def stored(self) -> Stored:
        return Stored(*self._names, [(list(it.shape), it.astype("<f2").tobytes()) for it in self.layers])


def team_key(format_id: str, team: Team) -> str:
    """Genders and nicknames apart. A Tera type counts only where a set has one."""
    sets = [astuple(replace(it, gender="", nickname="")) for it in team.sets]
    return digest([format_id, [it if it[-1] else it[:-1] for it in sets]])[:16]


def network_for(format_id: str, teams: tuple[Team, Team]) -> Network | None:
    first, second = (team_key(format_id, team) for team in teams)
    return _networks().get(first) if first == second else None


@cache
def _networks() -> dict[str, Network]:
    saved = msgspec.json.decode((resources.files(__package__) / NETWORKS_FILE).read_bytes(), type=Networks)
    return {key: Network(it.sides, it.leads, _layers(it)) for key, it in saved.teams.items()}


def _layers(stored: Stored) -> Layers:
    return Layers(*(np.frombuffer(data, "<f2").reshape(shape).astype(np.float32) for shape, data in stored.layers))
