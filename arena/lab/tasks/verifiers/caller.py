"""`python caller.py MODULE FUNCTION` makes a program of a verifier that is a function. It imports nothing of ours."""

import importlib
import json
import os
import sys


def main(module: str, name: str) -> None:
    question = json.loads(sys.stdin.buffer.readline())
    with os.fdopen(os.dup(1), "w") as verdicts:
        os.dup2(2, 1)  # What the function prints is no verdict.
        sys.path.insert(0, os.getcwd())
        result = getattr(importlib.import_module(module), name)(question["answer"], question["data"])
        passed, feedback = result if isinstance(result, tuple) else (result, "")
        if not isinstance(passed, bool):
            sys.exit(f"{name} must return True, False or (False, feedback), not {result!r:.80}.")
        print(json.dumps({"passed": passed, "feedback": str(feedback)}), file=verdicts)


if __name__ == "__main__":
    main(*sys.argv[1:])
