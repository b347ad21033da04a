"""A UCI engine plays itself on clocks that python-chess keeps. Any forfeit is a failure."""

import argparse
import asyncio
import logging
import math
import random
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

import chess
from chess.engine import EngineError, EngineTerminatedError, Limit, UciProtocol, popen_uci

from client import PATIENCE_SECONDS, Transcript, started

CAUSES = ["time", "illegal move", "crash", "hang"]


@dataclass(frozen=True)
class TimeControl:
    base: float
    increment: float
    moves: int | None


@dataclass
class Tally:
    endings: Counter[str] = field(default_factory=Counter)
    lowest_clock: float = math.inf
    complaints: list[str] = field(default_factory=list)


class ForfeitError(Exception):
    def __init__(self, cause: str, board: chess.Board) -> None:
        super().__init__(f"forfeit ({cause}) in {board.fen()}")
        self.cause = cause


async def timed_move(engine: UciProtocol, board: chess.Board, limit: Limit, clock: float) -> tuple[chess.Move, float]:
    """A legal move, and the time left after it."""
    start = time.perf_counter()
    try:
        move = (await asyncio.wait_for(engine.play(board, limit, game=id(board)), clock + PATIENCE_SECONDS)).move
    except TimeoutError:
        raise ForfeitError("hang", board) from None
    except EngineTerminatedError:
        raise ForfeitError("crash", board) from None
    except EngineError:
        move = None
    clock -= time.perf_counter() - start
    if move is None or move not in board.legal_moves:
        raise ForfeitError("illegal move", board)
    if clock < 0:
        raise ForfeitError("time", board)
    return move, clock


async def play_game(engines: list[UciProtocol], board: chess.Board, control: TimeControl, tally: Tally) -> str:
    clocks = dict.fromkeys(chess.COLORS, control.base)
    while not (board.is_game_over() or board.is_fifty_moves() or board.is_repetition()):
        side, moves_made = board.turn, len(board.move_stack) // 2
        to_go = control.moves - moves_made % control.moves if control.moves else None
        limit = Limit(
            white_clock=clocks[chess.WHITE],
            black_clock=clocks[chess.BLACK],
            white_inc=control.increment,
            black_inc=control.increment,
            remaining_moves=to_go,
        )
        move, left = await timed_move(engines[side], board, limit, clocks[side])
        tally.lowest_clock = min(tally.lowest_clock, left)
        clocks[side] = left + control.increment + (control.base if to_go == 1 else 0)
        board.push(move)
    return board.result(claim_draw=True)


async def play_games(program: str, openings: list[str], control: TimeControl) -> Tally:
    """One pair of engines plays game after game, as under a GUI, and is replaced after a forfeit."""
    tally = Tally(complaints=Transcript(logging.WARNING).complaints)
    boards = [chess.Board(fen) for fen in openings]
    while tally.endings.total() < len(boards):
        try:
            async with started(popen_uci(program)) as one, started(popen_uci(program)) as other:
                for board in boards[tally.endings.total() :]:
                    tally.endings[await play_game([one, other], board, control, tally)] += 1
                    if tally.endings.total() % 25 == 0:
                        print(f"{tally.endings.total()} of {len(boards)} games at one board", file=sys.stderr)
        except ForfeitError as forfeit:
            tally.endings[forfeit.cause] += 1
            print(forfeit, file=sys.stderr)
    return tally


def run_board(program: str, openings: list[str], control: TimeControl) -> Tally:
    return asyncio.run(play_games(program, openings, control))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine")
    parser.add_argument("openings", type=Path, help="a file with one FEN on each line")
    parser.add_argument("--games", type=int, required=True)
    parser.add_argument("--concurrency", type=int, required=True)
    parser.add_argument("--base", type=float, required=True, help="seconds")
    parser.add_argument("--increment", type=float, required=True, help="seconds")
    parser.add_argument("--moves", type=int, help="the moves after which the base time is given again")
    arguments = parser.parse_args()
    control = TimeControl(arguments.base, arguments.increment, arguments.moves)
    openings = random.Random(1).sample(arguments.openings.read_text().splitlines(), arguments.games)

    # A process for each board, so that no game's clock runs while Python attends to another.
    with ProcessPoolExecutor(arguments.concurrency) as pool:
        shares = [openings[board :: arguments.concurrency] for board in range(arguments.concurrency)]
        futures = [pool.submit(run_board, arguments.engine, share, control) for share in shares]
        tallies = [future.result() for future in futures]

    endings = sum((tally.endings for tally in tallies), Counter[str]())
    forfeits = sum(endings[cause] for cause in CAUSES)
    complaints = [complaint for tally in tallies for complaint in tally.complaints]
    print(f"{endings.total()} games: White won {endings['1-0']}, Black {endings['0-1']}, drawn {endings['1/2-1/2']}")
    print(f"{forfeits} forfeits ({', '.join(f'{cause} {endings[cause]}' for cause in CAUSES)})")
    if math.isfinite(lowest := min(tally.lowest_clock for tally in tallies)):
        print(f"lowest clock after a move: {lowest * 1000:.0f} ms")
    print(f"{len(complaints)} complaints from python-chess", *complaints[:10], sep="\n")
    return 1 if forfeits or complaints else 0


if __name__ == "__main__":
    sys.exit(main())
