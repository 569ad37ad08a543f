"""Work that has to hold the window, since nothing may change under it."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QProgressDialog, QWidget

from tilewright.solver.watch import Watch

_Result = TypeVar("_Result")
_PATIENCE_SECONDS = 0.15
_POLL_MS, _STEPS = 30, 200


def hold(window: QWidget | None, text: str, work: Callable[[Watch], _Result]) -> _Result:
    """Do it on another thread, behind a dialog if it lasts. Stop makes its watch raise."""
    shares = deque([0.0], maxlen=1)
    watch = Watch(lambda share, _: shares.append(share))
    with ThreadPoolExecutor(1, text) as pool:
        future = pool.submit(work, watch)
        if not wait([future], _PATIENCE_SECONDS).done:
            _show_until(future.done, window, text, watch, shares)
    return future.result()


def _show_until(
    done: Callable[[], bool], window: QWidget | None, text: str, watch: Watch, shares: deque[float]
) -> None:
    dialog, loop = QProgressDialog(text, "Stop", 0, _STEPS, window), QEventLoop()
    dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
    dialog.setAutoReset(False)
    dialog.canceled.connect(watch.cancel)
    dialog.rejected.connect(watch.cancel)

    def poll() -> None:
        if done():
            loop.quit()
        elif watch.cancelled:  # it may have something to put back, so the window stays held
            dialog.setLabelText("Stopping…")
            dialog.show()
        else:
            dialog.setValue(int(shares[0] * _STEPS))

    timer = QTimer(dialog, interval=_POLL_MS)
    timer.timeout.connect(poll)
    timer.start()
    dialog.show()
    loop.exec()
    timer.stop()
    dialog.hide()
    dialog.deleteLater()
