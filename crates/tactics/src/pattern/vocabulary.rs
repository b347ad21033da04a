//! The built-in words of the pattern language, each with the operation that it compiles to.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use lossage_core::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use lossage_core::{Bitboard, Color, attacks};

use super::program::{Alignment, Mask, MoveProperty, Part, Relation, Sieve};
use super::scene::Scene;
use crate::geometry::{balance, bearing_on, behind, friends, in_front, is_loose, pinned_by, pinner, reach};

type Words<T> = &'static [(&'static str, T)];

pub(super) fn look_up<T: Copy>(words: Words<T>, name: &str) -> Option<T> {
    words.iter().find(|(word, _)| word.eq_ignore_ascii_case(name)).map(|&(_, meaning)| meaning)
}

pub(super) const MASKS: Words<Mask> = &[
    ("ActMover", |scene| scene.position().by_color(scene.position().side_to_move())),
    ("PasMover", |scene| scene.position().by_color(!scene.position().side_to_move())),
    ("IsOurs", |scene| scene.position().by_color(scene.us())),
    ("IsTheirs", |scene| scene.position().by_color(!scene.us())),
    ("IsWhite", |scene| scene.position().by_color(Color::White)),
    ("IsBlack", |scene| scene.position().by_color(Color::Black)),
    ("IsPawn", |scene| scene.position().by_kind(Pawn)),
    ("IsKnight", |scene| scene.position().by_kind(Knight)),
    ("IsBishop", |scene| scene.position().by_kind(Bishop)),
    ("IsRook", |scene| scene.position().by_kind(Rook)),
    ("IsQueen", |scene| scene.position().by_kind(Queen)),
    ("IsKing", |scene| scene.position().by_kind(King)),
    ("IsMinor", |scene| scene.position().by_kind(Knight) | scene.position().by_kind(Bishop)),
    ("IsSlider", |scene| scene.position().diagonal_sliders() | scene.position().straight_sliders()),
    ("IsQRBN", |scene| scene.position().occupied() ^ scene.position().by_kind(Pawn) ^ scene.position().by_kind(King)),
    ("IsOccupied", occupied),
    ("IsVacant", |scene| !occupied(scene)),
    ("IsDark", |_| Bitboard::DARK_SQUARES),
    ("IsLight", |_| !Bitboard::DARK_SQUARES),
    ("IsOnOurBackRank", |scene| scene.us().back_rank().bitboard()),
    ("IsOnTheirBackRank", |scene| (!scene.us()).back_rank().bitboard()),
    ("IsChecker", |scene| scene.position().checkers()),
    ("IsPinned", |scene| scene.sight.pinned()),
    ("IsFrozen", |scene| scene.sight.frozen()),
    ("IsRestricted", |scene| scene.sight.pinned() ^ scene.sight.frozen()),
];

pub(super) fn occupied(scene: &Scene) -> Bitboard {
    scene.position().occupied()
}

pub(super) const SIEVES: Words<Sieve> = &[
    ("IsEnPrise", |sight, among| sight.en_prise(among)),
    ("IsTrapped", |sight, among| sight.trapped(among)),
    ("IsLoose", |sight, among| among.into_iter().filter(|&square| is_loose(sight.position(), square)).collect()),
];

/// `(Attacks x)` holds for the men that attack some `x`, so each operation here leads from `x` back to them.
pub(super) const RELATIONS: Words<Relation> = &[
    ("Attacks", |sight, x| bearing_on(sight.position(), x) & !friends(sight.position(), x)),
    ("AttackedBy", |sight, x| reach(sight.position(), x) & !friends(sight.position(), x)),
    ("Defends", |sight, x| bearing_on(sight.position(), x) & friends(sight.position(), x)),
    ("DefendedBy", |sight, x| reach(sight.position(), x) & friends(sight.position(), x)),
    ("Covers", |sight, x| bearing_on(sight.position(), x)),
    ("CoveredBy", |sight, x| reach(sight.position(), x)),
    ("Pins", |sight, x| pinner(sight.position(), x)),
    ("PinnedBy", |sight, x| pinned_by(sight.position(), x)),
    ("DestinationOf", |sight, x| sight.destinations(x)),
    ("SafeFor", |sight, x| sight.mobility(x)),
    ("NextTo", |_, x| attacks::king(x)),
    ("InFrontOf", |sight, x| in_front(sight.position(), x)),
    ("OnFileOf", |_, x| x.file().bitboard()),
    ("OnRankOf", |_, x| x.rank().bitboard()),
];

pub(super) const ALIGNMENTS: Words<Alignment> = &[
    ("StandsBehind", |sight, front, viewer| behind(sight.position(), front, viewer)),
    ("Between", |_, one, other| attacks::between(one, other)),
    ("InLineWith", |_, one, other| attacks::line(one, other)),
];

pub(super) const WORTHS: Words<Ordering> = &[("WorthMoreThan", Greater), ("WorthLessThan", Less), ("WorthAs", Equal)];

pub(super) const MOVE_PROPERTIES: Words<MoveProperty> = &[
    ("IsCapture", |_, mv| mv.is_capture()),
    ("IsPromotion", |_, mv| mv.promotion().is_some()),
    ("IsCastling", |_, mv| mv.castling().is_some()),
    ("IsEnPassant", |_, mv| mv.is_en_passant()),
    ("IsCheck", |scene, mv| scene.after(mv, |next| next.position().in_check())),
    ("IsMate", |scene, mv| scene.after(mv, |next| next.position().is_checkmate())),
    ("IsEvasion", |scene, _| scene.position().in_check()),
    ("IsSafe", |scene, mv| scene.position().exchange_value(mv) >= 0),
    ("IsRecapture", |scene, mv| scene.previous().is_some_and(|last| last.is_capture() && last.to() == mv.to())),
    ("IsLast", |scene, mv| scene.played() == Some(mv) && scene.ply() == Some(scene.attempt.moves.len() - 1)),
];

pub(super) const THREADS: Words<Part> =
    &[("Mover", Part::Mover), ("Victim", Part::Victim), ("From", Part::From), ("To", Part::To)];

pub(super) const PARTS: Words<Part> =
    &[("MoverOf", Part::Mover), ("VictimOf", Part::Victim), ("OriginOf", Part::From), ("TargetOf", Part::To)];

pub(super) const MEASURES: Words<fn(&Scene) -> i32> = &[
    ("Balance", |scene| balance(scene.position(), scene.us())),
    ("Gain", |scene| {
        let start = scene.attempt.sights[scene.attempt.start].position();
        balance(scene.position(), scene.us()) - balance(start, scene.us())
    }),
    ("Clock", |scene| scene.position().halfmove_clock().into()),
];

pub(super) const COMPARISONS: Words<&[Ordering]> = &[
    ("<", &[Less]),
    ("<=", &[Less, Equal]),
    ("=", &[Equal]),
    ("/=", &[Less, Greater]),
    (">=", &[Equal, Greater]),
    (">", &[Greater]),
];
