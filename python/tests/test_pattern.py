"""Patterns against sets of cells."""

import copy
import pickle
import random
from collections import Counter

import numpy as np
import pytest

import vivace
from vivace import Pattern, Universe

GLIDER = Pattern("bo$2bo$3o!")
MOORE = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)]


def cells_of(pattern):
    return set(map(tuple, pattern.coords().tolist()))


def random_cells(rng, side, count, reach=100):
    x, y = rng.randint(-reach, reach), rng.randint(-reach, reach)
    return {(x + rng.randrange(side), y + rng.randrange(side)) for _ in range(count)}


def make(cells, rule=None):
    return Pattern.from_coords(cells, rule)


def life(cells):
    counts = Counter((x + dx, y + dy) for x, y in cells for dx, dy in MOORE)
    return {cell for cell, n in counts.items() if n == 3 or (n == 4 and cell in cells)}


def test_advancing_follows_the_rule():
    rng = random.Random(1)
    for side in (3, 6, 20, 55, 57, 62, 64, 65):
        cells = random_cells(rng, side, side * side // 2)
        start = make(cells)
        for generation in range(30):
            assert cells_of(start[generation]) == cells
            cells = life(cells)


@pytest.mark.parametrize("rule", ["B3/S23", "B36/S23", "B2-a/S12", "B026/S1", "B2/S34H", "345/2/4"])
def test_advancing_agrees_with_an_engine(rule):
    rng = random.Random(2)
    for _ in range(200 if rule == "B3/S23" else 6):
        side = rng.randint(2, 12)
        start = make(random_cells(rng, side, side * side // 2), rule)[rng.randrange(2)]
        generations = rng.choice([1, 13, 101, 1003, 6001] if rule == "B3/S23" else [1, 13, 101])
        universe = Universe(start, engine="sparse", threads=1)
        universe.step(generations)
        assert start[generations] == universe.pattern
        assert start[generations].generation == universe.generation


def test_far_generations():
    assert GLIDER[2**62] == GLIDER(2**60, 2**60)
    assert GLIDER[-5][5] == GLIDER
    assert [GLIDER[8][back].generation for back in (-3, -8, -11)] == [5, 0, 1]
    assert GLIDER.advance(1, np.int8(7)) == GLIDER.shift(1, 1, np.int8(5)) == GLIDER(32, 32)
    assert GLIDER[np.int64(4)] == GLIDER.advance(1, 2) == GLIDER(1, 1)
    assert Pattern("pentadecathlon")[15 * 10**12] == Pattern("pentadecathlon")
    with pytest.raises(OverflowError):
        GLIDER(2**62 - 9, 0)[100]


def test_algebra():
    rng = random.Random(3)
    for _ in range(30):
        a, b = (random_cells(rng, 90, 2000, 30) for _ in range(2))
        p, q = make(a), make(b)
        assert [cells_of(r) for r in (p + q, p | q, p & q, p - q, p ^ q)] == [
            a | b,
            a | b,
            a & b,
            a - b,
            a ^ b,
        ]
        assert p & q <= p < p + q >= q and not p < p
        assert cells_of(p[-5:20, 7:]) == {(x, y) for x, y in a if -5 <= x < 20 and y >= 7}


def test_turns_have_lifelibs_meanings():
    wanted = {"rot90": (5, -2), "rccw": (5, -2), "rot270": (-5, 2), "rcw": (-5, 2)}
    wanted |= {"flip": (-2, -5), "flip_x": (-2, 5), "transpose": (5, 2), "swap_xy_flip": (-5, -2)}
    for turn, cell in wanted.items():
        assert cells_of(make([(2, 5)])(turn)) == {cell}
    assert GLIDER("rcw", 3, 4) == GLIDER.transform("rcw").shift(3, 4)
    assert GLIDER("rcw", 3, 4).octodigest() == GLIDER.octodigest() != GLIDER[1].octodigest()
    assert GLIDER(9, 1).digest() == GLIDER.digest() != GLIDER("rcw").digest()


def test_convolving_and_components():
    rng = random.Random(4)
    for _ in range(10):
        a, b = random_cells(rng, 80, 900), random_cells(rng, 5, 6)
        sums = Counter((x + dx, y + dy) for x, y in a for dx, dy in b)
        assert cells_of(make(a).convolve(make(b))) == set(sums)
        assert cells_of(make(a).convolve(make(b), True)) == {c for c, n in sums.items() if n % 2}
        parts = make(a).components()
        assert sorted(cell for part in parts for cell in cells_of(part)) == sorted(a)
        for part in parts[::20]:
            assert make(a).component_containing(tuple(part.firstcell)) == part
            assert part.convolve(make(MOORE)) & make(a) == part


def test_match_and_replace():
    block, tub = Pattern("2o$2o!"), Pattern("bo$obo$bo!")
    whole = block(10, 10) + Pattern("3o$3o!")(-20, 0) + GLIDER("rcw", 50, 50)
    assert cells_of(whole.match(block)) == {(10, 10), (-20, 0), (-19, 0)}
    assert whole.replace(block, tub, halo="3o$3o$3o!") == whole - block(10, 10) + tub(10, 10)
    assert whole.replace(GLIDER, "", orientations="rotate4reflect") == whole[:40, :]
    assert GLIDER[1].replace(GLIDER, block, n_phases=4) == block(1, 1)
    wire = Pattern("CBACABC!", "WireWorld")
    assert cells_of(wire.match("BA!")) == {(1, 0)}
    assert wire.replace("BA!", "2C!") == Pattern("4CABC!", "WireWorld")


def test_identity():
    assert (GLIDER.apgcode, GLIDER.period, GLIDER.displacement) == ("xq4_153", 4, (1, 1))
    assert Pattern().apgcode == "xs0_0"
    assert Pattern("xq16_gcbgzvgg826frc").wechsler == "gcbgzvgg826frc"
    assert Pattern("gosper-gun").oscar() == {"period": 30, "displacement": (-1, -1)}
    assert {GLIDER(turn, 9, 9).wechsler for turn in ("id", "rcw", "flip_x")} == {"153"}
    assert (GLIDER[1].wechsler, Pattern().wechsler) == ("163", "0")
    assert Pattern("3o$o!").oscar(return_apgcode=True)["apgcode"] == "xs6_696"
    assert Pattern("3o$o!").oscar(eventual_oscillator=False) == {}
    mixed = Pattern("pentadecathlon") + Pattern("koks-galaxy")(40, 0)
    assert mixed.period == 120
    assert Pattern(mixed.apgcode).population < 100 and mixed.apgcode.startswith("xp120_")
    with pytest.raises(KeyError, match="not known to be"):
        _ = Pattern("r-pentomino").period


def as_text(value):
    """JSON has large integers in strings, and six digits of other numbers."""
    if isinstance(value, dict):
        return {key: as_text(item) for key, item in value.items()}
    if isinstance(value, list):
        return [as_text(item) for item in value]
    return f"{value:.6g}" if isinstance(value, float) else str(value)


@pytest.mark.parametrize("name", ["glider", "pulsar", "block", "r-pentomino", "gosper-gun", "o!"])
def test_info_is_the_command_lines(name, command_line):
    (wanted,) = command_line("info", name, "--objects")
    assert as_text(Pattern(name).info(objects=True)) == as_text(wanted)


def test_batches():
    soups = [vivace.soup(i)[:, :-3] for i in range(20)]
    assert vivace.advance(soups, 300, threads=3) == [soup[300] for soup in soups]
    assert vivace.identify(soups, 200, threads=3) == [soup.info(200) for soup in soups]
    assert vivace.advance([], 1) == vivace.identify([]) == []
    with pytest.raises(OverflowError, match="pattern 1: generations end"):
        vivace.advance([GLIDER, GLIDER[2**62]], 1)


@pytest.mark.parametrize("rule", ["B3/S23", "LifeHistory", "345/2/7"])
def test_editing_agrees_with_an_array(rule):
    rng = np.random.default_rng(5)
    states = Pattern("", rule).states
    array = rng.integers(states, size=(100, 150))
    pattern = Pattern.from_array(array, rule=rule)
    universe = Universe(pattern)
    for _ in range(20):
        x, y, state = map(int, rng.integers((100, 60, states)))
        patch = rng.integers(states, size=(30, 40))
        for edited in (pattern, universe):
            edited[x : x + 40, y : y + 30] = patch
            edited[y : y + 5, 3:9] = state
            edited[x, 99] = state
        array[y : y + 30, x : x + 40] = patch
        array[3:9, y : y + 5] = array[99, x] = state
    assert np.array_equal(universe[0:150, 0:100], array)
    points, values = rng.integers(100, size=(3000, 2)), rng.integers(states, size=3000)
    pattern[points] = values
    for (x, y), value in zip(points, values, strict=True):
        array[y, x] = value
    assert np.array_equal(pattern.to_array((0, 0, 150, 100)), array)
    assert np.array_equal(pattern[points], array[points[:, 1], points[:, 0]])
    assert pattern[7, 9] == array[9, 7]
    chosen = pattern.in_states(states // 2, states - 1).to_array((0, 0, 150, 100))
    assert np.array_equal(chosen, np.isin(array, (states // 2, states - 1)))


def test_a_pattern_is_a_value():
    first = second = GLIDER.copy()
    second += GLIDER(10, 0)
    edited = copy.copy(first)
    edited[0, 0] = 1
    assert first == GLIDER != edited
    assert len({GLIDER, GLIDER[4](-1, -1), GLIDER[4], first}) == 2
    with pytest.raises(TypeError, match="has been hashed"):
        first[0, 0] = 1


@pytest.mark.parametrize(
    "rule",
    [
        "B3/S23",
        "B026/S1",
        "B3/S23:T40,30",
        "B3/S23:K40*,30",
        "LifeHistory",
        "345/2/4",
        "W30",
        "WireWorld",
    ],
)
def test_pickling_keeps_everything(rule):
    for cells in (GLIDER(3, -7), Pattern(), vivace.soup(1)):
        pattern = Pattern(cells, rule)[3].with_notes("é", "me", ["one", "two"])
        again = pickle.loads(pickle.dumps(pattern))
        assert again == pattern and hash(again) == hash(pattern)
        for key in ("rule", "generation", "name", "author", "comments"):
            assert getattr(again, key) == getattr(pattern, key)


@pytest.mark.parametrize("grid", ["", ":T9,9"])
def test_a_table_from_a_folder_goes_with_its_pattern(grid, tmp_path):
    table = "@RULE Fade\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n"
    (tmp_path / "Fade.rule").write_text(table + "1,0,0,0,0,2\n")
    pattern = Pattern("A.B!", "Fade" + grid, rules=tmp_path)
    (tmp_path / "Fade.rule").unlink()
    again = pickle.loads(pickle.dumps(pattern))
    assert again.rule == "Fade" + grid and again[1].to_array().tolist() == [[2, 0, 2]]
    assert again.replace("A!", "B!") == again[1]


def test_pickling_does_not_expand_a_large_pattern():
    stream = Pattern("gosper-gun")[2**50]
    assert pickle.loads(pickle.dumps(stream)) == stream
    apart = GLIDER(-(2**61), 5) + GLIDER(2**61, 2**60)
    assert pickle.loads(pickle.dumps(apart)) == apart


@pytest.mark.parametrize("ending", ["rle", "rle.gz", "mc", "cells", "lif", "png"])
def test_files(ending, tmp_path):
    path = tmp_path / f"é.{ending}"
    Pattern("pulsar").save(path)
    for source in (path, str(path), path.read_bytes()):
        assert Pattern(source).apgcode == Pattern("pulsar").apgcode


def test_texts():
    assert GLIDER(5, 5)[4].rle_string() == "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
    assert Pattern(GLIDER.rle_string()) == GLIDER
    assert GLIDER.to_bytes("apgcode") == b"xq4_153\n"
    assert Pattern(".AB$C!", "345/2/4").to_array().tolist() == [[0, 1, 2], [3, 0, 0]]
    assert Pattern("", "B36/S23").from_rle("3o$o2bo$o3bo$bo2bo$2b3o!")[12].population == 24
    assert [p.population for p in vivace.read_all("xs4_33\nxq4_153\nxp2_7\n")] == [4, 5, 3]
