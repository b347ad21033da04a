//! The shortest phrase that fits one move and no other.

use lossage_core::{Move, Piece, PieceKind, Position, Square};

use super::fit::{Naming, check_of, victim_square};
use super::homes::{Homes, standing_wing};
use super::phrase::{Action, FileName, Man, Phrase, Place};
use crate::MoveText;

/// A `ch` tells a move from those that give no check. Its absence tells nothing, since many scores leave it out.
pub(super) fn shortest(position: &Position, homes: &Homes, mv: Move) -> MoveText {
    let check = check_of(position, mv);
    let phrase = |action| Phrase { action, promotion: mv.promotion(), en_passant: mv.is_en_passant(), check };
    if let Some(wing) = mv.castling() {
        return phrase(Action::Castle(Some(wing))).spell();
    }
    let namer = Namer { position, homes };
    let plainest = phrase(namer.actions(mv).next().unwrap_or(Action::Pass));
    let mut rivals = plainest.fits(position, homes);
    rivals.retain(|fit| fit.slip.is_none() && fit.mv != Some(mv));
    if rivals.is_empty() {
        return plainest.spell();
    }
    let rivals = || rivals.iter().filter_map(|fit| fit.mv);
    let is_clear = |action: &Action| rivals().all(|rival| action.naming(position, homes, rival) != Naming::Right);
    let clear = namer.actions(mv).filter(is_clear).map(|action| phrase(action).spell());
    clear.min_by_key(|text| text.as_str().len()).unwrap_or_default()
}

#[derive(Clone, Copy)]
struct Namer<'a> {
    position: &'a Position,
    homes: &'a Homes,
}

impl Namer<'_> {
    /// Every way to put a move: the plainest first, and last the one that gives both squares in full.
    fn actions(self, mv: Move) -> impl Iterator<Item = Action> {
        self.names(mv.from()).flat_map(move |man| {
            let captures = mv.is_capture().then(|| self.names(victim_square(mv))).into_iter().flatten();
            let steps = self.places(mv.to()).into_iter().filter(move |_| !mv.is_capture());
            captures.map(move |victim| Action::Take(man, victim)).chain(steps.map(move |place| Action::Go(man, place)))
        })
    }

    fn names(self, square: Square) -> impl Iterator<Item = Man> {
        let plain = Man::plain(self.position.piece_at(square).map_or(PieceKind::Pawn, Piece::kind));
        let prefixes = match plain.kind {
            PieceKind::Pawn => [Some(FileName::short(square.file())), Some(FileName::full(square.file()))],
            PieceKind::Queen | PieceKind::King => [None; 2],
            _ => [self.wing_prefix(square), None],
        };
        let [short, full] = self.places(square);
        let titled = prefixes.into_iter().flatten().map(move |prefix| Man { prefix: Some(prefix), ..plain });
        let placed = [Place { file: None, ..short }, short, full].map(|place| Man { place, ..plain });
        std::iter::once(plain).chain(titled).chain(placed)
    }

    /// Some readers go by where a piece started and some by where it stands, so the two must agree.
    fn wing_prefix(self, square: Square) -> Option<FileName> {
        let wing = self.homes.wing(self.position, square)?;
        (standing_wing(self.position, square) == Some(wing)).then(|| FileName::of_wing(wing))
    }

    fn places(self, square: Square) -> [Place; 2] {
        let rank = Some(square.rank().relative_to(self.position.side_to_move()));
        [FileName::short, FileName::full].map(|name| Place { file: Some(name(square.file())), rank })
    }
}
