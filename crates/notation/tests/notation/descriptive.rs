use lossage_core::Game;
use lossage_notation::pgn::PgnGame;
use lossage_notation::{GameReader, ReadGame, TextReader, descriptive, san};

const ROOKS: &str = "4k3/8/8/8/8/8/4K3/R6R w - -";
const PAWNS: &str = "3r4/4P3/7k/2ppP3/3P4/8/8/4K3 w - d6";
const CASTLES: &str = "4k3/8/8/8/8/8/8/R3K2R w KQ -";

const BOOK: &str = "GAME 1

A Scotch opening, since 1 P-K4 invites it.

    1. P - K 4      P - K 4
    2. Kt - K B 3   Kt - Q B 3

Now 3. B-Kt5 is usual. If 3. Kt x P, Kt x Kt; and better than that is
3. B-B4 B-B4 4. P-B3
with a good game.

    3. P - Q 4 !    ......

P-B3 was possible too.

    3. ......       P x P (if 3... P-Q3
    4. P x P)
    4. Kt x P       Resigns.

If 5. Kt x Kt, Kt P x Kt.
";

fn game_at(fen: &str) -> Game {
    Game::new(fen.parse().unwrap())
}

fn read_move(game: &Game, text: &str) -> String {
    descriptive::parse(game, text)
        .map_or_else(|error| error.to_string(), |mv| san::write(game.position(), mv).to_string())
}

fn games(text: &str) -> impl Iterator<Item = Result<ReadGame, lossage_notation::InputError>> + use<> {
    GameReader::new(TextReader::from_text("f", text))
}

/// Each game's moves, result and doubts, or its error.
fn read(text: &str) -> Vec<String> {
    let summary = |read: ReadGame| {
        let moves = san::line(read.game.start(), read.game.to_game().moves());
        read.doubts.iter().fold(format!("{moves} {}", read.game.result), |text, doubt| format!("{text} | {doubt}"))
    };
    games(text).map(|read| read.map_or_else(|error| error.to_string(), summary)).collect()
}

#[test]
fn moves_are_read_as_they_are_printed() {
    let cases = [
        (ROOKS, "QR-Q1|Q R - Q 1|qr-q1|QR-Q sq|QR-Q|R(QR1)-Q1|R/QR1-Q1|R (QR) - Q sq.|QR to Q's 1st", "Rad1"),
        (ROOKS, "R-R8ch|R-R8 CH|R-R8+|R - R 8 dis. ch.", "ambiguous: R-KR8ch or R-QR8ch"),
        (PAWNS, "P-K8=Q|P-K8(Q)|P-K8/Q|P-K8Q|P - K 8 (Q)|P-K8 queens|P-K8 = Q", "e8=Q"),
        (PAWNS, "PxR=Kt|PxR(N)|P*R (Kt)|KPxR/N", "exd8=N"),
        (PAWNS, "PxP e.p.|P x P e. p.|PxPep|KPxP|PxQP|P*P (Q6)|PxP(Q5)|P takes P en passant", "exd6"),
        (PAWNS, "QPxP|PxBP|P X Q B P|P*P (B5)|P(4)xP|P(Q4)×P", "dxc5"),
        (PAWNS, "PxP", "ambiguous: PxBP or PxP e.p."),
        (PAWNS, "PxQ", "illegal: no pawn can make that capture"),
        (CASTLES, "O-O|0 - 0|Castles KR|Castles (K)|castles K side|Castles K", "O-O"),
        (CASTLES, "O-O-O|O - O - O|Castles QR|Castles Q R|Castles queen's side", "O-O-O"),
        (CASTLES, "Castles", "ambiguous: O-O or O-O-O"),
        ("4k3/8/8/8/1b6/2N5/8/4K3 w - -", "N-Q5|Kt-Q5", "illegal: the knight on c3 is pinned to the king"),
        (CASTLES, "Nf3|R-K9|R-|hello", "not a move"),
    ];
    for (fen, texts, expected) in cases {
        for text in texts.split('|') {
            assert_eq!(read_move(&game_at(fen), text), expected, "{text}");
        }
    }
}

#[test]
fn a_piece_keeps_the_name_of_the_side_where_it_started() {
    let crossed = "1. Nf3 a6 2. Nd4 a5 3. Nb3 h6 4. Nc3 h5 5. Ne4 h4".parse::<PgnGame>().unwrap().to_game();
    assert_eq!([read_move(&crossed, "KN-B5"), read_move(&crossed, "QN-B5")], ["Nbc5", "Nec5"]);
    let mv = san::parse(crossed.position(), "Nbc5").unwrap();
    assert_eq!(descriptive::write(&crossed, mv).as_str(), "N(3)-B5");
}

