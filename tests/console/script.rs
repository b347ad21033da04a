//! The console in a pipe.

use crate::{assert_last, say};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const FOOLS_MATE: &str = "force;f3;e5;g4;qh4";

#[test]
fn a_pipe_gets_no_banner_no_prompt_and_a_plain_board_with_its_marks() {
    assert_eq!(say(""), "");
    assert_eq!(say("fen;quit;fen"), format!("{START}\n"));
    let board = "
 8  r  n  b [.] k  b  n  r
 7  p  p  p  p  .  p  p  p
 6  .  .  .  .  .  .  .  .
 5  .  .  .  .  p  .  .  .
 4  .  .  .  .  .  .  P [q]
 3  .  .  .  .  .  P  .  .
 2  P  P  P  P  P  .  .  P
 1  R  N  B  Q !K! B  N  R
    a  b  c  d  e  f  g  h

Game over: Black wins by checkmate, 0-1.
";
    assert!(say(FOOLS_MATE).ends_with(board));
    assert!(say("flip").starts_with("\n 1  R  N  B  K  Q  B  N  R\n"));
}

#[test]
fn each_line_gets_its_answer() {
    let cases = [
        ("force;1. e4;P-Q4;ed5;Kt - K B 3;g1f3;history", "1. e4 d5  2. exd5 Nf6  3. Nf3"),
        ("force;e4;d5;ed5;notation descriptive;history", "1. P-K4 P-Q4  2. PxP"),
        ("force;1 P-K4;1 - P-K4;2.Nf3;2. ... Nc6;3 Bb5;3…a6;history", "1. e4 e5  2. Nf3 Nc6  3. Bb5 a6"),
        ("1. Nf3 Nf6", "Type one move at a time."),
        ("force;e4;go depth 1;history", "1. e4"),
        ("N-B3", "N-B3 is ambiguous: Nf3 or Nc3?"),
        ("Bc4", "Bc4 is illegal: the bishop on f1 is blocked by the man on e2."),
        ("hnit", "Did you mean hint?"),
        ("anal", "Did you mean analyze?"),
        ("Redo", "goto end to the last."),
        (START, "type setboard before it."),
        ("clock 5 3", "and 3 s more a move."),
        ("setboard 3qk3/8/8/8/8/8/8/4K3 w - -;depth 2;draw", "Lossage declines the draw."),
        ("xyzzy", "Type help for a list."),
        ("setboard 8/8/8/8/8/8/8/8 w - -", "White has no king"),
        ("setboard 7k/8/8/8/8/8/P7/K7 w - -;moves", "Kb1  Kb2  a3  a4"),
        ("setboard 6k1/5ppp/8/8/8/8/8/R3K3 w - -;depth 3;hint", "Hint: Ra8#"),
        ("setboard 4k3/8/8/8/8/8/8/3QK3 b - -;eval", "Material: White 9, Black 0."),
        ("setboard 6k1/5ppp/8/8/8/8/8/R3K3 w - -;explain", "White mates."),
        ("setboard 6k1/5ppp/8/8/8/8/8/R3K3 w - -;force;Ra8;why", "White mates."),
        ("why Bc4", "Bc4 is illegal"),
        ("perft 5", "4865609 nodes"),
        ("new 960 0;fen", "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq"),
        ("clock 5+3;force;e4", "Black to move.   White 5:03  Black 5:00"),
        ("time 0.5;time", "0.5 s a move"),
        ("set move overhead 25", "Move Overhead is now \"25\"."),
        ("set Threads 0", "Threads is unchanged"),
        ("set EvalFile no-such-file", "EvalFile is unchanged"),
        ("set Treads 2", "Did you mean Threads?"),
        ("depth 1;e4;uci", "uciok"),
    ];
    for (script, expected) in cases {
        assert_last(&say(script), expected);
    }
}

#[test]
fn a_wrong_argument_gets_the_usage_and_changes_nothing() {
    let wrong = [
        "depth 0",
        "time -1",
        "time inf",
        "clock 0",
        "clock 5+x",
        "goto x",
        "perft 999",
        "new 960 960",
        "go on",
        "save",
    ];
    let output = say(&format!("{};fen", wrong.join(";")));
    assert_eq!(output.matches("Usage: ").count(), wrong.len(), "{output}");
    assert_last(&output, START);
}

