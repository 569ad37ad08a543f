"""Sixteen small numbers in one vector register, one lane for each column of the board.

LLVM turns these operations into whatever the processor has: AVX-512, AVX2, SSE or NEON.
The classes and function bodies here only give types; they work in compiled code alone.
"""

# mypy: disable-error-code="empty-body"
import operator
from collections.abc import Callable
from typing import Any, Self, TypeVar, get_type_hints

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.typing import templates
from numba.extending import lower_builtin, models, register_model

F = TypeVar("F", bound=Callable[..., Any])
Emit = Callable[..., Any]

WIDTH, HALF = 16, 8
_I16, _I32, _I64 = ir.IntType(16), ir.IntType(32), ir.IntType(64)


class _Operators:
    """Each works lane by lane and wraps around. An integer stands for itself in every lane."""

    def __and__(self, other: Self | int) -> Self: ...
    def __or__(self, other: Self | int) -> Self: ...
    def __xor__(self, other: Self | int) -> Self: ...
    def __add__(self, other: Self | int) -> Self: ...
    def __sub__(self, other: Self | int) -> Self: ...
    def __mul__(self, other: Self | int) -> Self: ...
    def __lshift__(self, other: Self | int) -> Self: ...
    def __rshift__(self, other: Self | int) -> Self: ...
    def __invert__(self) -> Self: ...
    def __bool__(self) -> bool: ...


class Lanes(_Operators):
    """16 bits a lane."""


class WideLanes(_Operators):
    """32 bits a lane, for hashing."""


class LanesType(types.Type):  # type: ignore[misc]
    def __init__(self, bits: int) -> None:
        self.vector = ir.VectorType(ir.IntType(bits), WIDTH)
        super().__init__(f"Lanes{bits}")


@register_model(LanesType)
class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, lanes: LanesType) -> None:
        super().__init__(manager, lanes, lanes.vector)


NUMBA_TYPES = {
    Lanes: LanesType(16),
    WideLanes: LanesType(32),
    int: types.int64,
    float: types.float64,
    bool: types.boolean,
}
_NARROW, _WIDE = NUMBA_TYPES[Lanes].vector, NUMBA_TYPES[WideLanes].vector
_WORDS = ir.VectorType(_I64, 4)
# Wide lanes are kept in the order in which AVX2 unpacks and packs them. It is its own inverse.
_WIDE_ORDER = [*range(0, 4), *range(8, 12), *range(4, 8), *range(12, 16)]


def define(function: object, emit: Emit, returns: type, *takes: type) -> None:
    """Teach Numba that `function` on these types is the instructions that `emit` writes."""
    signature = templates.signature(NUMBA_TYPES[returns], *(NUMBA_TYPES[each] for each in takes))
    template = type("Case", (templates.ConcreteTemplate,), {"key": function, "cases": [signature]})
    templates.infer_global(function, types.Function(template))
    lower_builtin(function, *signature.args)(lambda _context, b, _sig, args: emit(b, *args))


def primitive(emit: Emit) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        hints = get_type_hints(function)
        define(function, emit, hints.pop("return"), *hints.values())
        return function

    return decorate


def _shuffle(b: Any, vector: Any, sources: list[int]) -> Any:
    """A source outside the vector gives zero, as if zeros lay on both sides of it.

    LLVM sees a move by some lanes only in a mask that counts on into those zeros.
    """
    mask = [source % (2 * WIDTH) for source in sources]
    return b.shuffle_vector(vector, vector.type(None), ir.Constant(_WIDE, mask))


def _splat(b: Any, number: Any, vector: Any = _NARROW) -> Any:
    first = b.insert_element(vector(None), b.trunc(number, vector.element), _I32(0))
    return _shuffle(b, first, [0] * WIDTH)


def _llvm(b: Any, name: str, returns: Any, *args: Any) -> Any:
    signature = ir.FunctionType(returns, [arg.type for arg in args])
    return b.call(cgutils.get_or_insert_function(b.module, signature, f"llvm.{name}"), args)


def _any_bit(b: Any, lanes: Any) -> Any:
    either = _llvm(b, "vector.reduce.or.v4i64", _I64, b.bitcast(lanes, _WORDS))
    return b.icmp_unsigned("!=", either, _I64(0))


def _count(b: Any, lanes: Any) -> Any:
    counts = _llvm(b, "ctpop.v4i64", _WORDS, b.bitcast(lanes, _WORDS))
    return _llvm(b, "vector.reduce.add.v4i64", _I64, counts)


def _running_total(b: Any, lanes: Any) -> Any:
    """Within each half first, as crossing the middle of a register is slow."""
    for step in (1, 2, 4):
        sources = [lane - step if lane % HALF >= step else -1 for lane in range(WIDTH)]
        lanes = b.add(lanes, _shuffle(b, lanes, sources))
    return b.add(lanes, _shuffle(b, lanes, [-1] * HALF + [HALF - 1] * HALF))


def _gather(b: Any, lanes: Any, sources: Any) -> Any:
    """Lane by lane, which LLVM knows as one permutation."""
    found = _NARROW(ir.Undefined)
    for index in map(_I32, range(WIDTH)):
        value = b.extract_element(lanes, b.extract_element(sources, index))
        found = b.insert_element(found, value, index)
    return found


