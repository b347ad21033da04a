//! A win of material, cut at the first point where it is plain and lasts.

use std::fmt;

use lossage_core::{Color, Game, Move, PieceKind, Position};
use lossage_notation::san;

use super::{Lesson, Theme};
use crate::explain::material::{PAWN, settled};
use crate::explain::variation::play;
use crate::geometry::balance;
use crate::wording::{and_list, so_many};

/// A win must show within so many plies, and that of a mere pawn sooner: the end of a searched line is uncertain.
const PLIES_TO_WIN: usize = 7;
const PLIES_TO_WIN_A_PAWN: usize = 5;
/// It must then stand for so many more.
const PLIES_TO_KEEP: usize = 4;
/// A win that takes longer is believed only if the line goes on after it.
const PLAIN_PLIES: usize = 3;

pub(super) struct Win {
    line: Game,
    /// The moves with their recaptures.
    notation: String,
    /// The position that the gain is counted from.
    reference: Position,
    end: Position,
}

/// The lead of `color` in material once the tactics of a line have played out.
pub(super) fn lasting_balance(line: &Game, color: Color) -> i32 {
    balance(&after_exchange(line, PLIES_TO_WIN + 2), color)
}

/// The position after so many plies and any recaptures. A recapture that the line passes over is taken to be bad.
fn after_exchange(line: &Game, plies: usize) -> Position {
    let end = end_of_exchange(line.moves(), plies);
    if end == line.moves().len() { settled(line, end) } else { line.positions()[end] }
}

fn end_of_exchange(moves: &[Move], plies: usize) -> usize {
    let goes_on = |end: usize| !moves[end - 1].is_quiet() && moves[end].to() == moves[end - 1].to();
    (plies..moves.len()).find(|&end| !goes_on(end)).unwrap_or(moves.len())
}

impl Win {
    /// What the side that starts a line wins by it, over what it had in `reference`.
    pub(super) fn find(line: &Game, reference: &Position) -> Option<Self> {
        let (start, moves) = (&line.positions()[0], line.moves());
        let us = start.side_to_move();
        let gain = |plies: usize| balance(&after_exchange(line, plies), us) - balance(reference, us);
        let lasts = |&plies: &usize| {
            let our_turns = ((plies | 1)..=plies + PLIES_TO_KEEP).step_by(2);
            // Who wins a piece may lose a stray pawn, and has still won a piece.
            let allowance = if gain(plies) >= 3 * PAWN { PAWN } else { 0 };
            our_turns.map(gain).all(|later| later >= gain(plies) - allowance)
        };
        let is_believable = |&plies: &usize| {
            let least = if plies <= PLIES_TO_WIN_A_PAWN { PAWN } else { 2 * PAWN };
            !moves[plies - 1].is_quiet() && gain(plies) >= least && (plies <= PLAIN_PLIES || plies + 2 <= moves.len())
        };
        let points: Vec<_> = (1..=moves.len().min(PLIES_TO_WIN)).filter(is_believable).filter(lasts).collect();
        let most = points.iter().map(|&plies| gain(plies)).max()?;
        let plies = points.into_iter().find(|&plies| 2 * gain(plies) >= most)?;
        // A win that the opponent's capture begins is made by the recapture.
        let plies = if plies == 2 { end_of_exchange(moves, 2).min(3) } else { plies };
        Some(Self {
            line: play(start, &moves[..plies]),
            notation: san::line(start, &moves[..end_of_exchange(moves, plies)]),
            reference: *reference,
            end: after_exchange(line, plies),
        })
    }

    /// The moves as far as the one that wins.
    pub(super) const fn line(&self) -> &Game {
        &self.line
    }

    pub(super) fn start(&self) -> &Position {
        &self.line.positions()[0]
    }

    /// Whether it is one capture, of a man that is plainly en prise.
    pub(super) fn is_immediate(&self) -> bool {
        matches!(self.line.moves(), &[capture] if self.start().exchange_value(capture) > 0)
    }

    /// Whether the gain is counted from before a capture of the opponent's.
    pub(super) fn repays_a_capture(&self) -> bool {
        self.reference.occupied().len() > self.start().occupied().len()
    }

    pub(super) fn material(&self) -> i32 {
        let us = self.start().side_to_move();
        balance(&self.end, us) - balance(&self.reference, us)
    }

    pub(super) fn notation(&self) -> &str {
        &self.notation
    }

    pub(super) fn first_move(&self) -> String {
        san::line(self.start(), &self.line.moves()[..1])
    }

    /// The men that change hands; none if the gain is a promoted pawn.
    pub(super) fn spoils(&self) -> Option<Spoils> {
        let us = self.start().side_to_move();
        let growth = |color, kind| {
            self.end.pieces(color, kind).len() as isize - self.reference.pieces(color, kind).len() as isize
        };
        let promotes = self.line.moves().iter().step_by(2).filter_map(|mv| mv.promotion());
        if promotes.into_iter().any(|kind| growth(us, kind) > 0) {
            return None;
        }
        Some(Spoils(PieceKind::ALL.map(|kind| growth(us, kind) - growth(!us, kind))))
    }

    pub(super) fn into_lesson(self, theme: Theme, text: String) -> Lesson {
        Lesson { theme, text, plies: self.line.moves().len(), material: Some(self.material()) }
    }
}

/// For each kind of man, how many more were won than lost. It is displayed as `the exchange for a pawn`.
pub(super) struct Spoils([isize; 6]);

impl Spoils {
    /// `it` if the spoils are one man of this kind and no more.
    pub(super) fn or_it(&self, kind: PieceKind) -> String {
        let is_just_that = self.0 == PieceKind::ALL.map(|other| isize::from(other == kind));
        if is_just_that { "it".to_owned() } else { self.to_string() }
    }
}

impl fmt::Display for Spoils {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [pawns, knights, bishops, rooks, queens, _] = self.0;
        let minors = knights + bishops;
        let is_the_exchange = (rooks, minors, queens) == (1, -1, 0);
        let list = |sign: isize| {
            let some = |count: isize| usize::try_from(sign * count).ok().filter(|&count| count > 0);
            let named = |count, kind| some(count).map(|count| so_many(count, kind));
            let queens = if sign * queens == 1 { Some("the queen".into()) } else { named(queens, PieceKind::Queen) };
            let minors = some(minors).map(|count| match (knights, bishops, count) {
                (_, 0, _) => so_many(count, PieceKind::Knight),
                (0, _, _) => so_many(count, PieceKind::Bishop),
                _ => so_many(count, "piece"),
            });
            let pieces = if is_the_exchange {
                [(sign > 0).then(|| "the exchange".into()), None, None]
            } else {
                [queens, named(rooks, PieceKind::Rook), minors]
            };
            and_list(&pieces.into_iter().chain([named(pawns, PieceKind::Pawn)]).flatten().collect::<Vec<_>>())
        };
        match (list(1), list(-1)) {
            (won, given) if given.is_empty() => formatter.write_str(&won),
            (won, given) => write!(formatter, "{won} for {given}"),
        }
    }
}
