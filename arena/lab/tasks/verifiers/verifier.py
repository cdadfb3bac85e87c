"""What every verifier offers."""

import asyncio
from pathlib import Path
from typing import Final, NamedTuple

from msgspec import Struct


class VerifierError(Exception):
    """The verifier could not decide. That is our error, and never the subject's failure."""


class Verdict(Struct, frozen=True):
    """`feedback` goes to the subject, so it says what is wrong with the answer and never what would be right."""

    passed: bool
    feedback: str = ""


PASSED: Final = Verdict(True)


class Setting(NamedTuple):
    """`folder` is the task file's."""

    task: str
    format: str
    folder: Path


class Verifier(Struct, frozen=True, tag_field="kind", forbid_unknown_fields=True):
    def check(self, setting: Setting) -> None:
        """Raises `ValueError` for a mistake in the task file that shows without an answer."""

    def statement(self, format_id: str, figures: bool) -> str:
        """What the subject must know beyond the task's prompt. With `figures`, it has the stats to compute from."""
        return ""

    async def verify(self, answer: str, setting: Setting) -> Verdict:
        """Raises `VerifierError`."""
        try:
            return await asyncio.to_thread(self.judge, answer, setting.format)
        except VerifierError:
            raise
        except Exception as error:
            raise VerifierError(f"{type(error).__name__}: {error}") from error

    def judge(self, answer: str, format_id: str) -> Verdict:
        raise NotImplementedError

    def proves_impossible(self, format_id: str) -> bool | None:
        """Whether a search shows that no answer passes. `None` if this kind has no search."""
        return None


class SelfReported(Verifier, frozen=True, tag="self-reported"):
    """For a criterion that nothing can measure. The subject's claim is all that is recorded."""
