//! Inputs that tie a man on his square to others: who attacks or guards him, and which pawns are around him.
//!
//! The hidden layer could learn each from the men alone, but only with a neuron for it and far more games. A move
//! changes few of them, so they are updated like the men. **They are part of the network's file format**: a change
//! needs a new version.

use bytemuck::must_cast;

use super::layout::View;
use super::relations::{Attacks, Men};
use crate::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::board::sides::Sides;
use crate::{Bitboard, Color, File, Piece, PieceKind, Position, Square};

/// Each tie has a set of squares for each side. First come the attacks by each kind, then three ties that tell how a
/// man stands, and then one for each neighbour of a pawn.
const TIES: usize = 16;
const FIRST_NEIGHBOUR: usize = TIES - NEIGHBOURS.len();
const SETS: usize = 2 * TIES;
/// The files and ranks from a pawn to another. Those in the opposite directions see the first as their neighbour.
const NEIGHBOURS: [(i8, i8); 7] = [(1, 0), (-1, 1), (0, 1), (1, 1), (-1, 2), (0, 2), (1, 2)];

/// In the order of [`Piece::index`], with the side's own men in capitals. The last is an empty square by the enemy king.
const MEN: &[u8; 13] = b"PpNnBbRrQqKk.";
const EMPTY: usize = MEN.len() - 1;
/// What each tie is kept for. Other pairs change too often for what they tell.
const TARGETS: [&[u8]; FIRST_NEIGHBOUR + 1] =
    [b"NnBbrq.", b"PpNnBbRrq.", b"PpNnBbRrq.", b"PpNnBbRrq.", b"pnbrq.", b"pnbr.", b"PNBR", b"PnbRrk", b"PNBR", b"Pp"];

/// The number of each block of 64 inputs, by set and man, for a side that sees itself as White; and how many there are.
const BLOCKS: ([[u8; MEN.len()]; SETS], usize) = {
    let (mut blocks, mut count, mut set) = ([[u8::MAX; MEN.len()]; SETS], 0, 0);
    while set < SETS {
        let targets = TARGETS[if set / 2 < FIRST_NEIGHBOUR { set / 2 } else { FIRST_NEIGHBOUR }];
        let (mut man, mut target) = (0, 0);
        while target < targets.len() {
            if MEN[man] == targets[target] {
                blocks[set][seen_by(set % 2, man)] = count;
                (count, target) = (count + 1, target + 1);
            }
            man += 1;
        }
        set += 1;
    }
    (blocks, count as usize)
};

/// The number of inputs.
pub const CONTACTS: usize = 64 * BLOCKS.1;

const fn seen_by(side: usize, man: usize) -> usize {
    if man == EMPTY { man } else { man ^ side }
}

/// What is added to a square, as a side sees it, to give the input.
const fn first_input(side: usize, is_mirrored: bool, set: usize, man: usize) -> usize {
    let (tie, color, man) = (set / 2, (set % 2) ^ side, seen_by(side, man));
    if tie < FIRST_NEIGHBOUR || man >= 2 {
        return 64 * BLOCKS.0[2 * tie + color][man] as usize;
    }
    let (files, ranks) = NEIGHBOURS[tie - FIRST_NEIGHBOUR];
    let (files, ranks) = (if is_mirrored { -files } else { files }, if side == 1 { -ranks } else { ranks });
    let step = 8 * ranks + files;
    let mut neighbour = 0;
    while 8 * NEIGHBOURS[neighbour].1 + NEIGHBOURS[neighbour].0 != step.abs() {
        neighbour += 1;
    }
    let blocks = BLOCKS.0.split_at(2 * (FIRST_NEIGHBOUR + neighbour)).1;
    // In a turned board the two pawns may change roles.
    if step > 0 { 64 * blocks[color][man] as usize } else { 64 * blocks[man][color] as usize - -step as usize }
}

/// [`first_input`] by set, man and [`View::number`].
static FIRST_INPUTS: [[[u16; 4]; MEN.len()]; SETS] = {
    let (mut table, mut at) = ([[[0; 4]; MEN.len()]; SETS], 0);
    while at < SETS * MEN.len() * 4 {
        let (set, man, view) = (at / 4 / MEN.len(), at / 4 % MEN.len(), at % 4);
        table[set][man][view] = first_input(view / 2, view % 2 == 1, set, man) as u16;
        at += 1;
    }
    table
};

