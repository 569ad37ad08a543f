"""How long the generator takes."""

import time
from collections.abc import Iterator

from benchmarks.figure import Figure
from tilewright.solver import warmup
from tilewright.solver.generator.generate import generate
from tilewright.solver.generator.recipe import Recipe


def measure() -> Iterator[Figure]:
    warmup.load()
    began = time.perf_counter()
    levels = list(generate(Recipe(), 20))
    seconds = time.perf_counter() - began
    yield Figure(f"Generate {len(levels)} certified levels, defaults", seconds, "s", at_most=120)
