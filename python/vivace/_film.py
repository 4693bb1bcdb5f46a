"""A moving picture as an animated PNG, which every notebook shows without a script."""

import struct
import time
import zlib
from collections.abc import Iterator

import numpy as np

from vivace import _core
from vivace._arrays import States, blank
from vivace._pattern import Pattern

SECONDS = 2.0  # of stepping, after which the film is cut short
LONGEST_SIDE = 1024
LARGEST_CELL = 16
DEAD, GRID, LIVE = (16, 20, 28), (30, 36, 48), (235, 240, 245)
MARKS = [(40, 70, 140), (90, 200, 130), (210, 80, 70), (230, 200, 80), (130, 130, 140)]
# The palette has 128 shades from dead to live, then the grid's colour, then those of more states.
SHADES = 128
PALETTE = np.vstack([np.linspace(DEAD, LIVE, SHADES), [GRID], MARKS]).astype(np.uint8)
COLOUR_OF_STATE = np.array(
    [0, SHADES - 1, *(SHADES + 1 + i % len(MARKS) for i in range(254))], np.uint8
)


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def _encode(frames: list[States], frames_a_second: int) -> bytes:
    height, width = frames[0].shape
    chunks = [
        b"\x89PNG\r\n\x1a\n",
        _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 3, 0, 0, 0)),
        _chunk(b"acTL", struct.pack(">II", len(frames), 0)),
        _chunk(b"PLTE", PALETTE.tobytes()),
    ]
    for i, frame in enumerate(frames):
        # Each row starts with its filter, and frames and their data share one count.
        rows = zlib.compress(np.pad(frame, ((0, 0), (1, 0))).tobytes())
        control = struct.pack(
            ">5I2H2B", max(2 * i - 1, 0), width, height, 0, 0, 1, frames_a_second, 0, 0
        )
        chunks.append(_chunk(b"fcTL", control))
        chunks.append(
            _chunk(b"fdAT", struct.pack(">I", 2 * i) + rows) if i else _chunk(b"IDAT", rows)
        )
    return b"".join([*chunks, _chunk(b"IEND", b"")])


def _run(pattern: Pattern, frames: int, step: int, seconds: float) -> Iterator[_core.Engine]:
    """Yields the engine at each frame, until the time is up."""
    engine = _core.open_engine(pattern, "auto", 0, frames * step)
    end = time.monotonic() + seconds
    yield engine
    for frame in range(1, frames):
        engine.step(step, end - time.monotonic())
        if engine.status()[0] < pattern.generation + frame * step or time.monotonic() > end:
            return
        yield engine


def _survey(pattern: Pattern, frames: int, step: int) -> list[list[int]]:
    """Gives each frame's bounding box. It ends when the cells are back where they began."""
    boxes: list[list[int]] = []
    first = None
    for engine in _run(pattern, frames, step, SECONDS):
        measure = engine.measure()
        if measure == first and engine.snapshot(pattern) == pattern:
            break
        first = first or measure
        boxes.append(measure[1] or pattern.bounding_box or [0, 0, 1, 1])
    return boxes


def _draw(engine: _core.Engine, area: list[int], level: int, scale: int) -> States:
    pixels = blank(area)
    if level == 0:
        engine.read(area, pixels)
        pixels = COLOUR_OF_STATE[pixels]
    else:
        engine.shade(area, level, pixels)
        # A pixel with any live cell is bright enough to see.
        pixels = np.where(pixels > 0, SHADES // 2 + pixels // 4, 0).astype(np.uint8)
    pixels = pixels.repeat(scale, 0).repeat(scale, 1)
    if scale >= 6:
        pixels[::scale] = pixels[:, ::scale] = SHADES
    return pixels


class Film:
    def __init__(self, pattern: Pattern, width: int, height: int, frames: int, step: int) -> None:
        if not (
            8 <= min(width, height) <= max(width, height) <= LONGEST_SIDE
            and frames > 0
            and step > 0
        ):
            raise ValueError(
                f"a film has 8 to {LONGEST_SIDE} pixels a side, and at least one frame and step"
            )
        boxes = _survey(pattern, frames, step)
        seen = [*boxes, pattern.bounding_box or boxes[0]]
        edge = (1 << 62) - 1
        left, top = (max(min(box[i] for box in seen) - 2, -edge) for i in (0, 1))
        right, bottom = (min(max(box[i] + box[i + 2] for box in seen) + 2, edge) for i in (0, 1))
        level = max((right - left - 1) // width, (bottom - top - 1) // height).bit_length()
        columns, rows = -((left - right) >> level), -((top - bottom) >> level)
        # Shading may move the corner back by a pixel, so it needs one more.
        area = [left, top, min(columns + (level > 0), width), min(rows + (level > 0), height)]
        scale = min(width // area[2], height // area[3], LARGEST_CELL)
        drawn = [
            _draw(engine, area, level, scale)
            for engine in _run(pattern, len(boxes), step, 10 * SECONDS)
        ]
        self.png = _encode(drawn, 5 if len(drawn) < 16 else 15)

    def _repr_png_(self) -> bytes:
        return self.png
