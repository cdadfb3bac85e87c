from arena.engine import parse_team


def team(*sets):
    """Each set is "Species @ Item: Move, Move", and may go on with "; " and further lines of a paste."""
    pastes = []
    for text in sets:
        head, _, rest = text.partition(": ")
        moves, *lines = rest.split("; ")
        pastes.append("\n".join([head, *lines, *(f"- {move}" for move in moves.split(", "))]))
    return parse_team("\n\n".join(pastes))


def allowed(observation):
    return observation["action_mask"].nonzero()[0].tolist()


def parallel_steps(env, rng, seed=None):
    """The observations of one battle of random legal actions."""
    observations, _ = env.reset(seed=seed)
    yield observations
    while env.agents:
        observations = env.step({seat: rng.choice(allowed(observations[seat])) for seat in env.agents})[0]
        yield observations


def play_out(env, observation):
    """Every step's result, with the first legal action taken in each."""
    steps = [env.step(allowed(observation)[0])]
    while not (steps[-1][2] or steps[-1][3]):
        steps.append(env.step(allowed(steps[-1][0])[0]))
    return steps
