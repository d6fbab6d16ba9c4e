"""One queue before the networks, shared by every job and stream of a worker."""

import itertools
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Any, TypeVar

Item = TypeVar("Item")
Answer = TypeVar("Answer")


class Batcher:
    """Threads that take waiting items of one kind together. No item waits for a batch to fill."""

    def __init__(self, threads: int, batch: int) -> None:
        self._batch, self._ready = batch, threading.Condition()
        self._turns = itertools.count()
        # By urgency and function: (turn, item, future), oldest first.
        self._waiting: dict[tuple[bool, Callable[..., Any]], list[tuple[int, Any, Future[Any]]]] = {}
        for _ in range(threads):
            threading.Thread(target=self._serve, daemon=True, name="networks").start()

    def submit(self, run: Callable[[Sequence[Item]], list[Answer]], item: Item, urgent: bool) -> Future[Answer]:
        """Urgent items, those of live streams, go before all others."""
        future: Future[Answer] = Future()
        with self._ready:
            self._waiting.setdefault((urgent, run), []).append((next(self._turns), item, future))
            self._ready.notify()
        return future

    def _serve(self) -> None:
        while True:
            self._run(*self._take())

    def _take(self) -> tuple[Callable[..., Any], list[tuple[int, Any, Future[Any]]]]:
        with self._ready:
            self._ready.wait_for(lambda: self._waiting)
            key = min(self._waiting, key=lambda key: (not key[0], self._waiting[key][0][0]))
            taken, self._waiting[key] = self._waiting[key][: self._batch], self._waiting[key][self._batch :]
            if not self._waiting[key]:
                del self._waiting[key]
        return key[1], taken

    def _run(self, run: Callable[..., Any], taken: list[tuple[int, Any, Future[Any]]]) -> None:
        try:
            answers = run([item for _, item, _ in taken])
        except Exception as error:
            for _, _, future in taken:
                future.set_exception(error)
        else:
            for (_, _, future), answer in zip(taken, answers, strict=True):
                future.set_result(answer)