#[test]
fn any_position_of_the_game_can_be_returned_to() {
    let cases = [
        ("depth 1;e4;undo;fen", START),
        ("force;e4;e5;undo;history", "1. e4"),
        ("undo", "There is no move to take back."),
        ("force;e4;e5;Nf3;goto 0;fen", START),
        ("force;e4;e5;Nf3;goto 2w;fen", "4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2"),
        ("force;e4;e5;Nf3;goto 0;e4;goto end;history", "1. e4 e5  2. Nf3"),
        ("force;e4;e5;Nf3;goto 1;c5;goto 3", "only half-moves 0 to 2"),
        ("force;e4;e5;Nf3;goto 2;undo;goto end;history", "1. e4 e5  2. Nf3"),
        ("force;e4;e5;Nf3;back;goto 3", "only half-moves 0 to 2"),
        ("force;e4;resign;undo;e5;history", "1. e4 e5"),
    ];
    for (script, expected) in cases {
        assert_last(&say(script), expected);
    }
}

#[test]
fn every_end_is_announced_with_its_reason() {
    let cases = [
        ("depth 1;e4;resign", "White resigns, 0-1"),
        ("setboard 4k3/8/8/8/8/8/8/3QK3 w - -;depth 2;draw", "Draw by agreement, 1/2-1/2"),
        ("force;e4;draw", "Draw by agreement"),
        ("setboard 7k/8/5K2/8/8/8/8/6Q1 w - -;Qg6", "Draw by stalemate, 1/2-1/2"),
        ("setboard 7k/8/8/8/8/8/1r6/K7 w - -;Kxb2", "Draw by insufficient material"),
        ("setboard 7k/8/8/8/8/8/8/KR6 w - - 99 80;Rb2", "Draw by the fifty-move rule"),
        ("force;Nf3;Nf6;Ng1;Ng8;Nf3;Nf6;Ng1;Ng8", "Draw by repetition"),
        ("force;clock 0.0001;e4;analyze 0.05;e5", "Black loses on time, 1-0"),
        ("force;f3;e5;g4;qh4;a3", "The game is over. Black wins by checkmate"),
    ];
    for (script, expected) in cases {
        assert_last(&say(script), expected);
    }
}

#[test]
fn thinking_is_a_table_in_the_chosen_notation_and_a_mate_is_announced() {
    let output = say("setboard 7r/8/8/8/2k5/8/8/K7 b - -;notation descriptive;depth 8;go");
    let table: Vec<&str> = output.lines().skip_while(|line| !line.starts_with("depth")).collect();
    let (header, rows) = (table[0], &table[1..table.iter().position(|line| line.starts_with("Lossage")).unwrap()]);
    assert_eq!(header.split_whitespace().collect::<Vec<_>>(), ["depth", "nodes", "time", "score", "line"]);
    assert!(rows.iter().all(|row| row.find("1... ") == header.find("line")), "{output}");
    assert!(rows.last().unwrap().contains("#-2  1... K-N6 2. K-N1 R-R8 mate"), "{output}");
    assert!(output.contains("Lossage plays 1... K-N6 and announces mate in 2"), "{output}");
}

#[test]
fn level_auto_follows_each_result_once_until_a_level_is_named() {
    let (win, loss) = ("setboard 7k/8/6K1/8/8/8/8/R7 b - -;go;Ra8", "new;e4;resign");
    assert_last(&say("level 1000;level auto"), "Lossage plays at level 1000, and follows your results.");
    assert_last(&say(&format!("level 1000;level auto;{win}")), "Your next game is at level 1200.");
    assert_last(&say(&format!("level 1000;level auto;{win};{loss}")), "Your next game is at level 1050.");
    assert_last(&say(&format!("level 1000;level auto;{win};undo;go;Ra8;level")), "level 1200,");
    assert_last(&say(&format!("level 700;level auto;{loss}")), "Your next game is at level 600.");
    assert_last(&say(&format!("level auto;level 1000;{loss};level")), "Lossage plays at level 1000.");
}
