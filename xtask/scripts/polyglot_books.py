"""Compares Lossage's Polyglot keys, moves and exports with python-chess. Usage: polyglot_books.py ENGINE BOOK..."""

import json
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import chess
import chess.polyglot

EXPORTED_PLIES = 12
# A byte that two positions share gives one of them the other's move.
MOST_ALIASES = 0.002
SMALL_BOOK = 1000


@dataclass(frozen=True)
class Node:
    line: tuple[str, ...]
    key: int
    moves: list[tuple[str, int]]
    castles: bool


def walk(book: chess.polyglot.MemoryMappedReader, board: chess.Board, seen: set[int]) -> Iterator[Node]:
    """Each position that the book's moves lead to, with its moves and weights, heaviest first."""
    key = chess.polyglot.zobrist_hash(board)
    if key in seen:
        return
    seen.add(key)
    entries = sorted(book.find_all(board), key=lambda entry: -entry.weight)
    moves = [(entry.move.uci(), entry.weight) for entry in entries]
    castles = any(board.is_castling(entry.move) for entry in entries)
    yield Node(tuple(move.uci() for move in board.move_stack), key, moves, castles)
    # A book for one colour has none of the other's moves. Trying them all is too slow for a large one.
    tries_all = len(book) < SMALL_BOOK
    for move in [entry.move for entry in entries] or (list(board.legal_moves) if tries_all else []):
        board.push(move)
        if entries or book.get(board):
            yield from walk(book, board, seen)
        board.pop()


def nodes_of(path: str) -> list[Node]:
    with chess.polyglot.open_reader(path) as book:
        return list(walk(book, chess.Board(), set()))


def lossage(*arguments: str, text: str = "") -> str:
    command = [sys.argv[1], "book", *arguments]
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def compare_reading(path: str, nodes: list[Node]) -> None:
    lines = "".join(f"startpos moves {' '.join(node.line)}\n" for node in nodes)
    for node, line in zip(nodes, lossage("show", path, "-", "--json", text=lines).splitlines(), strict=True):
        shown = json.loads(line)
        moves = [(entry["move"], entry["weight"]) for entry in shown["moves"]]
        if (int(shown["polyglot_key"], 16), moves) != (node.key, node.moves):
            sys.exit(f"{line}\nshould be {node}")


def heaviest(book: chess.polyglot.MemoryMappedReader, key: int) -> int | None:
    entry = book.get(key)
    return entry.raw_move if entry else None


def compare_export(path: str, nodes: list[Node]) -> str:
    """Sends a book through a one-byte book. The heaviest move of each position must come back."""
    lossage("new", "import.book", "--size", "1G")
    lossage("import", "import.book", path, "--plies", str(EXPORTED_PLIES))
    lossage("export", "import.book", "export.bin", "--overwrite", "--plies", str(EXPORTED_PLIES))
    Path("import.book").unlink()
    with chess.polyglot.open_reader(path) as source, chess.polyglot.open_reader("export.bin") as exported:
        wrong = sum(entry.raw_move != heaviest(source, entry.key) for entry in exported)
        near = [node for node in nodes if node.moves and len(node.line) < EXPORTED_PLIES]
        missing = sum(not exported.get(node.key) for node in near)
        summary = f"{len(exported)} exported moves read back, {wrong} wrong; {missing} of {len(near)} expected missing"
        if wrong > MOST_ALIASES * len(exported) or missing > MOST_ALIASES * len(near):
            sys.exit(summary)
    return summary


def main() -> None:
    castlings = 0
    for path in sys.argv[2:]:
        nodes = nodes_of(path)
        compare_reading(path, nodes)
        moves, castles = sum(len(node.moves) for node in nodes), sum(node.castles for node in nodes)
        castlings += castles
        print(f"{Path(path).name}: {len(nodes)} keys and {moves} moves agree, with castling in {castles} positions")
        print(f"{Path(path).name}: {compare_export(path, nodes)}")
    if not castlings:
        sys.exit("no book has a castling move")


if __name__ == "__main__":
    main()
