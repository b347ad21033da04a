//! The tactical attributes of each man in one position.

use std::cell::{Cell, OnceCell};

use lossage_core::{Bitboard, Color, PieceKind, Position, Square, attacks};

use crate::destinations::destinations;
use crate::geometry::{bearing_on, controlled_by, friends, union};

/// Whether a man is pinned to its own king, and how firmly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PinStatus {
    /// Not pinned.
    Unpinned,
    /// Pinned along a line that it cannot move on.
    Frozen,
    /// Pinned along a line that it can move on. For a pawn that is a file or a diagonal.
    Restricted,
}

/// What a player sees in a position. Each attribute is worked out when it is first asked for, and only once.
///
/// Every question may be asked about the men of either side, whoever is to move.
///
/// ```
/// use lossage_core::{Position, Square};
/// use lossage_tactics::{PinStatus, Sight};
///
/// let position: Position = "4k3/8/8/8/1b1p4/2N5/1P6/4K3 b - -".parse()?;
/// let sight = Sight::new(&position);
/// assert_eq!(sight.lossage(Square::C3), -300);
/// assert_eq!(sight.pin_status(Square::C3), PinStatus::Frozen);
/// assert_eq!(sight.en_prise(position.occupied()), Square::C3.bitboard());
/// # Ok::<(), lossage_core::FenError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sight<'a> {
    position: &'a Position,
    /// The pinned men of both sides, and the frozen ones among them.
    pins: OnceCell<(Bitboard, Bitboard)>,
    /// The squares that each side attacks. They spare most men and squares the playing out of an exchange.
    controlled: [OnceCell<Bitboard>; 2],
    lossage: Memo<i16>,
    /// Large and seldom wanted, while a search of games makes a sight for every position.
    mobility: OnceCell<Box<Memo<Bitboard>>>,
    trapped: Memo<bool>,
}

impl<'a> Sight<'a> {
    /// Looks at a position, and computes nothing yet.
    pub fn new(position: &'a Position) -> Self {
        Self {
            position,
            pins: OnceCell::new(),
            controlled: Default::default(),
            lossage: Memo::new(),
            mobility: OnceCell::new(),
            trapped: Memo::new(),
        }
    }

    /// The position that is looked at.
    pub const fn position(&self) -> &'a Position {
        self.position
    }

    /// Minus what the opponent gains by its best exchange on this man: 0 for a safe man, a king or a vacant square.
    pub fn lossage(&self, square: Square) -> i32 {
        if !self.danger(square).contains(square) {
            return 0;
        }
        self.lossage.get(square, || -self.position.exchange_threat(square) as i16).into()
    }

    /// The gain or loss when the man on `from` goes first to `square`, if that is one of its destinations.
    pub fn swapper(&self, square: Square, from: Square) -> Option<i32> {
        self.destinations(from).contains(square).then(|| self.position.exchange_value_between(from, square))
    }

    /// How the man on a square is pinned.
    pub fn pin_status(&self, square: Square) -> PinStatus {
        match (self.pinned().contains(square), self.frozen().contains(square)) {
            (false, _) => PinStatus::Unpinned,
            (true, true) => PinStatus::Frozen,
            (true, false) => PinStatus::Restricted,
        }
    }

    /// Every square that the man could legally go to, were it its turn. Castling counts for the king alone.
    pub fn destinations(&self, square: Square) -> Bitboard {
        destinations(self.position, square, self.pinned())
    }

    /// The destinations where the man loses nothing.
    pub fn mobility(&self, square: Square) -> Bitboard {
        self.mobility.get_or_init(|| Box::new(Memo::new())).get(square, || union(self.safe_destinations(square)))
    }

    /// Those of the men on `among` that have negative lossage.
    pub fn en_prise(&self, among: Bitboard) -> Bitboard {
        (among & self.position.occupied()).into_iter().filter(|&square| self.lossage(square) < 0).collect()
    }

    /// Those of the men on `among` that have no mobility.
    pub fn trapped(&self, among: Bitboard) -> Bitboard {
        // One safe square settles it, which is much cheaper than the whole mobility.
        let is_trapped =
            |&from: &Square| self.trapped.get(from, || self.safe_destinations(from).all(Bitboard::is_empty));
        (among & self.position.occupied()).into_iter().filter(is_trapped).collect()
    }

    /// The men of both sides that are pinned to their king.
    pub fn pinned(&self) -> Bitboard {
        self.pins().0
    }

    pub(crate) fn frozen(&self) -> Bitboard {
        self.pins().1
    }

    fn pins(&self) -> (Bitboard, Bitboard) {
        *self.pins.get_or_init(|| {
            let [white, black] = Color::ALL.map(|color| self.position.pins(color));
            (white.pinned | black.pinned, white.frozen | black.frozen)
        })
    }

    /// The squares that the opponent of the man on `square` attacks. For a pawn, which may be taken en passant on
    /// a square that is not attacked, all of them.
    fn danger(&self, square: Square) -> Bitboard {
        let Some(piece) = self.position.piece_at(square).filter(|piece| piece.kind() != PieceKind::Pawn) else {
            return Bitboard::FULL;
        };
        let enemy = !piece.color();
        *self.controlled[enemy.index()].get_or_init(|| controlled_by(self.position, enemy))
    }

    /// The destinations where the man loses nothing, as sets: first all that are plainly safe, then each other one.
    fn safe_destinations(&self, from: Square) -> impl Iterator<Item = Bitboard> {
        let (destinations, mut danger) = (self.destinations(from), self.danger(from));
        if danger.contains(from) {
            // The man may be hiding the rest of an attacker's line.
            let attackers = bearing_on(self.position, from) & !friends(self.position, from);
            danger |= union(attackers.into_iter().map(|attacker| attacks::line(attacker, from)));
        }
        let contested = (destinations & danger).into_iter();
        let held = contested.filter(move |&to| self.position.exchange_value_between(from, to) >= 0);
        std::iter::once(destinations & !danger).chain(held.map(Square::bitboard))
    }
}

/// A value for each square, filled in on demand.
#[derive(Clone, Debug)]
struct Memo<T: Copy> {
    known: Cell<Bitboard>,
    values: [Cell<T>; 64],
}

impl<T: Copy + Default> Memo<T> {
    fn new() -> Self {
        Self { known: Cell::default(), values: std::array::from_fn(|_| Cell::default()) }
    }

    fn get(&self, square: Square, compute: impl FnOnce() -> T) -> T {
        let value = &self.values[square.index()];
        if !self.known.get().contains(square) {
            value.set(compute());
            self.known.set(self.known.get() | square.bitboard());
        }
        value.get()
    }
}
