"""Checks that a review keeps what python-chess reads in games. Usage: annotated_pgn.py ORIGINAL ANNOTATED"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

import chess.pgn


def games(path: str) -> Iterator[chess.pgn.Game]:
    with Path(path).open(encoding="utf-8", errors="replace") as file:
        while (game := chess.pgn.read_game(file)) is not None:
            assert not game.errors, f"{path}: {game.errors[0]}"
            # Readers differ on whether a stray comment makes an empty game.
            if game.variations:
                yield game


def words(node: chess.pgn.GameNode) -> str:
    return " ".join(re.sub(r"\[%eval[^]]*]", "", " ".join(node.comments)).split())


def assert_kept(original: chess.pgn.GameNode, annotated: chess.pgn.GameNode) -> None:
    pairs = [(original, annotated)]
    for old, new in pairs:
        assert old.move == new.move and old.nags <= new.nags and words(new).startswith(words(old)), f"{old} is changed"
        assert len(old.variations) <= len(new.variations), f"a variation is lost from {old}"
        pairs.extend(zip(old.variations, new.variations, strict=False))


def main() -> None:
    count = errors = 0
    for original, annotated in zip(games(sys.argv[1]), games(sys.argv[2]), strict=True):
        changed = {name for name, value in original.headers.items() if annotated.headers.get(name) != value}
        # One position has several spellings.
        assert changed <= {"FEN"} and original.board() == annotated.board(), f"{changed} of {original.headers}"
        assert_kept(original, annotated)
        count += 1
        for old, node in zip(original.mainline(), annotated.mainline(), strict=True):
            assert node.eval() is not None or node.board().is_checkmate(), f"{node.san()} has no evaluation"
            if re.search(r"(Blunder|Mistake)\b.*\(Lossage\)", words(node)):
                errors += 1
                own_verdict = old.nags & set(range(chess.pgn.NAG_GOOD_MOVE, chess.pgn.NAG_DUBIOUS_MOVE + 1))
                ours = node.nags & {chess.pgn.NAG_BLUNDER, chess.pgn.NAG_MISTAKE}
                assert own_verdict or ours, f"{node.san()} has no glyph"
                assert any(other.move != node.move for other in node.parent.variations), "no better line"
    assert errors > 0, "no mistake was found"
    print(f"{count} games keep their tags, comments and variations, and have {errors} mistakes and blunders")


if __name__ == "__main__":
    main()
