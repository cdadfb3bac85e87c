from hypothesis import given, settings
from hypothesis import strategies as st

from arena.engine.records import ABILITIES, ITEMS, MOVES, NATURES, SPECIES
from arena.engine.sheet import PokemonSet
from arena.engine.team import Team
from arena.engine.teams import parse_team, write_team
from arena.engine.teams.text import clean_label
from tests.teams.pastes import PASTE

PIECES = [*"()@-:/=`*_>#~[]|. 1♀\u0301", "(M)", "(Mew)", "Mew", "Surf", "Ability: ", " Nature", "===", '"species"']
LABELS = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=8).map("".join)
SETS = st.builds(
    PokemonSet,
    species=st.sampled_from(list(SPECIES)),
    ability=st.sampled_from(list(ABILITIES)),
    moves=st.lists(st.sampled_from(list(MOVES)), min_size=1, max_size=4).map(tuple),
    item=st.just("") | st.sampled_from(list(ITEMS)),
    nature=st.sampled_from(list(NATURES)),
    evs=st.tuples(*[st.integers(0, 255)] * 6),
    ivs=st.tuples(*[st.integers(0, 31)] * 6),
    level=st.integers(0, 100),
    gender=st.sampled_from(["", "M", "F"]),
    nickname=LABELS.map(lambda text: clean_label(text, 18)),
)


def test_the_canonical_paste():
    assert write_team(Team(parse_team(PASTE).sets[::4], "Two")) == (
        "=== [gen9] Two ===\n\n"
        "Big Bob (Snorlax) (M) @ Leftovers\nAbility: Thick Fat\nLevel: 50\nTera Type: Normal\n"
        "EVs: 252 HP / 4 Def / 252 SpD\n"
        "Careful Nature\nIVs: 0 Spe\n- Body Slam\n- Double-Edge\n- Curse\n- Rest\n\n"
        "Gengar\nAbility: Cursed Body\nSerious Nature\n- Will-O-Wisp\n- Shadow Ball\n"
    )


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(SETS, min_size=1, max_size=3), LABELS)
def test_a_written_team_reads_back_the_same(sets, header):
    team = Team(tuple(sets), parse_team(f"=== {clean_label(header, 60)} ===\nMew\n- Surf").name)
    again = parse_team(write_team(team))
    assert (again, again.name) == (team, team.name)


def test_every_name_in_the_game_reads_back_in_any_case():
    abilities, moves, items = list(ABILITIES), list(MOVES), list(ITEMS)
    for n, species in enumerate(SPECIES):
        pokemon = PokemonSet(species, abilities[n % len(abilities)], (moves[n % len(moves)],), items[n % len(items)])
        paste = write_team(Team((pokemon,)))
        assert parse_team(paste).sets == parse_team(paste.lower()).sets == (pokemon,)
