"""Named features, and their weighted sum."""

from typing import final

from mypy_extensions import i64


@final
class Names:
    """Gives each feature its place in a list of weights."""

    def __init__(self) -> None:
        self.names: list[str] = []

    def add(self, name: str) -> i64:
        self.names.append(name)
        return len(self.names) - 1

    def line_up(self, weights: dict[str, float]) -> list[float]:
        return [weights.get(name, 0.0) for name in self.names]


@final
class Sum:
    """For tuning, it can also keep each feature's amount in `amounts`."""

    def __init__(self, weights: list[float]) -> None:
        self.weights = weights
        self.total = 0.0
        self.amounts: list[float] | None = None

    def add(self, feature: i64, amount: float) -> None:
        self.total += self.weights[feature] * amount
        if self.amounts is not None:
            self.amounts[feature] += amount
