"""Fuzzes readers. Its arguments are READER,... FOLDER guided|blind [libFuzzer flags].

An input's first byte says which of the readers is given the rest.
"""

import json
import random
import sys
import traceback
from contextlib import nullcontext
from itertools import chain
from pathlib import Path

import atheris

from benchmarks.soak.fuzzing.mutations import mutate, shrink
from benchmarks.soak.fuzzing.reader import is_fault
from benchmarks.soak.fuzzing.readers import READERS

_ENGINE_READERS = {"tilewright.engine.grid", "tilewright.engine.saved_game"}


def _compiled() -> list[str]:
    """Numba compiles bytecode, so whatever a kernel may call must not be instrumented."""
    root = Path(__file__).parents[3]
    files = [*root.glob("engine/**/*.py"), *root.glob("solver/**/kernel/*.py")]
    names = {
        ".".join(["tilewright", *file.relative_to(root).with_suffix("").parts]) for file in files
    }
    return sorted(names - _ENGINE_READERS)


def main(listed: str, scratch: str, way: str, *flags: str) -> None:
    names, folder = listed.split(","), Path(scratch)
    corpus, desk = folder / "corpus", folder / "desk"
    seen: set[tuple[object, ...]] = set()

    def failure(data: bytes) -> Exception | None:
        error = READERS[names[data[0]]].failure(data[1:], desk) if data else None
        return error if is_fault(error) else None

    @atheris.instrument_func  # libFuzzer stops if it sees no coverage at all
    def test(data: bytes) -> None:
        """A fault is written down and the run goes on, so that one does not hide the others."""
        if (error := failure(data)) is None or (kind := _kind(error)) in seen:
            return
        seen.add(kind)
        smallest = shrink(data[1:], lambda less: _kind(failure(data[:1] + less)) == kind, tries=300)
        where = "".join(traceback.format_exception(error)[-6:])
        report = f"{names[data[0]]}: {smallest[:3000]!r}\n{where[-4000:]}"
        (folder / f"fault-{len(seen)}").write_text(json.dumps(report), encoding="utf-8")

    def mutator(data: bytes, most: int, seed: int) -> bytes:
        def blindly(part: bytes) -> bytes:
            return bytes(atheris.Mutate(part, len(part) + 64))

        # The corpus fills with refused files, so half the mutations start from a sound one.
        dice = random.Random(seed)
        if dice.random() < 0.5 or not data:
            data = dice.choice(dice.choice(samples))
        return (data[:1] + mutate(data[1:], dice, blindly))[:most]

    corpus.mkdir()
    guided = atheris.instrument_imports(include=["tilewright"], exclude=_compiled())
    with guided if way == "guided" else nullcontext():
        samples = [
            [bytes([at]) + it for it in READERS[name].samples()] for at, name in enumerate(names)
        ]
        assert all(samples), "a reader has no sample"
        for number, sample in enumerate(chain(*samples)):
            (corpus / str(number)).write_bytes(sample)
            if error := failure(sample):
                raise error
    atheris.Setup([sys.argv[0], str(corpus), *flags], test, custom_mutator=mutator)
    atheris.Fuzz()


def _kind(error: Exception | None) -> tuple[object, ...]:
    if error is None:
        return ()
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return type(error), frame.filename, frame.lineno


if __name__ == "__main__":
    main(*sys.argv[1:])
