"""Lossage with a new book plays Lossage without one, on xboard clocks that count nodes. Usage: book_match.py ENGINE"""

import subprocess
import sys

import chess

GAMES = 200
LAST_GAMES = 50
LEAST_SCORE = 0.65
NODES_PER_SECOND = 1000
MINUTES = 1
INCREMENT = 1


class Engine:
    def __init__(self, *options: str) -> None:
        self.process = subprocess.Popen([sys.argv[1]], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.seconds = 0.0
        self.send("xboard", "protover 2", "memory 2", *(f"option {option}" for option in options))

    def send(self, *lines: str) -> None:
        print(*lines, sep="\n", file=self.process.stdin, flush=True)

    def start_game(self) -> None:
        self.seconds = MINUTES * 60
        self.send("new", "force", "easy", "post", f"level 0 {MINUTES} {INCREMENT}", f"nps {NODES_PER_SECOND}")

    def move(self) -> str:
        """Thinks, and pays for the nodes in the last line of its thinking."""
        self.send(f"time {int(self.seconds * 100)}", "go")
        nodes = 0
        for line in self.process.stdout or []:
            match line.split():
                case ["move", move]:
                    self.seconds -= nodes / NODES_PER_SECOND
                    if self.seconds < 0:
                        sys.exit("a flag has fallen")
                    self.seconds += INCREMENT
                    self.send("force")
                    return str(move)
                case [depth, _, _, count, *_] if depth.isdigit():
                    nodes = int(count)
                case ["tellusererror" | "Error" | "Illegal", *_]:
                    sys.exit(line)
        sys.exit("an engine has died")


def play(white: Engine, black: Engine) -> chess.Board:
    board = chess.Board()
    white.start_game()
    black.start_game()
    mover, waiter = white, black
    while not (board.is_game_over() or board.is_repetition() or board.is_fifty_moves()):
        waiter.send(f"usermove {board.push_uci(mover.move()).uci()}")
        mover, waiter = waiter, mover
    return board


def main() -> None:
    subprocess.run([sys.argv[1], "book", "new", "match.book"], stdout=subprocess.DEVNULL, check=True)
    learner, opponent = Engine("OwnBook=1", "BookLearn=1", "BookFile=match.book"), Engine()
    marks, losses = "", []
    for number in range(GAMES):
        side = number % 2 == 0
        board = play(learner, opponent) if side == chess.WHITE else play(opponent, learner)
        learner.send(f"result {board.result() if board.is_checkmate() else '1/2-1/2'} {{by the rules}}")
        marks += "=" if not board.is_checkmate() else "-" if board.turn == side else "+"
        if marks[-1] == "-":
            losses.append(tuple(board.move_stack))
    for engine in (learner, opponent):
        engine.process.communicate("quit\n")
    score = sum("-=+".index(mark) for mark in marks[-LAST_GAMES:]) / (2 * LAST_GAMES)
    repeats = len(losses) - len(set(losses))
    print(*(marks[first : first + LAST_GAMES] for first in range(0, GAMES, LAST_GAMES)), sep="\n")
    print(f"{score:.0%} in the last {LAST_GAMES} games; {len(losses)} losses, {repeats} repeated")
    sys.exit(score < LEAST_SCORE or repeats > 0)


if __name__ == "__main__":
    main()
