"""Scripts for python-lifelib. The expected values are what it gives."""

import bz2
import pickle

import numpy as np
import pytest

import vivace as lifelib
from vivace import Pattern

lt = lifelib.load_rules("b3s23").lifetree(memory=1000)
GLIDER = lt.pattern("bo$2bo$3o!")


def test_running():
    assert lt.pattern("bo7b$obo6b$bo7b8$8bo$6bobo$5b2obo2$4b3o!")[30000].population == 1623
    soup = lt.hashsoup("b3s23", "C1", "n_GcpqZ62YqD3310086454")
    assert soup[1000].apgcode.startswith("xp46_")
    gun = lt.pattern("gosper-gun")
    assert (gun.period, gun.displacement) == (30, (-1, -1))
    with pytest.raises(KeyError):
        _ = lt.pattern("3o$o!").period


def test_operators_edit_in_place():
    whole = same = lt.pattern()
    whole += GLIDER
    whole |= GLIDER(10, 0)
    whole ^= GLIDER(20, 0)
    whole -= GLIDER
    whole &= GLIDER + GLIDER(20, 0)
    assert same == GLIDER(20, 0)
    assert not same.replace(GLIDER, "") and same
    kept = {same}
    whole += GLIDER
    assert kept == {GLIDER(20, 0)} and whole.population == 10


def test_streams():
    assert GLIDER.stream([0, 100, 0]) == GLIDER + GLIDER(-25, -25)
    assert GLIDER.destream(GLIDER.stream([0, 40, 53, 0])) == [0, 40, 53, 0]


def test_the_envelope():
    history = GLIDER.owner.pattern("", "LifeHistory")
    history += GLIDER
    live, envelope, *_ = history[8].layers()
    assert live == GLIDER[8]
    assert envelope == sum((GLIDER[i] for i in range(9)), lt.pattern())
    assert history[8].population == len(history[8].coords()) == 15
    assert pickle.loads(pickle.dumps(history[8])) == history[8]


@pytest.mark.parametrize(
    ("golly", "own"),
    [
        ("B3/S23", "b3s23"),
        ("LifeHistory", "b3s23History"),
        ("B2-a/S12", "b2-as12"),
        ("B2/S34H", "b2s34h"),
        ("345/2/4", "g4b2s345"),
        ("R5,C0,M1,S34..58,B34..45,NM", "r5b34t45s34t58"),
        ("R2,C3,M1,S6..10,B7..9,NM", "g3r2b7t9s6t10"),
    ],
)
def test_rules(golly, own):
    assert lifelib.sanirule(golly) == lt.pattern("o!", golly).getrule() == own
    assert lt.pattern("o!", own).rule == golly
    loaded = lifelib.load_rules(golly).lifetree().pattern("o!")
    assert loaded.getrule() == own.removesuffix("History")


def test_one_unknown_rule_does_not_spoil_a_session():
    tree = lifelib.load_rules("b36s23", "Loops.table").lifetree()
    assert tree.pattern("o!", "b36s23").rule == "B36/S23"
    with pytest.raises(ValueError, match="@TABLE"):
        tree.pattern("o!", "Loops.table")


def test_texts():
    assert [lt.pattern(text).population for text in ("b", "o", "!", "3o\n")] == [0, 1, 0, 3]
    assert np.array([GLIDER, GLIDER]).shape == (2,)
    assert GLIDER[np.array([[1, 0]])] << 8 == 256
    assert lt.pattern("xp3_7", verify_apgcode=False).period == 2
    with pytest.raises(ValueError, match="period"):
        lt.pattern("xp3_7")
    with pytest.raises(ValueError, match="xq4_153"):
        lt.pattern("xq4_456", verify_apgcode="canonical")


def test_files(tmp_path):
    moved = GLIDER(5, -7)
    moved.comments.append("#C hello")
    for name in "a.rle", "a.rle.gz", "a.mc":
        moved.save(tmp_path / name)
        assert Pattern(tmp_path / name) == moved(0, name == "a.mc")
        assert lt.load(tmp_path / name) == (moved if name == "a.mc" else GLIDER)
        assert lt.load(tmp_path / name).comments == ["#C hello"]
    (tmp_path / "b").write_bytes(bz2.compress(b"#R -1 -1\nx = 3, y = 3\nbo$2bo$3o!"))
    assert lt.load(tmp_path / "b") == lt.pattern(moved.to_bytes().decode()) == GLIDER
