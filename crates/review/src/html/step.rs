//! A button that shows a move, with all that the board draws for it, and the lines that are made of such buttons.

use askama::Template;
use lossage_core::{Color, Move, Position, Score, Square};
use lossage_notation::pgn::{Line, Nag, Ply};
use lossage_notation::{move_number, san};
use lossage_tactics::{Finding, Weakness, WeaknessKind, weaknesses};

use super::graph::whites_share;
use crate::annotation::prose;
use crate::review::for_white;

/// Variations within variations are shown to this depth, and a sign stands for the rest.
const DEEPEST_VARIATION: usize = 8;

#[derive(Default, Template)]
#[template(path = "step.html")]
pub(super) struct Step {
    /// The number before the move, where one is due.
    number: String,
    /// The move, with any `!` and `?`.
    pub(super) name: String,
    /// Its other glyphs, which must not be read as a part of the move.
    pub(super) assessment: String,
    code: String,
    /// Words such as `c3:pinned`.
    marks: String,
    /// What the user has written on the move.
    pub(super) comment: String,
    /// For White. The user's own variations have none.
    pub(super) score: Option<Score>,
    /// The class of its mark or its praise, and the sign of that on the board.
    pub(super) kind: &'static str,
    pub(super) badge: &'static str,
    /// The code of the better move.
    pub(super) better: String,
    /// The arrow keys reach the others.
    is_tab_stop: bool,
}

/// A part of a line.
pub(super) enum Token {
    Step(Box<Step>),
    Comment(String),
    /// The brackets of a variation, which stands in for the last step before them.
    Open,
    Close,
    Omission,
}

impl askama::filters::HtmlSafe for Step {}

impl Step {
    pub(super) fn start(position: &Position, comments: &[String]) -> Self {
        Self { name: "Start".into(), marks: marks(position, None), comment: prose(comments), ..Self::default() }
    }

    pub(super) fn of(before: &Position, ply: &Ply) -> Self {
        let name = ply.mv.map_or_else(|| "--".into(), |mv| san::write(before, mv).to_string());
        // A man that has just taken its own worth is being exchanged, and does not hang.
        let exchanged = ply.mv.filter(|&mv| mv.is_capture() && before.exchange_value(mv) >= 0).map(Move::to);
        let text = |nag: &Nag| nag.sign().map_or_else(|| nag.to_string(), str::to_owned);
        let mut signs: Vec<_> = ply.nags.iter().map(text).collect();
        let suffix = signs.iter().position(|sign| sign.starts_with(['!', '?'])).map(|index| signs.remove(index));
        Self {
            name: name + &suffix.unwrap_or_default(),
            assessment: signs.join(" "),
            code: ply.mv.map(code).unwrap_or_default(),
            marks: marks(&ply.after(before).unwrap_or(*before), exchanged),
            comment: prose(&ply.comments),
            ..Self::default()
        }
    }
}

/// One of the user's variations, with those inside it.
pub(super) fn variation(start: &Position, line: &Line, depth: usize) -> Vec<Token> {
    let comment = |text: String| (!text.is_empty()).then_some(Token::Comment(text));
    let mut tokens = Vec::from_iter(comment(prose(&line.comments)));
    for (index, (before, ply)) in line.walk(start).enumerate() {
        let is_numbered = before.side_to_move() == Color::White || !matches!(tokens.last(), Some(Token::Step(_)));
        let number = if is_numbered { move_number(&before).to_string() } else { String::new() };
        let step = Step { number, is_tab_stop: index == 0, ..Step::of(&before, ply) };
        let note = comment(step.comment.clone());
        tokens.extend([Token::Step(Box::new(step))].into_iter().chain(note));
        for inner in &ply.variations {
            if depth == DEEPEST_VARIATION {
                tokens.push(Token::Omission);
                break;
            }
            tokens.extend([Token::Open].into_iter().chain(variation(&before, inner, depth + 1)).chain([Token::Close]));
        }
    }
    tokens
}

/// A line of best play. Its score holds all along it, but a mate draws nearer.
pub(super) fn found(start: &Position, line: &Finding) -> Vec<Token> {
    let mut tokens = variation(start, &line.moves.iter().copied().collect(), 0);
    for (index, token) in (0..).zip(&mut tokens) {
        let left =
            |moves: i32| if moves > 0 { (moves - 1 - index / 2).max(0) } else { (moves + (index + 1) / 2).min(0) };
        let score = match line.score.mate_moves().map(|moves| (moves > 0, left(moves))) {
            Some((true, 0)) => -Score::from_mate_moves(0),
            Some((_, moves)) => Score::from_mate_moves(moves),
            None => line.score,
        };
        if let Token::Step(step) = token {
            step.score = Some(for_white(score, start));
        }
    }
    tokens
}

/// The first field of FEN.
pub(crate) fn board(position: &Position) -> String {
    position.to_string().split(' ').next().unwrap_or_default().to_owned()
}

/// A move as `board.js` plays it: `g1f3`, `e7e8q`, and castling as the king's move and the rook's, `e1g1h1f1`.
pub(crate) fn code(mv: Move) -> String {
    let (from, to) = (mv.from(), mv.to());
    match (mv.castling(), mv.promotion()) {
        (Some(side), _) => {
            format!("{from}{}{to}{}", side.king_destination(from.rank()), side.rook_destination(from.rank()))
        }
        (None, Some(kind)) => format!("{from}{to}{}", kind.letter().to_ascii_lowercase()),
        (None, None) => format!("{from}{to}"),
    }
}

pub(super) fn score_text(score: Score) -> String {
    match score.mate_moves() {
        Some(0) => "Mate".into(),
        _ if score == Score::DRAW => "0.00".into(),
        _ => score.to_string().replace('-', "−"),
    }
}

pub(super) fn check(position: &Position) -> Option<String> {
    position.in_check().then(|| format!("{}:check", position.king(position.side_to_move())))
}

fn marks(position: &Position, exchanged: Option<Square>) -> String {
    let word = |side: Color, Weakness { square, kind, .. }| {
        // A piece with no safe square is only cramped until something attacks it.
        let is_attacked = !(position.attackers(square, position.occupied()) & position.by_color(!side)).is_empty();
        match kind {
            WeaknessKind::Hanging if Some(square) != exchanged => Some(format!("{square}:hangs")),
            WeaknessKind::Pinned => Some(format!("{square}:pinned")),
            WeaknessKind::Trapped if Some(square) != exchanged && is_attacked => Some(format!("{square}:trapped")),
            _ => None,
        }
    };
    let sides = Color::ALL.into_iter().filter(|_| position.has_legal_move());
    let words = sides.flat_map(|side| weaknesses(position, side).into_iter().filter_map(move |it| word(side, it)));
    words.chain(check(position)).collect::<Vec<_>>().join(" ")
}
