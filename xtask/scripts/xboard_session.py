"""python-chess plays, ponders and analyses with an xboard engine. Usage: xboard_session.py ENGINE"""

import asyncio
import logging
import sys

import chess
from chess.engine import INFO_ALL, Limit, Mate, XBoardProtocol, popen_xboard

from client import Transcript, started, take_steps

TRANSCRIPT = Transcript(logging.WARNING)
# python-chess says these of any engine that declines SIGTERM and answers its `.`.
EXPECTED_COMPLAINTS = ("sigterm=0", "'stat01: ")


async def sets_options(engine: XBoardProtocol) -> None:
    await engine.configure({"memory": 8, "cores": 1, "MoveOverhead": 20, "Contempt": 0})
    await engine.ping()


async def plays_under_each_kind_of_limit(engine: XBoardProtocol) -> None:
    board = chess.Board()
    for limit in [
        Limit(time=0.05),
        Limit(white_clock=1, black_clock=1, white_inc=0.01, black_inc=0.01),
        Limit(white_clock=1, black_clock=1, remaining_moves=10),
        Limit(depth=4),
    ]:
        board.push((await engine.play(board, limit)).move or chess.Move.null())
    assert all(board.move_stack), board.move_stack
    result = await engine.play(board, Limit(nodes=3000), game="counted", info=INFO_ALL)
    assert result.info["nodes"] == 3000 and result.info["pv"][0] == result.move, result


async def plays_a_game_and_rewinds(engine: XBoardProtocol) -> None:
    board = chess.Board.from_chess960_pos(3)
    while not board.is_game_over(claim_draw=True):
        move = (await engine.play(board, Limit(depth=3))).move
        assert move is not None, board.fen()
        board.push(move)
    for _ in range(3):
        board.pop()
    assert (await engine.play(board, Limit(depth=3))).move in list(board.legal_moves)


async def ponders(engine: XBoardProtocol) -> None:
    board = chess.Board()
    result = await engine.play(board, Limit(white_clock=5, black_clock=5), ponder=True, game="pondered")
    assert result.move is not None, result
    board.push(result.move)
    assert result.ponder in list(board.legal_moves), result


async def analyses_to_mate(engine: XBoardProtocol) -> None:
    board = chess.Board("k7/8/2K5/8/8/8/8/7R w - - 0 1")
    line = await engine.analyse(board, Limit(mate=2))
    assert line["score"].relative == Mate(2), line
    for move in line["pv"]:
        board.push(move)
    assert board.is_checkmate(), line


async def analyses_chosen_moves(engine: XBoardProtocol) -> None:
    board = chess.Board("4k3/8/8/8/8/8/8/5K1R w H - 0 1", chess960=True)
    castling = board.parse_san("O-O")
    line = await engine.analyse(board, Limit(depth=5), root_moves=[castling])
    assert line["depth"] >= 5 and line["pv"][0] == castling, line


async def main(program: str) -> None:
    async with started(popen_xboard(program)) as engine:
        await take_steps(
            engine,
            [
                sets_options,
                plays_under_each_kind_of_limit,
                plays_a_game_and_rewinds,
                ponders,
                analyses_to_mate,
                analyses_chosen_moves,
            ],
        )
    complaints = [text for text in TRANSCRIPT.complaints if not any(known in text for known in EXPECTED_COMPLAINTS)]
    assert not complaints, complaints


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
