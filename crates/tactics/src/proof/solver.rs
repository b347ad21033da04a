//! An exhaustive search that says whether a goal can be forced in so many moves. It prunes nothing that could matter.

use std::cmp::Reverse;
use std::collections::HashMap;

use lossage_core::{Bitboard, Game, Key, Move, PieceKind, Position, attacks};

use super::material::{Killers, MaterialSearch, gain, taken_by};
use super::{Limit, MAX_MOVES};

const FIFTY_MOVES: u16 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    Mate,
    /// At least so much material, or mate.
    Gain(i32),
}

/// What is left of a limit.
pub(super) struct Budget {
    limit: Limit,
    left: u64,
}

impl Budget {
    pub(super) fn new(limit: Limit) -> Self {
        let (Limit::Positions(left) | Limit::Answers(left) | Limit::Moves(left)) = limit;
        Self { limit, left }
    }

    pub(super) fn spend(&mut self, amount: u64) -> Result<(), Limit> {
        self.left = self.left.checked_sub(amount).ok_or(self.limit)?;
        Ok(())
    }
}

/// What is known of a position with the attacker to move.
#[derive(Clone, Copy, Default)]
struct Bounds {
    fails_in: u8,
    wins_in: Option<u8>,
}

pub(super) struct Solver {
    pub(super) goal: Goal,
    pub(super) budget: Budget,
    start: Position,
    /// The positions that the game has seen twice, so that the defender claims a draw in them.
    repeated: Vec<Key>,
    /// By position, and by its halfmove clock if the fifty-move rule is within reach.
    table: HashMap<(Key, u16), Bounds>,
    standing: HashMap<Key, bool>,
    /// The attack and the defence that last worked, by the moves that are left.
    attack_killers: [Option<Move>; MAX_MOVES as usize + 1],
    defence_killers: [Option<Move>; MAX_MOVES as usize + 1],
    material_killers: Killers,
    /// How often a defence has held, by its two squares.
    history: Vec<[u32; 64]>,
}

impl Solver {
    pub(super) fn new(game: &Game, goal: Goal, budget: Budget) -> Self {
        let start = *game.position();
        let reversible = game.positions().iter().rev().take(usize::from(start.halfmove_clock()) + 1);
        let mut keys: Vec<_> = reversible.map(Position::key).collect();
        keys.sort_unstable();
        Self {
            goal,
            budget,
            start,
            repeated: keys.chunk_by(Key::eq).filter(|same| same.len() > 1).map(|same| same[0]).collect(),
            table: HashMap::new(),
            standing: HashMap::new(),
            attack_killers: [None; _],
            defence_killers: [None; _],
            material_killers: [None; _],
            history: vec![[0; 64]; 64],
        }
    }

