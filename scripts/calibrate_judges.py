"""Measures the calibrations that ship for the default judges: `python scripts/compiled.py scripts/calibrate_judges.py`.

Run it after any change to the judges, the bots, arena/analysis or arena/forward. It fails if a judge is refused.
"""

from msgspec import json

from arena.lab.decisions.calibration import REFERENCE_FORMATS, SHIPPED, Calibrations, calibrate, shipped_key
from arena.lab.decisions.judges import find_judges
from compiled import ROOT

if __name__ == "__main__":
    measured = {}
    for judge in find_judges([]):
        for format_id in REFERENCE_FORMATS:
            measured[shipped_key(judge, format_id)] = calibration = calibrate(judge.spec, 1, format_id)
            print(judge.spec, calibration)
    (ROOT / "arena/lab/decisions" / SHIPPED.name).write_bytes(json.format(json.encode(Calibrations(measured))) + b"\n")
