//! Ending a game early, where both engines agree on its result.

use std::fmt;
use std::num::NonZeroU16;

use lossage_core::{Color, Position};
use lossage_notation::pgn::GameResult;

use crate::client::Score;

#[derive(Clone, Copy, clap::Args)]
pub(super) struct Adjudication {
    /// End a game once both engines have the same side ahead by this much [default: never]
    #[arg(long, value_name = "CENTIPAWNS", value_parser = clap::value_parser!(u16).range(1..))]
    resign_score: Option<u16>,
    /// The moves in a row for which each engine must say so
    #[arg(long, value_name = "N", default_value = "3", requires = "resign_score")]
    resign_moves: NonZeroU16,
    /// Draw a game once both engines have it level to within this much [default: never]
    #[arg(long, value_name = "CENTIPAWNS")]
    draw_score: Option<u16>,
    /// The moves in a row for which each engine must say so
    #[arg(long, value_name = "N", default_value = "8", requires = "draw_score")]
    draw_moves: NonZeroU16,
    /// The first move number at which a game may be drawn
    #[arg(long, value_name = "N", default_value_t = 40, requires = "draw_score")]
    draw_from: u32,
}

impl Adjudication {
    /// `scores` are those of the moves that led to `position`, the latest first, each for the side that moved.
    pub(super) fn verdict(
        &self,
        position: &Position,
        scores: &(impl Iterator<Item = Option<Score>> + Clone),
    ) -> Option<GameResult> {
        let agree = |moves: NonZeroU16, side: Color, holds: &dyn Fn(i64) -> bool| {
            let signs = if side == position.side_to_move() { [-1, 1] } else { [1, -1] };
            let for_side = scores.clone().zip(signs.into_iter().cycle());
            let for_side = for_side.map_while(|(score, sign)| Some(score?.centipawns() * sign));
            let plies = 2 * usize::from(moves.get());
            for_side.take(plies).filter(|&score| holds(score)).count() == plies
        };
        let is_winning = |&side: &Color| {
            self.resign_score.is_some_and(|least| agree(self.resign_moves, side, &|score| score >= least.into()))
        };
        let is_level = |most: u16| agree(self.draw_moves, Color::White, &|score| score.abs() <= most.into());
        let is_drawn = position.fullmove_number() >= self.draw_from && self.draw_score.is_some_and(is_level);
        Color::ALL.into_iter().find(is_winning).map(GameResult::Win).or(is_drawn.then_some(GameResult::Draw))
    }
}

impl fmt::Display for Adjudication {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { resign_score, resign_moves, draw_score, draw_moves, draw_from } = self;
        let rules = [
            resign_score.map(|score| format!("win at {score} cp for {resign_moves} moves")),
            draw_score.map(|score| format!("draw within {score} cp for {draw_moves} moves from move {draw_from}")),
        ];
        match rules.into_iter().flatten().collect::<Vec<_>>().as_slice() {
            [] => formatter.write_str("none"),
            rules => write!(formatter, "{}, by both engines", rules.join(", ")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// White is to move, so the latest score, the first here, is Black's.
    fn verdict(move_number: u32, scores: &[Option<i32>]) -> Option<GameResult> {
        let two = NonZeroU16::new(2).unwrap();
        let (resign_score, draw_score) = (Some(500), Some(10));
        let rules = Adjudication { resign_score, resign_moves: two, draw_score, draw_moves: two, draw_from: 40 };
        let position = format!("r3k3/8/8/8/8/8/8/R3K3 w - - 0 {move_number}").parse().unwrap();
        rules.verdict(&position, &scores.iter().map(|score| score.map(Score::Centipawns)))
    }

    #[test]
    fn a_win_needs_both_engines_for_long_enough() {
        assert_eq!(verdict(9, &[-500, 600, -700, 800, 0].map(Some)), Some(GameResult::Win(Color::White)));
        assert_eq!(verdict(9, &[500, -600, 700, -800].map(Some)), Some(GameResult::Win(Color::Black)));
        assert_eq!(verdict(9, &[-500, 600, -700].map(Some)), None);
        assert_eq!(verdict(9, &[-500, 600, -499, 800].map(Some)), None);
        assert_eq!(verdict(9, &[500, 600, 700, 800].map(Some)), None);
        assert_eq!(verdict(9, &[Some(-500), None, Some(-700), Some(800), Some(-800)]), None);
    }

    #[test]
    fn a_draw_also_needs_a_late_move() {
        assert_eq!(verdict(40, &[10, -10, 0, 3].map(Some)), Some(GameResult::Draw));
        assert_eq!(verdict(39, &[10, -10, 0, 3].map(Some)), None);
        assert_eq!(verdict(40, &[10, -11, 0, 3].map(Some)), None);
    }
}
