"""Universes, and the moving picture."""

import struct
import zlib

import numpy as np
import pytest

import vivace
from vivace import Pattern, Universe


@pytest.mark.parametrize("engine", ["auto", "dense", "sparse", "hash", "gl"])
def test_each_engine_steps_and_is_edited(engine):
    start = Pattern(vivace.soup(3), "B3/S23:T128,96")
    try:
        universe = Universe(start, engine=engine)
    except (RuntimeError, ValueError) as error:
        if engine != "gl":
            raise
        pytest.skip(str(error))
    universe.step(50)
    universe.paste(Pattern("glider")(40, 30))
    universe.step(50)
    wanted = (start[50] + Pattern("glider")(40, 30))[50]
    assert universe.pattern == wanted
    assert (universe.generation, universe.population) == (100, wanted.population)
    assert np.array_equal(universe.to_array(), wanted)
    assert engine in ("auto", universe.engine)


def test_a_step_stops_when_its_time_is_up():
    universe = Universe(vivace.soup(0), "B34/S34")
    universe.step(10**9, seconds=0.05)
    assert universe.generation < 10**9


def frames_of(png):
    width, height = struct.unpack(">II", png[16:24])
    frames, at = [], 8
    while at < len(png):
        length, kind = struct.unpack(">I4s", png[at : at + 8])
        data = png[at + 8 : at + 8 + length]
        at += 12 + length
        if kind in (b"IDAT", b"fdAT"):
            rows = zlib.decompress(data[4 * (kind == b"fdAT") :])
            frames.append(np.frombuffer(rows, np.uint8).reshape(height, width + 1)[:, 1:])
    return frames


def test_an_oscillator_is_shown_for_one_period():
    pulsar = Pattern("pulsar")
    frames = frames_of(pulsar._repr_png_())
    assert len(frames) == 3
    for generation, frame in enumerate(frames):
        assert Pattern.from_array(frame[8::16, 8::16] > 0).digest() == pulsar[generation].digest()


def test_any_size_is_shown():
    assert len(frames_of(Pattern()._repr_png_())) == 1
    frame = frames_of(Pattern("gosper-gun")[2**40].viewer(frames=2).png)[0]
    assert max(frame.shape) <= 480 and frame[:3, :3].any() and frame[-3:, -3:].any()
