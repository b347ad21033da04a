//! The built-in words of the pattern language, each with the operation that it compiles to.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use lossage_core::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use lossage_core::{Bitboard, Color, Position, attacks};

use super::program::{Alignment, ManMeasure, Mask, Moment, MoveProperty, Part, Purpose, Relation, Sieve};
use super::scene::Scene;
use crate::geometry::{
    balance, bearing_on, behind, friends, in_front, is_decisive, is_loose, pinned_by, pinner, reach,
};
use crate::structure::{self, CENTRE, advance, centrality, files_without, front_span};

type Words<T> = &'static [(&'static str, T)];

pub(super) fn look_up<T: Copy>(words: Words<T>, name: &str) -> Option<T> {
    words.iter().find(|(word, _)| word.eq_ignore_ascii_case(name)).map(|&(_, meaning)| meaning)
}

/// The lines of ChessLisp's help on the words of patterns.
pub(crate) fn words_by_kind() -> String {
    fn list<T>(words: Words<T>) -> String {
        words.iter().map(|word| word.0).collect::<Vec<_>>().join(" ")
    }
    let lines = [
        format!(
            "{} {} e4 FileE Rank4 OurRank7: attributes of men and squares; each IsX has an IsNotX",
            list(MASKS),
            list(SIEVES)
        ),
        format!("{} {}: relations to a man or a square, as in (Attacks IsQueen)", list(RELATIONS), list(WORTHS)),
        format!("{}: relations to two, as in (Between $A $B)", list(ALIGNMENTS)),
        format!("{} IsPlayed: attributes of moves", list(MOVE_PROPERTIES)),
        format!("{} Then: attributes of a move's parts, as in (Mover IsPawn)", list(THREADS)),
        format!("{}: the parts of a move, as in (MoverOf $Move)", list(PARTS)),
        format!("{}: numbers", list(MEASURES)),
        format!("{} Distance Count {}: numbers of men, and at other moments", list(MAN_MEASURES), list(MOMENTS)),
    ];
    lines.join("\n") + "\n"
}

pub(super) const PURPOSES: Words<Purpose> = &[
    ("Production", Purpose::Motif),
    ("Plan", Purpose::Plan),
    ("Tactic", Purpose::Tactic),
    ("Merit", Purpose::Merit),
    ("Fault", Purpose::Fault),
];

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
    ("IsCentre", |_| CENTRE),
    ("IsPassed", |scene| structure::passed(scene.position())),
    ("IsIsolated", |scene| structure::isolated(scene.position())),
    ("IsDoubled", |scene| structure::doubled(scene.position())),
    ("IsBackward", |scene| structure::backward(scene.position())),
    ("IsUnstoppable", |scene| structure::unstoppable(scene.position())),
    ("IsOnOpenFile", |scene| files_without(scene.position().by_kind(Pawn))),
    ("IsOnHalfOpenFile", |scene| structure::on_half_open_files(scene.position())),
    ("IsHole", |scene| for_its_owner(scene, structure::holes)),
    ("IsOutpost", |scene| for_its_owner(scene, structure::outposts)),
    ("IsBadBishop", |scene| structure::bad_bishops(scene.position())),
    ("MayCastle", |scene| structure::may_castle(scene.position())),
];

/// Squares that are good for one side: for that of the man on it, and for us if it is vacant.
fn for_its_owner(scene: &Scene, squares: fn(&Position, Color) -> Bitboard) -> Bitboard {
    let (position, us) = (scene.position(), scene.us());
    squares(position, us) & !position.by_color(!us) | squares(position, !us) & position.by_color(!us)
}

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
    ("OnColourOf", |_, x| structure::shade(x)),
    ("AheadOf", |sight, x| sight.position().piece_at(x).map_or(Bitboard::EMPTY, |man| front_span(man.color(), x))),
    ("Shields", |sight, x| structure::shield(sight.position(), x)),
    ("Opposes", |_, x| structure::opposing(x)),
    ("KeySquareOf", |sight, x| structure::key_squares(sight.position(), x)),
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
    ("IsLast", |scene, mv| scene.played() == Some(mv) && scene.ply() == Some(scene.attempt.line.moves.len() - 1)),
    ("IsDecisive", |scene, mv| {
        let [start, end] = [Moment::Start, Moment::End].map(|moment| scene.at(moment, our_balance));
        is_decisive(scene.position(), mv, end - start)
    }),
];

pub(super) const THREADS: Words<Part> =
    &[("Mover", Part::Mover), ("Victim", Part::Victim), ("From", Part::From), ("To", Part::To)];

pub(super) const PARTS: Words<Part> =
    &[("MoverOf", Part::Mover), ("VictimOf", Part::Victim), ("OriginOf", Part::From), ("TargetOf", Part::To)];

pub(super) const MEASURES: Words<fn(&Scene) -> i32> = &[
    ("Balance", our_balance),
    ("Gain", |scene| {
        let start = scene.attempt.line.sights[scene.attempt.start].position();
        balance(scene.position(), scene.us()) - balance(start, scene.us())
    }),
    ("Clock", |scene| scene.position().halfmove_clock().into()),
    ("MoveNumber", |scene| scene.position().fullmove_number().try_into().unwrap_or(i32::MAX)),
    ("CentralControl", |scene| structure::central_control(scene.position(), scene.us())),
    ("Score", |scene| {
        let line = scene.attempt.line;
        let sign = if line.sights[0].position().side_to_move() == scene.us() { 1 } else { -1 };
        line.score.map_or_else(|| our_balance(scene), |score| sign * score)
    }),
    ("Ply", |scene| (scene.attempt.anchor - scene.attempt.start) as i32),
    ("Loss", |scene| scene.attempt.line.loss),
];

fn our_balance(scene: &Scene) -> i32 {
    balance(scene.position(), scene.us())
}

pub(super) const MAN_MEASURES: Words<ManMeasure> = &[
    ("Advance", |sight, man| sight.position().piece_at(man).map_or(0, |piece| advance(piece.color(), man))),
    ("Centrality", |_, man| centrality(man)),
    ("Mobility", |sight, man| sight.mobility(man).len() as i32),
];

pub(super) const MOMENTS: Words<Moment> =
    &[("AtStart", Moment::Start), ("AtEnd", Moment::End), ("AtOtherEnd", Moment::OtherEnd)];

pub(super) const COMPARISONS: Words<&[Ordering]> = &[
    ("<", &[Less]),
    ("<=", &[Less, Equal]),
    ("=", &[Equal]),
    ("/=", &[Less, Greater]),
    (">=", &[Equal, Greater]),
    (">", &[Greater]),
];