/// One tie of one man.
#[derive(Clone, Copy)]
pub struct Contact {
    first_inputs: &'static [u16; 4],
    square: Square,
}

impl Contact {
    #[inline(always)]
    fn new(set: usize, square: Square, man: Option<Piece>) -> Self {
        Self { first_inputs: &FIRST_INPUTS[set][man.map_or(EMPTY, Piece::index)], square }
    }

    /// The input that it switches on.
    #[inline(always)]
    pub fn input(self, view: View) -> usize {
        usize::from(self.first_inputs[view.number()]) + view.square(self.square)
    }
}

/// All the contacts of a position, whoever is to move.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Contacts([Bitboard; SETS]);

impl Contacts {
    /// `attacks` must be those of `men`.
    #[inline(always)]
    pub fn new(men: &Men, attacks: &Attacks) -> Self {
        Self(must_cast(ties(men, attacks)))
    }

    /// Hands over each contact. `board` has the man on each square.
    #[inline(always)]
    pub fn for_each(&self, board: &[Option<Piece>; 64], mut take: impl FnMut(Contact)) {
        for set in members(&self.0).into_iter().map(Square::index) {
            for square in self.0[set % SETS] {
                take(Contact::new(set % SETS, square, board[square.index()]));
            }
        }
    }
}

/// The contacts that a move ends, and those that it begins.
#[repr(align(64))]
pub(super) struct Changes {
    sets: [Bitboard; 2 * SETS],
    members: Bitboard,
}

impl Default for Changes {
    fn default() -> Self {
        Self { sets: [Bitboard::EMPTY; 2 * SETS], members: Bitboard::EMPTY }
    }
}

impl Changes {
    #[inline(always)]
    pub(super) fn find(&mut self, [before, after]: [&Contacts; 2], [parent, child]: [&Position; 2]) {
        // The colours alone miss a castling in which king and rook only change places.
        let changed = (parent.by_kind(King) ^ child.by_kind(King))
            | (parent.by_color(Color::White) ^ child.by_color(Color::White))
            | (parent.by_color(Color::Black) ^ child.by_color(Color::Black));
        for set in 0..SETS {
            let kept = before.0[set] & after.0[set] & !changed;
            (self.sets[set], self.sets[SETS + set]) = (before.0[set] ^ kept, after.0[set] ^ kept);
        }
        self.members = members(&self.sets);
    }

    /// Hands over each contact that has ended, with -1, and each that has begun, with 1.
    #[inline(always)]
    pub(super) fn for_each(&self, positions: [&Position; 2], mut take: impl FnMut(Contact, i16)) {
        for set in self.members.into_iter().map(Square::index) {
            let (board, sign) = (positions[set / SETS].board(), 2 * (set / SETS) as i16 - 1);
            for square in self.sets[set] {
                take(Contact::new(set % SETS, square, board[square.index()]), sign);
            }
        }
    }
}

/// The numbers of the sets that are not empty. Asking each in turn would be a branch that cannot be predicted.
#[inline(always)]
fn members<const COUNT: usize>(sets: &[Bitboard; COUNT]) -> Bitboard {
    let mut bits = 0;
    for (number, set) in sets.iter().enumerate() {
        bits |= u64::from(set.any()) << number;
    }
    Bitboard::from_bits(bits)
}

