"""Lets the requests that arrive during one trip to SQLite's thread share the next."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

Work = TypeVar("Work")
Result = TypeVar("Result")

LARGEST = 100


class Batches(Generic[Work, Result]):
    def __init__(self, run: Callable[[list[Work]], Awaitable[Sequence[Result | Exception]]]) -> None:
        """`run` gives each request its result or its exception; one that it raises goes to them all."""
        self._run = run
        self._waiting: list[tuple[Work, asyncio.Future[Result]]] = []
        self._worker: asyncio.Task[None] | None = None

    async def submit(self, request: Work) -> Result:
        """The request is carried out even if its caller is cancelled."""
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
        if self._worker:
            await self._worker
