"""python-chess speaks xboard's protocol to a UCI engine behind polyglot. Usage: adapter_session.py POLYGLOT ENGINE"""

import asyncio
import logging
import sys
from pathlib import Path

import chess
from chess.engine import Limit, Mate, XBoardProtocol, popen_xboard

from client import Transcript, started, take_steps

TRANSCRIPT = Transcript(logging.ERROR)
LOG = Path("lossage.log")


async def passes_on_the_name_and_the_options(engine: XBoardProtocol) -> None:
    assert engine.id["name"].startswith("Lossage"), engine.id
    await engine.configure({"memory": 8, "Contempt": 7})
    await engine.ping()


async def plays_on_a_clock(engine: XBoardProtocol) -> None:
    board = chess.Board()
    move = (await engine.play(board, Limit(white_clock=2, black_clock=2))).move
    assert move in list(board.legal_moves), move


async def plays_a_game(engine: XBoardProtocol) -> None:
    board = chess.Board()
    while not board.is_game_over(claim_draw=True):
        move = (await engine.play(board, Limit(depth=3), game="whole")).move
        assert move is not None, board.fen()
        board.push(move)


async def analyses_to_mate(engine: XBoardProtocol) -> None:
    board = chess.Board("k7/8/2K5/8/8/8/8/7R w - - 0 1")
    line = await engine.analyse(board, Limit(mate=2))
    assert line["score"].relative == Mate(2), line


async def main(adapter: str, program: str) -> None:
    async with started(popen_xboard([adapter, "-noini", "-ec", f'"{program}" --log {LOG}'])) as engine:
        await take_steps(engine, [passes_on_the_name_and_the_options, plays_on_a_clock, plays_a_game, analyses_to_mate])
    assert not TRANSCRIPT.complaints, TRANSCRIPT.complaints
    log = LOG.read_text()
    for command in ["setoption name Hash value ", "setoption name Contempt value 7", "go wtime ", "go infinite"]:
        assert f"<< {command}" in log, f"{command} is not in {LOG.resolve()}"
    assert ">> info string" not in log, f"the engine complained in {LOG.resolve()}"


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1], sys.argv[2]))
