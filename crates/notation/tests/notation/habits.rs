//! PGN as databases, electronic boards, forums and people write it.

use lossage_notation::{GameReader, ReadGame, TextReader};

/// Each game on a line: its tags but for the unknown ones, its moves, `PARTIAL` if it is so, and its doubts.
fn read(text: &str) -> String {
    let show = |ReadGame { game, doubts, is_partial, .. }: ReadGame| {
        let written = game.to_string();
        let is_telling =
            |line: &&str| !line.ends_with("?\"]") && !line.starts_with("[SetUp") && *line != "[Result \"*\"]";
        let (tags, moves) = written.split_once("\n\n").unwrap();
        let tags = tags.lines().filter(is_telling).collect::<String>().replace('"', "'");
        let doubts = doubts.iter().map(|doubt| [" ! ", &doubt.to_string()].concat()).collect::<String>();
        let moves = moves.trim_end().replace("\n\n", "¶").replace('\n', " ");
        format!("{tags}{moves}{}{doubts}", if is_partial { " PARTIAL" } else { "" })
    };
    let games = GameReader::new(TextReader::from_text("f", text.replace('\'', "\"")));
    games.map(|read| read.map_or_else(|error| error.to_string(), show)).collect::<Vec<_>>().join(" | ")
}

fn check(cases: &[(&str, &str)]) {
    let wrong = cases.iter().map(|&(text, right)| (text, right, read(text))).filter(|(_, right, read)| read != right);
    assert_eq!(wrong.map(|case| println!("{case:#?}")).count(), 0);
}

#[test]
fn a_tag_has_its_evident_value() {
    for tag in [
        "[Site Bad Ems]",
        "[Site 'Bad Ems]",
        "[Site Bad Ems']",
        "[Site 'Bad Ems'",
        "[Site 'Bad Ems",
        "[Site: Bad Ems]",
        "[Site='Bad Ems']",
        "[ Site\t‘Bad Ems’ ]",
        "[Site\n'Bad Ems'\n]",
        "[\nSite 'Bad\nEms']",
    ] {
        let text = format!("1. c4\n\n{tag}\n[Board 3]\n\n1. d4 d9");
        let line = 6 + tag.matches('\n').count();
        assert_eq!(
            read(&text),
            format!("1. c4 * | [Site 'Bad Ems'][Board '3']1. d4 {{d9}} * PARTIAL ! f:{line}: 1... d9 is not a move")
        );
    }
    check(&[
        ("[FEN 7k/8/8/8/8/8/8/KR6 w - - 0 1] 1. Rb7", "[FEN '7k/8/8/8/8/8/8/KR6 w - - 0 1']1. Rb7 *"),
        ("[Round 2][White Tal] [Black 'Keres'] 1. e4", "[Round '2'][White 'Tal'][Black 'Keres']1. e4 *"),
        ("[Variant 'Blitz']\n1. e4 *\n[Variant 'Odds']\n1. d4", "[Variant 'Blitz']1. e4 * | [Variant 'Odds']1. d4 *"),
        ("[Round '2] [White 'Tal'] {c} [Black 'Keres']\n1. e4", "[Round '2'][White 'Tal'][Black 'Keres']{c} 1. e4 *"),
        ("[Zone 'z']\n[a 'a']\n[ECO 'A00']\n[White 'w']\n*", "[White 'w'][ECO 'A00'][Zone 'z'][a 'a']*"),
    ]);
}

