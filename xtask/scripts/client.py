"""An engine under python-chess, whose every complaint counts as a failure."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import TypeVar

import chess.engine

PATIENCE_SECONDS = 30.0

Engine = TypeVar("Engine", bound=chess.engine.Protocol)


class Transcript(logging.Handler):
    """What python-chess logs: the lines that it sends, and warnings about output that it cannot read."""

    def __init__(self, level: int) -> None:
        super().__init__()
        self.sent: list[str] = []
        self.complaints: list[str] = []
        logger = logging.getLogger("chess.engine")
        logger.setLevel(level)
        logger.addHandler(self)

    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage()
        if record.levelno >= logging.WARNING:
            self.complaints.append(message)
        elif ": << " in message:
            self.sent.append(message.partition(": << ")[2])


@contextlib.asynccontextmanager
async def started(starting: Awaitable[tuple[asyncio.SubprocessTransport, Engine]]) -> AsyncIterator[Engine]:
    """A running engine. Unless the block fails, it must then obey `quit` and exit with 0."""
    transport, engine = await asyncio.wait_for(starting, PATIENCE_SECONDS)
    try:
        yield engine
        await asyncio.wait_for(engine.quit(), PATIENCE_SECONDS)
        if code := await engine.returncode:
            raise chess.engine.EngineTerminatedError(f"exit code {code} after quit")
    finally:
        transport.close()
        await asyncio.shield(engine.returncode)


async def take_steps(engine: Engine, steps: list[Callable[[Engine], Awaitable[None]]]) -> None:
    for step in steps:
        print(step.__name__.replace("_", " "))
        await asyncio.wait_for(step(engine), PATIENCE_SECONDS)
