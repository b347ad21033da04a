"""Has another engine judge the first move of each puzzle. Usage: judge_puzzles.py ENGINE PUZZLES.pgn"""

import math
import sys
from pathlib import Path

import chess
import chess.engine
import chess.pgn

NODES = 1_000_000
LEAST_LEAD, LEAST_SHARE = 10, 0.95


def chances(info: chess.engine.InfoDict) -> float:
    """From 0 to 100, on Lichess's curve."""
    centipawns = info["score"].relative.score(mate_score=10_000)
    return 100 / (1 + math.exp(-0.00368208 * centipawns))


def fault(engine: chess.engine.SimpleEngine, puzzle: chess.pgn.Game) -> str | None:
    board, key = puzzle.board(), puzzle.variations[0].move
    best, second = engine.analyse(board, chess.engine.Limit(nodes=NODES), multipv=2, game=object())
    lead = chances(best) - chances(second)
    if best["pv"][0] == key and lead >= LEAST_LEAD and not puzzle.errors:
        return None
    moves = [board.san(move) for move in (key, best["pv"][0], second["pv"][0])]
    return f"{board.fen()}: the solution is {moves[0]}; {moves[1]} leads {moves[2]} by {lead:.0f}"


def main() -> None:
    judge, file = sys.argv[1:]
    with Path(file).open(encoding="utf-8") as text, chess.engine.SimpleEngine.popen_uci(judge) as engine:
        verdicts = [fault(engine, puzzle) for puzzle in iter(lambda: chess.pgn.read_game(text), None) if puzzle]
        name = engine.id["name"]
    sound = verdicts.count(None)
    lines = [f"{name} finds the first move {LEAST_LEAD} points ahead in {sound} of {len(verdicts)} puzzles"]
    report = "\n".join([*lines, *filter(None, verdicts)])
    if sound < LEAST_SHARE * len(verdicts):
        sys.exit(f"{report}\nthe target is {LEAST_SHARE:.0%}")
    print(report)


if __name__ == "__main__":
    main()
