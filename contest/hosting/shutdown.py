"""How a server process learns that it must stop: by a signal, or because its parent is gone.

A parent that is killed can tell nobody. But it alone holds the writing end of a pipe, so the
child's read of that pipe ends when the parent does.
"""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from contest.hosting.environment import is_supervised

GRACE_S = 10
STANDARD_INPUT = 0


def when_cut(pipe: int, action: Callable[[], object]) -> None:
    def watch() -> None:
        while os.read(pipe, 1024):
            pass
        action()

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def stoppable() -> Iterator[threading.Event]:
    """Leave the block on Ctrl-C, SIGTERM, a closed terminal, or the supervisor's death.

    The event is set then too, for a loop whose libraries may swallow `SystemExit`.
    """
    asked = threading.Event()
    if threading.current_thread() is not threading.main_thread():
        yield asked
        return

    def stop(*_: object) -> None:
        if not asked.is_set():  # An impatient second Ctrl-C must not cut the tidying short.
            asked.set()
            raise SystemExit(0)  # In the main thread, so each `with` is left in order.

    numbers = [signal.SIGINT, signal.SIGTERM]
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # nohup
        numbers.append(signal.SIGHUP)
    before = {number: signal.signal(number, stop) for number in numbers}
    if is_supervised():
        when_cut(STANDARD_INPUT, _leave)
    try:
        yield asked
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def _leave() -> None:
    signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGTERM)
    time.sleep(GRACE_S)
    os._exit(1)
