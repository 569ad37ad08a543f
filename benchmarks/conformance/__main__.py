import sys
from pathlib import Path

from benchmarks.conformance import cases_in, caught
from benchmarks.conformance.bugs import BUGS

for path in sys.argv[1:]:
    cases = cases_in(Path(path))
    later = any(case["level"]["format"] > 1 for _, case in cases)
    bugs = BUGS["classic"] + BUGS["later"] * later
    print(f"{path}: {caught(bugs, cases, tell=True):.1f}% of {len(bugs)} bugs")
