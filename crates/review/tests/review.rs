//! Reviews of games whose errors any search sees.

use std::num::NonZeroUsize;

use lossage_core::Signals;
use lossage_notation::pgn::{Nag, PgnGame};
use lossage_review::{Effort, HtmlReport, Review, Reviewer, Turn};

const ANNOTATED: &str = r#"[White "</script><b>x"] [Annotator "Me"] [Weather "Rain"]
    {Round one.} 1. e4 {[%eval 9.99] [%clk 0:05:00]} e5 $1 (1... c5 {<i>Sicilian</i>} 2. Nf3 (2. c3))
    2. Bc4 Nc6 3. Qh5 Nf6 {Blunder. I never saw it.} 4. Qxf7# 1-0"#;

fn reviewer(nodes: u64) -> Reviewer {
    Reviewer::new(Effort::Nodes(nodes), NonZeroUsize::new(2).unwrap()).unwrap()
}

fn review(pgn: &str) -> Review {
    reviewer(4_000).review(pgn.parse().unwrap(), &Signals::default(), |_| {}).unwrap()
}

fn annotate(pgn: &str) -> String {
    review(pgn).annotated().to_string()
}

fn from_fen(fen: &str, moves: &str) -> String {
    review(&format!("[FEN \"{fen}\"] {moves}")).to_string()
}

#[test]
fn the_users_notes_are_kept_and_ours_are_added() {
    let (before, after): (PgnGame, PgnGame) = (ANNOTATED.parse().unwrap(), annotate(ANNOTATED).parse().unwrap());
    assert!(before.tags.iter().all(|(name, value)| after.tags.get(name) == Some(value)));
    assert_eq!(after.line.comments[0], "Round one.");
    let [first, second, _, _, _, blunder, mate] = &after.line.plies[..] else { panic!("{after}") };
    assert!(
        first.comments[0] == "[%eval 9.99] [%clk 0:05:00]" && first.comments.concat().matches("[%eval").count() == 1
    );
    assert_eq!((second.nags[0], &second.variations[0]), (Nag::GOOD, &before.line.plies[1].variations[0]));
    assert_eq!(blunder.nags, [Nag::BLUNDER]);
    assert_eq!(blunder.comments[0], "Blunder. I never saw it.");
    assert!(blunder.comments[1].starts_with("[%eval #1] Blunder. This allows mate in 1: 4. Qxf7#. Better was 3... "));
    let [better, refutation] = &blunder.variations[..] else { panic!("{after}") };
    assert_ne!(better.plies[0].mv, blunder.mv);
    assert_eq!(refutation.plies.iter().map(|ply| ply.mv).collect::<Vec<_>>(), [blunder.mv, mate.mv]);
    assert!(mate.comments.is_empty());
}

#[test]
fn a_second_review_changes_nothing() {
    for pgn in [ANNOTATED, &ANNOTATED.replace("Nf6", "Nf6??"), "1. e4 -- 2. Qh5 g6 3. Qxg6 *", "[Event \"Empty\"] *"] {
        let once = annotate(pgn);
        assert_eq!(annotate(&once), once);
    }
}

#[test]
fn a_review_is_read_back_from_its_notes() {
    let rated = format!("[BlackElo \"900\"] {ANNOTATED}");
    for pgn in [
        &rated,
        "1. e4 -- 2. Qh5 g6 3. Qxg6 *",
        "[Event \"Empty\"] *",
        include_str!("games.pgn").split("\n\n[").next().unwrap(),
    ] {
        let review = review(pgn);
        let read = Review::read(&review.annotated().to_string().parse().unwrap()).unwrap();
        assert_eq!(read.annotated().to_string(), review.annotated().to_string());
        assert_eq!(read.summaries(), review.summaries());
        let reasons = |review: &Review| {
            let all = review.turns.iter().filter_map(Turn::remark).flat_map(|verdict| verdict.reasons.clone());
            all.map(|reason| (reason.name, reason.role, reason.text, reason.squares)).collect::<Vec<_>>()
        };
        assert_eq!(reasons(&read), reasons(&review));
    }
}

