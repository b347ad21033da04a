//! `lossage insights`, as it is run. Most games carry a review that is written here, so that no figure hangs on a search.

use std::fmt::Write as _;
use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

const SCHOLAR: &str = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0";
const SPANISH: &str = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Na5 Bc2 c5 d4 Qc7 Nbd2 Nc6 d5 Nd8";

struct Folder(tempfile::TempDir);

impl Folder {
    fn with(games: &[String]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("games.pgn", &games.concat());
        folder
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_lossage"));
        command.current_dir(self.0.path()).args(arguments.split(' '));
        command
    }

    /// The exit code, standard output and standard error.
    fn run(&self, arguments: &str) -> (i32, String, String) {
        let output = self.command(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
    }

    fn json(&self, arguments: &str) -> Value {
        let (code, output, errors) = self.run(&format!("insights --json {arguments}"));
        assert_eq!((code, output.lines().count()), (0, 1), "{errors}");
        serde_json::from_str(&output).unwrap()
    }

    fn text(&self, arguments: &str) -> String {
        self.run(&format!("insights {arguments}")).1.split_whitespace().collect::<Vec<_>>().join(" ")
    }
}

/// `White=Ann Result=1-0`, with `_` for a blank.
fn tags(tags: &str) -> String {
    let pairs = tags.split_whitespace().filter_map(|tag| tag.split_once('='));
    pairs.map(|(name, value)| format!("[{name} \"{}\"]\n", value.replace('_', " "))).collect::<Vec<_>>().concat()
}

fn plain(tag_list: &str, moves: &str) -> String {
    format!("{}\n{moves}\n\n", tags(tag_list))
}

/// A move may be followed by its clock, `@0:05:00`, and then by an error: `/allowed:fork/-20` is a blunder for that
/// reason, after which the score is that. Other moves keep the score.
fn reviewed(tag_list: &str, moves: &str) -> String {
    let (mut text, mut score) = ("{[%lossage start=0]}".to_owned(), "0");
    for (ply, word) in moves.split_whitespace().enumerate() {
        let parts: Vec<_> = word.split('/').collect();
        let (mv, clock) = parts[0].split_once('@').map_or((parts[0], None), |(mv, clock)| (mv, Some(clock)));
        score = parts.get(2).unwrap_or(&score);
        let error = parts.get(1).map(|why| format!(" mark=blunder why={why} text=0,0")).unwrap_or_default();
        let clock = clock.map(|clock| format!("[%clk {clock}] ")).unwrap_or_default();
        let number = if ply % 2 == 0 { format!("{}. ", ply / 2 + 1) } else { String::new() };
        write!(text, "\n{number}{mv} {{{clock}[%lossage eval={score}{error}]}}").unwrap();
    }
    plain(tag_list, &text)
}

/// Some fields of each entry of a list.
fn columns(list: &Value, fields: &str) -> Value {
    let row = |entry: &Value| fields.split(' ').map(|field| entry[field].clone()).collect::<Value>();
    list.as_array().unwrap().iter().map(row).collect()
}

#[test]
fn weaknesses_are_the_players_own_errors_by_cost_with_allowed_and_missed_apart() {
    let folder = Folder::with(&[
        reviewed("White=Ann Black=Bob", "e4 e5/allowed:pin/#9 Nf3/missed:fork/#-9"),
        reviewed("White=Cy Black=Di", "e4/allowed:skewer/#-9"),
        reviewed("White=Ed Black=ann", "d4 d5/allowed:fork/#9"),
        reviewed("White=Ann Black=Flo", "c4 c5 g3/allowed:fork/#-9"),
        reviewed("White=Ann Black=Flo", "b3/allowed:fork/#-9"),
    ]);
    let insights = folder.json("games.pgn");
    assert_eq!((&insights["player"], &insights["games"]), (&json!("Ann"), &json!(4)));
    assert_eq!(
        columns(&insights["weaknesses"], "name role count cost"),
        json!([["fork", "allowed", 3, 1.43], ["fork", "missed", 1, 0.95]])
    );
    assert_eq!(columns(&insights["weaknesses"][0]["examples"], "game ply"), json!([[3, 2], [4, 3], [5, 1]]));
    assert_eq!(columns(&folder.json("games.pgn --player BOB")["weaknesses"], "name"), json!([["pin"]]));
    let text = folder.text("games.pgn");
    assert!(text.contains("Fork allowed 3 1.4") && text.contains("game 4, 2. g3??"), "{text}");
}

#[test]
fn the_player_is_found_or_the_names_are_offered() {
    let game = |tags| reviewed(tags, "e4");
    let player = |games: &[&'static str], arguments: &str| {
        let folder = Folder::with(&games.iter().map(|&tags| game(tags)).collect::<Vec<_>>());
        let (code, output, errors) = folder.run(&format!("insights games.pgn{arguments}"));
        (code, output.lines().take(2).collect::<String>() + &errors)
    };
    assert!(player(&["White=Anonymous Black=Ann"], "").1.starts_with("Insights for Ann"));
    let renamed = ["White=x Black=y WhiteElo=1400 BlackElo=1500", "White=y Black=x WhiteElo=1508 BlackElo=1620"];
    let (code, said) = player(&renamed, "");
    assert!(code == 0 && said.starts_with("Insights for y") && said.contains("x is in as many games"), "{said}");

    let sisters = ["White=Polgar,_Judit Black=Polgar,_Sofia", "White=Tal,_M Black=judit77"];
    assert!(player(&sisters, " --player judit").1.starts_with("Insights for Polgar, Judit  1 game"));
    assert!(player(&sisters, " --player judit --player judit77").1.contains("2 games"));
    let (code, said) = player(&sisters, " --player polgar");
    assert!(code == 1 && said.contains("several names: Polgar, Judit (1); Polgar, Sofia (1)"), "{said}");
    let (code, said) = player(&sisters, " --player Ta");
    assert!(code == 1 && said.contains("Ta is in no game") && said.contains("Tal, M"), "{said}");
}

#[test]
fn games_are_numbered_through_all_files_and_the_last_are_the_latest() {
    let game = |date: &str| reviewed(&format!("White=Ann Date=2024.{date}"), "e4/allowed:fork/-9");
    let folder = Folder::with(&[game("03.01"), "1. e5 *\n\n".into(), game("02.01")]);
    folder.write("more.pgn", &[game("02.01"), game("01.15"), game("10.01")].concat());
    let (code, output, errors) = folder.run("insights games.pgn more.pgn --json --last 3");
    assert!(code == 1 && errors.contains("games.pgn: skipped 1 of 3 games"), "{errors}");
    let insights: Value = serde_json::from_str(&output).unwrap();
    assert_eq!(columns(&insights["weaknesses"][0]["examples"], "game"), json!([[3], [1], [6]]));
}

#[test]
fn a_rate_is_unusual_only_with_enough_games() {
    let games = |count: usize, rating: &str| {
        let game = |round| {
            let moves = SPANISH.replace("h3", "h3/allowed:skewer/-9");
            reviewed(&format!("White=Ann Round={round} WhiteElo={rating}"), &moves)
        };
        Folder::with(&(0..count).map(game).collect::<Vec<_>>())
    };
    let standing = |folder: Folder| folder.json("games.pgn")["weaknesses"][0]["for_rating"].clone();
    assert_eq!(
        [games(30, "1500"), games(3, "1500"), games(30, "?")].map(standing),
        ["more", "too_few_games", "unrated"]
    );
    let folder = games(30, "?");
    let usual =
        |rating| folder.json(&format!("games.pgn --rating {rating}"))["overall"]["usual_rate"].as_f64().unwrap();
    assert!(usual(900) > usual(1500) && usual(1500) > usual(2100));
    assert!(folder.text("games.pgn --rating 1500").contains("More than usual for your rating: skewer allowed."));
}

#[test]
fn results_go_by_colour_phase_and_opening() {
    let folder = Folder::with(&[
        reviewed("White=Ann Result=1-0", &SPANISH.replace("d5", "d5/allowed:pin/-1")),
        reviewed("White=Ann Result=1/2-1/2 Opening=Ruy_Lopez:_Berlin_Defense", "e4/allowed:pin/-1"),
        reviewed("Black=Ann Result=1-0", "e4 c5 Nf3 d6"),
        reviewed("White=Ann FEN=4k3/8/8/8/8/8/8/R3K3_w_-_-_0_1", "Ra7"),
    ]);
    let insights = folder.json("games.pgn");
    assert_eq!(
        columns(&insights["colours"], "name games wins draws losses score errors"),
        json!([["White", 3, 1, 1, 0, 75.0, 2], ["Black", 1, 0, 0, 1, 0.0, 0]])
    );
    assert_eq!(
        columns(&insights["phases"], "name games moves errors"),
        json!([["Opening", 2, 15, 1], ["Middlegame", 1, 1, 1], ["Ending", 1, 1, 0]])
    );
    assert_eq!(
        columns(&insights["openings"], "name colour games"),
        json!([["Ruy Lopez", "White", 2], ["No named opening", "White", 1], ["Sicilian Defense", "Black", 1]])
    );
}

#[test]
fn a_won_position_must_have_been_kept_for_a_move() {
    let folder = Folder::with(&[
        reviewed("White=Ann Result=0-1", "e4 e5/allowed:pin/20 Nf3 Nc6 Bb5/allowed:fork/0"),
        reviewed("White=Ann Result=0-1", "d4 d5/allowed:pin/20 c4/missed:pin/0"),
        reviewed("White=Ann Result=1-0", "c4 c5/allowed:pin/20 g3"),
        reviewed("White=Ann Result=0-1 Termination=Time_forfeit", "b3 b6/allowed:pin/20 Bb2 Bb7 e3 e6"),
        reviewed("White=Ann Result=1/2-1/2", "g3/allowed:pin/-20 g6 Bg2 Bg7/missed:pin/0"),
    ]);
    let insights = folder.json("games.pgn");
    let [won, lost] = ["won_positions", "lost_positions"].map(|name| &insights[name]);
    assert_eq!([&won["games"], &lost["games"], &insights["losses_on_time"]], [3, 1, 1]);
    assert_eq!(columns(&won["turned"], "game ply"), json!([[1, 5], [4, 5]]));
    assert_eq!(columns(&lost["turned"], "game ply"), json!([[5, 4]]));
}

#[test]
fn errors_go_by_the_time_before_the_move_and_by_the_time_that_it_took() {
    let moves = "e4@0:03:00 e5@0:00:05 Nf3@0:00:20.5 Nc6@0:00:04 Bb5@0:00:29/allowed:pin/-9 a6 Ba4@0:00:33";
    let folder = Folder::with(&[
        reviewed("White=Ann TimeControl=180+10", moves),
        reviewed("White=Ann TimeControl=1/86400", moves),
    ]);
    let insights = folder.json("games.pgn");
    assert_eq!(
        columns(&insights["time_left"], "name moves errors"),
        json!([["under 30 s", 2, 1], ["2 min to 5 min", 1, 0]])
    );
    assert_eq!(
        columns(&insights["time_spent"], "name moves errors"),
        json!([["under 2 s", 1, 1], ["5 s to 15 s", 1, 0], ["30 s or more", 1, 0]])
    );
}

#[test]
fn the_trend_follows_the_dates() {
    let game = |day: usize| {
        let moves = if day <= 15 { "e4/allowed:pin/-2 e5 d4/allowed:pin/-9" } else { "e4 e5 d4" };
        reviewed(&format!("White=Ann Date=2024.05.{day:02}"), moves)
    };
    let folder = Folder::with(&(1..=30).rev().map(game).collect::<Vec<_>>());
    let trend = columns(&folder.json("games.pgn")["trend"], "name errors");
    assert_eq!([&trend[0], &trend[5]], [&json!(["2024-05-01", 10]), &json!(["2024-05-26", 0])]);
    assert!(folder.text("games.pgn").contains("You err less than you did: 100.0 in 100 moves"));
    assert!(folder.text("games.pgn --last 8").contains("too few games to tell a trend"));
}

#[test]
fn a_position_recurs_by_any_order_of_moves() {
    let folder = Folder::with(&[
        reviewed("White=Ann", "d4 d5 Nf3 Nf6 g4/allowed:hangingPiece/-9 Bxg4 h4/allowed:pin/-20"),
        reviewed("White=Ann", "Nf3 Nf6 d4 d5 e4/allowed:hangingPiece/-9"),
        reviewed("White=Ann", "d4 Nf6 Nf3 d5 c4"),
    ]);
    let positions = &folder.json("games.pgn")["positions"];
    assert_eq!(columns(positions, "line reached wrong"), json!([["1. d4 d5 2. Nf3 Nf6", 3, 2]]));
}

#[test]
fn each_game_leaves_the_repertoire_where_it_last_was_in_it() {
    let games = ["e4 e5 Bc4", "e4 e6 d4", "e4 c5 c3 d5", "Nf3 Nc6 e4 e5 Bb5 a6", "e4 e5"];
    let mut games: Vec<_> = games.map(|moves| reviewed("White=Ann", moves)).into();
    games.push(reviewed("Black=Ann", "e4 d5"));
    let folder = Folder::with(&games);
    folder.write("lines.pgn", &plain("Orientation=white", "1. e4 e5 (1... c5 2. c3) 2. Nf3 Nc6 3. Bb5 Nf6 *"));
    assert_eq!(
        columns(&folder.json("games.pgn --repertoire lines.pgn")["repertoire"], "game ply left_by expected"),
        json!([
            [1, 3, "player", ["2. Nf3"]],
            [2, 2, "opponent", ["1... e5", "1... c5"]],
            [3, 4, "nobody", []],
            [4, 6, "opponent", ["3... Nf6"]],
            [5, null, "nobody", ["2. Nf3"]],
        ])
    );
    assert!(
        folder
            .text("games.pgn --repertoire lines.pgn")
            .contains("You left your lines in 1 game, and the opponent in 2")
    );
    // Lines that branch only at White's moves are Black's.
    folder.write("lines.pgn", "1. e4 (1. d4 d5) (1. c4 e5) (1. Nf3 d5) 1... c5 *");
    let exits = columns(&folder.json("games.pgn --repertoire lines.pgn")["repertoire"], "game left_by");
    assert_eq!(exits, json!([[6, "player"]]));
    folder.write("lines.pgn", "");
    assert_eq!(folder.run("insights games.pgn --repertoire lines.pgn").0, 1);
}

fn rounds(count: usize) -> Vec<String> {
    (1..=count).map(|round| plain(&format!("White=Bob{round} Black=Ann"), SCHOLAR)).collect()
}

#[test]
fn a_game_is_reviewed_once_and_gives_the_same_answer_from_either_file() {
    let folder = Folder::with(&rounds(2));
    let first = folder.json("games.pgn --nodes 3000 --reviewed kept.pgn");
    assert_eq!(first["weaknesses"][0]["name"], "mate");
    assert_eq!(columns(&first["weaknesses"][0]["examples"], "game ply"), json!([[1, 6], [2, 6]]));
    let kept = folder.read("kept.pgn");
    assert_eq!(first, folder.json("games.pgn --nodes 1 --reviewed kept.pgn"));
    assert_eq!(first, folder.json("kept.pgn --nodes 1"));
    assert_eq!(kept, folder.read("kept.pgn"));

    // A cut in the power has left half a game, inside a comment.
    folder.write("kept.pgn", &kept[..kept.rfind("Blunder").unwrap()]);
    folder.write("games.pgn", &rounds(3).concat());
    for _ in 0..2 {
        assert_eq!(folder.json("games.pgn --nodes 3000 --reviewed kept.pgn")["games"], 3);
        assert_eq!(folder.read("kept.pgn").matches("[Black ").count(), 4);
    }
}

#[test]
fn no_file_is_lost_to_a_slip() {
    let folder = Folder::with(&rounds(1));
    folder.write("lines.pgn", SCHOLAR);
    folder.write("notes.txt", "My notes");
    for (arguments, complaint) in [
        ("--reviewed ./games.pgn", "also an input"),
        ("--reviewed lines.pgn --repertoire lines.pgn", "also an input"),
        ("--reviewed notes.txt", "something other than games"),
        ("--html games.pgn --overwrite", "also an input"),
        ("--html lines.pgn --overwrite --repertoire lines.pgn", "also an input"),
        ("--html new --reviewed ./new", "also an input"),
        ("--html notes.txt", "--overwrite"),
        ("--reviewed -", "needs a file"),
    ] {
        let (code, _, errors) = folder.run(&format!("insights games.pgn --nodes 100 {arguments}"));
        assert!(code == 1 && errors.contains(complaint), "{arguments}: {errors}");
    }
    assert_eq!(
        ["games.pgn", "lines.pgn", "notes.txt"].map(|name| folder.read(name)),
        [&rounds(1)[0], SCHOLAR, "My notes"]
    );
}

#[test]
fn a_long_run_starts_by_saying_that_it_keeps_nothing() {
    let folder = Folder::with(&rounds(200));
    let mut child = folder.command("insights games.pgn --threads 1").stderr(Stdio::piped()).spawn().unwrap();
    let said = BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(said.contains("reviewing 200 games, which takes about") && said.contains("--reviewed FILE"), "{said}");
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_finished_games_and_adds_them_up() {
    let folder = Folder::with(&rounds(1_000));
    let mut command = folder.command("insights games.pgn --nodes 2000 --json --reviewed kept.pgn");
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    while !folder.0.path().join("kept.pgn").metadata().is_ok_and(|file| file.len() > 0) {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success());
    let output = child.wait_with_output().unwrap();
    let (insights, kept) = (serde_json::from_slice::<Value>(&output.stdout).unwrap(), folder.read("kept.pgn"));
    assert!(insights["games"] == kept.matches("[Black ").count() && !kept.contains("hasty"));
    let errors = String::from_utf8(output.stderr).unwrap();
    assert!(errors.contains(&format!("interrupted, with {} of 1000", insights["games"])), "{errors}");
}

#[test]
fn names_cannot_control_the_terminal() {
    let folder = Folder::with(&[reviewed("White=A\u{1b}[2Jnn Opening=\u{9b}31m", "e4/allowed:pin/-9")]);
    let (code, output, _) = folder.run("insights games.pgn");
    assert!(code == 0 && output.contains("31m as White") && !output.contains(['\u{1b}', '\u{9b}']), "{output}");
}

#[test]
fn the_page_links_each_example_and_replaces_an_earlier_page() {
    let folder = Folder::with(&[reviewed("White=<b>Ann Black=</script><b> Opening=<b>", "e4 e5 Qh5/allowed:pin/-9")]);
    for _ in 0..2 {
        assert_eq!(folder.run("insights games.pgn --html page.html").0, 0);
    }
    let page = folder.read("page.html");
    assert!(page.contains(r##"href="#game=1&#38;ply=3""##) && page.contains("Qh5:d1h5"));
    assert!(!page.contains("<b>") && !page.contains("://"));
}
