"""Quick judges, as a user would write them."""

from arena_agents import Agent
from arena_agents.bots.weighing.scores import score_choices


class Moves(Agent):
    """Any move is better than a switch."""

    def choose(self, request):
        return request.legal[0]

    def scores(self, request):
        return {choice: float(choice.startswith("move")) for choice in request.legal}


class Noise(Moves):
    def scores(self, request):
        return {choice: self.rng.random() for choice in request.legal}


class Flat(Moves):
    def scores(self, request):
        return dict.fromkeys(request.legal, 0.3)


class Contrary(Moves):
    def scores(self, request):
        scores = score_choices(request.view, request.events, request.legal)
        return {choice: -score for choice, score in zip(request.legal, scores, strict=True)}


class Silent(Moves):
    def scores(self, request):
        return {}


class Partial(Moves):
    def scores(self, request):
        return {request.legal[0]: 1.0}


class NotANumber(Moves):
    def scores(self, request):
        return dict.fromkeys(request.legal, float("nan"))


class Rounding(Moves):
    def scores(self, request):
        return {choice: 0.1 + 0.2 if place else 0.3 for place, choice in enumerate(request.legal)}


class Touchy(Moves):
    def scores(self, request):
        if request.names.p1 == "Eve":
            raise KeyError("Eve")
        return super().scores(request)


class Counting(Moves):
    """Scores each choice by how many requests it has been shown."""

    seen = 0

    def observe(self, request):
        self.seen += 1

    def scores(self, request):
        self.observe(request)
        return dict.fromkeys(request.legal, self.seen)
