"""Group requests, so that those that arrive during one trip to SQLite's thread share the next trip."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

Work = TypeVar("Work")
Result = TypeVar("Result")

LARGEST = 100  # requests in one batch


class Batches(Generic[Work, Result]):
    """Queue requests, and carry them out a batch at a time."""

    def __init__(self, run: Callable[[list[Work]], Awaitable[Sequence[Result | Exception]]]) -> None:
        """Take `run`, which returns a result or an exception for each request. If it raises, the whole batch fails."""
        self._run = run
        self._waiting: list[tuple[Work, asyncio.Future[Result]]] = []
        self._worker: asyncio.Task[None] | None = None

    async def submit(self, request: Work) -> Result:
        """Queue a request and wait for its result. It is carried out even if the caller is cancelled."""
        answer: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._waiting.append((request, answer))
        if not self._worker or self._worker.done():
            self._worker = asyncio.create_task(self._work())
        return await answer

    async def _work(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[:LARGEST], self._waiting[LARGEST:]
            try:
                results = await self._run([request for request, _ in batch])
            except Exception as error:
                results = [error] * len(batch)
            for (_, answer), result in zip(batch, results, strict=True):
                if answer.cancelled():
                    continue
                if isinstance(result, Exception):
                    answer.set_exception(result)
                else:
                    answer.set_result(result)

    async def finish(self) -> None:
        """Wait until every queued request has been carried out."""
        if self._worker:
            await self._worker
