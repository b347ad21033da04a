"""Compares the model and the levels with people. Usage: judge_levels.py LOSSAGE JUDGE GAMES.pgn POSITIONS SEED

The judge is another engine. POSITIONS in each band are judged, and four times as many are foreseen.
"""

import json
import random
import statistics
import subprocess
import sys
from pathlib import Path

import chess
import chess.engine
import chess.pgn

from judge_puzzles import chances

BANDS, HALF_WIDTH = (1100, 1500, 1900), 100
FIRST_PLY = 10
# The model looks back on six, and a repetition may reach further.
HISTORY_PLIES = 12
JUDGE_NODES, FULL_ENGINE_NODES = 15_000, 1_000
BLUNDER = 15
DRAWS = 3
SHARE_OF_A_GAME = 0.3

Turn = tuple[chess.Board, chess.Move]


def sample(file: Path, count: int, seed: int) -> dict[int, list[Turn]]:
    """Turns of the rapid games, each with the same chance."""
    source, games = random.Random(seed), []
    turns: dict[int, list[Turn]] = {band: [] for band in BANDS}
    with file.open(encoding="utf-8") as text:
        while (offset := text.tell(), tags := chess.pgn.read_headers(text))[1] is not None:
            if tags is not None and "rapid" in tags.get("Event", "").lower():
                games.append((offset, [tags.get(name, "") for name in ("BlackElo", "WhiteElo")]))
        source.shuffle(games)
        for offset, ratings in games:
            bands = [band_of(rating) for rating in ratings]
            if all(band is None or len(turns[band]) >= count for band in bands):
                continue
            text.seek(offset)
            game = chess.pgn.read_game(text) or chess.pgn.Game()
            board = game.board()
            for move in game.mainline_moves():
                if (band := bands[board.turn]) and board.ply() >= FIRST_PLY and source.random() < SHARE_OF_A_GAME:
                    turns[band].append((board.copy(stack=HISTORY_PLIES), move))
                board.push(move)
    return {band: source.sample(found, min(count, len(found))) for band, found in turns.items()}


def band_of(rating: str) -> int | None:
    return next((band for band in BANDS if rating.isdigit() and abs(int(rating) - band) <= HALF_WIDTH), None)


def foreseen_by_model(lossage: str, band: int, turns: list[Turn]) -> float:
    lines = (f"{board.root().fen()} moves {' '.join(map(str, [*board.move_stack, move]))}\n" for board, move in turns)
    command = [lossage, "why", "-", "--json", "--nodes", "1", "--rating", str(band)]
    output = subprocess.run(command, input="".join(lines), capture_output=True, text=True, check=True).stdout
    return statistics.fmean(entry["likely"][0]["uci"] == entry["uci"] for entry in map(json.loads, output.splitlines()))


def foreseen_by_engine(lossage: str, turns: list[Turn]) -> float:
    with chess.engine.SimpleEngine.popen_uci(lossage) as engine:
        engine.configure({"Hash": 1})
        limit = chess.engine.Limit(nodes=FULL_ENGINE_NODES)
        return statistics.fmean(engine.play(board, limit, game=object()).move == move for board, move in turns)


def level_moves(lossage: str, level: int, turns: list[Turn]) -> list[list[chess.Move]]:
    """Several for each turn."""
    with chess.engine.SimpleEngine.popen_uci(lossage) as engine:
        engine.configure({"UCI_LimitStrength": True, "UCI_Elo": level})
        limit = chess.engine.Limit(time=10)
        return [[engine.play(board, limit).move or chess.Move.null() for _ in range(DRAWS)] for board, _ in turns]


def losses(judge: chess.engine.SimpleEngine, board: chess.Board, moves: list[chess.Move]) -> list[float]:
    """The points of chances that each move gives up."""
    limit = chess.engine.Limit(nodes=JUDGE_NODES)
    best = judge.analyse(board, limit)
    others = {move: judge.analyse(board, limit, root_moves=[move]) for move in set(moves) - {best["pv"][0]}}
    return [max(0.0, chances(best) - chances(others.get(move, best))) for move in moves]


def summary(lost: list[float]) -> str:
    blunders = statistics.fmean(loss >= BLUNDER for loss in lost)
    return f"lose {statistics.fmean(lost):.2f} points a move, and {blunders:.1%} are blunders"


def compare(lossage: str, judge: str, band: int, turns: list[Turn]) -> str:
    judged = turns[: len(turns) // 4]
    drawn = level_moves(lossage, band, judged)
    with chess.engine.SimpleEngine.popen_uci(judge) as engine:
        lost = [losses(engine, board, [move, *moves]) for (board, move), moves in zip(judged, drawn, strict=True)]
    return (
        f"{band}: of {len(turns)} moves, the model foresees {foreseen_by_model(lossage, band, turns):.1%}"
        f" and the full engine {foreseen_by_engine(lossage, turns):.1%}\n"
        f"  in {len(judged)} positions, people's moves {summary([row[0] for row in lost])}\n"
        f"  the level's {summary([loss for row in lost for loss in row[1:]])}"
    )


def main() -> None:
    lossage, judge, file, count, seed = sys.argv[1:]
    bands = sample(Path(file), 4 * int(count), int(seed))
    for band, turns in bands.items():
        print(compare(lossage, judge, band, turns), flush=True)


if __name__ == "__main__":
    main()
