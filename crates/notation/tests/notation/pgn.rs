use lossage_notation::TextReader;
use lossage_notation::pgn::{GameResult, PgnGame, PgnReader};

const ANNOTATED: &str = r#"[Event "A \"quoted\" \\ name"]
[White "Réti"]

{Before.} 1.e4!? $14 e5 ; to the end of the line
% escaped
2. Nf3 (2. f4 {gambit; 1-0} exf4 (2... d5 +-) 3. -- Qh4+) (2.d4) 2…Nc6 3. Bc4 Nf6 4. 0-0 1/2-1/2
"#;

/// The moves of each game as they are written back, or its error.
fn read(text: &str) -> Vec<String> {
    let games = PgnReader::new(TextReader::from_text("f", text)).map(|text| text?.parse());
    let movetext = |game: PgnGame| game.to_string().split_once("\n\n").unwrap().1.trim_end().replace('\n', " ");
    games.map(|game| game.map_or_else(|error| error.to_string(), movetext)).collect()
}

#[test]
fn annotations_are_kept() {
    let expected = "{Before.} 1. e4 $5 $14 e5 {to the end of the line} 2. Nf3 (2. f4 {gambit; 1-0} 2... exf4 \
                    (2... d5 $18) 3. -- Qh4+) (2. d4) 2... Nc6 3. Bc4 Nf6 4. O-O 1/2-1/2";
    assert_eq!(read(ANNOTATED), [expected]);
    let written = ANNOTATED.parse::<PgnGame>().unwrap().to_string();
    let game: PgnGame = written.parse().unwrap();
    assert_eq!((game.tags.get("Event"), game.result), (Some(r#"A "quoted" \ name"#), GameResult::Draw));
    assert!(written.lines().all(|line| line.len() < 80));
}

#[test]
fn random_games_read_back() {
    for game in crate::random_games(20) {
        assert_eq!(PgnGame::from(&game).to_string().parse::<PgnGame>().unwrap().to_game(), game);
    }
}

#[test]
fn games_are_split_at_results_and_at_tags() {
    let cases: [(&str, &[&str]); 8] = [
        ("1. e4 * 1. d4 1-0 c4", &["1. e4 *", "1. d4 1-0", "1. c4 *"]),
        ("[Round \"1\"]\n1. e4\n[Round \"2\"]\n\n[Result \"0-1\"] 1. d4", &["1. e4 *", "1. d4 0-1"]),
        ("[Event \"1\"]\n[Event \"2\"]\n", &["*", "*"]),
        ("My games - 1970\n[club]\n\n[Event \"1\"]\n1. e4 *\nA good game.\n", &["1. e4 *"]),
        ("1. e4 1-0 {resigns}\n{next}\n[Event \"2\"]\n1. d4 *", &["1. e4 {resigns} {next} 1-0", "1. d4 *"]),
        ("1. e4 {a\n[%clk 0:01]\n\n* b} e5 *", &["1. e4 {a [%clk 0:01]  * b} 1... e5 *"]),
        ("e4 {a {b} c} *", &["1. e4 {a (b) c} *"]),
        ("1.\u{a0}e4\u{a0}e5 ½–½\n1. d4 *", &["1. e4 e5 1/2-1/2", "1. d4 *"]),
    ];
    for (text, expected) in cases {
        assert_eq!(read(text), expected, "{text}");
    }
}

#[test]
fn games_with_neither_tags_nor_results_are_not_run_together() {
    assert_eq!(read("1. e4 e5\n\n1. d4 d5\n1 c4\n1.Nf3"), ["1. e4 e5 *", "1. d4 d5 *", "1. c4 *", "1. Nf3 *"]);
    for one_game in ["1. e4\n1... e5", "1. e4\n1. ... e5", "1. e4 (\n1. d4) e5", "1. e4 {or\n1. d4} e5"] {
        assert_eq!(read(one_game).len(), 1, "{one_game}");
    }
}

#[test]
fn typeset_text_reads_like_plain_text() {
    let cases = [
        ("1. e4= e5=+ 2. ♘f3± Nc6+/- 3. Bb5+- *", "1. e4 $10 e5 $15 2. Nf3 $16 Nc6 $16 3. Bb5 $18 *"),
        ("1. e4 f5 2. Qh5++- *", "1. e4 f5 2. Qh5+ $18 *"),
        ("1.\u{200b}e4 e5\u{200b} *", "1. e4 e5 *"),
        ("1. e4 1—0", "1. e4 1-0"),
        ("1. e4 0−1", "1. e4 0-1"),
        ("1. e4 ½—½", "1. e4 1/2-1/2"),
    ];
    for (text, expected) in cases {
        assert_eq!(read(text), [expected]);
    }
}

#[test]
fn a_bad_game_is_named_and_the_next_is_read() {
    let too_deep = format!("1. e4 {}", "(1. e4 ".repeat(257));
    let too_long = "Nf3 Nf6 Ng1 Ng8 ".repeat(5001);
    let too_large = format!("1. e4 {{{}}}", format!("{}\n", "x".repeat(1 << 20)).repeat(17));
    let cases = [
        ("1. e4\ne4", "f:3: 1... e4 is illegal: no pawn can go there"),
        ("1. e4 what", "f:2: 1... what is not a move"),
        ("1. e4 {open\ne5", "f:2: this comment is never closed"),
        ("1. e4 (1. d4\nd5 *", "f:2: this variation is never closed"),
        ("1. e4 ) *", "f:2: this parenthesis closes no variation"),
        ("[1st board]\n[Black \"?\"]\n1. e4 *", "f:2: [1st board] is no move, glyph or tag before the moves"),
        ("[FEN \"8/8/8/8/8/8/8/8 w - -\"]\ne4 *", "f:2: the FEN tag is wrong: White has no king"),
        ("[Variant \"Atomic\"]\n1. e4 *", "f:2: the variant Atomic is neither standard chess nor Chess960"),
        ("1. e4 f5 2. Qh5+ -- *", "f:2: a null move is illegal in check"),
        (&too_deep, "f:2: variations are limited to 256 levels"),
        (&too_long, "f:2: a game is limited to 20000 plies"),
        (&"1. e4 ".repeat(3 << 20), "f:2: a line is limited to 16 MiB"),
        (&too_large, "f:1: a game is limited to 16 MiB of text"),
    ];
    for (bad, expected) in cases {
        assert_eq!(read(&format!("[Event \"bad\"]\n{bad}\n\n[Event \"good\"]\n1. d4 *")), [expected, "1. d4 *"]);
    }
}

#[test]
fn text_in_tags_and_comments_stays_text() {
    let mut game: PgnGame = "1. e4 *".parse().unwrap();
    game.tags.set("White", "x\"]\n[FEN \"y\\");
    game.line.plies[0].comments.push("} e5 {\n\n[Event \"z\"]".to_owned());
    let back: PgnGame = game.to_string().parse().unwrap();
    assert_eq!(back.tags.get("White"), Some("x\"] [FEN \"y\\"));
    assert_eq!(back.to_game(), game.to_game());
}

#[test]
fn whatever_damaged_text_is_accepted_is_written_as_good_pgn() {
    let loose = "[pgn][Result 0-0]\n[Site\n\"x\"]\n\n1) e4N e5 (∆Sf6 ±) {a\n\nb} 2. Sf3 [%c] Kd5 0-0\n{c}[/pgn]\n> 1 P-K4 ½ - ½ {d}\n";
    for text in crate::mutations(ANNOTATED, 2000).chain(crate::mutations(loose, 2000)) {
        for game in
            PgnReader::new(TextReader::from_text("f", &text)).filter_map(|text| Some(text.ok()?.read().ok()?.game))
        {
            let written = game.to_string();
            assert_eq!(written.parse::<PgnGame>().unwrap().to_string(), written, "{text}");
        }
    }
}
