//! What `lossage why --rating` says of people's moves.

use std::path::Path;

use serde_json::Value;

const SCHOLAR: &str = "startpos moves e4 e5 Bc4 Nc6 Qh5 Nf6";

fn why(position: &str, options: &str) -> String {
    let arguments: Vec<_> = ["why", position, "--nodes", "5000"].into_iter().chain(options.split(' ')).collect();
    let (code, printed) = super::run(Path::new("."), &arguments, b"");
    assert_eq!(code, 0, "{printed}");
    printed
}

fn json(position: &str, rating: u16) -> Value {
    serde_json::from_str(&why(position, &format!("--json --rating {rating}"))).unwrap()
}

#[test]
fn a_beginner_is_likelier_to_fall_for_the_scholars_mate() {
    let [beginner, expert] = [700, 2200].map(|rating| {
        let likely = json(SCHOLAR, rating)["likely"].as_array().unwrap().clone();
        assert!(likely.iter().map(|it| -it["chance"].as_f64().unwrap()).is_sorted());
        likely.iter().find(|it| it["uci"] == "g8f6").unwrap()["chance"].as_f64().unwrap()
    });
    assert!(beginner > 2.0 * expert, "{beginner} {expert}");
}

#[test]
fn the_list_has_the_move_played_however_rare_and_needs_a_rating() {
    let text = why("startpos moves Na3", "--rating 1500");
    assert!(text.contains("\n  Played at 1500: e4 ") && text.ends_with(", Na3 under 1%\n"), "{text}");
    assert!(!why("startpos moves Na3", "--json").contains("likely"));
}

#[test]
fn the_better_move_is_one_that_most_find_or_few() {
    let (capture, sacrifice) = (
        "startpos moves e4 d5 exd5 Qxd5 Nc3 Nf6 a3",
        "r1b2k1r/ppp1bppp/8/1B1Q4/5q2/2P5/PPP2PPP/R3R1K1 w - - 1 20 moves h3",
    );
    assert!(why(capture, "--rating 1500").contains("Most players rated 1500 find 4. Nxd5."));
    assert!(why(sacrifice, "--rating 700").contains("Few players rated 700 find 20. Qd8+."));
    assert_eq!([&json(capture, 1500)["difficulty"], &json(sacrifice, 700)["difficulty"]], ["fair", "hard"]);
}
