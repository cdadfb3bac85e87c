"""The set-up of `scripts/run` and `scripts/test`, with real venv and pip, on a tiny project that needs no network."""

import shutil
import subprocess
from pathlib import Path

SCRIPTS = Path(__file__).parents[2] / "scripts"

PYPROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = """
import zipfile

def build_editable(folder, config_settings=None, metadata_directory=None):
    with zipfile.ZipFile(f"{folder}/tiny-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("pytest.py", "import os, sys; print('pytest', sys.argv[1:], os.path.exists('pyproject.toml'))")
        wheel.writestr("tiny-1.dist-info/METADATA", "Metadata-Version: 2.1\\nName: tiny\\nVersion: 1")
        wheel.writestr("tiny-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any")
        wheel.writestr("tiny-1.dist-info/RECORD", "")
    return "tiny-1-py3-none-any.whl"

build_wheel = build_editable
"""


def test_the_scripts_install_once_and_again_when_the_project_changes(tmp_path):
    root = tmp_path / "a checkout"
    (root / "scripts").mkdir(parents=True)
    for name in ("run", "test", "bootstrap.py"):
        shutil.copy(SCRIPTS / name, root / "scripts")
    (root / "scripts" / "demo.py").write_text("import os, sys; print(sys.prefix, os.getcwd(), sys.argv[1:])")
    (root / "pyproject.toml").write_text(PYPROJECT)
    (root / "backend.py").write_text(BACKEND)

    def script(name, *arguments):
        return subprocess.run([f"a checkout/scripts/{name}", *arguments], cwd=tmp_path, capture_output=True, text=True)

    first = script("test", "-k", "two words")
    assert "Installing" in first.stderr
    assert first.stdout == "pytest ['-k', 'two words'] True\n"

    second = script("run", "--once")
    assert (second.stdout, second.stderr) == (f"{root / '.venv'} {tmp_path} ['--once']\n", "")

    (root / "pyproject.toml").write_text(PYPROJECT + "[broken")
    for _ in range(2):  # A failed install is not remembered as done.
        failed = script("run")
        assert (failed.returncode, failed.stdout) == (1, "") and "The install failed" in failed.stderr
