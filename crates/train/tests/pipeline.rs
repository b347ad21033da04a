//! The real program, from self-play to a trained network.

use std::fs;
use std::path::Path;
use std::process::Command;

use lossage_core::unstable::human::Model;
use lossage_core::unstable::layout::Weights;
use lossage_core::unstable::policy::Policy;

const VERSION_1: &[u8] = include_bytes!("files/version-1.games");

/// Standard output on success, standard error on failure.
fn run(directory: &Path, arguments: &str) -> Result<String, String> {
    let program = env!("CARGO_BIN_EXE_lossage-train");
    let output = Command::new(program).current_dir(directory).args(arguments.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

fn sorted_positions(directory: &Path, files: &str) -> Vec<String> {
    let listing = run(directory, &format!("show --positions {files}")).unwrap();
    let mut lines: Vec<String> = listing.lines().map(str::to_owned).collect();
    lines.sort();
    lines
}

#[test]
fn a_file_of_version_1_keeps_its_meaning() {
    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join("old"), VERSION_1).unwrap();
    let listing = run(directory.path(), "show --positions old").unwrap();
    let lines: Vec<&str> = listing.lines().collect();
    assert_eq!(lines.len(), 83);
    assert_eq!(lines[0], "1nbqkbnr/rp1pp1pp/8/p1p2p2/7P/3R4/PPPPPPP1/RNBQKBN1 b Qk - 3 5 | 35 | 0-1");
    assert_eq!(lines[82], "4r1k1/P7/2r5/7p/1p1pb2b/1P1p4/1K1P4/6q1 b - - 1 46 | 30000 | 0-1");
}

#[test]
fn play_resumes_from_wherever_it_was_killed_and_files_join() {
    let directory = tempfile::tempdir().unwrap();
    let here = directory.path();
    run(here, "play whole --seed 5 --games 4 --nodes 50 --threads 2").unwrap();
    let (whole, expected) = (fs::read(here.join("whole")).unwrap(), sorted_positions(here, "whole"));
    for length in [0, 5, 12, 13, whole.len() / 2, whole.len() - 1] {
        fs::write(here.join("torn"), &whole[..length]).unwrap();
        run(here, "play torn --seed 5 --games 4 --nodes 50 --threads 1").unwrap();
        assert_eq!(sorted_positions(here, "torn"), expected, "cut at {length}");
    }
    run(here, "play other --seed 6 --games 4 --nodes 50").unwrap();
    assert_ne!(sorted_positions(here, "other"), expected);
    fs::write(here.join("joined"), [whole, fs::read(here.join("other")).unwrap()].concat()).unwrap();
    assert_eq!(sorted_positions(here, "joined"), sorted_positions(here, "whole other"));
}

#[test]
fn a_duel_adds_its_games_to_a_file() {
    let directory = tempfile::tempdir().unwrap();
    let here = directory.path();
    run(here, "seed start").unwrap();
    run(here, "play kept --seed 1 --games 1").unwrap();
    run(here, "duel start --pairs 2 --nodes 20 --keep kept").unwrap();
    assert!(run(here, "show kept").unwrap().starts_with("kept: 5 games"));
}

#[test]
fn a_foreign_or_newer_file_is_refused_and_left_alone() {
    let directory = tempfile::tempdir().unwrap();
    let newer = [b"LOSSGAME".as_slice(), &2_u32.to_le_bytes()].concat();
    for (bytes, cause) in [(b"1. e4 e5".as_slice(), "not a file of Lossage's"), (&newer, "format version 2")] {
        fs::write(directory.path().join("mine"), bytes).unwrap();
        let message = run(directory.path(), "play mine --seed 1 --games 1").unwrap_err();
        assert!(message.contains("mine: ") && message.contains(cause), "{message}");
        assert_eq!(fs::read(directory.path().join("mine")).unwrap(), bytes);
    }
}

#[test]
fn training_learns_to_beat_an_untrained_network() {
    let directory = tempfile::tempdir().unwrap();
    let here = directory.path();
    run(here, "seed start").unwrap();
    run(here, "play games --seed 1 --games 200 --nodes 20 --network start").unwrap();
    run(here, "train games --output untrained --width 64 --epochs 0").unwrap();
    run(here, "train games --output trained --width 64 --epochs 4 --batch 256 --rate 0.002 --memory 0").unwrap();
    let result = run(here, "duel trained untrained --pairs 10 --nodes 20").unwrap();
    let elo: f64 = result.split(' ').next().unwrap().parse().unwrap();
    assert!(elo > 200.0, "{result}");
}

#[test]
fn a_network_ties_every_pair_against_itself() {
    let directory = tempfile::tempdir().unwrap();
    run(directory.path(), "seed start").unwrap();
    let result = run(directory.path(), "duel start start --pairs 100 --nodes 20").unwrap();
    assert_eq!(result.trim(), "+0 Elo in 200 games");
}

#[test]
fn a_square_that_no_game_shows_learns_only_through_the_shared_terms() {
    let directory = tempfile::tempdir().unwrap();
    let here = directory.path();
    run(here, "play games --seed 1 --games 4 --nodes 20").unwrap();
    let pawn_on_a1 = |options: &str| {
        run(here, &format!("train games --output net --width 64 --batch 16 --rate 0.002 --decay 0 {options}")).unwrap();
        Weights::from_bytes(&fs::read(here.join("net")).unwrap()).unwrap().hidden[..64].to_vec()
    };
    let untrained = pawn_on_a1("--epochs 0");
    assert_eq!(pawn_on_a1("--epochs 1 --unshared"), untrained);
    assert_ne!(pawn_on_a1("--epochs 1"), untrained);
}

#[test]
fn results_change_the_worth_of_a_man_on_all_squares_alike_and_no_contact() {
    let directory = tempfile::tempdir().unwrap();
    let here = directory.path();
    run(here, "play games --seed 1 --games 8 --nodes 20").unwrap();
    let train = |options: &str| {
        run(here, &format!("train games --output net --width 64 --batch 16 --rate 0.01 --threads 1 {options}"))
            .unwrap();
        Weights::from_bytes(&fs::read(here.join("net")).unwrap()).unwrap()
    };
    let (plain, calibrated) = (train("--epochs 1"), train("--epochs 1 --deep games"));
    assert!(plain.contacts == calibrated.contacts && plain.output == calibrated.output);
    assert!(plain.relations != calibrated.relations);
    // One step is far less than a unit, so it shows only where it tips the rounding.
    let changes: Vec<i16> = calibrated.hidden.iter().zip(&plain.hidden).map(|(after, before)| after - before).collect();
    assert!(changes.iter().any(|&change| change != 0));
    for man in changes.chunks_exact(64 * 64) {
        let has = |neuron: usize, change| man[neuron..].iter().step_by(64).any(|&found| found == change);
        assert!((0..64).all(|neuron| !(has(neuron, 1) && has(neuron, -1))));
    }
}

#[test]
fn half_a_step_ends_halfway_between_the_old_network_and_the_trained_one() {
    let directory = tempfile::tempdir().unwrap();
    let here = directory.path();
    run(here, "play games --seed 1 --games 8 --nodes 20").unwrap();
    run(here, "train games --output old --width 64 --epochs 0").unwrap();
    let hidden = |name: &str| Weights::from_bytes(&fs::read(here.join(name)).unwrap()).unwrap().hidden;
    let [none, half, whole] = [0.0, 0.5, 1.0].map(|step| {
        run(here, &format!("train games --from old --output new --batch 16 --rate 0.01 --step {step}")).unwrap();
        hidden("new")
    });
    assert!(none == hidden("old"));
    assert!(none.iter().zip(&whole).any(|(none, whole)| none.abs_diff(*whole) > 10));
    assert!(none.iter().zip(half).zip(whole).all(|((none, half), whole)| (none + whole).abs_diff(2 * half) <= 1));
}

#[test]
fn learning_plays_deep_games_only_beside_hasty_ones() {
    let directory = tempfile::tempdir().unwrap();
    for (nodes, is_hasty) in [(20, true), (200, false)] {
        let small = "--generations 1 --games 2 --deep-nodes 30 --pairs 1 --duel-nodes 20";
        let log = run(directory.path(), &format!("learn {nodes} --seed 1 --nodes {nodes} {small}")).unwrap();
        assert_eq!(directory.path().join(format!("{nodes}/1.deep.games")).exists(), is_hasty);
        assert_eq!(log.contains("results of the deep games"), is_hasty, "{log}");
    }
}

#[test]
fn a_short_step_shortens_a_calibration_too() {
    let directory = tempfile::tempdir().unwrap();
    let here = directory.path();
    run(here, "play games --seed 1 --games 8 --nodes 20").unwrap();
    run(here, "train games --output old --width 64 --epochs 0").unwrap();
    let relations = |name: &str| Weights::from_bytes(&fs::read(here.join(name)).unwrap()).unwrap().relations;
    let change = |step: f32| {
        run(here, &format!("train games --deep games --from old --output new --epochs 0 --step {step}")).unwrap();
        relations("new").iter().zip(relations("old")).map(|(new, old)| u32::from(new.abs_diff(old))).sum::<u32>()
    };
    let [full, short, none] = [1.0, 0.5, 0.0].map(change);
    assert!(full > short && short > none && none == 0, "{full} {short} {none}");
}

#[test]
fn learning_goes_on_from_any_step_and_keeps_the_last_winner() {
    let directory = tempfile::tempdir().unwrap();
    let (here, file) = (directory.path(), |name: &str| directory.path().join("run").join(name));
    let learn = |generations: u32| {
        let small =
            "--games 20 --nodes 20 --deep-nodes 30 --pairs 4 --duel-nodes 20 --batch 64 --rate 0.002 --threads 1";
        run(here, &format!("learn run --seed 1 --from weak --generations {generations} {small}")).unwrap()
    };
    run(here, "play games --seed 1 --games 1 --nodes 20").unwrap();
    run(here, "train games --output weak --width 64 --epochs 0").unwrap();
    assert!(learn(2).contains("generation 2: "));
    let results = || ["2.games", "2.nnue", "2.duel", "best.nnue"].map(|name| fs::read(file(name)).unwrap());
    let whole = results();
    fs::write(file("2.games"), &whole[0][..12]).unwrap();
    for lost in [["2.nnue", "2.duel"], ["2.duel", "best.nnue"]] {
        for name in lost {
            fs::remove_file(file(name)).unwrap();
        }
        learn(2);
        assert!(results() == whole, "without {lost:?}");
    }
    for (verdicts, winner) in [(["promoted", "not promoted"], "1.nnue"), (["not promoted", "promoted"], "2.nnue")] {
        fs::write(file("1.duel"), verdicts[0]).unwrap();
        fs::write(file("2.duel"), verdicts[1]).unwrap();
        assert_eq!(learn(2).lines().count(), 2, "nothing is done twice");
        assert!(fs::read(file("best.nnue")).unwrap() == fs::read(file(winner)).unwrap());
    }
    let log = learn(3);
    let all = run(here, "train run/1.games run/2.games run/3.games --output all --width 64 --epochs 0").unwrap();
    let positions = all.lines().find(|line| line.contains("positions to train on")).unwrap();
    assert!(log.lines().any(|line| line == positions), "a promotion keeps the earlier games: {log}");
    fs::write(file("3.duel"), "not promoted").unwrap();
    fs::remove_file(file("3.games")).unwrap();
    assert!(learn(4).contains("generation 4: "), "old games may be deleted");
}

#[test]
#[cfg(not(feature = "tune"))]
fn screening_names_the_feature_that_it_needs() {
    let directory = tempfile::tempdir().unwrap();
    for factors in ["--off", "late_moves_base=2,5"] {
        let message = run(directory.path(), &format!("screen games --seed 1 {factors}")).unwrap_err();
        assert!(message.contains("--features tune"), "{message}");
    }
}

#[test]
#[cfg(unix)]
fn a_network_replaces_no_foreign_file_and_survives_a_kill_and_a_second_run() {
    let directory = tempfile::tempdir().unwrap();
    let (here, read) = (directory.path(), |name: &str| fs::read(directory.path().join(name)).unwrap());
    fs::write(here.join("games"), VERSION_1).unwrap();
    fs::create_dir(here.join("run")).unwrap();
    let train = "train games --width 64 --epochs 0 --output";
    for (command, file) in
        [("seed net", "net"), (&format!("{train} net"), "net"), ("learn run --seed 1 --generations 0", "run/best.nnue")]
    {
        fs::write(here.join(file), "mine").unwrap();
        let message = run(here, command).unwrap_err();
        assert!(message.contains(file) && message.contains("--overwrite"), "{message}");
        // The system kills the program in the middle of its write.
        let script = format!("ulimit -c 0; ulimit -f 1; exec \"$0\" {command} --overwrite");
        let killed =
            Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_lossage-train")]).current_dir(here).output();
        assert!(killed.unwrap().status.code().is_none() && read(file) == b"mine", "{command}");
        let again = || run(here, &format!("{command} --overwrite")).unwrap();
        std::thread::scope(|scope| drop([scope.spawn(again), scope.spawn(again)]));
        assert!(Weights::from_bytes(&read(file)).is_ok(), "{command}");
    }
    assert!(run(here, &format!("{train} games --overwrite")).unwrap_err().contains("also an input"));
    assert_eq!(read("games"), VERSION_1);
}

#[test]
fn two_runs_of_play_at_once_lose_and_double_no_game() {
    let directory = tempfile::tempdir().unwrap();
    let play = |file| run(directory.path(), &format!("play {file} --seed 1 --games 4 --nodes 50"));
    let ends =
        std::thread::scope(|scope| [(); 2].map(|()| scope.spawn(|| play("both"))).map(|run| run.join().unwrap()));
    assert!(
        ends.iter().all(|end| end.as_ref().err().is_none_or(|error| error.contains("another process"))),
        "{ends:?}"
    );
    play("one").unwrap();
    assert_eq!(sorted_positions(directory.path(), "both"), sorted_positions(directory.path(), "one"));
}

#[test]
fn the_model_of_people_learns_from_rated_games_alone_and_replaces_only_a_model() {
    let directory = tempfile::tempdir().unwrap();
    let (here, moves) = (directory.path(), "1. a4 h5 2. Ra3 Rh6 3. Rb3 Rg6 4. Na3 Nh6 5. h3 a6 6. Rh2 Ra7 *\n\n");
    fs::write(here.join("unrated.pgn"), moves).unwrap();
    fs::write(here.join("rated.pgn"), format!("[WhiteElo \"900\"]\n[BlackElo \"950\"]\n\n{moves}").repeat(40)).unwrap();
    assert!(run(here, "human unrated.pgn --output model").unwrap_err().contains("WhiteElo"));
    let report = run(here, "human unrated.pgn rated.pgn --output model --epochs 25").unwrap();
    assert!(report.starts_with("468 positions to train on, 2 held out"), "{report}");
    assert!(report.ends_with(" 100.00% foreseen\n"), "{report}");
    assert!(Model::from_bytes(&fs::read(here.join("model")).unwrap()).is_some());
    run(here, "human rated.pgn --output model --games 1").unwrap();
    assert!(run(here, "human rated.pgn --output unrated.pgn").unwrap_err().contains("--overwrite"));
}

#[test]
fn a_policy_is_learnt_from_games_and_replaces_no_file_unasked() {
    let directory = tempfile::tempdir().unwrap();
    let here = directory.path();
    run(here, "play games --seed 3 --games 8").unwrap();
    let report = run(here, &format!("policy {}--output new", "games ".repeat(30))).unwrap();
    let loss = |line: &str| line.split([' ', ',']).skip_while(|&word| word != "loss").nth(1)?.parse::<f32>().ok();
    let losses: Vec<f32> = report.lines().filter_map(loss).collect();
    assert!(losses.len() == 30 && losses[29] < losses[0] - 0.1, "{report}");
    let policy = fs::read(here.join("new")).unwrap();
    assert_eq!(policy.len(), size_of::<Policy>());

    fs::write(here.join("empty"), "").unwrap();
    assert!(run(here, "policy empty --output new --overwrite").unwrap_err().contains("no position"));
    assert!(run(here, "policy games --output new").unwrap_err().contains("new"));
    assert!(run(here, "policy games --output games --overwrite").is_err());
    assert_eq!(fs::read(here.join("new")).unwrap(), policy);
}