def _rotate(b: Any, lanes: Any, factors: Any) -> Any:
    """The two halves of a product, as AVX2 cannot shift each lane by its own amount."""
    product = b.mul(b.zext(lanes, _WIDE), b.zext(factors, _WIDE))
    high = b.trunc(b.lshr(product, ir.Constant(_WIDE, [16] * WIDTH)), _NARROW)
    return b.or_(b.mul(lanes, factors), high)


def _is_set(b: Any, lanes: Any) -> Any:
    return b.icmp_unsigned("!=", lanes, _NARROW(None))


def _define_operator(name: str, instruction: str, lanes: type) -> None:
    vector = NUMBA_TYPES[lanes].vector

    def emit(b: Any, x: Any, y: Any) -> Any:
        return getattr(b, instruction)(x, y if y.type == vector else _splat(b, y, vector))

    for spelling in (f"__{name}__", f"__i{name}__"):
        for other in (lanes, int):
            define(getattr(operator, spelling), emit, lanes, lanes, other)


_INSTRUCTIONS = {"and": "and_", "or": "or_", "lshift": "shl", "rshift": "lshr"}
for _name in ("and", "or", "xor", "add", "sub", "mul", "lshift", "rshift"):
    for _lanes in (Lanes, WideLanes):
        _define_operator(_name, _INSTRUCTIONS.get(_name, _name), _lanes)
define(operator.invert, lambda b, x: b.xor(x, ir.Constant(_NARROW, [-1] * WIDTH)), Lanes, Lanes)
define(bool, _any_bit, bool, Lanes)
define(operator.not_, lambda b, x: b.not_(_any_bit(b, x)), bool, Lanes)


@primitive(_splat)
def every_lane(value: int) -> Lanes: ...


@primitive(lambda _b: ir.Constant(_NARROW, list(range(WIDTH))))
def lane_numbers() -> Lanes: ...


@primitive(lambda b, x, at: b.zext(b.extract_element(x, b.and_(at, _I64(WIDTH - 1))), _I64))
def lane(lanes: Lanes, index: int) -> int: ...


@primitive(lambda b, x: _shuffle(b, x, [lane + 1 for lane in range(WIDTH)]))
def left(lanes: Lanes) -> Lanes:
    """Every lane moved one to the left."""


@primitive(lambda b, x: _shuffle(b, x, [lane - 1 for lane in range(WIDTH)]))
def right(lanes: Lanes) -> Lanes:
    """Every lane moved one to the right."""


@primitive(_gather)
def gather(lanes: Lanes, sources: Lanes) -> Lanes:
    """In each lane, the one that `sources` names there, from 0 to 15."""


@primitive(_rotate)
def rotate(lanes: Lanes, factors: Lanes) -> Lanes:
    """The bits of each lane moved down and round, by the power of two that is its factor."""


@primitive(lambda b, x: b.lshr(x, ir.Constant(_NARROW, [1] * WIDTH)))
def up(lanes: Lanes) -> Lanes:
    """Every bit moved toward bit 0, which is the top row."""


@primitive(lambda b, x: b.shl(x, ir.Constant(_NARROW, [1] * WIDTH)))
def down(lanes: Lanes) -> Lanes: ...


@primitive(lambda b, x: b.sext(_is_set(b, x), _NARROW))
def where_set(lanes: Lanes) -> Lanes:
    """All ones in the lanes that are not zero."""


@primitive(lambda b, x, y: b.sext(b.icmp_signed(">", x, y), _NARROW))
def where_greater(lanes: Lanes, than: Lanes) -> Lanes:
    """All ones in the lanes that are greater, as signed numbers."""


@primitive(lambda b, x: b.zext(b.bitcast(_is_set(b, x), _I16), _I64))
def set_lanes(lanes: Lanes) -> int:
    """One bit for each lane that is not zero."""


@primitive(lambda b, x: b.zext(_llvm(b, "vector.reduce.or.v16i16", _I16, x), _I64))
def set_bits(lanes: Lanes) -> int:
    """The bits that are set in any lane."""


@primitive(_count)
def count(lanes: Lanes) -> int:
    """How many bits are set."""


@primitive(lambda b, x: _llvm(b, "ctpop.v16i16", _NARROW, x))
def count_by_lane(lanes: Lanes) -> Lanes: ...


@primitive(_running_total)
def running_total(lanes: Lanes) -> Lanes:
    """Each lane plus all to its left."""


@primitive(lambda b, x: b.zext(_shuffle(b, x, _WIDE_ORDER), _WIDE))
def widen(lanes: Lanes) -> WideLanes: ...


@primitive(lambda b, x: _shuffle(b, b.trunc(x, _NARROW), _WIDE_ORDER))
def narrow(lanes: WideLanes) -> Lanes: ...


@primitive(lambda b, x: b.zext(_llvm(b, "vector.reduce.add.v16i32", _I32, x), _I64))
def wide_total(lanes: WideLanes) -> int: ...


@primitive(lambda b, x: b.cttz(x, cgutils.false_bit))
def lowest_bit(bits: int) -> int:
    """The number of the lowest set bit of an integer."""


def _expect_zero(b: Any, number: Any) -> Any:
    """A branch that LLVM is told is seldom taken, and that it then merges with the caller's."""
    is_set = b.icmp_unsigned("!=", number, _I64(0))
    with b.if_then(is_set, likely=False):
        _llvm(b, "sideeffect", ir.VoidType())
    return is_set


@primitive(_expect_zero)
def uses(number: int) -> bool:
    """Whether a level's count or set is not 0. Levels for which it is 0 get the straight path."""
