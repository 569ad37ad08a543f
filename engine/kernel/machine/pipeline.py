"""Numba's compiler, less the work that code with no objects and no allocation does not need."""

from typing import Any, ClassVar

from numba.core import (
    analysis,
    compiler,
    config,
    ir_utils,
    lowering,
    ssa,
    typed_passes,
    types,
    untyped_passes,
)
from numba.core.compiler_machinery import FunctionPass, PassManager, register_pass
from numba.core.rewrites.static_getitem import RewriteConstGetitems

from tilewright.engine.kernel.machine.linking import FastProgram, Program, Step


class _Typing:
    """Numba's typing context, which would try every overload of `&` at every `&`."""

    _known: ClassVar[dict[object, Any]] = {}

    def __init__(self, context: Any) -> None:
        self._context = context

    def __getattr__(self, name: str) -> Any:
        return getattr(self._context, name)

    def resolve_value_type(self, value: Any) -> Any:
        if not callable(value):
            return self._context.resolve_value_type(value)
        if value not in self._known:
            self._known[value] = self._context.resolve_value_type(value)
        return self._known[value]

    def resolve_function_type(self, function: Any, args: Any, keywords: Any) -> Any:
        # Numba would also compile one more copy of a step for every constant that is passed.
        args = tuple(map(types.unliteral, args))
        call = function, args, tuple(keywords.items())
        if self._known.get(call) is None:
            self._known[call] = self._context.resolve_function_type(function, args, keywords)
        return self._known[call]


@register_pass(mutates_CFG=True, analysis_only=False)
class _Preparing(FunctionPass):  # type: ignore[misc]
    """Three of Numba's passes, each of which would end by working out every variable's life."""

    _name = "tilewright_preparing"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        code, indexing = state.func_ir, RewriteConstGetitems(state)
        analysis.dead_branch_prune(code, state.args)
        for label, block in code.blocks.items():
            if indexing.match(code, block, None, None):
                code.blocks[label] = indexing.apply()
        ssa.reconstruct_ssa(code)._definitions = ir_utils.build_definitions(code.blocks)
        return True


class _Lower(lowering.Lower):  # type: ignore[misc]
    """Nothing is counted or freed, so no variable needs zeroing or deleting."""

    def pre_block(self, block: Any) -> None:
        self._cur_ir_block = block
        if self.builder.block is self.blkmap[self.firstblk]:
            for name in self.fndesc.typemap:
                if name in self.func_ir._definitions:
                    self._alloca_var(name, self.typeof(name))

    def alloca_lltype(self, name: str, lltype: Any, datamodel: Any = None) -> Any:
        with self.builder.goto_entry_block():
            return self.builder.alloca(lltype)

    def lower_binop(self, returns: Any, expression: Any, operator: Any) -> Any:
        """Without first looking for an overload on constants, which is for powers alone."""
        signature = self.fndesc.calltypes[expression]
        operands = [
            self.context.cast(self.builder, self.loadvar(it.name), self.typeof(it.name), needed)
            for it, needed in zip((expression.lhs, expression.rhs), signature.args, strict=True)
        ]
        typing = _Typing(self.context.typing_context)
        function = typing.resolve_value_type(operator)
        signature = typing.resolve_function_type(function, signature.args, {})
        result = self.context.get_function(function, signature)(self.builder, operands)
        return self.context.cast(self.builder, result, signature.return_type, returns)

    def _lower_call_normal(self, function: Any, call: Any, signature: Any) -> Any:
        """Only a check of bounds can raise in a step, so without those its status is not read."""
        if config.BOUNDSCHECK or not isinstance(function, types.Dispatcher):
            return super()._lower_call_normal(function, call, signature)
        step = function.dispatcher.overloads[signature.args]
        self.library.add_linking_library(step.library)
        return self.call_conv.call_function(
            self.builder,
            self.context.declare_function(self.module, step.fndesc),
            signature.return_type,
            signature.args,
            self.fold_call_args(function, signature, call.args, call.vararg, call.kws),
        )[1]


@register_pass(mutates_CFG=True, analysis_only=False)
class _Lowering(typed_passes.NativeLowering):  # type: ignore[misc]
    _name = "tilewright_lowering"
    lowering_class = _Lower

    def run_pass(self, state: Any) -> Any:
        code = typed_passes.PreLowerStripPhis()._strip_phi_nodes(state.func_ir)
        code._definitions = ir_utils.build_definitions(code.blocks)
        return super().run_pass(state)


_PASSES = (
    untyped_passes.TranslateByteCode,
    untyped_passes.FixupArgs,
    _Preparing,
    typed_passes.NopythonTypeInference,
    _Lowering,
    typed_passes.NoPythonBackend,
)


class StepCompiler(compiler.CompilerBase):  # type: ignore[misc]
    library: type = Step

    def define_pipelines(self) -> Any:
        pipeline = PassManager("nopython")
        for each in _PASSES:
            pipeline.add_pass(each)
        pipeline.finalize()
        return [pipeline]

    def compile_extra(self, function: Any) -> Any:
        self.state.typingctx = _Typing(self.state.typingctx)
        self.state.library = self.library(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)


class EntryCompiler(StepCompiler):
    library = Program


class FastEntryCompiler(StepCompiler):
    library = FastProgram
