//! `lossage review` and `lossage puzzles`, as they are run.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};

const SCHOLAR: &str = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n";

fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lossage"));
    command
        .current_dir(folder)
        .args((!arguments.starts_with("puzzles ")).then_some("review"))
        .args(arguments.split(' '));
    command
}

/// The exit code, standard output and standard error.
fn run(folder: &Path, arguments: &str) -> (i32, String, String) {
    let output = command(folder, arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn folder_with(games: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("games.pgn"), games).unwrap();
    folder
}

fn rounds(count: usize) -> String {
    let game = |round| format!("[Round \"{round}\"]\n\n{}\n", if round % 3 == 0 { SCHOLAR } else { "1. d4 *\n" });
    (0..count).map(game).collect::<Vec<_>>().concat()
}

fn rounds_in(pgn: &str) -> Vec<usize> {
    pgn.lines().filter_map(|line| line.strip_prefix("[Round \"")?.strip_suffix("\"]")?.parse().ok()).collect()
}

#[test]
fn games_come_out_in_order_and_alike_on_any_number_of_threads() {
    let folder = folder_with(&rounds(20));
    let one = run(folder.path(), "games.pgn --nodes 1000 --threads 1");
    assert_eq!(rounds_in(&one.1), (0..20).collect::<Vec<_>>());
    assert_eq!(one, run(folder.path(), "games.pgn --nodes 1000 --threads 5"));
}

#[test]
fn a_bad_game_is_reported_and_the_rest_are_reviewed() {
    let folder = folder_with(&format!("{SCHOLAR}1. e5 *\n{SCHOLAR}"));
    let (code, output, errors) = run(folder.path(), "games.pgn --nodes 3000 --html report.html");
    assert_eq!((code, output.matches("Nf6 $4").count()), (1, 2));
    assert!(
        errors.starts_with("lossage: games.pgn:2: 1. e5 is illegal") && errors.contains("skipped 1 of 3"),
        "{errors}"
    );
    assert_eq!(fs::read_to_string(folder.path().join("report.html")).unwrap().matches("<article").count(), 2);
}

#[test]
fn a_descriptive_score_is_reviewed_against_the_clock() {
    let folder = folder_with("1 P-KB3 P-K4\n2 P-KN4 Q-R5 mate\n");
    let (code, output, _) = run(folder.path(), "games.pgn --movetime 5");
    assert!(code == 0 && output.contains("[%eval #-1]") && output.contains("Qh4#"), "{output}");
    assert_eq!(run(folder.path(), "games.pgn --movetime 5 --nodes 5").0, 2);
}

#[test]
fn no_file_is_lost_to_a_slip() {
    let folder = folder_with(SCHOLAR);
    let content = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    fs::write(folder.path().join("score"), SCHOLAR).unwrap();
    fs::write(folder.path().join("old.html"), "<p>").unwrap();
    for arguments in [
        "score --html ./score",
        "games.pgn --html score",
        "score --html games.pgn",
        "old.html --html old.html",
        "x --html old.html",
    ] {
        assert_eq!(run(folder.path(), arguments).0, 1, "{arguments}");
    }
    assert_eq!(["score", "games.pgn", "old.html"].map(content), [SCHOLAR, SCHOLAR, "<p>"]);
    let (code, _, errors) = run(folder.path(), "score --html no/such.html");
    assert!(code == 1 && errors.contains("cannot write no/such.html"), "{errors}");
}

#[test]
fn a_stream_is_answered_before_it_ends() {
    let mut command = command(Path::new("."), "- --nodes 500");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    // The reader waits for enough text to tell the notation by.
    input.write_all((rounds(7) + &"\n".repeat(1 << 20)).as_bytes()).unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap() == "[Round \"4\"]"));
    drop((input, lines));
    assert!(child.wait().unwrap().success(), "a closed pipe is no error");
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_whole_games_in_both_outputs() {
    let folder = folder_with(&rounds(20_000));
    let mut command = command(folder.path(), "games.pgn --nodes 2000 --html report.html");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut output, mut pgn) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    output.read_line(&mut pgn).unwrap();
    assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success());
    output.read_to_string(&mut pgn).unwrap();

    let rounds = rounds_in(&pgn);
    assert_eq!(rounds, (0..rounds.len()).collect::<Vec<_>>());
    assert!(pgn.ends_with("*\n\n") || pgn.ends_with("1-0\n\n"));
    let errors = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
    assert!(errors.contains(&format!("interrupted after {} game", rounds.len())), "{errors}");
    let page = fs::read_to_string(folder.path().join("report.html")).unwrap();
    assert_eq!(page.matches("</article>").count(), rounds.len());
}

/// Me misses a mate in two, twice over, and Ann leaves a queen that hangs.
const CHANCES: &str = r#"[White "Ann"] [Black "Me"] [FEN "6k1/5pp1/7p/3q4/8/2N5/5PPP/6K1 w - - 0 1"] 1. h3 *

[White "Bob"] [Black "Me"] [FEN "4r1k1/4rppp/8/8/8/8/1Q3PPP/R5K1 b - - 0 30"] 30... h6 *

[White "Cy"] [Black "Me"] [FEN "4r1k1/4rppp/8/8/8/8/1Q3PPP/R5K1 b - - 0 20"] 20... g6 *
"#;

#[test]
fn one_players_errors_become_puzzles_once_each_and_alike_from_stored_reviews() {
    let folder = folder_with(CHANCES);
    let puzzles = |more: &str| run(folder.path(), &format!("puzzles games.pgn --nodes 5000 {more}"));
    let (code, mine, errors) = puzzles("--html p.html --reviewed kept.pgn");
    assert_eq!((code, mine.matches("[FEN ").count(), errors.as_str()), (0, 1, ""), "{mine}");
    assert!(mine.contains("[SourceGame \"2\"]") && mine.contains("30... Re1+"), "{mine}");
    let page = fs::read_to_string(folder.path().join("p.html")).unwrap();
    assert_eq!(page.matches("class=\"puzzle\"").count(), 1);
    assert_eq!(puzzles("--html p.html --reviewed kept.pgn --threads 3").1, mine);
    assert!(puzzles("--player ann").1.contains("1. Nxd5"));

    let (code, none, errors) = puzzles("--player bob");
    assert!(code == 0 && none.is_empty() && errors.contains("found no puzzle"), "{errors}");
    assert_eq!(puzzles("--html games.pgn --overwrite").0, 1);
    assert_eq!(fs::read_to_string(folder.path().join("games.pgn")).unwrap(), CHANCES);
}

#[test]
fn puzzles_are_rated_and_the_easiest_comes_first() {
    let games = r#"[White "Me"] [Black "Al"] [FEN "r2q1r1k/6pp/7N/3Q4/8/8/5PPP/6K1 w - - 0 1"] 1. h3 *

[White "Me"] [Black "Bo"] [FEN "6k1/5pp1/7p/3q4/8/2N5/5PPP/6K1 w - - 0 1"] 1. h3 *
"#;
    let (_, puzzles, _) = run(folder_with(games).path(), "puzzles games.pgn --nodes 5000");
    let tags = |name: &str| -> Vec<u16> {
        let values = puzzles.lines().filter_map(|line| line.strip_prefix(name)?.split('"').nth(1));
        values.map(|value| value.parse().unwrap()).collect()
    };
    assert_eq!(tags("[SourceGame"), [2, 1], "{puzzles}");
    assert!(tags("[PuzzleRating")[0] + 500 < tags("[PuzzleRating")[1], "{puzzles}");
}
