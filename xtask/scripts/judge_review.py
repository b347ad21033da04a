"""Reviews games picked by a seed, and has another engine judge the marks. `cargo xtask judge` starts it."""

import argparse
import random
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from io import StringIO
from pathlib import Path

import chess
import chess.engine
import chess.pgn

MARKS = {chess.pgn.NAG_DUBIOUS_MOVE: "?!", chess.pgn.NAG_MISTAKE: "?", chess.pgn.NAG_BLUNDER: "??"}
# In points of expected score, by the judge.
REAL_LOSS, GRAVE_LOSS, SUSPECT_LOSS = 15, 30, 12
LEAST_PRECISION, LEAST_RECALL = 0.9, 0.8


class Judge:
    """An engine's own expected scores. Each search starts afresh, so that the cache is as good as a search."""

    def __init__(self, engine: chess.engine.SimpleEngine, cache: Path) -> None:
        self.engine = engine
        engine.configure({"UCI_ShowWDL": True, "Threads": 1, "Hash": 16})
        cache.mkdir(parents=True, exist_ok=True)
        self.cache = sqlite3.connect(cache / "scores.sqlite", isolation_level=None)
        self.cache.execute("pragma synchronous = off")
        self.cache.execute("create table if not exists scores (key text primary key, points real)")

    def points(self, board: chess.Board, nodes: int) -> float:
        """The expected score of the side to move, from 0 to 100."""
        if board.is_checkmate():
            return 0
        if board.is_game_over() or board.is_repetition():
            return 50
        # The moves that could still be repeated are part of the position.
        board = board.copy(stack=board.halfmove_clock)
        key = " ".join([self.engine.id["name"], str(nodes), board.root().fen(), *map(str, board.move_stack)])
        for (known,) in self.cache.execute("select points from scores where key = ?", [key]).fetchall():
            return float(known)
        info = self.engine.analyse(board, chess.engine.Limit(nodes=nodes), game=object())
        points = 100 * info["wdl"].relative.expectation()
        self.cache.execute("insert or replace into scores values (?, ?)", [key, points])
        return points

    def loss(self, node: chess.pgn.ChildNode, nodes: int) -> float:
        return self.points(node.parent.board(), nodes) + self.points(node.board(), nodes) - 100


@dataclass
class Verdict:
    where: str
    mark: str
    loss: float


def pick_games(folder: Path, count: int, seed: int) -> str:
    texts = [path.read_text(encoding="latin-1") for path in sorted(folder.glob("*.pgn"))]
    games = [f"[Event {game}\n" for text in texts for game in text.split("[Event ")[1:] if "\n1." in game]
    return "".join(random.Random(seed).sample(games, count))


def read_games(text: str) -> Iterator[chess.pgn.Game]:
    stream = StringIO(text)
    while (game := chess.pgn.read_game(stream)) is not None:
        if game.errors:
            sys.exit(f"python-chess cannot read a game: {game.errors[0]}")
        yield game


def judge_game(judge: Judge, game: chess.pgn.Game, nodes: int, screen: int | None) -> Iterator[Verdict]:
    for node in game.mainline():
        mark = "".join(MARKS.get(nag, "") for nag in node.nags)
        if screen is None or mark == "??" or judge.loss(node, screen) >= SUSPECT_LOSS:
            move = node.parent.board().variation_san([node.move])
            where = f"{game.headers['White']} - {game.headers['Black']}, {game.headers['Date'][:4]}: {move}"
            yield Verdict(where, mark, judge.loss(node, nodes))


def meets(target: float, claim: str, hits: list[Verdict], misses: list[Verdict]) -> bool:
    total = len(hits) + len(misses)
    share = len(hits) / total if total else 0
    print(f"{len(hits)} of {total} {claim}: {share:.1%}, target {target:.0%}")
    for miss in misses:
        print(f"    {miss.where}{miss.mark} loses {miss.loss:.0f}")
    return share >= target


def main() -> None:
    parser = argparse.ArgumentParser()
    for name in ("lossage", "judge", "folder", "cache"):
        parser.add_argument(name, type=Path)
    for name in ("--games", "--seed", "--judge-nodes", "--screen", "--nodes"):
        parser.add_argument(name, type=int)
    options = parser.parse_args()

    picked, reviewed = Path("picked.pgn"), Path("reviewed.pgn")
    picked.write_text(pick_games(options.folder, options.games, options.seed), encoding="utf-8")
    effort = ["--nodes", str(options.nodes)] if options.nodes else []
    with reviewed.open("wb") as output:
        subprocess.run([options.lossage, "review", picked, *effort], stdout=output, check=True)

    with chess.engine.SimpleEngine.popen_uci(str(options.judge)) as engine:
        judge = Judge(engine, options.cache)
        games = list(read_games(reviewed.read_text(encoding="utf-8")))
        verdicts = [each for game in games for each in judge_game(judge, game, options.judge_nodes, options.screen)]
        moves = sum(game.end().ply() - game.ply() for game in games)
        print(f"{engine.id['name']} judged {len(verdicts)} of {moves} moves at {options.judge_nodes} nodes")

    blunders = [each for each in verdicts if each.mark == "??"]
    grave = [each for each in verdicts if each.loss >= GRAVE_LOSS]
    is_precise = meets(
        LEAST_PRECISION,
        f"blunders lose {REAL_LOSS} points or more",
        [each for each in blunders if each.loss >= REAL_LOSS],
        [each for each in blunders if each.loss < REAL_LOSS],
    )
    is_thorough = meets(
        LEAST_RECALL,
        f"moves that lose {GRAVE_LOSS} points or more are marked",
        [each for each in grave if each.mark],
        [each for each in grave if not each.mark],
    )
    sys.exit(not (is_precise and is_thorough))


if __name__ == "__main__":
    main()
