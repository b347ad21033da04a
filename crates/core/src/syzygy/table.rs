//! The layout of one file: a list of values for each side to move and, with pawns, for each file of the leading pawn.

use std::ops::Range;

use super::compression::Compressed;
use super::cursor::{Cursor, nth_u16};
use super::index::{Numbering, View};
use super::material::Material;
use super::{Metric, Wdl};
use crate::{Color, File, Piece, PieceKind, Position};

/// What a list says about itself. All but `CONSTANT` concern distances.
#[derive(Clone, Copy)]
struct Flags(u8);

impl Flags {
    const BLACK_TO_MOVE: u8 = 1;
    const HAS_LEGENDS: u8 = 2;
    const WINS_IN_PLIES: u8 = 4;
    const LOSSES_IN_PLIES: u8 = 8;
    const WIDE_LEGENDS: u8 = 16;
    const CONSTANT: u8 = 128;

    fn has(self, flag: u8) -> bool {
        self.0 & flag != 0
    }
}

enum Values {
    Constant(u16),
    Compressed(Compressed),
}

struct List {
    numbering: Numbering,
    flags: Flags,
    values: Values,
    /// The distance that each value stands for: in a win, a loss, a cursed win and a blessed loss.
    legends: [Range<usize>; 4],
}

impl List {
    fn read(cursor: &mut Cursor, numbering: Numbering, metric: Metric) -> Option<Self> {
        let flags = Flags(cursor.u8()?);
        let values = if flags.has(Flags::CONSTANT) {
            let value = cursor.u8()?;
            Values::Constant(if metric == Metric::Wdl { value.into() } else { 0 })
        } else {
            Values::Compressed(Compressed::read(cursor, numbering.size)?)
        };
        Some(Self { numbering, flags, values, legends: Default::default() })
    }

    fn read_legends(&mut self, cursor: &mut Cursor) -> Option<()> {
        for legend in &mut self.legends {
            let (count, size) = if self.flags.has(Flags::WIDE_LEGENDS) {
                cursor.align(2);
                (cursor.u16()?, 2)
            } else {
                (cursor.u8()?.into(), 1)
            };
            *legend = cursor.skip(count.into(), size)?;
        }
        Some(())
    }

    fn get(&self, file: &[u8], view: View) -> Option<u16> {
        match &self.values {
            Values::Constant(value) => Some(*value),
            Values::Compressed(values) => values.get(file, self.numbering.index(view)),
        }
    }
}

/// What a table of distances has for a position.
pub(super) enum Distance {
    /// The plies until the clock is zeroed, less 100 if the fifty-move rule decides the game.
    Plies(i32),
    /// It holds only the positions with the other side to move.
    OtherSide,
}

/// Every method takes the bytes that the table was read from, and gives `None` if they prove damaged.
pub(super) struct Table {
    material: Material,
    sides: usize,
    lists: Vec<List>,
}

impl Table {
    pub(super) fn read(contents: &[u8], material: Material, metric: Metric) -> Option<Self> {
        let cursor = &mut Cursor::new(contents);
        // The magic number, and a byte that repeats what the name says.
        cursor.skip(5, 1)?;
        let sides = if metric == Metric::Wdl && !material.is_symmetric() { 2 } else { 1 };
        let mut numberings = Vec::new();
        for &file in &File::ALL[..if material.sides_with_pawns() > 0 { 4 } else { 1 }] {
            let digits = cursor.slice(material.sides_with_pawns().max(1) as u64, 1)?;
            let men = cursor.slice(material.men() as u64, 1)?;
            for side in 0..sides {
                let half = |byte: &u8| byte >> (4 * side) & 15;
                let men = men.iter().map(half).map(piece).collect::<Option<_>>()?;
                numberings.push(Numbering::new(material, men, &digits.iter().map(half).collect::<Vec<_>>(), file)?);
            }
        }
        cursor.align(2);
        let lists = numberings.into_iter().map(|numbering| List::read(cursor, numbering, metric));
        let mut lists: Vec<List> = lists.collect::<Option<_>>()?;
        if metric == Metric::Dtz {
            for list in lists.iter_mut().filter(|list| list.flags.has(Flags::HAS_LEGENDS)) {
                list.read_legends(cursor)?;
            }
            cursor.align(2);
        }
        let compressed = lists.iter_mut().filter_map(|list| match &mut list.values {
            Values::Compressed(values) => Some(values),
            Values::Constant(_) => None,
        });
        Compressed::locate(&mut compressed.collect::<Vec<_>>(), cursor)?;
        Some(Self { material, sides, lists })
    }

    /// The list for a position, how to look at the position, and whether the table's Black is then to move.
    fn list<'a>(&self, position: &'a Position) -> (&List, View<'a>, bool) {
        let white = match Material::of(position) {
            own if own.is_symmetric() => position.side_to_move(),
            own if own == self.material => Color::White,
            _ => Color::Black,
        };
        let (view, black_to_move) = (View { position, white }, position.side_to_move() != white);
        let file = self.lists[0].numbering.leading_file(view);
        (&self.lists[file * self.sides + usize::from(black_to_move) % self.sides], view, black_to_move)
    }

    /// The stored result, which may be too low where a capture is best.
    pub(super) fn wdl(&self, file: &[u8], position: &Position) -> Option<Wdl> {
        let (list, view, _) = self.list(position);
        Wdl::ALL.get(usize::from(list.get(file, view)?)).copied()
    }

    /// The stored distance of a position with this result, which is no draw and is not reached by zeroing at once.
    pub(super) fn distance(&self, file: &[u8], position: &Position, wdl: Wdl) -> Option<Distance> {
        let (list, view, black_to_move) = self.list(position);
        let serves_both_sides = self.material.is_symmetric() && self.material.sides_with_pawns() == 0;
        if list.flags.has(Flags::BLACK_TO_MOVE) != black_to_move && !serves_both_sides {
            return Some(Distance::OtherSide);
        }
        let (legend, in_plies) = match wdl {
            Wdl::Win => (0, list.flags.has(Flags::WINS_IN_PLIES)),
            Wdl::Loss => (1, list.flags.has(Flags::LOSSES_IN_PLIES)),
            Wdl::CursedWin => (2, false),
            Wdl::BlessedLoss | Wdl::Draw => (3, false),
        };
        let (value, legend) = (list.get(file, view)?, file.get(list.legends[legend].clone())?);
        let distance = match (list.flags.has(Flags::HAS_LEGENDS), list.flags.has(Flags::WIDE_LEGENDS)) {
            (false, _) => value,
            (true, false) => (*legend.get(usize::from(value))?).into(),
            (true, true) => nth_u16(legend, value.into())?,
        };
        Some(Distance::Plies(i32::from(distance) * if in_plies { 1 } else { 2 } + 1))
    }
}

/// 1 to 6 are White's pawn to king, and 9 to 14 Black's.
fn piece(code: u8) -> Option<Piece> {
    let kind = PieceKind::from_index(usize::from(code % 8).checked_sub(1)?)?;
    Some(Piece::new(Color::from_index(usize::from(code / 8))?, kind))
}
