"""python-chess plays, analyses, ponders and stops with a UCI engine. Usage: uci_session.py ENGINE"""

import asyncio
import logging
import sys

import chess
from chess.engine import Limit, Mate, UciProtocol, popen_uci

from client import Transcript, started, take_steps

MATE_IN_TWO = "k7/8/2K5/8/8/8/8/7R w - - 0 1"
TRANSCRIPT = Transcript(logging.DEBUG)


async def plays_under_every_limit(engine: UciProtocol) -> None:
    board = chess.Board()
    for limit in [
        Limit(depth=5),
        Limit(nodes=1),
        Limit(time=0.05),
        Limit(white_clock=1, black_clock=1),
        Limit(white_clock=1, black_clock=1, white_inc=0.01, black_inc=0.01),
        Limit(white_clock=1, black_clock=1, remaining_moves=10),
    ]:
        move = (await engine.play(board, limit)).move
        assert move is not None and move in board.legal_moves, f"{move} under {limit}"
        board.push(move)


async def keeps_to_the_root_moves(engine: UciProtocol) -> None:
    poor = chess.Move.from_uci("g2g4")
    assert (await engine.play(chess.Board(), Limit(depth=5), root_moves=[poor])).move == poor


async def castles_in_chess960(engine: UciProtocol) -> None:
    board = chess.Board("4k3/8/8/8/8/8/8/5K1R w H - 0 1", chess960=True)
    castling = board.parse_san("O-O")
    assert (await engine.play(board, Limit(depth=3), root_moves=[castling])).move == castling
    board.push(castling)
    assert (await engine.play(board, Limit(depth=3))).move in list(board.legal_moves)


async def analyses_several_lines(engine: UciProtocol) -> None:
    lines = await engine.analyse(chess.Board(), Limit(depth=8), multipv=3)
    assert len({line["pv"][0] for line in lines}) == 3, lines
    scores = [line["score"].relative for line in lines]
    assert scores == sorted(scores, reverse=True), scores
    for line in lines:
        assert line["depth"] == 8 and line["nodes"] > 0, line
        assert {"seldepth", "nps", "time", "hashfull"} <= line.keys(), line


async def analyses_to_mate(engine: UciProtocol) -> None:
    board = chess.Board(MATE_IN_TWO)
    line = await engine.analyse(board, Limit(mate=2))
    assert line["score"].relative == Mate(2), line
    for move in line["pv"]:
        board.push(move)
    assert board.is_checkmate(), line
    assert (await engine.analyse(board, Limit(depth=3)))["score"].relative == Mate(0)


async def analyses_until_stopped(engine: UciProtocol) -> None:
    for fen in [chess.STARTING_FEN, MATE_IN_TWO]:
        analysis = await engine.analysis(chess.Board(fen))
        while "pv" not in await analysis.get():
            pass
        best = asyncio.ensure_future(analysis.wait())
        await asyncio.wait([best], timeout=0.3)
        assert not best.done(), f"a move came before `stop` in {fen}"
        analysis.stop()
        assert (await best).move == analysis.info["pv"][0], analysis.info


async def ponders_and_is_hit_or_stopped(engine: UciProtocol) -> None:
    board, limit = chess.Board(), Limit(white_clock=5, black_clock=5)
    result = await engine.play(board, limit, ponder=True)
    for is_hit in [True, False, True]:
        assert result.move is not None and result.ponder is not None, result
        board.push(result.move)
        board.push(next(move for move in board.legal_moves if (move == result.ponder) == is_hit))
        await asyncio.sleep(0.2)
        assert TRANSCRIPT.sent[-1].startswith("go ponder"), TRANSCRIPT.sent[-1]
        count = len(TRANSCRIPT.sent)
        result = await engine.play(board, limit, ponder=True)
        assert TRANSCRIPT.sent[count] == ("ponderhit" if is_hit else "stop"), TRANSCRIPT.sent[count:]
        assert result.move in list(board.legal_moves), result


async def main(program: str) -> None:
    async with started(popen_uci(program)) as engine:
        await take_steps(
            engine,
            [
                plays_under_every_limit,
                keeps_to_the_root_moves,
                castles_in_chess960,
                analyses_several_lines,
                analyses_to_mate,
                analyses_until_stopped,
                ponders_and_is_hit_or_stopped,
            ],
        )
    assert not TRANSCRIPT.complaints, TRANSCRIPT.complaints


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
