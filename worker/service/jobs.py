"""Running queued jobs, so that each ends exactly once whatever dies meanwhile."""

import asyncio
import time
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, nullcontext, suppress
from dataclasses import dataclass, field

from redis import RedisError

from kinelift import stages
from kinelift.errors import KineliftError, TooLargeError
from kinelift.poses import PoseSequence
from kinelift.service.jobs import Jobs, Record
from kinelift.service.logs import log
from kinelift.service.storage import Storage
from kinelift.worker import pipeline
from kinelift.worker.engine import Engine
from kinelift.worker.render import movie

MOST_ATTEMPTS = 3
WATCH_SECONDS = 0.25
MOST_YIELDS = 3  # times that a job steps back for other clients


class StoppedError(Exception):
    """Raised inside a job's thread once its attempt is no longer wanted."""


@dataclass
class Attempt:
    record: Record
    number: int
    progress: float = 0.0
    stop: Exception | None = None
    began: float = field(default_factory=time.monotonic)

    def report(self, progress: float) -> None:
        self.progress = max(self.progress, progress)
        if self.stop:
            raise self.stop


class JobRunner:
    def __init__(self, engine: Engine, jobs: Jobs, storage: Storage, slots: int) -> None:
        self._engine, self._jobs, self._storage = engine, jobs, storage
        self._threads = ThreadPoolExecutor(slots, "job")
        self._running: list[bool] = []  # for each job, whether it runs alone
        self._turn, self._entrance = asyncio.Condition(), asyncio.Lock()
        self.leaving = False  # once set, running jobs are handed back to the queue

    async def run(self, id: str, put_back: int) -> bool:
        """False if the job should go back into the queue."""
        record = await self._jobs.get(id)
        if record is None or record.job.finished:
            return True
        async with self._place(alone=record.attempts == MOST_ATTEMPTS - 1):
            number = -1 if self.leaving else await self._jobs.begin(id, yields=put_back < MOST_YIELDS)
            if number <= 0:
                return number == 0
            log.info("Job started", extra={"job": id, "attempt": number})
            attempt, size, error = Attempt(record, number), 0, None
            try:
                size = await self._watch(attempt)
            except StoppedError:
                return await self._stopped(attempt)
            except KineliftError as fault:
                error = fault
            except Exception as fault:
                log.exception("Job raised an error", extra={"job": id})
                if isinstance(fault, OSError) and number < MOST_ATTEMPTS:  # the storage may be back soon
                    await asyncio.sleep(2)
                    return False
                error = KineliftError(
                    f"The worker failed with {type(fault).__name__}. Its log has the details, under the job's id."
                )
        await self._finish(attempt, size, error)
        return True

    @asynccontextmanager
    async def _place(self, alone: bool) -> AsyncIterator[None]:
        """A job's last attempt runs alone, so that it is never blamed for a neighbour that kills the worker."""
        async with self._entrance, self._turn:
            await self._turn.wait_for(lambda: not (self._running if alone else any(self._running)))
            self._running.append(alone)
        try:
            yield
        finally:
            self._running.remove(alone)
            async with self._turn:
                self._turn.notify_all()

    async def _watch(self, attempt: Attempt) -> int:
        """Run it in a thread, and meanwhile publish its progress and stop it if need be."""
        if attempt.number > MOST_ATTEMPTS:
            raise KineliftError(
                f"The worker died {MOST_ATTEMPTS} times while it ran this job, perhaps for lack of memory."
            )
        limit = self._engine.settings.max_job_seconds
        work = asyncio.wrap_future(self._threads.submit(self._work, attempt))
        while not (await asyncio.wait([work], timeout=WATCH_SECONDS))[0]:
            with suppress(RedisError):
                if self.leaving or not await self._jobs.advance(attempt.record.id, attempt.number, attempt.progress):
                    attempt.stop = StoppedError()
            if time.monotonic() - attempt.began > limit:
                attempt.stop = TooLargeError(
                    f"The job ran for more than {limit:g} s. Trim the clip with `start` and `end`."
                )
        return work.result()

    def _work(self, attempt: Attempt) -> int:
        """Returns the bytes that the job keeps."""
        record, storage, engine = attempt.record, self._storage, self._engine
        source, options, size = record.draws or record.id, record.options, 0
        lifting = 0 if record.draws else 0.5 if record.mp4 else 1
        if lifting:
            with storage.on_disk(source, "upload") as upload:
                result = pipeline.lift(upload, options, engine, lambda done: attempt.report(done * lifting))
            with stages.stage("store"), storage.create(source, "result") as file:
                result.store(file)
                size += file.tell() + (storage.size(source, "upload") if options.keep_video else 0)
        else:
            with storage.on_disk(source, "result") as file:
                result = PoseSequence.open(file)
        if record.mp4:
            clip = storage.on_disk(source, "upload") if storage.size(source, "upload") else nullcontext()
            with clip as video, storage.create(record.id, "mp4") as file:
                movie.write(
                    result.only(record.person),
                    options.space,
                    video,
                    file,
                    engine.settings,
                    lambda done: attempt.report(lifting + done * (1 - lifting)),
                )
                size += file.tell()
        return size

    async def _stopped(self, attempt: Attempt) -> bool:
        id = attempt.record.id
        await self._jobs.release(id, attempt.number)
        record = await self._jobs.get(id)
        log.info("Job stopped", extra={"job": id})
        if record is None or record.status == "cancelled":
            await asyncio.to_thread(self._storage.erase, id)
        return record is None or record.job.finished

    async def _finish(self, attempt: Attempt, size: int, error: KineliftError | None) -> None:
        record = attempt.record
        while True:
            try:
                status = await self._jobs.finish(record, size, error)
                break
            except RedisError:
                if self.leaving:
                    raise
                await asyncio.sleep(0.5)
        if status != "succeeded" or not record.options.keep_video:
            await asyncio.to_thread(self._storage.erase, record.id, *(["upload"] if status == "succeeded" else []))
        await self._jobs.announce(record.id)
        log.info(
            "Job ended",
            extra={"job": record.id, "status": status, "seconds": round(time.monotonic() - attempt.began, 3)},
        )