#[inline(always)]
fn ties(men: &Men, by: &Attacks) -> [Sides; TIES] {
    let (own, enemy) = (Sides::new(men.colors), Sides::new(men.colors).swapped());
    let all = |kind: PieceKind| Sides::both(men.kinds[kind.index()]);
    let (pawns, minors, rooks) = (all(Pawn), own & (all(Knight) | all(Bishop)), own & all(Rook));
    let attacked = (enemy & !all(King)) | (by[King.index()].swapped() & !(own | enemy));
    let (ours, theirs) = (own & pawns, enemy & pawns);
    let touched = attacked | ours | minors | rooks;

    let (behind_ours, behind_theirs) = (ours.backwards().behind(), theirs.backwards().behind());
    let challenged = behind_theirs.beside();
    let guarded = by[0] | by[1] | by[2] | by[3] | by[4] | by[5];
    let blockaders = ours.ahead() & enemy & !(pawns | all(Queen));

    let mut ties = [Sides::default(); TIES];
    ties[..FIRST_NEIGHBOUR].copy_from_slice(&[
        by[Pawn.index()] & (attacked | minors) & !pawns,
        by[Knight.index()] & touched,
        by[Bishop.index()] & touched,
        by[Rook.index()] & touched,
        by[Queen.index()] & attacked,
        by[King.index()] & attacked & !all(Queen),
        // Passed pawns, minor pieces that no pawn can drive off, and rooks with no pawn of theirs in the way.
        (((ours & !behind_theirs) | minors) & !challenged) | (rooks & !behind_ours),
        ((ours | (rooks & !behind_ours)) & !behind_theirs) | blockaders,
        // Isolated pawns and loose pieces.
        (ours & !(ours.onwards() | behind_ours).beside()) | ((minors | rooks) & !guarded),
    ]);
    for (neighbour, (files, ranks)) in NEIGHBOURS.into_iter().enumerate() {
        let edge = match files {
            1 => File::A.bitboard(),
            -1 => File::H.bitboard(),
            _ => Bitboard::EMPTY,
        };
        ties[FIRST_NEIGHBOUR + neighbour] = pawns & (ours & !Sides::both(edge)).lowered((8 * ranks + files) as u32);
    }
    ties
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Setup;
    use crate::board::testing::random_positions;
    use crate::evaluation::nnue::relations::Survey;

    fn contacts_of(position: &Position) -> Contacts {
        let men = Men::of(position);
        Contacts::new(&men, Survey::of(&men).attacks())
    }

    fn inputs(position: &Position, side: Color) -> Vec<usize> {
        let (view, mut inputs) = (View::new(side, position.king(side)), Vec::new());
        contacts_of(position).for_each(position.board(), |contact| inputs.push(contact.input(view)));
        inputs.sort_unstable();
        inputs
    }

    /// The position on the other wing, or with the colours exchanged.
    fn turned(position: &Position, flip: usize) -> Position {
        let swap = usize::from(flip == 56);
        let man = |square: usize| position.board()[square ^ flip].map(|man| Piece::ALL[man.index() ^ swap]);
        let side_to_move = Color::ALL[position.side_to_move().index() ^ swap];
        Setup { men: std::array::from_fn(man), side_to_move, ..Setup::default() }.try_into().unwrap()
    }

    #[test]
    fn each_contact_has_its_own_input_which_is_the_same_on_the_other_wing_and_for_the_other_colour() {
        for position in random_positions(9, 30) {
            for side in Color::ALL {
                let found = inputs(&position, side);
                assert!(found.is_sorted_by(|first, next| first < next), "{position}");
                assert!(found.iter().all(|&input| input < CONTACTS), "{position}");
                assert_eq!(inputs(&turned(&position, 7), side), found, "{position}");
                assert_eq!(inputs(&turned(&position, 56), !side), found, "{position}");
            }
        }
    }

    #[test]
    fn the_ties_hold_the_men_that_they_are_meant_to() {
        let position: Position = "6k1/5p2/1n1N4/1P2P2p/4P3/8/7P/1K1R2R1 b - -".parse().unwrap();
        let sets = contacts_of(&position).0;
        let of_white = |tie: usize| sets[2 * tie].into_iter().map(|at| at.to_string()).collect::<Vec<_>>().join(" ");
        let expected = ["d6", "e4 b5 f7", "", "d1 g1 d6 g7", "", "", "d1 g1 b5 d6", "d1 g1 e4 b5 e5 b6", "h2 e4 b5 e5"];
        assert_eq!(std::array::from_fn(of_white), expected);
        assert_eq!((FIRST_NEIGHBOUR..TIES).map(of_white).collect::<Vec<_>>(), ["", "", "e4", "", "", "", ""]);
    }
}
