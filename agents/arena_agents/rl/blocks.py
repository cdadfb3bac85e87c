"""Named features, packed as the bytes of float32 numbers."""

from array import array
from collections.abc import Mapping
from typing import Final

from arena_protocol import ConditionView

_LONGEST_CONDITION: Final = 8
_TOP_COUNT: Final = 3
_TOP_FALLEN: Final = 5


class Block:
    """A run of named features."""

    def __init__(self, names: tuple[str, ...]) -> None:
        self._places = {name: place for place, name in enumerate(names)}
        self.blank = bytes(4 * len(names))

    def pack(self, values: Mapping[str, float]) -> bytes:
        """Features left out are 0, and names that it lacks are ignored."""
        numbers = array("f", self.blank)
        for name, value in values.items():
            if name in self._places:
                numbers[self._places[name]] = value
        return numbers.tobytes()


class Conditions:
    """The conditions of one place, packed at once and cut in two: those that kanto has, and the rest."""

    def __init__(self, first: tuple[str, ...], more: tuple[str, ...]) -> None:
        places = {name: place for place, name in enumerate(first + more)}
        self._places = {id: (place, places.get(f"{id}_age"), places.get(f"{id}_count")) for id, place in places.items()}
        self._zeros = array("f", bytes(4 * len(places)))
        self._cut = 4 * len(first)
        self.none = self.pack((), 0)

    def pack(self, present: tuple[ConditionView, ...], turn: int) -> tuple[bytes, bytes]:
        numbers = self._zeros[:]
        for condition in present:
            if places := self._places.get(condition.id):
                place, age_place, count_place = places
                numbers[place] = 1
                if age_place and (age := turn - condition.since) > 0:
                    numbers[age_place] = age / _LONGEST_CONDITION if age < _LONGEST_CONDITION else 1
                if count_place:
                    top = _TOP_FALLEN if condition.id == "supremeoverlord" else _TOP_COUNT
                    numbers[count_place] = condition.count / top if condition.count < top else 1
        packed = numbers.tobytes()
        return packed[: self._cut], packed[self._cut :]
