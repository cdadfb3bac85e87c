"""Compiles the hot code with mypyc when a wheel is built. Editable installs stay interpreted, so none goes stale.

A wheel or an sdist is also told which commit it was made from, for the stamps on results.
"""

import json
import os
import re
import runpy
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py
from setuptools.command.sdist import sdist
from setuptools.errors import CCompilerError, ExecError, PlatformError

COMPILED_PACKAGES = [
    "arena/engine",
    "arena/analysis",
    "arena/forward",
    "agents/arena_agents/bots/weighing",
    "agents/arena_agents/bots/searching",
]
# Modules that declare msgspec structs cannot be compiled, and reading pastes gains nothing by it.
INTERPRETED = {
    "__init__.py", "census.py", "formats", "records.py", "sheet.py", "sim.py", "stored.py", "teams", "weights.py",
}  # fmt: skip


def keep_out_of_trashcan(code: str) -> str:
    """CPython puts off freeing a deeply nested object by linking it through its garbage-collector header.

    mypyc 2.5 allows that for `acyclic` classes too, which have no such header, and so the heap is overwritten.
    """
    return re.sub(r"(CPy_TRASHCAN_BEGIN\(self), (\w+)\)", r"\1, (PyType_IS_GC(Py_TYPE(self)) ? \2 : NULL))", code)


def compiled_modules() -> list[Extension]:
    from mypyc.build import mypycify

    sources = sorted(
        path.as_posix()
        for package in COMPILED_PACKAGES
        for path in Path(package).rglob("*.py")
        if INTERPRETED.isdisjoint(path.parts)
    )
    modules = mypycify(["--follow-imports=silent", *sources], group_name="arena.engine.rules", debug_level="0")
    for module in modules:
        for source in map(Path, module.sources):
            source.write_text(keep_out_of_trashcan(source.read_text("utf-8")), "utf-8")
    if os.name != "nt":
        for module in modules:
            # Lets the C compiler inline calls between the engine's own functions.
            module.extra_compile_args = [*module.extra_compile_args, "-fvisibility=hidden", "-fno-plt"]
    return modules


class BuildIfPossible(build_ext):
    """Without a working C compiler, the same source is installed to run interpreted."""

    def run(self) -> None:
        self.parallel = self.parallel or os.cpu_count()
        try:
            super().run()
        except (CCompilerError, ExecError, PlatformError) as error:
            self.warn(f"The engine could not be compiled, and will run interpreted: {error}")
            for output in self.get_outputs():
                Path(output).unlink(missing_ok=True)
            self.extensions = []


def record_origin(tree: str) -> None:
    """Sources from an sdist have a record already, which is kept."""
    folder = Path("arena/lab/runs")
    origin = runpy.run_path(str(folder / "origin.py"))
    record = folder / origin["BUILT_FROM"]
    if not record.exists():
        Path(tree, record).write_text(json.dumps(origin["of_checkout"](Path.cwd())._asdict()), "utf-8")


class BuildWithOrigin(build_py):
    def run(self) -> None:
        super().run()
        if not self.editable_mode:
            record_origin(self.build_lib)


class SdistWithOrigin(sdist):
    def make_release_tree(self, base_dir: str, files: list[str]) -> None:
        super().make_release_tree(base_dir, files)
        record_origin(base_dir)


wants_binaries = not {"bdist_wheel", "build", "build_ext"}.isdisjoint(sys.argv)
setup(
    ext_modules=compiled_modules() if wants_binaries else [],
    cmdclass={"build_ext": BuildIfPossible, "build_py": BuildWithOrigin, "sdist": SdistWithOrigin},
)
