"""Playing one stored step again, on the dice that it was played with."""

from collections.abc import Sequence

from msgspec.structs import replace

from arena import engine
from arena.engine.formats import BUILT_IN, Format
from arena.replay.record import Fork
from arena_protocol import Event


def format_to_play(setup: engine.Setup) -> str | Format:
    """A user's format is as the battle stored it. A built-in one is ours, whatever a file says of it."""
    return setup.format.id if setup.format.id in BUILT_IN else setup.format


def play_step(
    state: engine.State, choices: Sequence[str | None], fork: Fork | None = None
) -> tuple[engine.State, list[Event]]:
    """Raises `IllegalChoiceError`."""
    first, second = (None if text is None else engine.parse_choice(text) for text in choices)
    return engine.resolve(on_its_dice(state, fork), first, second)


def on_its_dice(state: engine.State, fork: Fork | None) -> engine.State:
    """The same position, with the seed that the fork has for its turn."""
    setup = state.setup
    if fork is None or (seed := fork.dice.get(state.turn, setup.seed)) == setup.seed:
        return state
    return engine.decode_position(engine.Setup(setup.format, with_genders(state), seed), engine.encode_position(state))


def with_genders(state: engine.State) -> tuple[engine.Team, engine.Team]:
    """The seed draws the genders that a sheet leaves out. Written down, they stay the same under other dice."""
    first, second = (
        engine.Team(tuple(replace(mon.build.sheet, gender=state.setup.gender_of(mon)) for mon in state.team_of(active)))
        for active in (state.p1, state.p2)
    )
    return first, second
