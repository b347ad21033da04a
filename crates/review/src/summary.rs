//! How one side played.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use lossage_core::Color;
use lossage_tactics::Theme;

use crate::judgement::Judgement;
use crate::remark::Lapse;
use crate::review::{Stakes, Turn};

/// A move's accuracy halves with each so many points that it loses.
const HALVING_LOSS: f64 = 10.0;
/// Within so many points of a sure win or loss, a game is decided.
const DECIDED_MARGIN: f64 = 3.0;

pub(crate) struct Summary {
    pub(crate) side: Color,
    /// In percent; none if the side never had a choice.
    pub(crate) accuracy: Option<u8>,
    pub(crate) counts: [(Judgement, usize); 3],
    /// The most frequent comes first.
    pub(crate) habits: Vec<Habit>,
}

/// A kind of tactic that a side allowed or missed, and where.
pub(crate) struct Habit {
    lapse: Lapse,
    theme: Theme,
    pub(crate) turns: Vec<usize>,
}

impl Summary {
    pub(crate) fn of(turns: &[Turn], side: Color) -> Self {
        let own = || turns.iter().enumerate().filter(|(_, turn)| turn.before.side_to_move() == side);
        let remarks = || own().filter_map(|(index, turn)| Some((index, turn.remark.as_ref()?)));
        let count = |judgement| remarks().filter(|(_, remark)| remark.judgement == Some(judgement)).count();
        let mut places = BTreeMap::<_, Vec<_>>::new();
        for (index, remark) in remarks() {
            remark.themes.iter().for_each(|&theme| places.entry(theme).or_default().push(index));
        }
        let habits = places.into_iter().map(|((lapse, theme), turns)| Habit { lapse, theme, turns });
        let mut habits: Vec<_> = habits.collect();
        habits.sort_by_key(|habit| Reverse(habit.turns.len()));
        let stakes: Vec<_> = own().filter_map(|(_, turn)| turn.stakes).collect();
        let counts = Judgement::ALL.map(|judgement| (judgement, count(judgement)));
        Self { side, accuracy: accuracy(&stakes), counts, habits }
    }
}

/// Any move is perfect once the game is decided, so such moves count only if there are no others.
fn accuracy(stakes: &[Stakes]) -> Option<u8> {
    let is_open = |stakes: &&Stakes| stakes.best > DECIDED_MARGIN && stakes.best - stakes.lost < 100.0 - DECIDED_MARGIN;
    let open: Vec<_> = stakes.iter().filter(is_open).copied().collect();
    let counted = if open.is_empty() { stakes } else { &open };
    let total: f64 = counted.iter().map(|stakes| 100.0 * (-stakes.lost / HALVING_LOSS).exp2()).sum();
    (!counted.is_empty()).then(|| (total / counted.len() as f64).round() as u8)
}

/// `White: accuracy 87%, 1 blunder, 0 mistakes, 2 inaccuracies.`
impl fmt::Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(accuracy) = self.accuracy else { return write!(formatter, "{}: no move to judge.", self.side) };
        write!(formatter, "{}: accuracy {accuracy}%", self.side)?;
        for (judgement, count) in self.counts {
            write!(formatter, ", {count} {}", judgement.noun(count))?;
        }
        formatter.write_str(".")
    }
}

/// `Fork allowed`, `Hanging piece missed`.
impl fmt::Display for Habit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut theme = self.theme.to_string();
        theme[..1].make_ascii_uppercase();
        match (self.lapse, self.theme) {
            (Lapse::Allowed, Theme::HangingPiece) => formatter.write_str("Piece left hanging"),
            (Lapse::Allowed, Theme::HangingPawn) => formatter.write_str("Pawn left hanging"),
            (Lapse::Allowed, _) => write!(formatter, "{theme} allowed"),
            (Lapse::Missed, _) => write!(formatter, "{theme} missed"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_in_a_decided_game_do_not_pad_the_accuracy() {
        let of = |moves: &[(f64, f64)]| {
            accuracy(&moves.iter().map(|&(best, lost)| Stakes { best, lost }).collect::<Vec<_>>())
        };
        assert_eq!(of(&[(50.0, 0.0), (50.0, 10.0)]), Some(75));
        assert_eq!(of(&[(50.0, 0.0), (50.0, 10.0), (1.0, 0.0), (100.0, 1.0)]), Some(75));
        assert_eq!(of(&[(100.0, 0.0), (100.0, 20.0)]), Some(25));
        assert_eq!(of(&[(100.0, 0.0)]), Some(100));
        assert_eq!(of(&[]), None);
    }
}
