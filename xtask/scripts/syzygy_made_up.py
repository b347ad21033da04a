"""Writes tables of five to seven men with random values, and prints what python-chess reads from them.

Real tables of that size are too large for test data. These have the real layout, but all spans share a few blocks.
"""

import itertools
import math
import random
import struct
import sys
from pathlib import Path

import chess
import chess.syzygy

ENDINGS = ["KRBvKN", "KQQQvK", "KRPvKR", "KPPvKP", "KRRvKNN", "KRNvKRN", "KPPvKPP", "KBPvKPP", "KPPPvKPP", "KRRRvKNN"]
POSITIONS = 100
BLOCKS = 8
SIGNPOST_PERIOD = 1009
# Codes have two bits and stand for pairs nested seven deep, so a span is as long as a block.
BLOCK_EXPONENT, SPAN_EXPONENT, NESTING = 6, 15, 7
VALUES = [0, 1, 3, 4]
HAS_LEGENDS, WIDE_LEGENDS = 2, 16


def men_of(ending: str) -> str:
    white, black = ending.split("v")
    return white + black.lower()


def numbering(men: str, file: int) -> tuple[list[int], int]:
    """The header of one list, with the groups and their digits in a random order, and the length of that list."""
    runs = ["".join(run) for _, run in itertools.groupby(men)]
    random.shuffle(runs)
    pawns = sorted((run for run in runs if run[0] in "Pp"), key=lambda run: (len(run), run))
    singles = [run for run in runs if len(run) == 1]
    if pawns:
        leaders = pawns[:1]
        size = sum(math.comb(47 - 12 * file - 2 * rank, len(pawns[0]) - 1) for rank in range(6))
    else:
        leaders, size = (singles[:3], 31_332) if singles[2:] else (singles, 462)
    others = pawns[1:] + [run for run in runs if run not in leaders + pawns]
    order = "".join(leaders)
    for run in others:
        size *= math.comb((48 if run in pawns else 64) - len(order), len(run))
        order += run
    digits = random.sample(range(1 + len(others)), max(1, len(pawns)))
    return digits + [" PNBRQK  pnbrqk".index(man) for man in order], size


def padded(data: bytes, multiple: int) -> bytes:
    return data + bytes(-len(data) % multiple)


def code() -> bytes:
    """Four symbols to a level, each a pair from the level below. Only the top level has codes."""
    symbols = [(value, 0xFFF) for value in VALUES]
    for level in range(NESTING):
        below = range(4 * level, 4 * level + 4)
        symbols += zip(random.sample(below, 4), random.sample(below, 4), strict=True)
    header = struct.pack("<BBHH", 2, 2, 4 * NESTING, len(symbols))
    return header + b"".join((first | second << 12).to_bytes(3, "little") for first, second in symbols)


def table(ending: str, *, distances: bool) -> bytes:
    men, is_symmetric = men_of(ending), len(set(ending.split("v"))) == 1
    data = chess.Board.tbz_magic if distances else chess.Board.tbw_magic
    assert data is not None
    data += bytes([(not is_symmetric) + 2 * ("P" in ending)])
    sizes: list[int] = []
    for file in range(4 if "P" in ending else 1):
        sides = [numbering(men, file) for _ in range(1 if distances or is_symmetric else 2)]
        data += bytes(low | high << 4 for low, high in zip(sides[0][0], sides[-1][0], strict=True))
        sizes += [size for _, size in sides]
    data = padded(data, 2)
    flags = [random.randrange(0, 32, 2) if distances else 0 for _ in sizes]
    for flag in flags:
        data += struct.pack("<BBBBI", flag, BLOCK_EXPONENT, SPAN_EXPONENT, 0, BLOCKS) + code()
    for flag in (flag for flag in flags if flag & HAS_LEGENDS):
        for _ in range(4):
            if flag & WIDE_LEGENDS:
                data = padded(data, 2) + struct.pack("<6H", 5, *random.sample(range(500), 5))
            else:
                data += bytes([6, *random.sample(range(50), 6)])
    data = padded(data, 2)
    signposts = [struct.pack("<IH", block, 1 << SPAN_EXPONENT - 1) for block in range(BLOCKS)]
    pattern, count = (
        b"".join(random.choices(signposts, k=SIGNPOST_PERIOD)),
        sum(-(-size >> SPAN_EXPONENT) for size in sizes),
    )
    data += (pattern * (count // SIGNPOST_PERIOD + 1))[: count * len(signposts[0])]
    data += struct.pack("<H", (1 << SPAN_EXPONENT) - 1) * BLOCKS * len(sizes)
    return padded(data, 64) + random.randbytes(len(sizes) * BLOCKS << BLOCK_EXPONENT) + bytes(16)


def needs_one_table(board: chess.Board) -> bool:
    if any(board.generate_pseudo_legal_captures()) or not board.is_valid():
        return False
    for move in list(board.legal_moves):
        if move.promotion:
            return False
        if board.is_zeroing(move):
            child = board.copy()
            child.push(move)
            if any(child.generate_legal_captures()):
                return False
    return not board.is_check() and any(board.legal_moves)


def random_board(ending: str) -> chess.Board:
    men, board = men_of(ending), chess.Board.empty()
    while True:
        squares = random.sample(chess.SQUARES, len(men))
        board.set_piece_map(dict(zip(squares, map(chess.Piece.from_symbol, men), strict=True)))
        board.turn = random.choice(chess.COLORS)
        if needs_one_table(board):
            return board


def main() -> None:
    folder = Path(sys.argv[1])
    random.seed(1)
    for ending in ENDINGS:
        (folder / f"{ending}.rtbw").write_bytes(table(ending, distances=False))
        (folder / f"{ending}.rtbz").write_bytes(table(ending, distances=True))
    with chess.syzygy.open_tablebase(str(folder)) as tables:
        for ending, _ in itertools.product(ENDINGS, range(POSITIONS)):
            board = random_board(ending)
            has_distance = board.turn == chess.WHITE
            board = board.mirror() if random.getrandbits(1) else board
            print(board.fen(), tables.probe_wdl(board), tables.probe_dtz(board) if has_distance else "", sep=";")


if __name__ == "__main__":
    main()
