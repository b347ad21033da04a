//! Runs of forcing moves, and the points that they make. A sentence gives the moves of its run, and so claims nothing
//! about any other defence.

use std::fmt;

use lossage_core::{Game, Move, PieceKind, Position, Square};

use super::{Case, Found, PAWN, Reason, Role};
use crate::finding::{part, written};
use crate::geometry::{bearing_on, behind, destination, friends, reach};
use crate::pattern::Purpose;
use crate::structure::advance;
use crate::wording::{and_list, man_on, the_man};
use crate::{Analyst, SourceError};

/// A run must make its point within so many plies of its first move.
pub(super) const PLIES_TO_A_POINT: usize = 4;
/// A line is followed for so many plies past its point, to see that it lasts.
pub(super) const PLIES_TO_LAST: usize = 4;

/// What a move forces the other side to attend to. It is displayed as `gives check and attacks the rook on a1`.
pub(super) struct Pressure {
    /// After the move.
    position: Position,
    /// Where the man that moved stands.
    mover: Square,
    kind: Kind,
    /// The men that it puts en prise, the greatest first.
    targets: Vec<Square>,
}

enum Kind {
    Check,
    MateThreat(Square),
    /// A knight could go on to this square, with a check and an attack on a greater piece.
    ForkThreat(Square),
    /// It wins the piece on its square, beside which any attack is a detail.
    Capture(PieceKind),
    Attack,
    /// The pinned man, and the one behind it.
    Pin(Square, Square),
    AttackOnPinned,
    /// A pawn attacks this pawn.
    Lever(Square),
    Offer(PieceKind),
}

impl Pressure {
    /// That of the move at one ply of a line. A man that is traded off at once exerts none.
    pub(super) fn of(line: &Game, ply: usize) -> Option<Self> {
        let (&mv, before, after) = (line.moves().get(ply)?, line.positions().get(ply)?, line.positions().get(ply + 1)?);
        let (mover, square) = (before.piece_at(mv.from())?.kind(), destination(mv));
        let theirs = after.by_color(after.side_to_move());
        let lever = (reach(after, square) & theirs & after.by_kind(PieceKind::Pawn)).first();
        let lever = lever.filter(|_| mover == PieceKind::Pawn && mv.is_quiet()).map(Kind::Lever);
        if line.moves().get(ply + 1).is_some_and(|reply| reply.to() == square) {
            let is_offer = before.exchange_value(mv) < -PAWN && !before.in_check();
            let kind = if is_offer { Kind::Offer(mover) } else { lever? };
            return Some(Self { position: *after, mover: square, kind, targets: Vec::new() });
        }
        let is_recapture = ply > 0 && line.moves()[ply - 1].is_capture() && line.moves()[ply - 1].to() == square;
        if mv.is_capture() && ply > 0 && !is_recapture && before.exchange_value(mv) > PAWN && !after.in_check() {
            let kind = Kind::Capture(before.piece_at(square)?.kind());
            return Some(Self { position: *after, mover: square, kind, targets: Vec::new() });
        }
        let mate = after
            .after_pass()
            .and_then(|passed| passed.legal_moves().into_iter().find(|&next| passed.after(next).is_checkmate()));
        let is_hit = |&man: &Square| {
            let is_offer_to_trade =
                mover != PieceKind::Pawn && after.by_kind(mover).contains(man) && reach(after, man).contains(square);
            (bearing_on(after, man) & !bearing_on(before, man) & !theirs).any()
                && after.exchange_threat(man) > before.exchange_threat(man).max(0)
                && !is_offer_to_trade
                && mate.is_none_or(|mate| mate.to() != man)
        };
        let mut targets: Vec<_> = (theirs & !after.by_kind(PieceKind::King)).into_iter().filter(is_hit).collect();
        targets.sort_by_key(|&man| -after.material(man.bitboard()));
        let pin = (reach(after, square) & theirs & !after.by_kind(PieceKind::Pawn))
            .into_iter()
            .filter(|&man| {
                targets.first().is_none_or(|&chief| after.material(chief.bitboard()) <= after.material(man.bitboard()))
            })
            .filter(|&man| shielded(before, man, mv.from()).is_none())
            .find_map(|man| Some(Kind::Pin(man, shielded(after, man, square)?)));
        let on_pinned = targets.first().and_then(|&man| {
            let mut pinners = (bearing_on(after, man) & !theirs).into_iter();
            pinners.find_map(|pinner| shielded(after, man, pinner)).map(|_| Kind::AttackOnPinned)
        });
        let hits_a_piece = targets.first().is_some_and(|chief| after.material(chief.bitboard()) > PAWN);
        let fork = knight_fork(after, square).filter(|_| !hits_a_piece);
        let kind = match (mate, pin.or(on_pinned)) {
            _ if after.in_check() => Kind::Check,
            (Some(mate), _) => Kind::MateThreat(mate.to()),
            (None, Some(pin)) => pin,
            (None, None) if let Some(fork) = fork => Kind::ForkThreat(fork),
            (None, None) if targets.is_empty() => lever?,
            (None, None) => Kind::Attack,
        };
        Some(Self { position: *after, mover: square, kind, targets })
    }

