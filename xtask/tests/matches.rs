//! `xtask match` between mock engines.

use std::fs;
use std::process::{Command, Output};

use lossage_core::Color;
use lossage_notation::TextReader;
use lossage_notation::pgn::{GameResult, PgnGame, PgnReader};
use tempfile::TempDir;

const MOCK: &str = env!("CARGO_BIN_EXE_mock-engine");
const ENDING: &str = "4k3/pp6/8/8/8/8/6PP/4K3 w - -\n";
const WHITE_MATES: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - -\n";

/// A folder with the openings and the games of a match.
struct Venue(TempDir);

impl Venue {
    fn new(openings: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("openings.epd"), openings).unwrap();
        Self(folder)
    }

    fn command(&self, options: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
        command.current_dir(self.0.path()).args(["match", MOCK, MOCK]).args(options.split(' '));
        command.args("--openings openings.epd --pgn games.pgn --first-name A --second-name B".split(' '));
        command
    }

    fn report(&self, options: &str) -> String {
        let Output { status, stdout, stderr } = self.command(options).output().unwrap();
        assert!(status.success(), "{}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    }

    fn games(&self) -> Vec<PgnGame> {
        let reader = PgnReader::new(TextReader::open(self.0.path().join("games.pgn")).unwrap());
        let mut games: Vec<PgnGame> = reader.map(|text| text.unwrap().parse().unwrap()).collect();
        games.sort_by_key(|game| game.tags.get("Round").unwrap().parse::<u32>().unwrap());
        games
    }

    fn tags(&self, name: &str) -> Vec<String> {
        self.games().iter().map(|game| game.tags.get(name).unwrap().to_owned()).collect()
    }
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

#[test]
fn each_opening_is_played_with_both_colours_in_an_order_that_the_seed_decides() {
    let openings = |seed: u32| {
        let venue =
            Venue::new(&(1..=9).map(|number| ENDING.replace('\n', &format!(" 0 {number}\n"))).collect::<String>());
        assert_has(&venue.report(&format!("--tc 40/60+1 --games 6 --seed {seed}")), "points: [0, 0, 3, 0, 0]");
        assert_eq!(venue.tags("White"), ["A", "B", "A", "B", "A", "B"]);
        assert_eq!(venue.tags("TimeControl"), ["40/60+1"; 6]);
        assert_eq!(venue.tags("Adjudication"), ["none"; 6]);
        let games = venue.games();
        assert!(games.iter().all(|game| game.to_game().outcome().map(GameResult::from) == Some(game.result)));
        games.iter().map(|game| game.start().fullmove_number()).collect::<Vec<_>>()
    };
    let order = openings(1);
    assert_eq!(order.chunk_by(u32::eq).map(<[u32]>::len).collect::<Vec<_>>(), [2, 2, 2]);
    assert_eq!(order, openings(1));
    assert_ne!(order, openings(2));
}

/// The second engine fails with White in the second game, which it would have won.
fn assert_forfeit(fault: &str, counts: &str, termination: &str) {
    let venue = Venue::new(WHITE_MATES);
    // Only a fault that is known by waiting needs a deadline that can pass.
    let limit = if matches!(fault, "crash" | "illegal") { "--tc 600" } else { "--tc 2 --timeout 3" };
    let report = venue.report(&format!("{limit} --games 4 --concurrency 1 --second-option Fault={fault}"));
    assert_has(&report, "Forfeits by A: 0 (");
    assert_has(&report, &format!("Forfeits by B: 1 ({counts})"));
    assert_has(&report, "A against B: +3 =0 -1, 75.0%");
    assert_eq!(venue.tags("Termination"), ["normal", termination, "normal", "normal"]);
}

#[test]
fn a_crash_loses_one_game() {
    assert_forfeit("crash", "time 0, illegal move 0, crash 1, hang 0", "abandoned");
}

#[test]
fn an_illegal_move_loses_one_game() {
    assert_forfeit("illegal", "time 0, illegal move 1, crash 0, hang 0", "rules infraction");
}

#[test]
fn a_late_move_loses_one_game() {
    assert_forfeit("late", "time 1, illegal move 0, crash 0, hang 0", "time forfeit");
}

#[test]
fn a_hang_loses_one_game_whether_silent_talkative_or_between_games() {
    std::thread::scope(|scope| {
        for fault in ["hang", "flood", "unready"] {
            scope.spawn(|| assert_forfeit(fault, "time 0, illegal move 0, crash 0, hang 1", "abandoned"));
        }
    });
}

#[test]
fn a_game_is_adjudicated_only_where_both_engines_agree() {
    let play = |second_score: i32| {
        let venue = Venue::new(ENDING);
        let scores = format!("--first-option WhiteScore=-700 --second-option whitescore={second_score}");
        venue.report(&format!("--nodes 1 --games 2 --resign-score 600 --resign-moves 2 {scores}"));
        assert_eq!(venue.tags("Adjudication"), ["win at 600 cp for 2 moves, by both engines"; 2]);
        venue
    };
    assert_eq!(play(700).tags("Termination"), ["normal"; 2]);
    let agreed = play(-600);
    assert_eq!(agreed.tags("Termination"), ["adjudication"; 2]);
    let game = &agreed.games()[0];
    assert_eq!((game.result, game.line.plies.len()), (GameResult::Win(Color::Black), 4));
    assert_has(&game.line.plies[0].comments[0], "-7.00/1 ");
}

#[test]
fn neither_pondering_nor_the_protocol_changes_the_games() {
    let play = |options: &str| {
        let venue = Venue::new(ENDING);
        let report = venue.report(&format!("--tc 40/600 --games 4 {options}"));
        assert_eq!(venue.tags("Termination"), ["normal"; 4]);
        assert_has(&report, "% of its time, lowest clock 5");
        assert_eq!(report.contains("ponder hits"), options == "--ponder", "{report}");
        venue.games().iter().map(|game| game.to_game().moves().to_vec()).collect::<Vec<_>>()
    };
    let plain = play("--first-protocol uci");
    assert_eq!(play("--ponder"), plain);
    assert_eq!(play("--second-protocol xboard"), plain);
}

#[test]
fn a_resignation_is_a_loss_and_no_forfeit() {
    let report = Venue::new(ENDING).report("--tc 60 --games 2 --second-protocol xboard --second-option Fault=resign");
    assert_has(&report, "A against B: +2 =0 -0");
    assert_has(&report, "Forfeits by B: 0");
}

#[cfg(target_os = "linux")]
#[test]
fn a_strict_match_fails_on_a_forfeit_and_on_a_leak() {
    let options = "--tc 60 --games 4 --concurrency 1 --strict";
    assert_has(&Venue::new(WHITE_MATES).report(options), "MiB after game 1 of a process");
    for (fault, message) in [("crash", "1 wrong:\nB has forfeited"), ("leak", "1 wrong:\nB has grown")] {
        let venue = Venue::new(WHITE_MATES);
        let output = venue.command(&format!("{options} --second-option Fault={fault}")).output().unwrap();
        assert_has(&String::from_utf8_lossy(&output.stderr), message);
        assert_eq!(output.status.code(), Some(1));
    }
}

#[test]
fn chess960_openings_switch_the_engines_to_chess960() {
    let venue = Venue::new("r3k2r/8/8/8/8/8/8/1R3K1R w HBha -\n");
    venue.report("--nodes 1 --games 2");
    assert_eq!(venue.tags("Termination"), ["normal"; 2]);
    assert_eq!(venue.tags("Variant"), ["Chess960"; 2]);
}

#[test]
fn the_sprt_ends_the_match_and_it_stays_ended() {
    let venue = Venue::new(WHITE_MATES);
    assert_has(&venue.report("--nodes 1 --sprt 0,100"), "H0 accepted");
    let games = venue.games().len();
    assert_has(&venue.report("--nodes 1 --sprt 0,100"), "H0 accepted");
    assert_eq!(venue.games().len(), games);
}

#[test]
fn a_match_goes_on_from_its_own_games_and_keeps_all_others() {
    let (venue, crashing) = (Venue::new(WHITE_MATES), "--nodes 1 --concurrency 1 --second-option Fault=crash");
    let rounds = || venue.tags("Round").join(" ");
    venue.report(&format!("{crashing} --games 4"));
    // Games end in any order, so a match that is killed can leave a gap.
    let kept = venue.games().into_iter().filter(|game| game.tags.get("Round") != Some("3"));
    fs::write(venue.0.path().join("games.pgn"), kept.map(|game| game.to_string()).collect::<Vec<_>>().join("\n"))
        .unwrap();
    let report = venue.report(&format!("{crashing} --games 4"));
    for part in
        ["Going on from 3 games", "B: +3 =0 -1", "points: [0, 0, 1, 0, 1]", "B: 1 (time 0, illegal move 0, crash 1"]
    {
        assert_has(&report, part);
    }
    assert_has(&venue.report(&format!("{crashing} --games 6")), "Games: 6,");
    assert_eq!(rounds(), "1 2 3 4 5 6");
    assert_has(&venue.report("--nodes 1 --games 2"), "Games: 2,");
    assert_eq!(rounds(), "1 1 2 2 3 4 5 6");
}

#[test]
fn a_foreign_file_is_kept_and_matches_at_once_share_a_file() {
    let venue = Venue::new(WHITE_MATES);
    let file = venue.0.path().join("games.pgn");
    fs::write(&file, "Buy milk").unwrap();
    assert_eq!(venue.command("--nodes 1 --games 2").output().unwrap().status.code(), Some(1));
    assert_eq!(fs::read(&file).unwrap(), b"Buy milk");
    fs::remove_file(file).unwrap();
    std::thread::scope(|scope| {
        for options in ["--nodes 1 --games 20", "--nodes 2 --games 20"] {
            scope.spawn(|| venue.report(options));
        }
    });
    assert_eq!(venue.games().len(), 40);
}

#[test]
fn another_network_under_the_same_name_is_another_match() {
    let venue = Venue::new(WHITE_MATES);
    for (network, games) in [("old", 2), ("old", 2), ("new", 4)] {
        fs::write(venue.0.path().join("best.nnue"), network).unwrap();
        assert_has(&venue.report("--nodes 1 --games 2 --first-option EvalFile=best.nnue"), "Games: 2,");
        assert_eq!(venue.games().len(), games);
    }
}

#[test]
fn a_mistake_in_the_set_up_is_an_error_and_not_a_result() {
    for (openings, options, code, message) in [
        (ENDING, "--nodes 1 --option Hush=1", 1, "has no option \"Hush\""),
        (ENDING, "--nodes 1 --games 3", 2, "even number"),
        (ENDING, "--nodes 1 --tc 1", 2, "cannot be used with"),
        (ENDING, "--nodes 1 --option Fault=x\nquit", 2, "line break"),
        ("", "--nodes 1", 1, "holds no position"),
        ("\n4k3/8/8/8/8/8/8/4K3 w - -", "--nodes 1", 1, "openings.epd:2: the game is over"),
    ] {
        let output = Venue::new(openings).command(options).output().unwrap();
        assert_has(&String::from_utf8_lossy(&output.stderr), message);
        assert_eq!(output.status.code(), Some(code));
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_reports_the_finished_games_and_blames_no_engine() {
    use std::io::{BufRead, BufReader};
    use std::os::unix::process::CommandExt;

    use nix::sys::signal::{Signal, killpg};

    let venue = Venue::new(WHITE_MATES);
    let mut command = venue.command("--tc 600 --concurrency 1 --second-option Fault=late");
    let mut process = command.process_group(0).stdout(std::process::Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(process.stdout.take().unwrap()).lines().map(Result::unwrap);
    lines.find(|line| line.starts_with("Game 1:")).unwrap();
    assert_eq!(venue.games().len(), 1);
    killpg(nix::unistd::Pid::from_raw(process.id() as i32), Signal::SIGINT).unwrap();
    let report = lines.collect::<Vec<_>>().join("\n");
    assert!(process.wait().unwrap().success());
    assert_has(&report, "A against B: +1 =0 -0");
    assert_has(&report, "Forfeits by B: 0");
}
