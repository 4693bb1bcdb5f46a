"""The searches and their stores, against the command line."""

import json
import sqlite3
from collections import Counter
from contextlib import closing

import pytest

import vivace
from vivace import Pattern, Store


def in_order(finds, keys=None):
    """The command line's rot90 is rcw, and its whole centres have no point."""
    lines = (json.dumps({key: find[key] for key in keys or find}, sort_keys=True) for find in finds)
    lines = (line.replace(".0,", ",").replace(".0]", "]") for line in lines)
    return sorted(line.replace("rot90", "rcw").replace("rot270", "rccw") for line in lines)


def test_crawlers(command_line, tmp_path):
    wanted = command_line(
        "search", "crawlers", "herschel", "--reagents", "block", "--db", tmp_path / "?.db"
    )
    finds = list(vivace.search_crawlers("herschel", ["block"]))
    with Store(tmp_path / "?.db") as store:
        assert (store.kind, store.finished_units) == ("crawlers", store.units)
        assert in_order(store) == in_order(wanted) == in_order(finds)
    best = next(find for find in finds if "31c/240" in find["speed"])
    track = vivace.pattern_of(best, copies=3)
    assert track[best["period"]].match(Pattern(best["active"])(best["transform"]))


SOLUTION = (
    "catalysts",
    "x",
    "y",
    "active",
    "active_x",
    "active_y",
    "recovered",
    "seen",
    "outcome",
    "centre",
)


def test_catalysts(command_line, tmp_path):
    options = "--catalysts", "block,eater1", "--count", 1, "--all", "--db", tmp_path / "c.db"
    wanted = command_line("search", "catalysts", "herschel", *options)
    finds = list(vivace.search_catalysts("herschel", ["block", "eater1"], count=1, complete=True))
    keys = (*SOLUTION, "outputs", "name", "kind", "score", "repeat_time", "junk", "clean")
    assert in_order(map(vivace.describe, finds), keys) == in_order(wanted, keys) != []
    with Store(tmp_path / "c.db") as store:
        assert in_order(store) == in_order(finds)
    for find in finds:
        catalysts = Pattern(find["catalysts"])(find["x"], find["y"])
        assert catalysts <= vivace.pattern_of(find)[find["recovered"]]


def solid(x, y, width, height):
    return Pattern.from_array([[1] * width] * height, x, y)


@pytest.mark.parametrize(
    ("active", "words", "options"),
    [
        ("pi", "--symmetry C4 --centre 9.5,7.5", {"symmetry": "C4", "centre": (9.5, 7.5)}),
        ("pi", "--symmetry C2 --sweep 2", {"symmetry": "C2", "sweep": 2}),
        ("pi", "--symmetry D2|", {"symmetry": "D2|"}),
        ("herschel", "--area -20,-20,20,40", {"area": solid(-20, -20, 20, 40)}),
        ("herschel", "--clear 20,-9,5,20", {"clear": solid(20, -9, 5, 20)}),
        ("herschel", "--fit 3x2 --window 12", {"fit": (3, 2), "window": 12}),
        ("herschel", "--stationary 20:4 --rest 5", {"stationary": (20, 4), "rest": 5}),
        ("herschel", "--junk 20", {"junk": 20}),
    ],
)
def test_catalyst_options(active, words, options, command_line):
    usual = "--catalysts block,eater1 --count 1 --all"
    wanted = command_line("search", "catalysts", active, *f"{usual} {words}".split())
    finds, plain = (
        in_order(
            vivace.search_catalysts(active, ["block", "eater1"], count=1, complete=True, **more),
            SOLUTION,
        )
        for more in (options, {})
    )
    assert plain != finds == in_order(wanted, SOLUTION) != []


def test_a_store_with_a_symmetry_and_then_with_damage(command_line, tmp_path):
    options = "--symmetry", "C4", "--centre", "9.5,7.5", "--count", 1, "--all"
    wanted = command_line("search", "catalysts", "pi", *options, "--db", tmp_path / "c.db")
    with Store(tmp_path / "c.db") as store:
        assert in_order(store, SOLUTION) == in_order(wanted, SOLUTION) != []
    with closing(sqlite3.connect(tmp_path / "c.db")) as database, database:
        database.execute("UPDATE solutions SET checksum = 1")
    with Store(tmp_path / "c.db") as store, pytest.raises(ValueError, match="wrong checksum"):
        list(store)
    with closing(sqlite3.connect(tmp_path / "c.db")) as database, database:
        database.execute("DELETE FROM solutions")
    with Store(tmp_path / "c.db") as store, pytest.raises(ValueError, match="are missing"):
        list(store)
    whole = (tmp_path / "c.db").read_bytes()
    for damaged in whole[:-100], whole[:-4096] + b"\xff" * 4096:
        (tmp_path / "c.db").write_bytes(damaged)
        with pytest.raises(ValueError, match="damaged"):
            Store(tmp_path / "c.db")


def count_objects(rows):
    counts = Counter()
    for row in rows:
        if row["kind"] == "object":
            counts[row["code"]] += row["count"]
    return counts


def test_soups(command_line, tmp_path):
    (wanted,) = command_line(
        "search", "soups", "--soups", 4100, "--seed", 7, "--db", tmp_path / "s.db"
    )
    rows = list(vivace.search_soups(4100, seed=7))
    with Store(tmp_path / "s.db") as store:
        assert count_objects(rows) == count_objects(store) == wanted["objects"]
    pulsar = next(row for row in rows if row["code"] == Pattern("pulsar").apgcode)
    census = vivace.soup(pulsar["sample"], seed=7).info()["census"]
    assert "pulsar" in [row["name"] for row in census]


def test_what_is_no_store(tmp_path):
    (tmp_path / "text").write_text("x" * 1000)
    with pytest.raises(ValueError, match="cannot be read as a store"):
        Store(tmp_path / "text")
    with pytest.raises(FileNotFoundError):
        Store(tmp_path / "missing")