    pub(super) fn material(&mut self) -> MaterialSearch<'_> {
        MaterialSearch { start: &self.start, budget: &mut self.budget, killers: &mut self.material_killers }
    }

    /// The fewest moves, up to `most`, in which the attacker reaches the goal.
    pub(super) fn distance(&mut self, position: &Position, most: u8) -> Result<Option<u8>, Limit> {
        for moves in 1..=most {
            if self.wins(position, moves)? {
                return Ok(Some(moves));
            }
        }
        Ok(None)
    }

    /// Every move that reaches the goal in so many moves.
    pub(super) fn winners(&mut self, position: &Position, moves: u8) -> Result<Vec<Move>, Limit> {
        let mut winners = Vec::new();
        for mv in position.legal_moves() {
            if self.wins_with(position, mv, moves)? {
                winners.push(mv);
            }
        }
        Ok(winners)
    }

    /// Whether a legal move reaches the goal in so many moves, itself included.
    pub(super) fn wins_with(&mut self, position: &Position, mv: Move, moves: u8) -> Result<bool, Limit> {
        self.budget.spend(1)?;
        let after = position.after(mv);
        if after.is_checkmate() {
            return Ok(true);
        }
        Ok(!self.is_drawn(&after) && (self.stands(&after)? || (moves > 1 && self.is_lost(&after, moves - 1)?)))
    }

    /// Whether the goal is a gain, and it stands with the defender to move.
    pub(super) fn stands(&mut self, position: &Position) -> Result<bool, Limit> {
        let Goal::Gain(target) = self.goal else { return Ok(false) };
        if gain(&self.start, position).value() < target {
            return Ok(false);
        }
        if let Some(&known) = self.standing.get(&position.key()) {
            return Ok(known);
        }
        let stands = self.material().stands(position, target)?;
        self.standing.insert(position.key(), stands);
        Ok(stands)
    }

    fn is_drawn(&self, position: &Position) -> bool {
        position.halfmove_clock() >= FIFTY_MOVES || self.repeated.contains(&position.key())
    }

    fn wins(&mut self, position: &Position, moves: u8) -> Result<bool, Limit> {
        if self.is_drawn(position) {
            return Ok(false);
        }
        if moves == 1 {
            return self.try_attacks(position, moves);
        }
        let clock_matters = self.start.halfmove_clock() >= FIFTY_MOVES - 2 * u16::from(MAX_MOVES);
        let key = (position.key(), if clock_matters { position.halfmove_clock() } else { 0 });
        let known = self.table.get(&key).copied().unwrap_or_default();
        if moves <= known.fails_in || known.wins_in.is_some_and(|enough| enough <= moves) {
            return Ok(moves > known.fails_in);
        }
        let wins = self.wins(position, moves - 1)? || self.try_attacks(position, moves)?;
        let bounds = self.table.entry(key).or_default();
        if wins {
            bounds.wins_in = Some(moves);
        } else {
            bounds.fails_in = moves;
        }
        Ok(wins)
    }

    fn try_attacks(&mut self, position: &Position, moves: u8) -> Result<bool, Limit> {
        let (checks, killer) = (Checks::new(position), self.attack_killers[usize::from(moves)]);
        let mut attacks = position.legal_moves();
        let missing = match self.goal {
            Goal::Mate => i32::MAX,
            Goal::Gain(target) => target - gain(&self.start, position).value(),
        };
        if moves > 1 || missing <= 0 {
            attacks.sort_by_cached_key(|&mv| {
                Reverse((Some(mv) == killer, checks.may_give(position, mv), taken_by(position, mv)))
            });
        }
        for &mv in attacks.iter() {
            let may_win = moves > 1 || checks.may_give(position, mv) || taken_by(position, mv) >= missing;
            if may_win && self.wins_with(position, mv, moves)? {
                self.attack_killers[usize::from(moves)] = Some(mv);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the defender has a move, and each of them loses.
    fn is_lost(&mut self, position: &Position, moves: u8) -> Result<bool, Limit> {
        let killer = self.defence_killers[usize::from(moves)].filter(|&mv| position.is_legal(mv));
        if let Some(mv) = killer
            && self.holds(position, mv, moves)?
        {
            return Ok(false);
        }
        let (checks, mut defences) = (Checks::new(position), position.legal_moves());
        defences.sort_by_cached_key(|&mv| {
            let history = self.history[mv.from().index()][mv.to().index()];
            Reverse((taken_by(position, mv), checks.may_give(position, mv), history))
        });
        for &mv in defences.iter().filter(|&&mv| Some(mv) != killer) {
            if self.holds(position, mv, moves)? {
                self.defence_killers[usize::from(moves)] = Some(mv);
                self.history[mv.from().index()][mv.to().index()] += 1;
                return Ok(false);
            }
        }
        Ok(!defences.is_empty())
    }

    fn holds(&mut self, position: &Position, defence: Move, moves: u8) -> Result<bool, Limit> {
        self.budget.spend(1)?;
        Ok(!self.wins(&position.after(defence), moves)?)
    }
}

/// Tells most moves that give no check without making them.
pub(super) struct Checks {
    /// From where each kind of man would check.
    direct: [Bitboard; 6],
    /// The men that may uncover a check.
    screens: Bitboard,
}

impl Checks {
    pub(super) fn new(position: &Position) -> Self {
        let (us, occupied) = (position.side_to_move(), position.occupied());
        let (king, ours) = (position.king(!us), position.by_color(us));
        let (diagonal, straight) = (attacks::bishop(king, occupied), attacks::rook(king, occupied));
        let behind = occupied & !((diagonal | straight) & ours);
        let sliders = (attacks::bishop(king, behind) & position.diagonal_sliders())
            | (attacks::rook(king, behind) & position.straight_sliders());
        let lines = (sliders & ours).into_iter().map(|slider| attacks::between(king, slider));
        Self {
            direct: PieceKind::ALL.map(|kind| match kind {
                PieceKind::Pawn => attacks::pawn(!us, king),
                PieceKind::Knight => attacks::knight(king),
                PieceKind::Bishop => diagonal,
                PieceKind::Rook => straight,
                PieceKind::Queen => diagonal | straight,
                PieceKind::King => Bitboard::EMPTY,
            }),
            screens: lines.fold(Bitboard::EMPTY, |all, line| all | line),
        }
    }

    /// True for every check, and for a few other moves.
    pub(super) fn may_give(&self, position: &Position, mv: Move) -> bool {
        position.piece_at(mv.from()).is_some_and(|piece| self.direct[piece.kind().index()].contains(mv.to()))
            || self.screens.contains(mv.from())
            || mv.promotion().is_some()
            || mv.is_en_passant()
            || mv.castling().is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_check_is_overlooked() {
        let (mut random, mut seen) = (fastrand::Rng::with_seed(1), 0);
        for number in 0..100 {
            let mut position = Position::chess960(number * 9).unwrap();
            for _ in 0..200 {
                let (checks, moves) = (Checks::new(&position), position.legal_moves());
                for &mv in moves.iter().filter(|&&mv| position.after(mv).in_check()) {
                    assert!(checks.may_give(&position, mv), "{position} {mv:?}");
                    seen += 1;
                }
                let Some(&mv) = random.choice(moves.iter()) else { break };
                position = position.after(mv);
            }
        }
        assert!(seen > 10_000, "{seen}");
    }
}
