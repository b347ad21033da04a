"""Prints the games of PGN files as python-chess reads them, in the form of `lossage convert --to uci`."""

import sys
from pathlib import Path

import chess
import chess.pgn


def uci_line(game: chess.pgn.Game) -> str:
    board = game.board()
    is_usual = board.fen() == chess.STARTING_FEN and not board.chess960
    words = ["startpos" if is_usual else f"fen {board.fen()}", "moves"]
    for move in game.mainline_moves():
        words.append(board.uci(move))
        board.push(move)
    return " ".join(words)


def main() -> None:
    for path in sys.argv[1:]:
        with Path(path).open(encoding="utf-8-sig", errors="replace") as file:
            while (game := chess.pgn.read_game(file)) is not None:
                if game.errors:
                    sys.exit(f"{path}: {game.errors[0]}")
                print(uci_line(game))


if __name__ == "__main__":
    main()
