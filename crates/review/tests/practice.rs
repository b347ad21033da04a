//! Puzzles and second tries, in positions whose answers any search sees.

use std::num::NonZeroUsize;

use lossage_core::{Color, Signals};
use lossage_notation::pgn::PgnGame;
use lossage_notation::san;
use lossage_review::{Effort, Grade, Puzzle, PuzzlePage, Review, Reviewer};

const MISSED_MATE: &str = r#"[White "</script><b>x"] [FEN "4r1k1/4rppp/8/8/8/8/1Q3PPP/R5K1 b - - 0 30"] 30... h6 *"#;
const TWO_MATES: &str = r#"[FEN "6k1/5ppp/8/8/8/7q/8/RR2K3 w - - 0 1"] 1. Kd2 *"#;

fn reviewed(pgn: &str) -> (Reviewer, Review) {
    let reviewer = Reviewer::new(Effort::Nodes(10_000), NonZeroUsize::MIN).unwrap();
    let review = reviewer.review(pgn.parse().unwrap(), &Signals::default(), |_| {}).unwrap();
    (reviewer, review)
}

fn puzzles(pgn: &str, side: Color) -> Vec<Puzzle> {
    let (reviewer, review) = reviewed(pgn);
    reviewer.puzzles(&review, 7, side, &Signals::default())
}

#[test]
fn a_puzzle_is_a_game_whose_main_line_is_the_solution() {
    let pgn: PgnGame = puzzles(MISSED_MATE, Color::Black)[0].to_pgn().to_string().parse().unwrap();
    assert_eq!(san::line(pgn.start(), pgn.to_game().moves()), "30... Re1+ 31. Rxe1 Rxe1#");
    assert_eq!(pgn.tags.get("Result"), Some("0-1"));
    let tags = ["FEN", "White", "Theme", "SourceGame", "SourcePly"].map(|name| pgn.tags.get(name).unwrap());
    assert_eq!(tags, ["4r1k1/4rppp/8/8/8/8/1Q3PPP/R5K1 b - - 0 30", "</script><b>x", "backRankMate", "7", "1"]);
    assert_eq!(pgn.line.plies[0].variations[0].plies[0].mv, pgn.start().parse_coordinates("h7h6").ok());
}

#[test]
fn a_reviewed_game_gives_the_same_puzzles_when_it_is_read_back() {
    let (reviewer, review) = reviewed(MISSED_MATE);
    let read = Review::read(&review.annotated().to_string().parse().unwrap()).unwrap();
    let of = |review| reviewer.puzzles(review, 1, Color::Black, &Signals::default())[0].to_pgn().to_string();
    assert_eq!(of(&read), of(&review));
}

#[test]
fn only_the_players_errors_with_one_clearly_best_move_make_puzzles() {
    assert!(puzzles(MISSED_MATE, Color::White).is_empty());
    assert!(reviewed(TWO_MATES).1.turns[0].error().is_some() && puzzles(TWO_MATES, Color::White).is_empty());
    assert_eq!(puzzles(&TWO_MATES.replace("RR2K3", "R3K3"), Color::White).len(), 1);
}

#[test]
fn an_error_with_many_better_moves_is_set_as_its_refutation() {
    let pgn = puzzles("1. f3 e5 2. g4 *", Color::White)[0].to_pgn();
    assert_eq!(san::line(pgn.start(), pgn.to_game().moves()), "2... Qh4#");
    assert_eq!(["Refutes", "Orientation"].map(|name| pgn.tags.get(name).unwrap()), ["2. g4??", "black"]);
}

#[test]
fn a_chance_that_is_missed_twice_running_makes_one_puzzle() {
    let twice = r#"[FEN "6k1/5pp1/7p/3q4/8/2N5/5PPP/6K1 w - - 0 1"] 1. h3 Kh7 2. Kh2 *"#;
    assert!(reviewed(twice).1.turns.iter().all(|turn| turn.error().is_some()));
    assert_eq!(puzzles(twice, Color::White).len(), 1);
}

#[test]
fn a_try_is_the_solution_or_as_good_or_is_refuted() {
    let (reviewer, review) = reviewed(TWO_MATES);
    let question = reviewer.retry(&review, 0).unwrap();
    let answer =
        |text| reviewer.answer(&question, question.game().position().parse_coordinates(text).unwrap()).unwrap();
    let grades = [answer("a1a8").grade, answer("b1b8").grade];
    assert!(grades.contains(&Grade::Solution) && grades.contains(&Grade::Equal), "{grades:?}");
    for wrong in ["e1d2", "a1a3"].map(answer) {
        assert!(wrong.grade == Grade::Wrong && wrong.line.len() > 1 && !wrong.text.contains("8#"), "{wrong:?}");
    }
    assert!(answer("e1d2").text.contains("the move of the game"));
}

#[test]
fn the_page_has_an_answer_to_every_legal_move_and_holds_names_as_text() {
    let (mut puzzles, mut bytes) = (puzzles(MISSED_MATE, Color::Black), Vec::new());
    let mut page = PuzzlePage::begin(&mut bytes).unwrap();
    assert!(page.add(&puzzles[0]).is_err());
    reviewed(MISSED_MATE).0.prepare_puzzles(&mut puzzles);
    page.add(&puzzles[0]).unwrap();
    let page = String::from_utf8(bytes).unwrap();
    let json = page.rsplit_once("class=\"puzzle\">").unwrap().1.split_once("</script>").unwrap().0;
    let json: serde_json::Value = serde_json::from_str(json).unwrap();
    assert_eq!(json["title"], "</script><b>x – Black");
    let legal = puzzles[0].to_pgn().start().legal_moves().len();
    assert_eq!(json["questions"][0]["tries"].as_array().unwrap().len(), legal);
}
