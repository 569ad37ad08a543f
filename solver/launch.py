"""Running a module in a new Python, for work that would hold the GIL or might crash."""

import contextlib
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import IO

_POLL_SECONDS = 0.1


def module_command(module: str, *arguments: str) -> list[str]:
    # -P: a file in the working folder must not be imported in place of a library.
    return [sys.executable, "-P", "-m", module, *arguments]


def start_module(
    module: str,
    *arguments: str,
    output: IO[bytes] | int = subprocess.DEVNULL,
    env: Mapping[str, str] | None = None,
) -> subprocess.Popen[bytes]:
    """Its standard input is a pipe, which closes if the caller dies."""
    return subprocess.Popen(
        module_command(module, *arguments),
        stdin=subprocess.PIPE,
        stdout=output,
        stderr=output,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        env=env,
    )


def wait_for(processes: Sequence[subprocess.Popen[bytes]], meanwhile: Callable[[], object]) -> None:
    """Call `meanwhile` often until they have all ended. If that raises, they are killed."""
    with contextlib.ExitStack() as stack:
        for process in processes:
            stack.callback(stack.enter_context(process).kill)
        for process in processes:
            while process.poll() is None:
                meanwhile()
                with contextlib.suppress(subprocess.TimeoutExpired):
                    process.wait(_POLL_SECONDS)
