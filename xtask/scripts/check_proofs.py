"""Checks the output of `lossage prove --json` with python-chess, and prints each fault.

Every legal defence must be answered once, and every line must end in mate or in a gain that survives all captures.
"""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TypedDict

import chess

VALUES = {chess.PAWN: 100, chess.KNIGHT: 300, chess.BISHOP: 300, chess.ROOK: 500, chess.QUEEN: 900}
MATE = 100_000


class Group(TypedDict):
    moves: list[str]
    then: "Answer"


class Answer(TypedDict):
    uci: str
    defences: list[Group]


class Report(TypedDict):
    fen: str
    keys: list[str]
    mate: int | None
    gain: int | None
    proof: Answer | None


def balance(board: chess.Board) -> int:
    """The material of the side to move, less its opponent's."""
    ours, theirs = board.turn, not board.turn
    return sum(
        value * (board.pieces_mask(kind, ours).bit_count() - board.pieces_mask(kind, theirs).bit_count())
        for kind, value in VALUES.items()
    )


def keeps(board: chess.Board, amount: int) -> bool:
    """Whether the side to move can end the captures and promotions with at least this balance."""
    if board.is_check():
        moves = list(board.legal_moves)
    elif balance(board) >= amount:
        return True
    else:
        moves = [move for move in board.legal_moves if board.is_capture(move) or move.promotion]
    moves.sort(key=lambda move: (-(board.piece_type_at(move.to_square) or 0), board.piece_type_at(move.from_square)))
    for move in moves:
        board.push(move)
        works = not keeps(board, 1 - amount)
        board.pop()
        if works:
            return True
    return False


def faults(board: chess.Board, answer: Answer, moves_left: int, needed: int) -> Iterator[str]:
    """The faults of a tree whose lines must end within so many moves, in mate or with the balance that is needed."""
    board.push_uci(answer["uci"])
    line = " ".join(move.uci() for move in board.move_stack)
    named = sorted(move for group in answer["defences"] for move in group["moves"])
    if board.is_checkmate() and not named:
        pass
    elif board.is_stalemate() or board.is_fifty_moves() or board.is_repetition():
        yield f"{line} is a draw"
    elif not named:
        if needed == MATE or -balance(board) < needed or keeps(board, 1 - needed):
            yield f"{line} ends short of the claim"
    elif named != sorted(move.uci() for move in board.legal_moves):
        yield f"the defences to {line} are not the legal moves"
    elif moves_left == 1:
        yield f"{line} takes too long"
    else:
        for group in answer["defences"]:
            for move in group["moves"]:
                board.push_uci(move)
                yield from faults(board, group["then"], moves_left - 1, needed)
                board.pop()
    board.pop()


def mates(board: chess.Board, move: chess.Move, moves: int) -> bool:
    """Whether a move forces mate in so many moves, by brute force."""

    def loses(defence: chess.Move) -> bool:
        board.push(defence)
        lost = any(mates(board, answer, moves - 1) for answer in board.legal_moves)
        board.pop()
        return lost

    board.push(move)
    forced = board.is_checkmate() or (moves > 1 and not board.is_stalemate() and all(map(loses, board.legal_moves)))
    board.pop()
    return forced


def check(report: Report, keys_within: int | None) -> Iterator[str]:
    board = chess.Board(report["fen"])
    board.chess960 = board.has_chess960_castling_rights()
    if keys_within is not None:
        keys = sorted(move.uci() for move in board.legal_moves if mates(board, move, keys_within))
        if keys != sorted(report["keys"]):
            yield f"the keys are {keys}"
    if (proof := report["proof"]) is not None:
        if report["keys"][:1] != [proof["uci"]]:
            yield "the proof is not of the first key"
        needed = MATE if report["gain"] is None else balance(board) + max(report["gain"], 1)
        yield from faults(board, proof, report["mate"] or MATE, needed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--keys", type=int, metavar="N", help="also find every key of a mate in N, which is slow")
    arguments = parser.parse_args()
    reports: list[Report] = [json.loads(line) for line in arguments.file.read_text(encoding="utf-8").splitlines()]
    found = [f"{report['fen']}: {fault}" for report in reports for fault in check(report, arguments.keys)]
    if found:
        sys.exit("\n".join(found))


if __name__ == "__main__":
    main()
