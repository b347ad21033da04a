//! Files as people type, paste and save them.

use std::io::Cursor;

use lossage_notation::epd::EpdReader;
use lossage_notation::{GameReader, TextReader};

const GAMES: &str = r#"[White "Réti, R."]
[FEN "r3k2r/8/8/8/8/8/1p6/R3K2R w KQkq - 0 1"]

1. O-O bxa1=Q 2. Rxa1 O-O-O 1/2-1/2

[White "B"]

1. e4 *
"#;
const SCORES: &str =
    "# First\n1. P - Q 4\tP - Q 4\n2. P - Q B 4\tP x P\n\n# Second\n1. P - K 4\tKt - K B 3\n2. P - K 5\tResigns\n";
const SUITE: &str = r#"6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#; id "back rank";
4k3/8/8/8/8/8/8/4K2R w K - bm O-O; id "second; last";
"#;

/// The same text in other forms, the clean one first.
fn variants(text: &str) -> impl Iterator<Item = TextReader> {
    let curled = text.split('"').zip(["“", "”"].into_iter().cycle()).flat_map(<[&str; 2]>::from).collect::<String>();
    [
        text.to_owned(),
        curled.trim_end_matches('“').to_owned(),
        text.replace(" - ", " – "),
        text.replace(' ', "\u{a0}"),
        text.replace(' ', " \u{200b}"),
        text.replace('\n', "\u{2028}"),
        text.replace('\n', " \t\r\n"),
        format!("\u{feff}{}", text.replace('\n', "\r")),
        format!("Saved 1/2/2024 from https://example.org/a/b\n\n{text}"),
        format!("```\n{text}```\n"),
        format!("{text}\0\0\0"),
    ]
    .into_iter()
    .map(|text| TextReader::new("f", Cursor::new(text)).unwrap())
}

fn games(text: TextReader) -> Vec<String> {
    let games = GameReader::new(text).unwrap().map(|read| read.unwrap().game);
    games.map(|game| format!("{}: {} {}", game.tags.get("White").unwrap_or("?"), game.to_uci(), game.result)).collect()
}

#[test]
fn every_form_of_pgn_reads_alike() {
    let first = "Réti, R.: fen r3k2r/8/8/8/8/8/1p6/R3K2R w KQkq - 0 1 moves e1g1 b2a1q f1a1 e8c8 1/2-1/2";
    for (index, text) in variants(GAMES).enumerate() {
        assert_eq!(games(text), [first, "B: startpos moves e2e4 *"], "variant {index}");
    }
}

#[test]
fn every_form_of_a_descriptive_score_reads_alike() {
    let with_remarks = SCORES.replace("4\n", "4\tbook\n").replace("P\n", "P\t0:05\n").replace("3\n", "3\tnew\n");
    for (index, text) in variants(SCORES).chain(variants(&with_remarks)).enumerate() {
        let expected = ["?: startpos moves d2d4 d7d5 c2c4 d5c4 *", "?: startpos moves e2e4 g8f6 e4e5 1-0"];
        assert_eq!(games(text), expected, "variant {index}");
    }
}

#[test]
fn every_form_of_epd_reads_alike() {
    for (index, text) in variants(SUITE).enumerate() {
        let written: Vec<_> = EpdReader::new(text).map(|record| record.unwrap().to_string()).collect();
        assert_eq!(written, SUITE.lines().collect::<Vec<_>>(), "variant {index}");
    }
}
