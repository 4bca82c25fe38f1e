"""Requests that arrive while one statement is running share the next: one thread switch, and one flush to disk."""

import asyncio
from itertools import zip_longest
from typing import Any

from bot.store.database import Database

_MOST = 32
"""Each size of batch is a statement that SQLite compiles and keeps."""


class Batcher:
    """`sql` has `{}` for its `VALUES`. If it selects, it gives one row for each, in their order."""

    def __init__(self, database: Database, sql: str) -> None:
        self._run = database.run
        self._sql = sql
        self._waiting: list[tuple[tuple[object, ...], asyncio.Future[Any]]] = []
        self._worker: asyncio.Task[None] | None = None

    async def __call__(self, *values: object) -> Any:
        """A batch is one transaction, so it succeeds or fails as a whole."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((values, done))
        self._worker = self._worker or asyncio.create_task(self._work())
        return await done

    async def _work(self) -> None:
        while batch := self._waiting[:_MOST]:
            del self._waiting[:_MOST]
            sql = self._sql.format(", ".join([f"({', '.join('?' * len(batch[0][0]))})"] * len(batch)))
            try:
                rows = await self._run(sql, *(value for values, _ in batch for value in values))
            except Exception as error:
                for _, done in batch:
                    if not done.cancelled():
                        done.set_exception(error)
            else:
                for (_, done), row in zip_longest(batch, rows):
                    if not done.cancelled():
                        done.set_result(row)
        self._worker = None