#[test]
fn moves_are_written_in_the_shortest_form() {
    let game = "1. e4 e5 2. Nf3 d6 3. d4 Nd7 4. Bb5 Ngf6 5. Nbd2 Be7 6. O-O exd4 7. e5 dxe5 8. Nxe5 c5 9. Nxf7 Kxf7 \
                10. Bc4+ Kg6 11. c3 h5 12. Qb3 Qb6 13. Bf7+ Kf5 14. Qb5 Rf8";
    let moves = game.parse::<PgnGame>().unwrap().to_game();
    let expected = "1. P-K4 P-K4 2. N-KB3 P-Q3 3. P-Q4 N-Q2 4. B-QN5 N-B3 5. QN-Q2 B-K2 6. O-O PxP 7. P-K5 PxP \
                    8. NxKP P-B4 9. NxP KxN 10. B-B4ch K-N3 11. P-QB3 P-KR4 12. Q-N3 Q-N3 13. B-B7ch K-B4 14. Q-N5 R-B1";
    assert_eq!(descriptive::line(&Game::default(), moves.moves()), expected);
}

#[test]
fn every_move_and_every_game_reads_back() {
    for mut game in crate::random_games(16) {
        let score = descriptive::score(&PgnGame::from(&game)).to_string();
        let read = games(&score).next().unwrap().unwrap();
        assert_eq!((read.game.to_game(), read.doubts.len()), (game.clone(), 0), "{score}");
        while (0..9).all(|_| game.undo().is_some()) {
            for mv in game.position().legal_moves() {
                let text = descriptive::write(&game, mv);
                assert_eq!(descriptive::parse(&game, text.as_str()), Ok(mv), "{text} in {}", game.position());
            }
        }
    }
}

#[test]
fn tags_comments_glyphs_variations_and_null_moves_come_back() {
    let game: PgnGame = "[White \"Tal\"]\n{Start} 1. e4 $1 {A 2. P-Q4} {...} -- (1... c5 {C :)} (1... e5 2. Nf3 $2) 2. c3) ({D} 1... e6) 2. d4 $14 (2. f4) 1-0".parse().unwrap();
    let back = games(&descriptive::score(&game).to_string()).next().unwrap().unwrap().game;
    assert_eq!(back.to_string(), game.to_string());
}

#[test]
fn a_note_in_parentheses_is_a_variation_only_if_it_reads_as_one() {
    let game = games("1 P-K4 (1 P-Q4 is slower) (1 P-K5) (a guess) P-K4").next().unwrap().unwrap().game.to_string();
    assert!(game.ends_with("1. e4 {(1 P-K5)} {(a guess)} (1. d4 {is slower}) 1... e5 *\n"), "{game}");
    let deep = format!("1 P-K4 {}{}", "(1 P-K4 ".repeat(300), ")".repeat(300));
    assert_eq!(read(&deep), ["1. e4 *"]);
}

#[test]
fn the_game_is_told_from_the_notes_around_it() {
    assert_eq!(read(BOOK), ["1. e4 e5 2. Nf3 Nc6 3. d4 exd4 4. Nxd4 1-0"]);
}

#[test]
fn every_layout_reads_alike() {
    let layouts = [
        "1 P-K4 P-K4 2 N-KB3 N-QB3",
        "1.P-K4,P-K4; 2.Kt-KB3,Kt-QB3.",
        "1 P-K4\n1 - P-K4\n2 N-KB3\n2 ... N-QB3",
        "1 P-K4\n1        P-K4\n2 N-KB3 N-QB3",
        "1. P - K 4 P - K\n4 2. Kt -\nK B 3 Kt - Q B 3",
        "1) P-K4 P-K4 2) N-KB3\nN-QB3",
        "He played 1 P-K4 P-K4 2 N-KB3 N-QB3 and offered tea.",
        "1 P-K4 (best by test) P-K4 and after 2 N-KB3 came 2...N-QB3",
        "1. P-K4 P-K\n4 2. N-KB 3 N\n- QB3",
        "Paris 1858\nP-K4 P-K4\nN-KB3 N-QB3",
    ];
    for layout in layouts {
        assert_eq!(read(layout), ["1. e4 e5 2. Nf3 Nc6 *"], "{layout}");
    }
    let page = "1 P-K4  P-K4     3 B-N5  P-QR3\n2 N-KB3 N-QB3    4 B-R4  Drawn";
    assert_eq!(read(page), ["1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 1/2-1/2"]);
}

#[test]
fn a_note_that_begins_like_a_result_does_not_end_the_game() {
    for note in ["White wins a pawn.", "Black won the exchange here.", "Draw offers were refused."] {
        assert_eq!(read(&format!("1 P-K4 P-K4\n{note}\n2 P-Q4 PxP")), ["1. e4 e5 2. d4 exd4 *"], "{note}");
        assert_eq!(read(&format!("1 P-K4 P-K4\n{note}")), ["1. e4 e5 *"], "{note}");
    }
    let endings = [
        ("and White wins. A fine game", "1-0"),
        ("Black won on time", "0-1"),
        ("White wins the game", "1-0"),
        ("Drawn \nA dull game", "1/2-1/2"),
        ("Draw agreed", "1/2-1/2"),
    ];
    for (ending, result) in endings {
        assert_eq!(read(&format!("1 P-K4 P-K4\n{ending}")), [format!("1. e4 e5 {result}")], "{ending}");
    }
}

