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


def main() -> None:
    binary, folder, values = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])
    lines = values.read_text().splitlines()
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
