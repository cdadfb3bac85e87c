import asyncio
import shutil

import pytest
from msgspec.structs import replace

from arena.lab.bench.config_file import parse_config
from arena.lab.bench.resuming import Standing
from arena.lab.bench.traits import Traits
from arena.lab.runs.folder import RunError, RunFolder
from tests.lab.bench.entrants import bench, config_text, spec

ENTRANTS = {"a": spec("Quits"), "b": "random"}


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    return asyncio.run(bench(tmp_path_factory.mktemp("played"), ENTRANTS, games=4))


@pytest.fixture
def folder(played, tmp_path):
    return RunFolder(shutil.copytree(played.folder.path, tmp_path / "copy"))


def stand(played, folder, config=None, **changed):
    settings = {id: replace(it, identity=it.identity | changed) for id, it in played.manifest.settings.items()}
    return Standing(config or played.config, {id: Traits(it, False) for id, it in settings.items()}, folder)


def test_a_config_that_does_not_fit_the_games_is_refused(played, folder):
    assert stand(played, folder).kept == 4
    with pytest.raises(RunError, match="does not plan"):
        stand(played, folder, parse_config(config_text(ENTRANTS, games=2)))
    with pytest.raises(RunError, match="split 'development'"):
        stand(played, folder, replace(played.config, split="held-out"))
    with pytest.raises(RunError, match="another team called 'offence'"):
        stand(played, folder, replace(played.config, teams={"offence": "Mew"}))
    with pytest.raises(RunError, match="different settings: model was unset and is big"):
        stand(played, folder, model="big")
    folder.manifest.unlink()
    with pytest.raises(RunError, match="different settings"):
        stand(played, folder, model="big")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:99]), "is damaged"),
        (lambda path: path.write_text('{"version": 2}'), "format version 2"),
        (lambda path: shutil.copy(path, path.with_stem("again")), "is a copy"),
        (lambda path: path.write_text(path.read_text().replace('"seed":', '"seed":1')), "another battery"),
    ],
)
def test_a_file_that_is_not_one_of_the_games_is_named(played, folder, spoil, message):
    spoil(folder.result_paths()[0])
    with pytest.raises(RunError, match=message):
        stand(played, folder)
