"""Structs at a fixed place in memory, declared as annotated classes.

Compiled code holds a block as a bare pointer, so nothing is allocated or reference-counted in a
move. Python sees the same bytes as a NumPy record. The functions with empty bodies work in
compiled code alone.
"""

# mypy: disable-error-code="empty-body"
import operator
from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, Generic, TypeVar, get_args, get_origin, get_type_hints

import numpy as np
from llvmlite import ir
from numba.core import cgutils, config, types
from numba.core.imputils import lower_constant, lower_getattr_generic, lower_setattr_generic
from numba.core.typing import templates
from numba.extending import lower_builtin, models, register_model, typeof_impl
from numpy.typing import NDArray

from tilewright.engine.kernel.machine.lanes import NUMBA_TYPES, WIDTH, Lanes

T = TypeVar("T")
B = TypeVar("B", bound="Block")
Memory = NDArray[np.uint8]
Byte = Annotated[int, "byte"]

_ALIGN = 64
_POINTER = ir.IntType(8).as_pointer()


class _BlockClass(type):
    pass


class Block(metaclass=_BlockClass):
    """Fields are int, Byte, float, Lanes, another block, or Annotated[Row[...], length]."""


class Row(Generic[T]):
    def __getitem__(self, index: int) -> T: ...
    def __setitem__(self, index: int, value: T) -> None: ...


@cache
def dtype_of(field: Any) -> np.dtype[Any]:
    if isinstance(field, _BlockClass):
        packed = np.dtype([(name, dtype_of(each)) for name, each in _fields(field).items()])
        padding = [("", f"V{-packed.itemsize % _ALIGN}")] if packed.itemsize % _ALIGN else []
        return np.dtype([*((name, packed[name]) for name in _fields(field)), *padding])
    if _is_row(field):
        return np.dtype((dtype_of(_element(field)), (get_args(field)[1],)))
    return np.dtype({Lanes: f"{WIDTH}u2", int: "i8", float: "f8", Byte: "u1"}[field])


def allocate(block: type[Block], count: int = 1, *, zeroed: bool = True) -> Memory:
    """Memory for `count` blocks, on a cache line."""
    size = dtype_of(block).itemsize * count
    memory = (np.zeros if zeroed else np.empty)(size + _ALIGN, np.uint8)
    start = -memory.ctypes.data % _ALIGN
    return memory[start : start + size]


def records(block: type[Block], memory: Memory) -> NDArray[np.void]:
    """The blocks in `memory`, as Python reads and writes them."""
    return memory.view(dtype_of(block))


def planes_before(block: type[Block], name: str) -> int:
    """Where a field starts, counted in Lanes."""
    fields: Any = dtype_of(block).fields
    planes, odd_bytes = divmod(fields[name][1], dtype_of(Lanes).itemsize)
    assert not odd_bytes, f"{name} does not start on a plane"
    return int(planes)


def view(block: type[B], memory: Memory, index: int) -> B:
    """Block number `index` of `memory`."""


def view_at(block: type[B], memory: Memory, offset: int) -> B:
    """The block that starts this many bytes into `memory`. Its end may be cut off."""


def scratch(block: type[B]) -> B:
    """An uninitialised block that lasts until the calling function returns."""


def copy(target: B, source: B) -> None: ...


def erase(target: Block) -> None: ...


def planes(block: Block) -> Row[Lanes]:
    """The block read as nothing but Lanes, to treat its first fields alike."""


def is_raised(flag: Memory) -> bool:
    """Read a byte that another thread may set at any time."""


@cache
def _fields(block: type) -> dict[str, Any]:
    return get_type_hints(block, include_extras=True)


def _is_row(field: Any) -> bool:
    return get_origin(field) is Annotated and get_origin(get_args(field)[0]) is Row


def _element(row: Any) -> Any:
    return get_args(get_args(row)[0])[0]


class _Pointer(types.Type):  # type: ignore[misc]
    """To a block or a row."""

    def __init__(self, field: Any) -> None:
        self.field = field
        super().__init__(
            f"{field.__module__}.{field.__name__}" if not _is_row(field) else repr(field)
        )


class _ClassType(types.Type):  # type: ignore[misc]
    def __init__(self, block: type) -> None:
        self.pointer = _Pointer(block)
        super().__init__(f"type[{self.pointer}]")


register_model(_Pointer)(models.OpaqueModel)
register_model(_ClassType)(models.OpaqueModel)
typeof_impl.register(_BlockClass)(lambda block, _context: _ClassType(block))
lower_constant(_ClassType)(lambda context, *_: context.get_dummy_value())


def _type_of(field: Any) -> Any:
    return types.int64 if field is Byte else NUMBA_TYPES.get(field) or _Pointer(field)


def _load(context: Any, b: Any, field: Any, address: Any) -> Any:
    if field is Byte:
        return b.zext(b.load(address), ir.IntType(64))
    if field not in NUMBA_TYPES:
        return address
    held = context.get_value_type(NUMBA_TYPES[field])
    return b.load(b.bitcast(address, held.as_pointer()), align=1)


def _store(context: Any, b: Any, field: Any, address: Any, value: Any, given: Any) -> None:
    value = context.cast(b, value, given, types.uint8 if field is Byte else NUMBA_TYPES[field])
    b.store(value, b.bitcast(address, value.type.as_pointer()), align=1)


def _field_at(b: Any, pointer: _Pointer, address: Any, name: str) -> tuple[Any, Any]:
    fields: Any = dtype_of(pointer.field).fields
    offset = fields[name][1]
    return _fields(pointer.field)[name], b.gep(address, [cgutils.intp_t(offset)], inbounds=True)