#[test]
fn a_damaged_tag_is_not_taken_for_a_title_or_for_another() {
    let fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/1NBQKBNR w Kkq - 0 1";
    for line in [format!("{fen}\n"), format!("FEN: {fen}"), format!("FEN '{fen}']")] {
        for moves in ["1. d4", "1. P-Q4"] {
            assert_eq!(read(&format!("{line}\n{moves}")), format!("[FEN '{fen}']1. d4 *"));
        }
        assert_eq!(read(&format!("[Round '2']\n{line}\nd4")), format!("[Round '2'][FEN '{fen}']1. d4 *"));
    }
    check(&[
        (&format!("1. c4 *\n{fen}\n[Round '2']\n1. d4"), "1. c4 * | [Round '2']1. d4 *"),
        ("[Board 3]\n[Round '2']\n1. d4", "[Round '2'][Board '3']1. d4 *"),
        ("Site 'Ems']\n[Round '2']\n1. d4", "[Site 'Ems'][Round '2']1. d4 *"),
        ("[Diagram 3]\n\nSee the notes [below]\n[Round '2']\n1. d4", "[Round '2']1. d4 *"),
        ("[White 'Tal']\n[White Elo '2700']\n1. d4", "[White 'Tal'][WhiteElo '2700']1. d4 *"),
        ("[pgn][Site Ems [rapid]] 1. d4[/pgn]", "[Site 'Ems [rapid]']1. d4 *"),
        ("[Variant 'Knight odds']\n*\n[Variant 'Blitz 3+2']\n*", "[Variant 'Knight odds']* | [Variant 'Blitz 3+2']*"),
        ("[Variant '3-check']\n*", "f:1: the variant 3-check is neither standard chess nor Chess960"),
    ]);
    let game: lossage_notation::pgn::PgnGame = "[White \"a\u{9b}b\x7fc\"] *".parse().unwrap();
    assert_eq!(game.tags.get("White"), Some("a b c"));
}

#[test]
fn games_without_moves_stay_apart() {
    let (one, two) = ("[FEN '7k/8/8/8/8/8/8/KR6 w - - 0 1']", "[FEN '7k/8/8/8/8/8/8/KQ6 w - - 0 1']");
    check(&[
        (&format!("{one}\n{two}"), &format!("{one}* | {two}*")),
        (&format!("[Round '1']\n{one}\n[Round '2']\n{two}"), &format!("[Round '1']{one}* | [Round '2']{two}*")),
        ("[White 'a']\n\n[White 'b']\n\n[Black 'c']", "[White 'a']* | [White 'b'][Black 'c']*"),
        ("[FEN '8/8/8/8/8/8/8/8 w - - 0 1']\n\n{Part one} *\n\n[Round '2']\n1. e4", "[Round '2']1. e4 *"),
    ]);
}

#[test]
fn results_are_standard_and_forfeits_stay() {
    for (typed, standard) in
        [("1 - 0", "1-0"), ("0:1", "0-1"), ("0.5-0.5", "1/2-1/2"), ("½ – ½", "1/2-1/2"), ("½", "1/2-1/2")]
    {
        assert_eq!(
            read(&format!("[Result '{typed}']\n1. d4 {typed} 1. c4")),
            format!("[Result '{standard}']1. d4 {standard} | 1. c4 *")
        );
    }
    for odd in ["0-0", "0 - 0", "+ -", "-/+", "+:-", "--", "-/-", "1/2-0", "0-½", "1F-0F"] {
        for moves in ["", "1. Nf3 Nf6 2. g3 g6 3. Bg2 Bg7 "] {
            assert_eq!(read(&format!("[Result '{odd}']\n\n{moves}{odd}\n")), format!("[Result '{odd}']{moves}*"));
        }
    }
    let ready = "1. Nf3 Nf6 2. g3 g6 3. Bg2 Bg7";
    check(&[
        (&format!("{ready} 0-0 {{absent}}"), &format!("[Result '0-0']{ready} {{absent}} *")),
        (&format!("{ready} 4. 0-0 0-0"), &format!("{ready} 4. O-O O-O *")),
        (&format!("[Result '0-0']\n{ready} 4. 0-0 0-0"), &format!("[Result '0-0']{ready} 4. O-O *")),
        (&format!("[Result '0-0']\n{ready} 0-0 * ; absent"), &format!("[Result '0-0']{ready} {{absent}} *")),
        ("1. d4 1-0 (forfeit)\n1. c4 (1-0) ()", "[Result '1-0']1. d4 {forfeit} 1-0 | 1. c4 {1-0} *"),
        ("1. d4 g5 +/-", "1. d4 g5 $16 *"),
        (
            "\n[Result '0-1']\n1. d4 1-0",
            "[Result '0-1']1. d4 1-0 ! f:2: the Result tag says 0-1, but the moves end in 1-0",
        ),
        (
            "1. f3 e5 2. g4 Qh4# 1-0",
            "[Result '1-0']1. f3 e5 2. g4 Qh4# 1-0 ! f:1: the result is 1-0, but White is mated",
        ),
    ]);
}

