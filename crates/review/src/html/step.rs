//! A button that shows a position, with all that the board draws for it.

use askama::Template;
use lossage_core::{Color, Move, Position, Square};
use lossage_notation::pgn::{Line, Nag, Ply};
use lossage_notation::{move_number, san};
use lossage_tactics::{Weakness, WeaknessKind, weaknesses};

use crate::annotation::prose;

#[derive(Template)]
#[template(path = "step.html")]
pub(super) struct Step {
    /// The number before the move, where one is due.
    pub(super) number: String,
    pub(super) name: String,
    /// The glyphs after it.
    pub(super) signs: String,
    /// The first field of FEN.
    board: String,
    /// The move, from square to square.
    arrow: String,
    /// Words such as `c3:pinned`.
    marks: String,
    /// What the user has written on the move.
    pub(super) comment: String,
    /// What only a move of the main line has.
    pub(super) rating: Option<Rating>,
}

pub(super) struct Rating {
    /// White's part of the evaluation bar, in percent.
    pub(super) share: f64,
    /// The class of its remark, if it has one.
    pub(super) kind: String,
    /// The better move, from square to square.
    pub(super) better: String,
}

impl askama::filters::HtmlSafe for Step {}

impl Step {
    pub(super) fn start(position: &Position, comments: &[String]) -> Self {
        Self::showing(position, None, "Start".into(), comments)
    }

    pub(super) fn of(before: &Position, ply: &Ply) -> Self {
        let after = ply.after(before).unwrap_or(*before);
        let name = ply.mv.map_or_else(|| "--".into(), |mv| san::write(before, mv).to_string());
        // A man that has just taken its own worth is being exchanged, and does not hang.
        let exchanged = ply.mv.filter(|&mv| mv.is_capture() && before.exchange_value(mv) >= 0).map(Move::to);
        Self {
            signs: ply.nags.iter().copied().filter_map(Nag::sign).collect::<Vec<_>>().join(" "),
            arrow: ply.mv.map(arrow).unwrap_or_default(),
            ..Self::showing(&after, exchanged, name, &ply.comments)
        }
    }

    /// The numbered steps of a variation.
    pub(super) fn along(start: &Position, line: &Line) -> Vec<Self> {
        let numbered = |(index, (before, ply)): (usize, (Position, &Ply))| {
            let is_numbered = index == 0 || before.side_to_move() == Color::White;
            let number = if is_numbered { move_number(&before).to_string() } else { String::new() };
            Self { number, ..Self::of(&before, ply) }
        };
        line.walk(start).enumerate().map(numbered).collect()
    }

    fn showing(position: &Position, exchanged: Option<Square>, name: String, comments: &[String]) -> Self {
        Self {
            number: String::new(),
            name,
            signs: String::new(),
            board: position.to_string().split(' ').next().unwrap_or_default().to_owned(),
            arrow: String::new(),
            marks: marks(position, exchanged),
            comment: prose(comments),
            rating: None,
        }
    }
}

/// Castling is drawn as the king's move.
pub(super) fn arrow(mv: Move) -> String {
    let to = mv.castling().map_or(mv.to(), |side| side.king_destination(mv.from().rank()));
    format!("{}{to}", mv.from())
}

fn marks(position: &Position, exchanged: Option<Square>) -> String {
    let word = |Weakness { square, kind, .. }| match kind {
        WeaknessKind::Hanging if Some(square) != exchanged => Some(format!("{square}:hangs")),
        WeaknessKind::Pinned => Some(format!("{square}:pinned")),
        WeaknessKind::Trapped if Some(square) != exchanged => Some(format!("{square}:trapped")),
        _ => None,
    };
    let sides = Color::ALL.into_iter().filter(|_| position.has_legal_move());
    let check = position.in_check().then(|| format!("{}:check", position.king(position.side_to_move())));
    sides.flat_map(|side| weaknesses(position, side)).filter_map(word).chain(check).collect::<Vec<_>>().join(" ")
}
