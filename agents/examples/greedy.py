from arena_agents import Agent, Request, expected_damage


class Greedy(Agent):
    def choose(self, request: Request) -> str:
        return max(request.legal, key=lambda choice: expected_damage(request.view, choice))