#[test]
fn what_cannot_be_read_is_kept_as_a_comment() {
    check(&[
        (
            "1. d4 d5\n2. Ke4 {board} Ke5 0-1 {end}",
            "[Result '0-1']1. d4 d5 {2. Ke4 (board) Ke5} {end} 0-1 PARTIAL ! f:2: 2. Ke4 is illegal: no king can go there",
        ),
        (
            "1. d4 (1. c4 c4 (1... e5) 2. g3) d5",
            "1. d4 (1. c4 {c4 (1... e5) 2. g3}) 1... d5 * PARTIAL ! f:1: 1... c4 is illegal: no pawn can go there",
        ),
        ("1. d4 (so solid) d5", "1. d4 {(so solid)} 1... d5 * PARTIAL ! f:1: 1. so is not a move"),
        ("1. d4 {solid 1-0", "[Result '1-0']1. d4 {solid} 1-0 PARTIAL ! f:1: this comment is never closed"),
        (
            "[Round '2']\n\nA fine game\n\n1. d4",
            "[Round '2']{A fine game} 1. d4 * PARTIAL ! f:3: A fine game is no move, glyph or tag before the moves",
        ),
        ("{\\rtf1{\\fonttbl}\n1. d4\\par\n}", "f:1: there is no tag and no move outside comments; is this plain text?"),
        (
            "1. d4 (!) d5 (+-) (1... e5 0-1",
            "[Result '0-1']1. d4 $1 d5 $18 (1... e5) 0-1 PARTIAL ! f:1: this variation is never closed",
        ),
        ("1. d4 [%clk 0:01] d5", "1. d4 {[%clk 0:01]} 1... d5 *"),
    ]);
}

#[test]
fn what_a_forum_puts_around_a_game_is_passed_over() {
    for text in [
        "Look: [PGN]1. d4 d5[/PGN] Why?",
        "[pgn height=300]\n1) d4 d5\n[/pgn]\nWhy?",
        "<pre>1. d4 d5 *</pre>",
        "```pgn\n1. d4 d5\n```\nWhy?",
        "> 1. d4\n> d5",
    ] {
        assert_eq!(read(&format!("{text}\n[code][Round '2']\n1. c4[/code]")), "1. d4 d5 * | [Round '2']1. c4 *");
    }
}

#[test]
fn glyphs_may_be_text_and_may_lead() {
    check(&[
        (
            "1. d4N d5 TN 2. c4!N D e6 ~~ 3. g3+-- c5 --+",
            "1. d4 $146 d5 $146 2. c4 $1 $146 $201 e6 $13 3. g3 $20 c5 $21 *",
        ),
        ("1. d4 [+] d5 >> 2. c4 <-> e6 _|_ 3. g3 ^^", "1. d4 $241 d5 $242 2. c4 $239 e6 $245 3. g3 $246 *"),
        ("1. d4² d5 =/∞ 2. c4↑→ e6 [] 3. g3 (.) c5 <=>", "1. d4 $14 d5 $44 2. c4 $36 $40 e6 $7 3. g3 $22 c5 $132 *"),
        (
            "1. d4 ($142 1. c4) (>=1. e4) (∆Nf3) d5 2. $143 h4",
            "1. d4 (1. c4 $142) (1. e4 $142) (1. Nf3 $140) 1... d5 2. h4 $143 *",
        ),
    ]);
}

