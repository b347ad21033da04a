//! The result of a review.

use std::fmt;

use lossage_core::{Color, Position, Score};
use lossage_notation::pgn::PgnGame;
use lossage_notation::{move_number, san};

use crate::analysis::{Analysis, Minimax};
use crate::annotation;
use crate::judgement::{Judgement, points, points_lost};
use crate::remark::Remark;
use crate::summary::Summary;

pub(crate) const HASTE: &str = "This review was interrupted, and finished in haste.";

/// A reviewed game. It is displayed as plain text: a paragraph on each error, and then each side's summary.
#[derive(Clone, Debug)]
pub struct Review {
    /// The game as the user gave it, less any earlier review.
    pub(crate) game: PgnGame,
    /// The worth of the first position, for White.
    pub(crate) start_score: Score,
    /// One for each ply of the main line.
    pub(crate) turns: Vec<Turn>,
    pub(crate) is_hasty: bool,
}

/// One ply of the main line.
#[derive(Clone, Debug)]
pub(crate) struct Turn {
    pub(crate) before: Position,
    /// The move with its number, and the sign of its judgement.
    pub(crate) name: String,
    /// The worth of the position after it, for White.
    pub(crate) score: Score,
    /// None if the player had no choice.
    pub(crate) stakes: Option<Stakes>,
    pub(crate) remark: Option<Remark>,
}

/// In points of expected score, for the mover.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stakes {
    pub(crate) best: f64,
    pub(crate) lost: f64,
}

impl Review {
    pub(crate) fn new(game: PgnGame, Analysis { minimax, is_hasty }: &Analysis) -> Self {
        let turns = (0..minimax.game().ply()).map(|index| Turn::new(minimax, index)).collect();
        Self { start_score: for_white(minimax.value(0), game.start()), game, turns, is_hasty: *is_hasty }
    }

    /// The game with all that it had, and with the review's glyphs, evaluations, comments and variations.
    pub fn annotated(&self) -> PgnGame {
        annotation::add(self)
    }

    pub(crate) fn summaries(&self) -> [Summary; 2] {
        Color::ALL.map(|side| Summary::of(&self.turns, side))
    }
}

impl Turn {
    fn new(minimax: &Minimax, index: usize) -> Self {
        let game = minimax.game();
        let (before, remark) = (*game.position_at(index), Remark::on(minimax, index));
        let mv = game.move_at(index).map_or_else(|| "--".to_owned(), |mv| san::write(&before, mv).to_string());
        let sign = remark.as_ref().and_then(|remark| remark.judgement).map_or("", Judgement::sign);
        let stakes = minimax.alternative(index).zip(minimax.played_score(index)).map(|(alternative, played)| Stakes {
            best: points(minimax.value(index), &before),
            lost: points_lost(alternative.score, played, &before),
        });
        let score = for_white(minimax.value(index + 1), game.position_at(index + 1));
        Self { before, name: format!("{} {mv}{sign}", move_number(&before)), score, stakes, remark }
    }
}

/// A score of the side to move, as White sees it.
pub(crate) fn for_white(score: Score, position: &Position) -> Score {
    if position.side_to_move() == Color::White { score } else { -score }
}

impl fmt::Display for Review {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Turn { before, name, remark, .. } in &self.turns {
            let Some(remark) = remark else { continue };
            writeln!(formatter, "{name} {}. {}", Remark::label(remark.judgement), remark.text)?;
            for (heading, line) in [("Refutation", remark.refutation.as_ref()), ("Better", Some(&remark.better))] {
                let Some(line) = line else { continue };
                let (moves, score) = (san::line(before, &line.moves), for_white(line.score, before));
                writeln!(formatter, "  {heading}: {moves} ({score})")?;
            }
            writeln!(formatter)?;
        }
        for summary in self.summaries() {
            writeln!(formatter, "{summary}")?;
            for habit in &summary.habits {
                let moves: Vec<_> = habit.turns.iter().map(|&index| self.turns[index].name.as_str()).collect();
                writeln!(formatter, "  {habit}: {}", moves.join(", "))?;
            }
        }
        if self.is_hasty { writeln!(formatter, "{HASTE}") } else { Ok(()) }
    }
}
