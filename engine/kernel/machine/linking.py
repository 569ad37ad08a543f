"""Joining the steps that an entry calls into one program, which LLVM optimises once.

Numba would optimise, link and assemble again at every level of the call tree.
"""

from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any

import llvmlite.binding as llvm
from numba.core import cgutils, codegen

_TIDY = ("instruction_combine", "simplify_cfg", "global_dead_code_eliminate")


class Step(codegen.JITCodeLibrary):  # type: ignore[misc]
    """Holds a function as LLVM's text until an entry needs it."""

    def add_ir_module(self, module: Any) -> None:
        self.text = cgutils.normalize_ir_text(str(module))

    def finalize(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, _name: str) -> int:
        self._ensure_finalized()
        return 0

    @property
    def codegen(self) -> Any:
        # Once finalized it is asked only to store a pointer in machine code, which a step lacks.
        return SimpleNamespace(set_env=lambda *_: None) if self._finalized else self._codegen


def _called_by(library: Any, seen: set[object]) -> Iterator[Any]:
    for callee in library._linking_libraries:
        if callee not in seen:
            seen.add(callee)
            yield callee
            if isinstance(callee, Step):
                yield from _called_by(callee, seen)


def _joined(modules: list[Any]) -> Any:
    """By halves, since each link goes through all that is linked so far."""
    if len(modules) > 1:
        half = len(modules) // 2
        _joined(modules[:half]).link_in(_joined(modules[half:]))
    return modules[0]


def _defined(module: Any) -> set[str]:
    return {function.name for function in module.functions if not function.is_declaration}


class Program(codegen.JITCodeLibrary):  # type: ignore[misc]
    """An entry with all its steps, inlined and tidied but no more."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        program = self._final_module
        own = _defined(program)
        called = list(_called_by(self, set()))
        steps = [llvm.parse_assembly(each.text) for each in called if isinstance(each, Step)]
        program.link_in(_joined([llvm.parse_assembly(""), *steps]))
        for name in _defined(program) - own:
            function = program.get_function(name)
            if b"alwaysinline" not in b" ".join(function.attributes):
                function.add_function_attribute("noinline")
        for each in called:
            if not isinstance(each, Step):  # Numba's own, such as `min`
                program.link_in(each._get_module_for_linking(), preserve=True)
        for name in _defined(program) - own:
            program.get_function(name).linkage = "internal"
        self._linking_libraries.clear()
        super().finalize()

    def _optimize_final_module(self) -> None:
        # With every caller in sight, the status and the arguments that Numba adds can go.
        self._run("sroa", "ipsccp", "simplify_cfg", "dead_arg_elimination", *_TIDY)
        self._inline()

    def _inline(self) -> None:
        self._run("always_inliner", "sroa", *_TIDY)

    def _run(self, *names: str) -> None:
        passes = llvm.create_new_module_pass_manager()
        for name in names:
            getattr(passes, f"add_{name}_pass")()
        passes.run(self._final_module, self._codegen._pass_builder())


class FastProgram(Program):
    def _inline(self) -> None:
        # The rules are in vectors already.
        passes = self._codegen._pass_builder(opt=3, loop_vectorize=False, slp_vectorize=False)
        passes.getModulePassManager().run(self._final_module, passes)
