//! The tree of a proof, and the two ways to group its defences: exactly, for programs, and loosely, for people.

use lossage_core::{Move, Piece, PieceKind, Position};
use lossage_notation::{MoveText, san};

use super::material::taken_by;
use crate::spoils::Spoils;

/// So many ways to put a man where it is taken are read as one.
const MANY_GIVEAWAYS: usize = 3;

/// A move of the attacker, with an answer to every legal defence unless the line ends here.
#[derive(Clone, Debug)]
pub struct Proof {
    pub(super) mv: Move,
    pub(super) san: MoveText,
    pub(super) sequel: Sequel,
}

#[derive(Clone, Debug)]
pub(super) enum Sequel {
    Mate,
    /// `varies` if it may be more: this stands for several lines, or no plain exchange takes back the rest.
    Gain {
        least: Spoils,
        varies: bool,
    },
    Defences(Vec<Defence>),
}

#[derive(Clone, Debug)]
pub(super) struct Defence {
    pub(super) mv: Move,
    pub(super) san: MoveText,
    pub(super) man: PieceKind,
    taken: i32,
    pub(super) answer: Proof,
}

impl Defence {
    pub(super) fn new(position: &Position, mv: Move, answer: Proof) -> Self {
        let man = position.piece_at(mv.from()).map_or(PieceKind::King, Piece::kind);
        Self { mv, san: san::write(position, mv), man, taken: taken_by(position, mv), answer }
    }

    /// Whether the line ends with the capture of the man that has moved.
    fn is_giveaway(&self) -> bool {
        self.answer.mv.is_capture()
            && self.answer.mv.to() == self.mv.to()
            && matches!(self.answer.sequel, Sequel::Gain { .. })
    }

    /// Whether a reader would take the two for one move, though they are played in different positions.
    fn reads_as(&self, other: &Self) -> bool {
        (self.man == other.man && is_same(self.mv, other.mv)) || self.san == other.san
    }
}

/// Defences that one text answers. The answer is the union of theirs, so it may name moves that only some allow.
pub(super) struct Variation<'a> {
    pub(super) defences: Vec<&'a Defence>,
    pub(super) answer: Proof,
    /// Each defence is answered by a capture of its own, and only the gain of `answer` holds for all.
    pub(super) is_giveaway: bool,
}

/// Whether two moves, of different positions, go the same way. One may capture and the other not.
pub(super) fn is_same(one: Move, other: Move) -> bool {
    let way = |mv: Move| (mv.from(), mv.to(), mv.promotion(), mv.castling());
    way(one) == way(other)
}

impl Proof {
    /// The attacker's move.
    pub fn mv(&self) -> Move {
        self.mv
    }

    /// Every legal defence, in groups whose answers are the same move for move, and that answer.
    pub fn groups(&self) -> Vec<(Vec<Move>, &Self)> {
        let mut groups: Vec<(Vec<Move>, &Self)> = Vec::new();
        for Defence { mv, answer, .. } in self.defences() {
            match groups.iter_mut().find(|(_, other)| other.has_moves_of(answer)) {
                Some((moves, _)) => moves.push(*mv),
                None => groups.push((vec![*mv], answer)),
            }
        }
        groups
    }

    /// The attacker's moves in the longest line.
    pub fn length(&self) -> u8 {
        1 + self.defences().iter().map(|defence| defence.answer.length()).max().unwrap_or(0)
    }

    /// The least that any line wins, with a pawn as 100. None if every line mates.
    pub fn gain(&self) -> Option<i32> {
        self.least_gain().map(Spoils::value)
    }

    /// The line in which the defender loses least, or puts mate off longest, and takes what is offered.
    fn main_line(&self) -> Vec<Move> {
        self.line_after(self.main_defence())
    }

    /// The main line, given the first defence.
    pub(super) fn line_after(&self, defence: Option<&Defence>) -> Vec<Move> {
        let mut line = vec![self.mv];
        if let Some(defence) = defence {
            line.push(defence.mv);
            line.extend(defence.answer.main_line());
        }
        line
    }

    pub(super) fn main_defence(&self) -> Option<&Defence> {
        self.defences().iter().min_by_key(|Defence { mv, answer, taken, .. }| {
            let (declines, length) = (mv.to() != self.mv.to(), i32::from(answer.length()));
            // The longer ways to lose as much are mere delays, which show nothing of the idea.
            answer.gain().map_or((i32::MAX, false, -length, if declines { 0 } else { -taken }), |gain| {
                (gain, declines, length, *taken)
            })
        })
    }

