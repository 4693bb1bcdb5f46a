"""scripts.py vivace|lifelib: runs six everyday scripts, and prints each one's CPU time and result.

Both libraries run the same code. Each script gets a new lifetree, so none gains from the last.
"""

import importlib
import json
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np

GLIDER = "bo$2bo$3o!"
OBJECTS = (
    *("2o$2o!", "3o!", GLIDER, "b2o$o2bo$b2o!", "b2o$o2bo$bobo$2bo!", "2o$obo$bo!", "b3o$3o!"),
    *("2o$o$3bo$2b2o!", "bo2bo$o$o3bo$4o!", "2o$obo$2bo$2b2o!", "2bo4bo$2ob4ob2o$2bo4bo!"),
)
TURNS = ("identity", "rot90", "rot180", "rot270", "flip_x", "flip_y", "swap_xy", "swap_xy_flip")
Script = Callable[[], object]


def collisions(lt: Any) -> Script:
    """Runs 4,000 placements of two gliders for 256 generations, and counts the outcomes."""
    glider = lt.pattern(GLIDER)

    def script() -> object:
        outcomes = set()
        for turn in ("rot180", "rot90"):
            for phase in range(4):
                other = glider[phase](turn)
                for x in range(-12, 13):
                    for y in range(8, 28):
                        ash = (glider + other(x + (12 if turn == "rot180" else 0), y))[256]
                        outcomes.add((ash.population, ash.digest()))
        return len(outcomes)

    return script


def identify(lt: Any) -> Script:
    """Reads 10,000 small objects from RLE, and finds their apgcodes."""
    texts = [
        lt.pattern(OBJECTS[i % len(OBJECTS)])[i % 5](TURNS[i % 8]).rle_string() for i in range(440)
    ]
    texts = [text.splitlines()[-1] for text in texts]
    return lambda: sorted({lt.pattern(texts[i % 440]).apgcode for i in range(10_000)})


def build(lt: Any) -> Script:
    """Builds a pattern from 10,000 turned and moved parts."""
    parts = [lt.pattern(text) for text in OBJECTS]

    def script() -> object:
        whole = lt.pattern()
        for i in range(10_000):
            whole += parts[i % len(parts)](TURNS[i % 8], i % 100 * 23, i // 100 * 19)
        return whole.population

    return script


def replace(lt: Any) -> Script:
    """Replaces the blocks, and then the beehives, in the ash of a 2000x2000 soup."""
    soup = lt.pattern()
    cells = np.argwhere(np.random.default_rng(1).random((2000, 2000)) < 0.4)
    soup[cells] = np.ones(len(cells), np.uint64)
    ash = soup[256]

    def script() -> object:
        halo = "3o$3o$3o!"
        edited = ash.replace("2o$2o!", "bo$obo$bo!", halo=halo)
        return edited.replace(OBJECTS[3], "3o!", halo=halo, orientations=TURNS[:2]).population

    return script


def hashlife(lt: Any) -> Script:
    """Runs a Gosper gun, Lidka, a switch engine and the acorn for 2^40 generations."""
    texts = (
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$"
        "11bo3bo$12b2o!",
        "bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!",
        "6bo$4bob2o$4bobo$4bo$2bo$obo!",
        "bo$3bo$2o2b3o!",
    )
    patterns = [lt.pattern(text) for text in texts]
    return lambda: [pattern[1 << 40].population for pattern in patterns]


def arrays(lt: Any) -> Script:
    """Puts a million cells into a pattern from an array, and takes them out again."""
    cells = np.argwhere(np.random.default_rng(2).random((1414, 1414)) < 0.5)[:, ::-1].copy()
    states = np.ones(len(cells), np.uint64)

    def script() -> object:
        pattern = lt.pattern()
        pattern[cells] = states
        return int(pattern.coords().sum())

    return script


def main() -> None:
    session = importlib.import_module(sys.argv[1]).load_rules("b3s23")
    for prepare in (collisions, identify, build, replace, hashlife, arrays):
        script = prepare(session.lifetree(n_layers=1))
        start = time.process_time()
        result = script()
        print(json.dumps([prepare.__name__, time.process_time() - start, result]), flush=True)


if __name__ == "__main__":
    main()