#[test]
fn a_result_may_have_any_dash() {
    assert_eq!(read("1 P—K4 P—K4\n1—0"), ["1. e4 e5 1-0"]);
}

#[test]
fn the_dot_of_an_abbreviation_does_not_end_a_row() {
    let text = "No full stop\n1. P-K4 P-K3\n2. P-K5 P-Q4\n3. PxP e.p. BxP\n4. B-Kt5 ch. P-B3";
    assert_eq!(read(text), ["1. e4 e6 2. e5 d5 3. exd6 Bxd6 4. Bb5+ c6 *"]);
}

#[test]
fn a_line_may_break_anywhere_in_a_move() {
    let text =
        "1. P - K 4 P - K 4 2. Kt - K B 3 Kt - Q B 3 3. B - Kt 5 P - Q R 3 4. B x Kt Q P x B 5. R - Kt 1 Kt - B 3";
    for (at, _) in text.match_indices(' ') {
        let broken = format!("{}\n{}", &text[..at], &text[at + 1..]);
        assert_eq!(read(&broken), ["1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 dxc6 5. Rg1 Nf6 *"], "{broken}");
    }
}

#[test]
fn later_moves_settle_an_ambiguity_or_it_is_named() {
    assert_eq!(read("1 N-B3 P-K4\n2 NxP"), ["1. Nf3 e5 2. Nxe5 *"]);
    assert_eq!(read("1 P-K4 P-K4\n2 N-B3 P-Q3"), ["f:2: 2. N-B3 is ambiguous: N-KB3 or N-QB3"]);
}

#[test]
fn a_missing_check_tells_only_in_a_score_that_marks_every_check() {
    assert_eq!(read("1 P-K4 P-Q3 2 P-Q4 P-K4 3 B-N5"), ["1. e4 d6 2. d4 e5 3. Bg5 *"]);
    let careless = "1 P-K4 P-KB4 2 Q-R5 P-N3 3 Q-Q1 P-Q3 4 P-Q4 P-K4 5 B-N5";
    assert_eq!(read(careless), ["f:1: 5. B-N5 is ambiguous: B-KN5 or B-N5ch"]);
}

#[test]
fn the_position_divides_two_moves_that_one_blank_parts() {
    let text = "1. P - K 4 P - Q 4 2. Q - R 5 Q - Q 3 3. P - K 5 Q - K Kt 3 4. Q x Q R P x Q";
    assert_eq!(read(text), ["1. e4 d5 2. Qh5 Qd6 3. e5 Qg6 4. Qxg6 hxg6 *"]);
}

#[test]
fn nothing_is_mended_or_left_out_in_silence() {
    let cases = [
        ("1 P-K4 ch P-K4", "1. e4 e5 * | f:1: 1. P-K4 ch is read as e4, which is not check"),
        ("1 QN-KB3 P-K4", "1. Nf3 e5 * | f:1: 1. QN-KB3 is read as Nf3, which is not the man named"),
        ("1 P-K4 P-B4\n3 P-Q4 PxP", "f:2: move 2. is missing before this line"),
        ("1 P-K4 F-K4", "1. e4 * | f:1: F-K4 is taken for a note, not for a move of the game"),
        ("1 P-K4 P-K4\n2 Knight out", "1. e4 e5 * | f:2: 2 Knight out is taken for a note, not for a move of the game"),
        (
            "1 P-K4 1-0 1 P-Q3 P-Q3 2 P-K3 P-K3",
            "1. e4 1-0 | f:1: 1 P-Q3 is taken for a note, not for a move of the game",
        ),
        ("1 P-K4 P-K4\n2 P-Z4 PxP", "f:2: 2. P-Z4 is not a move"),
        ("1 P-K4 P-K4\n2 P-K5", "f:2: 2. P-K5 is illegal: the pawn on e4 is blocked by the man on e5"),
        (
            "1 P-K4 P-K4\n2 P-Q4\n2 P-Q3 P-Q3",
            "1. e4 e5 2. d4 * | f:3: 2 P-Q3 is taken for a note, not for a move of the game",
        ),
    ];
    for (text, expected) in cases {
        assert_eq!(read(&format!("{text}\n\nSecond game\n1 P-Q4 P-Q4 1-0")), [expected, "1. d4 d5 1-0"]);
    }
}

#[test]
fn whatever_damaged_text_is_accepted_is_a_legal_game() {
    for read in crate::mutations(BOOK, 500).flat_map(|text| games(&text)).flatten() {
        assert_eq!(read.game.to_game().moves().len(), read.game.line.plies.len());
    }
}

#[test]
fn a_result_in_a_comment_ends_no_game() {
    let text = "[Event \"?\"]\n{Their last game ended 1-0\nafter a long fight.} 1. P-Q3 P-Q3 2. P-K3 P-K3 *";
    assert_eq!(read(text), ["1. d3 d6 2. e3 e6 *"]);
}
