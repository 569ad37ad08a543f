"""The training process: `python -m tilewright.solver.learning.training RUN_FOLDER`."""

import os
import signal
import sys
import threading
from pathlib import Path


def main() -> None:
    # Ctrl-C reaches every process on a terminal. The parent answers it, by closing our input.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    from tilewright.solver.learning.runs import Run
    from tilewright.solver.learning.training.loop import Training

    stop = threading.Event()

    def await_end_of_input() -> None:
        while os.read(sys.stdin.fileno(), 1024):
            pass
        stop.set()

    try:
        training = Training(Run.open(Path(sys.argv[1])))
        # Only now: on Windows, a thread that waits on standard input blocks libraries loading.
        threading.Thread(target=await_end_of_input, daemon=True).start()
        training.go_on(stop)
    except (OSError, ValueError) as error:
        sys.exit(" ".join(str(error).splitlines()))


if __name__ == "__main__":
    main()
