"""Compares the Python module with python-lifelib, which must both be importable.

It takes the least CPU time of three runs, in turns, and fails if their results differ.
"""

import json
import statistics
import subprocess
import sys
from pathlib import Path

ROUNDS = 3
LIBRARIES = ("vivace", "lifelib")
IMPORT = "import time; t = time.process_time(); import vivace; print(time.process_time() - t)"


def python(*arguments: str) -> str:
    return subprocess.check_output([sys.executable, *arguments], text=True)


def main() -> None:
    seconds: dict[str, dict[str, float]] = {}
    results: dict[str, object] = {}
    for library in LIBRARIES * ROUNDS:
        # lifelib reports its compiling on the same stream.
        for line in python(str(Path(__file__).with_name("scripts.py")), library).splitlines():
            if line.startswith('["'):
                name, taken, result = json.loads(line)
                best = seconds.setdefault(name, {})
                best[library] = min(best.get(library, taken), taken)
                if results.setdefault(name, result) != result:
                    sys.exit(f"{name}: {library} gives {result}, not {results[name]}")

    print(
        f"\nPython scripts, in CPU milliseconds\n  {'':16}{'vivace':>10}{'lifelib':>10}{'ratio':>8}"
    )
    ratios = []
    for name, best in seconds.items():
        ours, theirs = (1000 * best[library] for library in LIBRARIES)
        ratios.append(theirs / ours)
        print(f"  {name:16}{ours:10.1f}{theirs:10.1f}{ratios[-1]:8.1f}")
    print(f"  {'geometric mean':36}{statistics.geometric_mean(ratios):8.1f}  (target 5)")
    taken = min(float(python("-c", IMPORT)) for _ in range(ROUNDS))
    print(f"  {'import vivace':16}{1000 * taken:10.1f}{'':18}  (target 50)")


if __name__ == "__main__":
    main()
