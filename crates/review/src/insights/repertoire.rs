//! The player's own lines, and where a game leaves them.

use std::collections::HashMap;
use std::sync::Arc;

use lossage_core::{Color, Key, Move, Position};
use lossage_notation::pgn::{Line, PgnGame};
use lossage_notation::san;
use serde::Serialize;

use super::OwnGame;
use super::record::Example;

/// The positions of a player's lines with each colour, and the moves that they have there.
#[derive(Debug, Default)]
pub struct Repertoire([HashMap<Key, Vec<Move>>; 2]);

/// Who took a game out of the lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Leaver {
    Player,
    Opponent,
    /// The line ended, or the game did.
    Nobody,
}

/// The move after the last position that a game shares with the lines.
#[derive(Clone, Debug)]
pub(super) struct Departure {
    pub(super) left_by: Leaver,
    pub(super) example: Option<Arc<Example>>,
    /// What the lines have instead.
    pub(super) expected: Vec<String>,
}

impl Repertoire {
    /// Adds a game with all its variations. They are for the colour that its `Orientation` tag names, as in a study of
    /// Lichess. Without one, lines that branch only at one side's moves are the other's, and the rest are for both.
    pub fn add(&mut self, game: &PgnGame) {
        /// Fewer may be the player's own choices.
        const TELLING_BRANCHES: usize = 3;
        let (mut steps, mut branches) = (Vec::new(), [0, 0]);
        let mut lines: Vec<(Position, &Line)> = vec![(*game.start(), &game.line)];
        while let Some((start, line)) = lines.pop() {
            for (before, ply) in line.walk(&start) {
                lines.extend(ply.variations.iter().map(|variation| (before, variation)));
                branches[before.side_to_move().index()] += ply.variations.len();
                steps.extend(ply.mv.map(|mv| (before.key(), mv, before.after(mv).key())));
            }
        }
        let orientation = game.tags.get("Orientation").unwrap_or_default();
        let named = Color::ALL.into_iter().find(|side| orientation.eq_ignore_ascii_case(&side.to_string()));
        let is_evident = |side: &Color| branches[side.index()] == 0 && branches[(!*side).index()] >= TELLING_BRANCHES;
        let owner = named.or_else(|| Color::ALL.into_iter().find(is_evident));
        for side in Color::ALL.into_iter().filter(|&side| owner.is_none_or(|owner| owner == side)) {
            let positions = &mut self.0[side.index()];
            for &(before, mv, after) in &steps {
                let moves = positions.entry(before).or_default();
                if !moves.contains(&mv) {
                    moves.push(mv);
                }
                positions.entry(after).or_default();
            }
        }
    }

    /// A game that comes back by another order of moves has not left. There is none if it was never in the lines.
    pub(super) fn departure(
        &self,
        own: &OwnGame,
        example: impl Fn(usize) -> Option<Arc<Example>>,
    ) -> Option<Departure> {
        let (game, positions) = (own.review.game.to_game(), &self.0[own.side.index()]);
        let known = |index| Some((index, positions.get(&game.position_at(index).key())?));
        let (index, moves) = (0..=game.ply()).rev().find_map(known)?;
        let (position, example) = (game.position_at(index), example(index));
        let left_by = match position.side_to_move() {
            _ if moves.is_empty() || example.is_none() => Leaver::Nobody,
            side if side == own.side => Leaver::Player,
            _ => Leaver::Opponent,
        };
        Some(Departure { left_by, example, expected: moves.iter().map(|&mv| san::line(position, &[mv])).collect() })
    }
}