    pub(super) fn least_gain(&self) -> Option<Spoils> {
        match &self.sequel {
            Sequel::Mate => None,
            Sequel::Gain { least, .. } => Some(*least),
            Sequel::Defences(all) => {
                all.iter().filter_map(|one| one.answer.least_gain()).min_by_key(|gain| gain.value())
            }
        }
    }

    pub(super) fn defences(&self) -> &[Defence] {
        if let Sequel::Defences(defences) = &self.sequel { defences } else { &[] }
    }

    fn has_moves_of(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.defences(), other.defences());
        is_same(self.mv, other.mv)
            && matches!(self.sequel, Sequel::Mate) == matches!(other.sequel, Sequel::Mate)
            && ours.len() == theirs.len()
            && ours.iter().zip(theirs).all(|(one, two)| is_same(one.mv, two.mv) && one.answer.has_moves_of(&two.answer))
    }

    /// Whether one text can stand for both: no defence gets two answers.
    pub(super) fn agrees_with(&self, other: &Self) -> bool {
        is_same(self.mv, other.mv)
            && match (&self.sequel, &other.sequel) {
                (Sequel::Mate, Sequel::Mate) => true,
                (Sequel::Gain { .. }, Sequel::Gain { .. }) => self.mv == other.mv,
                (Sequel::Defences(ours), Sequel::Defences(theirs)) => ours.iter().all(|one| {
                    theirs.iter().filter(|two| one.reads_as(two)).all(|two| one.answer.agrees_with(&two.answer))
                }),
                _ => false,
            }
    }

    /// Adds the lines of a proof that agrees with this one.
    pub(super) fn absorb(&mut self, other: &Self) {
        // A capture or a check is written only if it is one in every line.
        let signs = |san: &MoveText| san.as_str().matches(['x', '+']).count();
        if signs(&other.san) < signs(&self.san) {
            self.san = other.san;
        }
        match (&mut self.sequel, &other.sequel) {
            (Sequel::Gain { least, varies }, Sequel::Gain { least: theirs, varies: also }) => {
                *varies |= *also || least.to_string() != theirs.to_string();
                if theirs.value() < least.value() {
                    *least = *theirs;
                }
            }
            (Sequel::Defences(ours), Sequel::Defences(theirs)) => {
                for defence in theirs {
                    match ours.iter_mut().find(|one| one.man == defence.man && is_same(one.mv, defence.mv)) {
                        Some(one) => one.answer.absorb(&defence.answer),
                        None => ours.push(defence.clone()),
                    }
                }
            }
            _ => {}
        }
    }

    /// The defences as they are read: the main one first, and last the largest group, which is "anything else".
    pub(super) fn variations(&self) -> Vec<Variation<'_>> {
        let mut variations: Vec<Variation> = Vec::new();
        for defence in self.defences() {
            match variations.iter_mut().find(|variation| variation.answer.agrees_with(&defence.answer)) {
                Some(variation) => {
                    variation.defences.push(defence);
                    variation.answer.absorb(&defence.answer);
                }
                None => variations.push(Variation {
                    defences: vec![defence],
                    answer: defence.answer.clone(),
                    is_giveaway: false,
                }),
            }
        }
        variations.sort_by_key(|variation| variation.defences.len());
        let is_main = |one: &&Defence| self.main_defence().is_some_and(|main| std::ptr::eq(main, *one));
        if let Some(main) = variations.iter().position(|variation| variation.defences.iter().any(is_main))
            && (main + 1 < variations.len() || variations[main].defences.len() == 1)
        {
            variations[..=main].rotate_right(1);
        }
        let may_join = |variation: &Variation| variation.defences.iter().all(|one| one.is_giveaway() && !is_main(one));
        if variations.iter().filter(|variation| may_join(variation)).count() >= MANY_GIVEAWAYS {
            let joined = variations.extract_if(.., |variation| may_join(variation)).reduce(|mut joined, next| {
                joined.answer.absorb(&next.answer);
                joined.defences.extend(next.defences);
                Variation { is_giveaway: true, ..joined }
            });
            let at = variations.len() - usize::from(variations.last().is_some_and(|last| last.defences.len() > 1));
            variations.splice(at..at, joined);
        }
        variations
    }

    /// The lines that the tree takes in print.
    pub(super) fn lines(&self) -> usize {
        match self.defences() {
            [only] => only.answer.lines(),
            _ => 1 + self.variations().iter().map(|variation| variation.answer.lines()).sum::<usize>(),
        }
    }
}