    pub(super) fn attacks(&self, square: Square) -> bool {
        self.targets.contains(&square)
    }

    pub(super) fn is_mere_check(&self) -> bool {
        matches!(self.kind, Kind::Check) && self.targets.is_empty()
    }

    /// Whether it must be answered, by a move of the king or of a piece.
    pub(super) fn gains_time(&self) -> bool {
        matches!(self.kind, Kind::Check | Kind::Attack) && !self.is_slight()
    }

    /// Whether no one man can step out of it.
    pub(super) fn is_awkward(&self) -> bool {
        match self.kind {
            Kind::Pin(..) | Kind::AttackOnPinned => true,
            Kind::Attack => self.targets.len() > 1,
            _ => false,
        }
    }

    /// The name of a reason that tells of it alone.
    pub(super) fn name(&self) -> &'static str {
        if matches!(self.kind, Kind::Pin(..) | Kind::AttackOnPinned) { "pin" } else { "pieceActivity" }
    }

    /// Whether it bears on no more than a pawn.
    pub(super) fn is_slight(&self) -> bool {
        match (&self.kind, self.targets.as_slice()) {
            (Kind::Attack | Kind::AttackOnPinned, [only]) => self.position.material(only.bitboard()) <= PAWN,
            (kind, _) => matches!(kind, Kind::Lever(_)),
        }
    }
}

/// The square from which a knight, if it could move again, would fork the king and a queen or a rook, and not be taken.
fn knight_fork(position: &Position, knight: Square) -> Option<Square> {
    let passed = position.after_pass().filter(|_| position.by_kind(PieceKind::Knight).contains(knight))?;
    let [queens, rooks] =
        [PieceKind::Queen, PieceKind::Rook].map(|kind| position.pieces(position.side_to_move(), kind));
    let is_fork = |&mv: &Move| {
        let forked = passed.after(mv);
        let hit = reach(&forked, mv.to());
        hit.contains(position.king(position.side_to_move()))
            && (hit & (queens | rooks)).any()
            && forked.legal_moves().iter().all(|reply| reply.to() != mv.to())
    };
    passed.legal_moves().into_iter().filter(|mv| mv.from() == knight).find(is_fork).map(Move::to)
}

/// The king or the queen that the man on `front` shields from the lesser one on `pinner`, which it cannot well take.
fn shielded(position: &Position, front: Square, pinner: Square) -> Option<Square> {
    let queens = position.by_kind(PieceKind::Queen);
    let great = position.by_kind(PieceKind::King) | queens;
    let is_greater = |&man: &Square| !queens.contains(man) || !queens.contains(pinner);
    let man = (behind(position, front, pinner) & friends(position, front) & great).first().filter(is_greater)?;
    let is_bound = if queens.contains(front) {
        !queens.contains(pinner) && position.exchange_threat(pinner) <= 0
    } else {
        !reach(position, front).contains(pinner) && !great.contains(front)
    };
    is_bound.then_some(man)
}

impl fmt::Display for Pressure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let man = |square| man_on(&self.position, square);
        let attacks = |most: usize, name: &dyn Fn(Square) -> String| {
            let (direct, uncovered): (Vec<_>, Vec<_>) =
                self.targets.iter().take(most).partition(|&&target| reach(&self.position, self.mover).contains(target));
            let clauses = [("attacks", direct), ("uncovers an attack on", uncovered)].into_iter();
            let clause = |(verb, men): (_, Vec<Square>)| {
                format!("{verb} {}", and_list(&men.into_iter().map(name).collect::<Vec<_>>()))
            };
            clauses.filter(|(_, men)| !men.is_empty()).map(clause).collect::<Vec<_>>()
        };
        let clauses = match self.kind {
            Kind::Check => [vec!["gives check".to_owned()], attacks(1, &man)].concat(),
            Kind::MateThreat(square) => [vec![format!("threatens mate on {square}")], attacks(1, &man)].concat(),
            Kind::ForkThreat(square) => vec![format!("threatens a fork on {square}")],
            Kind::Capture(kind) => vec![format!("takes {}", the_man(kind, self.mover))],
            Kind::Attack => attacks(2, &man),
            Kind::AttackOnPinned => attacks(1, &|square| man(square).replacen("the", "the pinned", 1)),
            Kind::Pin(front, back) => vec![format!("pins {} to {}", man(front), man(back))],
            Kind::Lever(pawn) => vec![format!("challenges {}", man(pawn))],
            Kind::Offer(kind) => vec![format!("offers the {kind}")],
        };
        formatter.write_str(&and_list(&clauses))
    }
}

/// The moves of one side, from the ply `first` up to the ply `last`, that neither take, press nor answer a check.
pub(super) fn pauses(line: &Game, first: usize, last: usize) -> usize {
    let is_pause = |&ply: &usize| {
        line.moves()[ply].is_quiet() && !line.positions()[ply].in_check() && Pressure::of(line, ply).is_none()
    };
    (first..last).step_by(2).filter(is_pause).count()
}

