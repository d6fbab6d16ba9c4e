"""One queue before the networks, shared by every job and stream of a worker."""

import atexit
import itertools
import threading
import time
from collections import defaultdict
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any

from kinelift.models.runtimes import Outputs, Run

HEAD_START = 8  # turns that an urgent item gains. It is limited, so that streams never starve uploads


@dataclass(frozen=True)
class Waiting:
    turn: int
    item: Any
    answer: Future[Outputs]


class Batcher:
    """Threads that take waiting items of one kind together. No item waits for a batch to fill."""

    def __init__(self, threads: int, batch: int) -> None:
        self._batch, self._ready, self._turns = batch, threading.Condition(), itertools.count()
        self._waiting: defaultdict[tuple[bool, Run], list[Waiting]] = defaultdict(list)  # by urgency and function
        self._threads = [threading.Thread(target=self._serve, daemon=True, name="networks") for _ in range(threads)]
        self._open, self.urgent_seconds = True, 0.0  # of CPU
        for thread in self._threads:
            thread.start()
        atexit.register(self._close)

    def submit(self, run: Run, item: Any, urgent: bool) -> Future[Outputs]:
        """Urgent items are those of live streams."""
        answer: Future[Outputs] = Future()
        with self._ready:
            self._waiting[urgent, run].append(Waiting(next(self._turns) - HEAD_START * urgent, item, answer))
            self._ready.notify()
        return answer

    def _close(self) -> None:
        """A thread that is still inside a network when the interpreter ends would abort the process."""
        with self._ready:
            self._open = False
            self._ready.notify_all()
        for thread in self._threads:
            thread.join()

    def _serve(self) -> None:
        while self._run_next():
            pass

    def _run_next(self) -> bool:
        with self._ready:
            self._ready.wait_for(lambda: self._waiting or not self._open)
            if not self._open:
                return False
            (urgent, run), queue = min(self._waiting.items(), key=lambda entry: entry[1][0].turn)
            taken, queue[:] = queue[: self._batch], queue[self._batch :]
            if not queue:
                del self._waiting[urgent, run]
        began = time.thread_time()
        try:
            answers = run([waiting.item for waiting in taken])
        except Exception as error:
            for waiting in taken:
                waiting.answer.set_exception(error)
        else:
            for waiting, answer in zip(taken, answers, strict=True):
                waiting.answer.set_result(answer)
        self.urgent_seconds += urgent * (time.thread_time() - began)
        return True
