//! Files as people type, paste and save them.

use std::io::{Cursor, Write};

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
    .map(|text| TextReader::new("f", Cursor::new(text), None))
}

fn games(text: TextReader) -> Vec<String> {
    let games = GameReader::new(text).map(|read| read.unwrap().game);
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

/// The White tag of each game, or the error.
fn players(text: TextReader) -> Vec<String> {
    let white = |read: lossage_notation::ReadGame| read.game.tags.get("White").unwrap().to_owned();
    GameReader::new(text).map(|read| read.map_or_else(|error| error.to_string(), white)).collect()
}

fn game_of(white: &str) -> String {
    format!("[White \"{white}\"]\r\n\r\n1. e4 *\r\n\r\n")
}

#[test]
fn each_game_of_a_collection_has_its_own_encoding() {
    use encoding_rs::{UTF_8, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
    let names = [(WINDOWS_1252, "Muñoz"), (WINDOWS_1251, "Ботвинник"), (UTF_8, "Réti"), (WINDOWS_1250, "Dvořák")];
    let mut bytes = names.map(|(encoding, name)| encoding.encode(&game_of(name)).0.into_owned()).concat();
    // Too short to tell by itself, but for the comment; and signs say nothing of a language.
    bytes.extend(&*WINDOWS_1251.encode("[White \"СССР\"]\n\n1. e4\n{Самый лучший первый ход} *\n").0);
    bytes.extend(&*WINDOWS_1252.encode("[White \"Sørensen\"]\n\n1.\u{a0}e4² e5³ 2.\u{a0}f4 ± ½-½\n").0);
    let read = players(TextReader::new("f", Cursor::new(bytes), None));
    assert_eq!(read, ["Muñoz", "Ботвинник", "Réti", "Dvořák", "СССР", "Sørensen"]);
}

#[test]
fn utf16_needs_its_mark_or_its_name() {
    for (name, bytes) in [("utf-16le", u16::to_le_bytes as fn(u16) -> [u8; 2]), ("utf-16be", u16::to_be_bytes)] {
        let read = |mark: &str, encoding: Option<&str>| {
            let file: Vec<u8> = format!("{mark}{}", game_of("Réti")).encode_utf16().flat_map(bytes).collect();
            players(TextReader::new("f", Cursor::new(file), encoding.map(|name| name.parse().unwrap())))
        };
        assert_eq!([read("\u{feff}", None), read("\u{feff}", Some("utf-16")), read("", Some(name))], [["Réti"]; 3]);
        assert!(matches!(&read("", None)[..], [error] if error.starts_with("f:1: ") && error.contains("--encoding")));
    }
}

#[test]
fn archives_are_read_in_all_their_parts_and_as_far_as_they_go() {
    let pack = |extension, text: &str| match extension {
        "gz" => {
            let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
            packer.write_all(text.as_bytes()).and(packer.finish()).unwrap()
        }
        "bz2" => {
            let mut packer = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
            packer.write_all(text.as_bytes()).and(packer.finish()).unwrap()
        }
        _ => {
            let frame = ruzstd::encoding::compress_to_vec(text.as_bytes(), ruzstd::encoding::CompressionLevel::Fastest);
            [b"\x50\x2a\x4d\x18\x04\0\0\0skip".as_slice(), &frame].concat()
        }
    };
    let folder = tempfile::tempdir().unwrap();
    let many: Vec<String> = (0..300).map(|number| format!("{number} {}", "long name ".repeat(90))).collect();
    for extension in ["gz", "bz2", "zst"] {
        let read = |bytes: &[u8]| {
            let path = folder.path().join(format!("games.pgn.{extension}"));
            std::fs::write(&path, bytes).unwrap();
            players(TextReader::open(path).unwrap())
        };
        assert_eq!(read(&[pack(extension, &game_of("A")), pack(extension, &game_of("B"))].concat()), ["A", "B"]);
        let whole = pack(extension, &many.iter().map(|name| game_of(name)).collect::<String>());
        let mut cut = read(&whole[..whole.len() - 20]);
        assert!(cut.pop().unwrap().contains("the archive is cut short"), "{extension}");
        assert!(cut.len() > 100 && many.starts_with(&cut), "{extension}: {}", cut.len());
    }
}

#[test]
fn every_line_ending_and_typographic_blank_is_made_plain() {
    let mut text = TextReader::from_text("f", "a\u{a0}b\u{200b}c \u{200b}d\u{2028}e\r\r\n\u{feff}f\n\x1a\0");
    let lines: Vec<_> = std::iter::from_fn(|| text.next_line().unwrap().map(str::to_owned)).collect();
    assert_eq!(lines, ["a b c d", "e", "", "f", ""]);
}