impl Case<'_> {
    /// The position that a run's gain is counted from. A trade that is under way counts whole, or not at all.
    pub(super) fn counted_from(&self, role: Role) -> Position {
        let takes_back = |mv: &Move| self.previous().is_some_and(|last| last.is_capture() && last.to() == mv.to());
        match role {
            Role::Missed if self.other.moves().first().is_some_and(takes_back) => self.other.positions()[1],
            Role::Missed => self.par(),
            _ if self.played.moves().first().is_some_and(takes_back) => self.played.positions()[1],
            _ => *self.before(),
        }
    }

    /// The first move of a run that presses, before any pause and before the ply `last`.
    pub(super) fn first_pressure(&self, role: Role, last: usize) -> Option<(usize, Pressure)> {
        let (line, first) = self.line(role);
        let mut plies = (first..last).step_by(2).take_while(|&ply| pauses(line, first, ply) == 0);
        plies.find_map(|ply| Some((ply, Pressure::of(line, ply)?)))
    }

    /// A sentence on a run, whose move at the ply `last` does `what`.
    pub(super) fn run(&self, role: Role, last: usize, what: &str) -> String {
        let (line, _) = self.line(role);
        let Some((ply, pressure)) = self.first_pressure(role, last) else {
            return format!("{} {what}", role.subject(line, last));
        };
        let [between, blow] = [part(line, ply + 1, last), part(line, last, last + 1)].map(|it| written(&it, last));
        let pressure = pressure.to_string();
        let what = match pressure.strip_prefix("attacks ").and_then(|man| what.strip_prefix(&format!("takes {man}"))) {
            Some(rest) => format!("takes it{rest}"),
            None => what.to_owned(),
        };
        format!("{} {pressure}; after {between}, {blow} {what}", role.subject(line, ply))
    }
}

impl Analyst<'_> {
    /// The first merit of the later moves of a run that is worth the run.
    pub(super) fn point_of_run(&mut self, case: &Case, role: Role) -> Result<Option<Reason>, SourceError> {
        let (line, first) = case.line(role);
        let turns = (first + 2..line.moves().len().min(first + PLIES_TO_A_POINT + 1)).step_by(2);
        for last in turns.filter(|&last| pauses(line, first, last) <= usize::from(last == first + 2)) {
            let (mv, before) = (line.moves()[last], &line.positions()[last]);
            let is_point = |found: &Found| match found.reason.name.as_str() {
                _ if found.is_last_resort => false,
                "fork" | "kingAttack" | "kingSafety" | "pin" | "simplification" | "trappedPiece" => true,
                "passedPawn" => !mv.is_capture() && advance(before.side_to_move(), mv.to()) > 5,
                "seventhRank" => found.is_weighty,
                _ => false,
            };
            let mut shown = case.clone();
            shown.cut(&[], last + PLIES_TO_LAST);
            let merit = self.matches(&shown, Purpose::Merit, role, last)?.into_iter().find(is_point);
            let is_offer = !case.rival(role).moves().contains(&mv) && case.standing(role) > PAWN;
            let offer = || self.sacrifice(line, last, case.standing(role), role);
            if let Some(reason) = merit.map(|found| found.reason).or_else(|| is_offer.then(offer)?) {
                let what = reason.text.strip_prefix(&format!("{} ", role.subject(line, last)));
                let text = what.map_or_else(|| reason.text.clone(), |what| case.run(role, last, what));
                return Ok(Some(Reason { text, ..reason }));
            }
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use lossage_notation::san;

    use super::*;

    #[test]
    fn pressure_is_told_by_what_matters_most() {
        for (fen, moves, expected) in [
            ("6k1/8/8/8/6q1/5Q2/8/4R2K w", "Rg1", "pins the queen on g4 to the king on g8"),
            ("6k1/8/5q2/6N1/8/4B3/P7/6K1 w", "Bc5 Qxg5+", "gives check and attacks the bishop on c5"),
            ("6k1/8/5q2/6N1/8/4B3/P7/7K w", "Bc5 Qxg5", "takes the knight on g5"),
            ("6k1/5ppp/8/8/8/3B4/8/3Q2K1 w", "Qh5", "attacks the pawn on h7"),
            ("5rk1/5ppp/8/8/8/3B4/8/3Q2K1 w", "Qh5", "threatens mate on h7"),
            ("4k3/8/2n5/8/8/8/8/4KB2 w", "Bb5", "pins the knight on c6 to the king on e8"),
            // The pin was there already.
            ("4k3/1p6/2n5/1B6/8/8/8/4K3 w", "Ba4", ""),
            // It only offers a trade.
            ("3r2k1/8/8/8/8/8/4K3/R7 w", "Rd1", ""),
        ] {
            let mut line = Game::new(format!("{fen} - -").parse().unwrap());
            moves.split(' ').for_each(|text| line.play(san::parse(line.position(), text).unwrap()).unwrap());
            let told = Pressure::of(&line, line.moves().len() - 1).map(|pressure| pressure.to_string());
            assert_eq!(told.unwrap_or_default(), expected, "{fen}: {moves}");
        }
    }
}
