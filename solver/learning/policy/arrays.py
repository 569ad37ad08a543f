"""Named arrays with settings, as a MessagePack file: numbers and text, and nothing that runs."""

import math
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Generic, TypeVar

import msgspec
import numpy as np
from numpy.typing import NDArray

from tilewright.levels.atomic import write_atomic
from tilewright.levels.errors import FileError, NewerVersion
from tilewright.levels.pack.model import MAX_POLICY

# Format 2 adds the inputs that show elements by their traits.
FORMAT = 2
MAX_BYTES = MAX_POLICY  # of a checkpoint too

Arrays = Mapping[str, NDArray[np.float32]]
Settings = TypeVar("Settings")


class _Header(msgspec.Struct):
    format: int
    holds: str


class _Array(msgspec.Struct):
    shape: Annotated[tuple[Annotated[int, msgspec.Meta(ge=1)], ...], msgspec.Meta(max_length=4)]
    float32: bytes  # little-endian, last axis fastest


class _File(_Header, Generic[Settings]):
    settings: Settings
    arrays: dict[str, _Array]


def write_arrays(
    path: Path, holds: str, settings: object, arrays: Arrays, version: int = 1
) -> None:
    packed = {
        name: _Array(array.shape, array.astype("<f4").tobytes()) for name, array in arrays.items()
    }
    write_atomic(path, msgspec.msgpack.encode(_File(version, holds, settings, packed)))


def decode_arrays(
    data: bytes, path: Path, holds: str, settings: type[Settings]
) -> tuple[Settings, Arrays]:
    try:
        header = msgspec.msgpack.decode(data, type=_Header)
    except (ValueError, msgspec.DecodeError, RecursionError):
        header = None
    if header is None or header.holds != holds:
        raise FileError(path, f"it is not a Tilewright {holds} file, or it is cut short")
    if header.format > FORMAT:
        raise NewerVersion(path, f"it is in format {header.format}, from a newer Tilewright")
    try:
        file = msgspec.msgpack.decode(data, type=_File[settings])  # type: ignore[valid-type]
        return file.settings, {name: _unpack(name, array) for name, array in file.arrays.items()}
    except (ValueError, msgspec.DecodeError) as error:
        raise FileError(path, f"the {holds} is damaged: {error}") from None


def _unpack(name: str, array: _Array) -> NDArray[np.float32]:
    if len(array.float32) != 4 * math.prod(array.shape):
        raise ValueError(f"{name!r} does not hold as many numbers as its shape says")
    values = np.frombuffer(array.float32, "<f4").astype(np.float32).reshape(array.shape)
    if not np.isfinite(values).all():
        raise ValueError(f"{name!r} holds a value that is not a finite number")
    return values
