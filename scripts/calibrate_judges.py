"""Measures the calibrations that ship for the default judges: `python scripts/compiled.py scripts/calibrate_judges.py`.

Run it after any change to the judges, the bots, arena/analysis or arena/forward. It fails if a judge is refused.
"""

from msgspec import json

from arena.lab.decisions.calibration import SHIPPED, Calibrations, calibrate
from arena.lab.decisions.judges import find_judges
from compiled import ROOT

if __name__ == "__main__":
    measured = {}
    for judge in find_judges([]):
        measured[judge.signature] = calibration = calibrate(judge.spec, workers=1)
        print(judge.spec, calibration)
    (ROOT / "arena/lab/decisions" / SHIPPED.name).write_bytes(json.format(json.encode(Calibrations(measured))) + b"\n")