def _element_at(context: Any, b: Any, field: Any, address: Any, index: Any, length: Any) -> Any:
    if config.BOUNDSCHECK:
        with cgutils.if_unlikely(b, b.icmp_unsigned(">=", index, length)):
            context.call_conv.return_user_exc(b, IndexError, ("index is out of bounds",))
    return b.gep(address, [b.mul(index, index.type(dtype_of(field).itemsize))], inbounds=True)


def _row_at(context: Any, b: Any, signature: Any, args: Any) -> tuple[Any, Any]:
    row = signature.args[0].field
    index = context.cast(b, args[1], signature.args[1], types.int64)
    length = index.type(get_args(row)[1])
    return _element(row), _element_at(context, b, _element(row), args[0], index, length)


@templates.infer_getattr
class _Fields(templates.AttributeTemplate):  # type: ignore[misc]
    key = _Pointer

    def generic_resolve(self, pointer: _Pointer, name: str) -> Any:
        field = None if _is_row(pointer.field) else _fields(pointer.field).get(name)
        return None if field is None else _type_of(field)


@lower_getattr_generic(_Pointer)  # type: ignore[untyped-decorator]
def _get_field(context: Any, b: Any, pointer: _Pointer, address: Any, name: str) -> Any:
    return _load(context, b, *_field_at(b, pointer, address, name))


@lower_setattr_generic(_Pointer)  # type: ignore[untyped-decorator]
def _set_field(context: Any, b: Any, signature: Any, args: Any, name: str) -> None:
    field, address = _field_at(b, signature.args[0], args[0], name)
    _store(context, b, field, address, args[1], signature.args[1])


Lowering = Callable[[Any, Any, Any, Any], Any]


def _builtin(function: object, typer: Any, *takes: Any) -> Callable[[Lowering], Lowering]:
    """Define `function` on arguments of these classes; `typer` gives the type that it returns."""

    def generic(_self: object, args: Any, _keywords: object) -> Any:
        fits = len(args) == len(takes) and all(map(isinstance, args, takes))
        return templates.signature(typer(*args), *args) if fits else None

    template = type("Case", (templates.AbstractTemplate,), {"key": function, "generic": generic})
    templates.infer_global(function, types.Function(template))
    return lower_builtin(function, *takes)  # type: ignore[no-any-return]


@_builtin(operator.getitem, lambda row, _: _type_of(_element(row.field)), _Pointer, types.Integer)
def _get_item(context: Any, b: Any, signature: Any, args: Any) -> Any:
    return _load(context, b, *_row_at(context, b, signature, args))


@_builtin(operator.setitem, lambda *_: types.none, _Pointer, types.Integer, types.Type)
def _set_item(context: Any, b: Any, signature: Any, args: Any) -> Any:
    field, address = _row_at(context, b, signature, args)
    _store(context, b, field, address, args[2], signature.args[2])
    return context.get_dummy_value()


@_builtin(view, lambda block, *_: block.pointer, _ClassType, types.Array, types.Integer)
def _view(context: Any, b: Any, signature: Any, args: Any) -> Any:
    block = signature.return_type.field
    memory = context.make_array(signature.args[1])(context, b, args[1])
    index = context.cast(b, args[2], signature.args[2], types.int64)
    length = b.udiv(memory.nitems, index.type(dtype_of(block).itemsize))
    return _element_at(context, b, block, memory.data, index, length)


@_builtin(view_at, lambda block, *_: block.pointer, _ClassType, types.Array, types.Integer)
def _view_at(context: Any, b: Any, signature: Any, args: Any) -> Any:
    memory = context.make_array(signature.args[1])(context, b, args[1])
    offset = context.cast(b, args[2], signature.args[2], types.int64)
    return _element_at(context, b, Byte, memory.data, offset, memory.nitems)


@_builtin(scratch, lambda block: block.pointer, _ClassType)
def _scratch(_context: Any, b: Any, signature: Any, _args: Any) -> Any:
    size = dtype_of(signature.return_type.field).itemsize
    with b.goto_entry_block():
        memory = b.alloca(ir.ArrayType(ir.IntType(8), size))
    memory.align = _ALIGN
    return b.bitcast(memory, _POINTER)


@_builtin(copy, lambda *_: types.none, _Pointer, _Pointer)
def _copy(context: Any, b: Any, signature: Any, args: Any) -> Any:
    size = cgutils.intp_t(dtype_of(signature.args[0].field).itemsize)
    cgutils.raw_memcpy(b, args[0], args[1], size, 1)
    return context.get_dummy_value()


@_builtin(erase, lambda _: types.none, _Pointer)
def _erase(context: Any, b: Any, signature: Any, args: Any) -> Any:
    cgutils.memset(b, args[0], cgutils.intp_t(dtype_of(signature.args[0].field).itemsize), 0)
    return context.get_dummy_value()


def _as_planes(block: _Pointer) -> _Pointer:
    length = dtype_of(block.field).itemsize // dtype_of(Lanes).itemsize
    return _Pointer(Annotated[Row[Lanes], length])


@_builtin(planes, _as_planes, _Pointer)
def _planes(_context: Any, _b: Any, _signature: Any, args: Any) -> Any:
    return args[0]


@_builtin(is_raised, lambda _: types.boolean, types.Array)
def _is_raised(context: Any, b: Any, signature: Any, args: Any) -> Any:
    flag = context.make_array(signature.args[0])(context, b, args[0])
    return cgutils.is_not_null(b, b.load_atomic(flag.data, "monotonic", 1))