#[test]
fn comments_stay_with_their_game_and_keep_their_paragraphs() {
    check(&[
        ("1. d4 * {a\nb}\n; c\n[Round '2']\n1. c4 *\n\n{d}", "1. d4 {a b} {c} * | [Round '2']1. c4 {d} *"),
        (
            "1. d4 *\n\n{own}\n\n[Round '2']\n*\n\n{next}\n[Round '3']\n*\n\n{last}\n1. c4",
            "1. d4 {own} * | [Round '2']* | [Round '3']{next} * | {last} 1. c4 *",
        ),
        ("1. d4 {a\nb\n \n\nc\n\n[%eval 1]} -- {d}", "1. d4 {a b¶c¶ [%eval 1]} 1... -- {d} *"),
        ("[Round '1']\n1. P-Q4 {a\n\nP-K4} P-Q4 *", "[Round '1']1. d4 {a¶P-K4} 1... d5 *"),
    ]);
}

#[test]
fn a_file_may_mix_the_notations() {
    let long = [
        "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 5. Nf3 Nf6 6. Ng1 Ng8 7. e4 *",
        "1 N-KB3 N-KB3 2 N-N1 N-N1 3 N-KB3 N-KB3 4 N-N1 N-N1 5 N-KB3 N-KB3 6 N-N1 N-N1 7 P-K4",
    ];
    for first in long {
        let rest = "1 P-Q4 P-K4\n2 P*P\n\n1. c4 c5\n\n[Round '4']\n1. P-KN3 *\n\n[Round '5']\n1. b3 *\n\n1. P-KB4";
        let right = "1. d4 e5 2. dxe5 * | 1. c4 c5 * | [Round '4']1. g3 * | [Round '5']1. b3 * | 1. f4 *";
        assert_eq!(read(&format!("{first}\n\n{rest}")), format!("{} | {right}", long[0]));
    }
}

#[test]
fn piece_letters_are_read_where_one_language_fits() {
    let english = "1. d4 d5 2. Nc3 Bf5 3. Qd2 Kd7 4. Rb1 *";
    for letters in
        ["JSVDK", "SLTDK", "PLTDK", "ROVLK", "RLTDK", "CFTDR", "HFBVK", "RBHDK", "CATDR", "SGWHK", "CBTDR", "CNTDR"]
    {
        let foreign = |letter| "NBRQK".find(letter).map_or(letter, |index| letters.as_bytes()[index].into());
        assert_eq!(read(&english.chars().map(foreign).collect::<String>()), english);
    }
    check(&[
        ("1. d4 d5 2. Pc3", "1. d4 d5 2. Nc3 *"),
        ("1. Pd4 Pd5 2. Pc3", "1. d4 d5 2. c3 *"),
        (
            "1. Pf3",
            "1. f3 * ! f:1: the piece letters (P) could be Dutch, with different moves; they are read as English",
        ),
        (
            "1. a4 b5 2. axb5 Sc6 3. b6 Tb8 4. bxa7 e6 5. axb8=D",
            "1. a4 b5 2. axb5 Nc6 3. b6 Rb8 4. bxa7 e6 5. axb8=Q *",
        ),
        ("1. d4 Кf6", "1. d4 {Кf6} * PARTIAL ! f:1: 1... Кf6 is not a move; it has Cyrillic letters"),
        ("1. d4 d5 2. Bc3", "1. d4 d5 {2. Bc3} * PARTIAL ! f:1: 2. Bc3 is illegal: no bishop can go there"),
        (
            "1. d4 Sf6 2. Nc3",
            "1. d4 {Sf6 2. Nc3} * PARTIAL ! f:1: 1... Sf6 is not a move; no one language's piece letters fit this game, which has S, N",
        ),
        (
            "1. d4 d5 2. Ld2",
            "1. d4 d5 {2. Ld2} * PARTIAL ! f:1: 2. Ld2 is not a move; the piece letters (L) could be Dutch or Estonian or Finnish or German, with different moves",
        ),
    ]);
}