#[test]
fn a_game_that_has_grown_or_has_only_old_notes_is_not_read_back() {
    let grown = annotate("1. e4 e5 *").replace(" *\n", " 2. Nf3 *\n").replace("\n*\n", " 2. Nf3 *\n");
    let old = include_str!("reviewed-by-0.1.0.pgn").split("\n\n[Event ").next().unwrap();
    for pgn in [&grown, old, "1. e4 {[%eval 0.2]} *"] {
        assert!(Review::read(&pgn.parse().unwrap()).is_none(), "{pgn}");
    }
}

#[test]
fn notes_are_recognised_after_another_program_has_joined_the_comments() {
    let once = annotate(ANNOTATED);
    assert_eq!(annotate(&once.replace("} {", " ").replace("}\n{", "  ")), once);
}

/// A PGN text on one line, so that it can be edited wherever its lines were broken.
fn unbroken(pgn: &str) -> String {
    pgn.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn words_typed_inside_a_note_are_kept() {
    let once = unbroken(&annotate("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0"));
    let edited =
        once.replace("Blunder. This", "Blunder. I was tired This").replace("White: acc", "Club night. White: acc");
    let twice = annotate(&edited);
    assert_eq!(unbroken(&twice).replace("{I was tired} ", "").replace("{Club night.} ", ""), once);
    assert!(unbroken(&twice).contains("{I was tired}") && twice.contains("{Club night.}"), "{twice}");
    assert_eq!(annotate(&twice), twice);
    let reworded = unbroken(&annotate(&once.replace("allows mate", "allows a silly mate")));
    assert!(reworded.contains("{This allows a silly mate in 1") && reworded.matches("Blunder.").count() == 1);
}

#[test]
fn an_evaluation_that_another_program_wrote_over_ours_is_kept() {
    let mut game = review("1. e4 e5").annotated();
    let ours = game.line.plies[0].comments[0].clone();
    game.line.plies[0].comments[0] = format!("[%eval 7.77,40]{}", ours.split_once(']').unwrap().1);
    let comments = review(&game.to_string()).annotated().line.plies[0].comments.clone();
    assert!(comments[0] == "[%eval 7.77,40]" && comments[1].starts_with("[%lossage score="), "{comments:?}");
}

#[test]
fn the_notes_of_the_first_release_are_replaced() {
    let old = include_str!("reviewed-by-0.1.0.pgn");
    for game in old.split("\n\n[Event ").map(|game| format!("[Event {}", game.trim_start_matches("[Event "))) {
        let mut bare: PgnGame = game.parse().unwrap();
        bare.line = bare.to_game().moves().iter().copied().collect();
        assert_eq!(annotate(&game), annotate(&bare.to_string()));
    }
}

#[test]
fn what_the_user_made_of_an_old_note_stays() {
    let old = "1. e4 $4 {Mine. Blunder. This loses the game. Better was 1. a3. Was it? (Lossage) Also mine.}
        (1. a3 {Better line. (Lossage)}) (1. h3 {I like it.} h6 {Better line. (Lossage)})
        e5 $4 {[%eval 7.77] Blunder, as marked. Better was 1... a6. (Lossage)} *";
    let new = review(old).annotated();
    let [first, second] = &new.line.plies[..] else { panic!("{new}") };
    assert!(!first.nags.contains(&Nag::BLUNDER) && second.nags.contains(&Nag::BLUNDER));
    assert_eq!(first.comments[0], "Mine. This loses the game. Was it? Also mine.");
    assert_eq!(first.variations[0].plies[0].comments, ["I like it."]);
    assert_eq!(second.comments[0], "[%eval 7.77]");
}

#[test]
fn a_sacrifice_that_the_game_proves_is_no_error() {
    let text = from_fen("5r1k/6pp/7N/3Q4/8/8/8/6K1 w - -", "1. Qg8+ Rxg8 2. Nf7#");
    assert!(
        text.starts_with("1. Qg8+! Sound sacrifice.") && text.contains("White: accuracy 100%, 0 blunders"),
        "{text}"
    );
    assert!(text.contains("Black: no move to judge."), "{text}");
}

#[test]
fn a_win_that_is_thrown_away_by_rule_is_named() {
    let text = from_fen("7k/8/5K2/8/8/8/8/6Q1 w - -", "1. Qg6");
    assert!(text.starts_with("1. Qg6?? Blunder. This is stalemate: Black has no legal move, and the game is drawn. It also misses mate in 1: 1. Qg7#."), "{text}");
}

#[test]
fn a_plain_tactic_is_remarked_on_even_in_a_decided_game() {
    let text = from_fen("6k1/5ppp/8/8/8/8/8/RR2K3 w - -", "1. Kd2");
    assert!(text.starts_with("1. Kd2 Oversight. This misses a back-rank mate in 1"), "{text}");
    assert!(text.contains("Back-rank mate missed: 1. Kd2"), "{text}");
}

#[test]
fn a_rook_that_hangs_for_three_plies_gets_three_notes() {
    let review = review(r#"[FEN "1q4k1/5ppp/8/8/8/7P/5PP1/3R2K1 w - -"] 1. Rd6 h6 2. g3 Qxd6"#);
    for (turn, words) in review.turns.iter().zip(["puts the rook on d6", "misses 1... Qxd6", "leaves the rook on d6"]) {
        assert!(turn.error().is_some_and(|verdict| verdict.to_string().contains(words)), "{review}");
    }
}

#[test]
fn a_review_that_is_stopped_is_finished_in_haste_or_never_begun() {
    let (reviewer, signals) = (reviewer(4_000), Signals::default());
    let hasty = reviewer.review(ANNOTATED.parse().unwrap(), &signals, |_| signals.stop()).unwrap().to_string();
    assert!(hasty.contains("3... Nf6??") && hasty.contains("finished in haste"), "{hasty}");
    assert!(reviewer.review(ANNOTATED.parse().unwrap(), &signals, |_| {}).is_none());
}

#[test]
fn the_page_holds_the_users_text_as_text() {
    let mut page = Vec::new();
    HtmlReport::begin(&mut page).unwrap().add(&review(ANNOTATED)).unwrap();
    let page = String::from_utf8(page).unwrap();
    assert_eq!(page.matches("</script>").count(), page.matches("<script ").count());
    assert!(!page.contains("<b>x") && !page.contains("<i>Sicilian") && page.contains("Sicilian"));
    assert!(!page.contains("http:") && !page.contains("https:") && !page.contains("%clk"));
}

#[test]
fn escape_bytes_reach_neither_the_page_nor_the_summary() {
    let mut game: PgnGame = "1. f3 e5 2. g4 Qh4#".parse().unwrap();
    game.tags.set("White", "a\x1b[2Jb");
    game.line.plies[2].comments.push("c\u{9b}d\x07".into());
    let (review, mut page) = (reviewer(500).review(game, &Signals::default(), |_| {}).unwrap(), Vec::new());
    HtmlReport::begin(&mut page).unwrap().add(&review).unwrap();
    let all = String::from_utf8(page).unwrap() + &review.to_string();
    assert!(all.contains("a [2Jb") && !all.contains(['\x1b', '\u{9b}', '\x07']));
}

#[test]
fn a_move_that_the_user_has_judged_gets_no_second_glyph() {
    let game = review("1. f3 e5 2. g4? Qh4#").annotated();
    assert_eq!(game.line.plies[2].nags, [Nag::MISTAKE]);
    assert!(game.line.plies[2].comments[0].contains("allows mate in 1"), "{game}");
}

#[test]
fn a_man_that_the_winner_gives_up_to_simplify_is_not_called_lost() {
    let text = from_fen("8/5k2/2R5/7p/8/8/5P2/5K2 w - -", "1. Rc5 Kg6 2. Ke2 h4");
    assert!(!text.contains("rook"), "{text}");
}
