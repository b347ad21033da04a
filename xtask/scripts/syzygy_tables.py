"""Compares table values with those of python-chess, and watches the engine use the tables under both protocols."""

import shutil
import sys
import tempfile
from pathlib import Path

import chess
import chess.engine
import chess.syzygy

TABLE_WIN = 20_000
SHALLOW = chess.engine.Limit(depth=6)
ROOK_ENDING = "8/8/8/4k3/8/8/8/KR6 w - - 0 1"


def compare_values(tables: chess.syzygy.Tablebase, lines: list[str]) -> None:
    en_passant = 0
    for line in lines:
        fen, wdl, dtz = line.split(";")
        board = chess.Board(fen)
        expected = (tables.probe_wdl(board), tables.probe_dtz(board))
        assert (int(wdl), int(dtz)) == expected, f"{line} should have {expected}"
        en_passant += board.has_legal_en_passant()
    assert lines
    print(f"{len(lines)} positions agree, {en_passant} of them with en passant")


def worth(info: chess.engine.InfoDict) -> int:
    return info["score"].relative.score(mate_score=100_000)


def every_line_has_its_result(
    engine: chess.engine.SimpleEngine, tables: chess.syzygy.Tablebase, boards: list[chess.Board]
) -> None:
    for board in boards:
        lines = engine.analyse(board, chess.engine.Limit(depth=3), multipv=256)
        assert len(lines) == board.legal_moves.count(), board
        assert [worth(line) for line in lines] == sorted(map(worth, lines), reverse=True), board
        for line in lines:
            board.push(line["pv"][0])
            result = -tables.probe_wdl(board) // 2
            board.pop()
            assert max(-TABLE_WIN, min(TABLE_WIN, worth(line))) == result * TABLE_WIN, (board, line)
            assert line["tbhits"] > 0, line


def special_cases(engine: chess.engine.SimpleEngine) -> None:
    given_away = chess.Move.from_uci("b1b5")
    hanging = engine.analyse(chess.Board("8/8/8/2k5/8/8/8/KR6 w - - 0 1"), SHALLOW, root_moves=[given_away])
    assert (worth(hanging), hanging["pv"][0]) == (0, given_away), hanging
    too_late = engine.analyse(chess.Board(ROOK_ENDING.replace("0 1", "90 1")), SHALLOW)
    assert 0 <= worth(too_late) <= 1, too_late
    five_men = engine.analyse(chess.Board("8/8/2k5/3r4/3n4/8/8/K2Q4 w - - 0 1"), SHALLOW)
    assert five_men["tbhits"] > 0, five_men
    exchange = engine.analyse(chess.Board("6k1/8/8/3q4/8/8/3R4/K2R4 w - - 0 1"), SHALLOW)
    assert worth(exchange) >= TABLE_WIN - 1, exchange
    for fen, chess960 in [("8/8/8/8/8/8/8/R3K2k w Q - 0 1", False), ("8/8/8/8/8/8/8/RK5k w A - 0 1", True)]:
        board = chess.Board(fen, chess960=chess960)
        castling = engine.analyse(board, SHALLOW, root_moves=list(board.generate_castling_moves()))
        assert board.is_castling(castling["pv"][0]), castling
        assert worth(castling) > 1000, castling
    print("searchmoves, the fifty-move rule, captures into the tables and castling rights are handled")


def split_folders(engine: chess.engine.SimpleEngine, folder: Path) -> None:
    board = chess.Board(ROOK_ENDING)
    with tempfile.TemporaryDirectory() as results, tempfile.TemporaryDirectory() as distances:
        shutil.copy(folder / "KRvK.rtbw", results)
        shutil.copy(folder / "KRvK.rtbz", distances)
        for path, is_used in [(results, True), (f"{distances};{results}", True), (distances, False), ("", False)]:
            engine.configure({"SyzygyPath": path})
            info = engine.analyse(board, SHALLOW)
            assert (worth(info) == TABLE_WIN, info["tbhits"] > 0) == (is_used, is_used), (path, info)
    print("the path can be changed, split and emptied")


def five_men(binary: str, folders: list[Path], lines: list[str]) -> None:
    with chess.syzygy.open_tablebase(str(folders[0])) as tables:
        tables.add_directory(str(folders[1]))
        compare_values(tables, lines)
    boards = {int(wdl): chess.Board(fen) for fen, wdl, dtz in (line.split(";") for line in lines) if abs(int(dtz)) > 40}
    assert sorted(boards) == [-2, -1, 1, 2], boards
    with chess.engine.SimpleEngine.popen_uci(binary, timeout=60) as engine:
        engine.configure({"SyzygyPath": ";".join(map(str, folders))})
        for wdl, board in boards.items():
            info = engine.analyse(board, SHALLOW)
            assert worth(info) == wdl // 2 * TABLE_WIN if abs(wdl) == 2 else abs(worth(info)) < 100, (board, info)
        print("the fifty-move rule spoils cursed wins, and only those")

        def hits(board: chess.Board, limit: int, depth: int) -> int:
            options = {"SyzygyProbeLimit": limit, "SyzygyProbeDepth": depth}
            return engine.analyse(board, chess.engine.Limit(depth=8), options=options, game=object())["tbhits"]

        six_men = chess.Board("8/8/2k2n2/3p4/4B3/8/3B4/K7 w - - 0 1")
        # No search reaches the depth, so five men are never probed, and the tree is that of a limit of four.
        assert hits(six_men, 5, 100) == hits(six_men, 4, 1) > hits(six_men, 4, 100) == 0
        assert hits(six_men, 0, 1) == hits(boards[2], 0, 1) == 0
        assert (
            worth(engine.analyse(boards[2], SHALLOW, options={"SyzygyProbeLimit": 4}, game=object())) < TABLE_WIN - 200
        )
        print("SyzygyProbeLimit and SyzygyProbeDepth hold the probes back")


def main() -> None:
    binary, folder, values = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])
    lines = values.read_text().splitlines()
    if sys.argv[4:]:
        five_men(binary, [folder, Path(sys.argv[4])], lines)
        return
    with chess.syzygy.open_tablebase(str(folder)) as tables:
        compare_values(tables, lines)
        boards = [chess.Board(line.split(";")[0]) for line in lines[:: len(lines) // 70 + 1]]
        with chess.engine.SimpleEngine.popen_uci(binary, timeout=60) as engine:
            for threads in (1, 2):
                engine.configure({"SyzygyPath": str(folder), "Threads": threads})
                playable = [board for board in boards[threads - 1 :: 2] if not board.is_game_over()]
                every_line_has_its_result(engine, tables, playable)
                print(f"every move of {len(playable)} positions is reported with its result on {threads} thread(s)")
            special_cases(engine)
            split_folders(engine, folder)
    with chess.engine.SimpleEngine.popen_xboard(binary, timeout=60) as engine:
        engine.configure({"egtpath syzygy": str(folder)})
        info = engine.analyse(chess.Board(ROOK_ENDING), SHALLOW)
        assert worth(info) == TABLE_WIN, info
        assert info["tbhits"] > 0, info
        print("egtpath works")


if __name__ == "__main__":
    main()
