"""Lanes and blocks against NumPy, and the disk cache of an entry."""

import os
import subprocess
import sys
from types import SimpleNamespace
from typing import Annotated

import numpy as np
import pytest

from tilewright.engine.kernel.machine import blocks, compiler, lanes
from tilewright.engine.kernel.machine.blocks import Block, Byte, Row, allocate, records, view
from tilewright.engine.kernel.machine.compiler import brief_entry, entry, kernel, routine
from tilewright.engine.kernel.machine.lanes import Lanes


class Inner(Block):
    weight: float


class Sheet(Block):
    x: Lanes
    y: Lanes
    results: Annotated[Row[Lanes], 22]
    numbers: Annotated[Row[int], 8]
    small: Byte
    inner: Inner


@entry
def work_out(memory):
    sheet = view(Sheet, memory, 0)
    x, y, out, numbers = sheet.x, sheet.y, sheet.results, sheet.numbers
    out[0], out[1], out[2], out[3], out[4], out[5] = x & y, x | y, x ^ y, x + y, x - y, x * y
    out[6], out[7], out[8] = x << 3, x >> 3, ~x
    out[9], out[10], out[11], out[12] = lanes.left(x), lanes.right(x), lanes.up(x), lanes.down(x)
    out[13], out[14] = lanes.where_set(x), lanes.where_greater(x, y)
    out[15], out[16] = lanes.count_by_lane(x), lanes.running_total(x)
    out[17] = lanes.narrow((lanes.widen(x) * lanes.widen(y)) >> 16)
    out[18], out[19] = lanes.every_lane(7), lanes.lane_numbers()
    out[20], out[21] = lanes.gather(x, y & 15), lanes.rotate(x, lanes.every_lane(1) << (y & 15))
    numbers[0], numbers[1], numbers[2] = lanes.count(x), lanes.set_lanes(x), lanes.set_bits(x)
    numbers[3], numbers[4] = lanes.lane(x, 15), lanes.wide_total(lanes.widen(x))
    numbers[5], numbers[6], numbers[7] = bool(x), not x, lanes.lowest_bit(lanes.lane(y, 0) | 256)


def expected(x, y):
    bits, zero = np.bitwise_count(x), np.zeros(1, np.uint16)
    results = [x & y, x | y, x ^ y, x + y, x - y, x * y, x << 3, x >> 3, ~x]
    results += [np.r_[x[1:], zero], np.r_[zero, x[:-1]], x >> 1, x << 1]
    results += [(x != 0) * 0xFFFF, (x.view(np.int16) > y.view(np.int16)) * 0xFFFF]
    results += [bits, x.cumsum(dtype=np.uint16), (x.astype(np.uint32) * y) >> 16]
    results += [np.full(16, 7), np.arange(16)]
    results += [x[y & 15], (x.astype(np.uint64) * 0x10001 << (y & 15) >> 16).astype(np.uint16)]
    low = int(y[0]) | 256
    numbers = [bits.sum(), (x != 0) @ (1 << np.arange(16)), np.bitwise_or.reduce(x), x[15], x.sum()]
    numbers += [x.any(), not x.any(), (low & -low).bit_length() - 1]
    return [each.tolist() for each in results], numbers


@pytest.mark.parametrize("filled", [0, 0.1, 0.5, 1])
def test_lanes_work_as_numpy_does(filled):
    random, memory = np.random.default_rng(0), allocate(Sheet)
    (sheet,) = records(Sheet, memory)
    for _ in range(50):
        sheet["x"], sheet["y"] = random.integers(1 << 16, size=(2, 16), dtype=np.uint16)
        sheet["x"][random.random(16) >= filled] = 0
        work_out(memory)
        found = sheet["results"].tolist(), sheet["numbers"].tolist()
        assert found == expected(sheet["x"], sheet["y"])


def test_blocks_lie_on_cache_lines_and_start_as_zeros():
    memory = allocate(Sheet, 3)
    assert memory.ctypes.data % 64 == blocks.dtype_of(Sheet).itemsize % 64 == 0
    assert len(records(Sheet, memory)) == 3 and not memory.any()


@kernel
def add_to(sheet, amount):
    sheet.small += amount


@routine
def halve(inner):
    inner.weight /= 2


@brief_entry
def move_on(memory, flag):
    spare = blocks.scratch(Sheet)
    blocks.copy(spare, view(Sheet, memory, 0))
    blocks.erase(view(Sheet, memory, 0))
    add_to(spare, 10)
    halve(spare.inner)
    blocks.planes(spare)[1] = spare.x
    blocks.copy(view(Sheet, memory, 1), spare)
    return blocks.is_raised(flag)


@pytest.mark.parametrize("raised", [False, True])
def test_compiled_code_and_python_see_the_same_block(raised):
    memory = allocate(Sheet, 3)
    first, second, third = records(Sheet, memory)
    first["x"], first["small"], first["inner"]["weight"] = 5, 250, 3
    assert move_on(memory, np.array([raised], np.uint8)) == raised
    assert (second["y"].tolist(), second["small"], second["inner"]["weight"]) == ([5] * 16, 4, 1.5)
    assert not any(first.tobytes()) and not any(third.tobytes())


def test_an_update_of_macos_keeps_what_was_compiled():
    cache = compiler._Cache(compiler.entry)

    def key(triple, processor="apple-m1"):
        target = SimpleNamespace(magic_tuple=lambda: (triple, processor, ""))
        return cache._index_key((), target)

    assert key("arm64-apple-darwin23.1.0") == key("arm64-apple-darwin24.6.0")
    assert key("arm64-apple-darwin23.1.0") != key("x86_64-apple-darwin23.1.0")
    assert key("arm64-apple-darwin23.1.0") != key("arm64-apple-darwin23.1.0", "apple-m4")


def test_an_entry_is_compiled_once_and_again_if_its_cache_is_torn(tmp_path):
    script = tmp_path / "double.py"
    script.write_text(
        "from tilewright.engine.kernel.machine.compiler import entry\n"
        "@entry\n"
        "def double(x): return 2 * x\n"
        "print(double(21), 'loaded' if double.stats.cache_hits else 'compiled')\n",
        encoding="utf-8",
    )

    def run():
        settings = os.environ | {"TILEWRIGHT_CACHE": str(tmp_path / "cache")}
        return subprocess.check_output([sys.executable, script], env=settings, text=True).strip()

    assert [run(), run()] == ["42 compiled", "42 loaded"]
    for file in tmp_path.rglob("*.nb?"):
        file.write_bytes(file.read_bytes()[:50])
    assert run() == "42 compiled"
