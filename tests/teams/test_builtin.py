import hashlib
from importlib import resources

import pytest

from arena.engine.formats import UnknownFormatError
from arena.engine.teams import LIBRARY_VERSION, TeamError, check_team, library, load_team, write_team
from tests.teams.pastes import PASTE

# A changed library needs a new version and a new line here.
DIGESTS = {1: "05d66a64b7915ffac283541310b5e43e1a251c549eedd081e0760557fe110091"}


def test_the_version_pins_the_contents():
    pastes = "".join(map(write_team, library("kanto").values()))
    assert hashlib.sha256(pastes.encode()).hexdigest() == DIGESTS[LIBRARY_VERSION]


@pytest.mark.parametrize("name", library("kanto"))
def test_each_file_is_legal_and_canonical(name):
    paste = (resources.files("arena.engine.teams") / "library" / "kanto" / f"{name}.txt").read_text("utf-8")
    team = check_team(paste, "kanto")
    assert write_team(team) == paste
    assert (library("kanto")[name], library("kanto")[name].name) == (team, name)


def test_a_caller_cannot_change_the_library():
    library("kanto").clear()
    assert len(library("kanto")) == 10


def test_load_team_takes_a_name_or_a_paste():
    assert load_team(" Trick Room\n", "kanto") == library("kanto")["trickroom"]
    assert load_team(PASTE, "kanto") == check_team(PASTE, "kanto")


def test_an_unknown_name_lists_the_teams():
    with pytest.raises(TeamError, match=r'"offense"\. Did you mean offence\? The teams are: balance, hazards'):
        load_team("offense", "kanto")


def test_a_format_is_never_a_path():
    with pytest.raises(UnknownFormatError):
        library("../library/kanto")
