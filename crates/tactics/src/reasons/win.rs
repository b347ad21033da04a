//! A win of material, cut at the first point where it is plain and lasts, and the tactic that makes it.

use lossage_core::{Color, Game, Move, PieceKind, Position, Square};

use crate::finding::{part, written};
use crate::geometry::{balance, destination, is_decisive};
use crate::pattern::{Line, Purpose};
use crate::proof::keeping_moves;
use crate::spoils::Spoils;
use crate::{Motif, Patterns, SourceError};

pub(crate) const PAWN: i32 = PieceKind::Pawn.value();
/// A win must show within so many plies, and that of a mere pawn sooner: the end of a searched line is uncertain.
const PLIES_TO_WIN: usize = 10;
const PLIES_TO_WIN_A_PAWN: usize = 6;
/// It must then stand for so many more.
const PLIES_TO_KEEP: usize = 6;
/// The motifs whose patterns themselves require that something falls, the plainest first.
const PROVEN_MOTIFS: [&str; 7] =
    ["skewer", "doubleCheck", "discoveredAttack", "trappedPiece", "capturingDefender", "deflection", "attraction"];

pub(super) struct Win {
    /// As far as the end of the exchange that wins.
    pub(super) line: Game,
    /// The position that the gain is counted from.
    reference: Position,
    end: Position,
}

/// The position after so many plies, once the exchange that the last of them began has been played out.
pub(crate) fn settled(line: &Game, plies: usize) -> Position {
    let mut position = line.positions()[plies];
    let Some(last) = line.moves()[..plies].last().filter(|mv| !mv.is_quiet()) else { return position };
    loop {
        let recaptures = position.legal_moves().into_iter().filter(|mv| mv.to() == last.to());
        match recaptures.map(|mv| (position.exchange_value(mv), mv)).max_by_key(|&(value, _)| value) {
            Some((1.., mv)) => position = position.after(mv),
            _ => return position,
        }
    }
}

/// Within a line, a recapture that it passes over is taken to be bad.
fn position_at(line: &Game, plies: usize) -> Position {
    if plies == line.moves().len() { settled(line, plies) } else { line.positions()[plies] }
}

/// Whether material can be counted after so many plies: nothing is being taken, and nobody is in check or gives one.
pub(super) fn is_calm(line: &Game, plies: usize) -> bool {
    let (moves, positions) = (line.moves(), line.positions());
    moves.get(plies).is_none_or(|mv| mv.is_quiet() && !positions[plies].in_check() && !positions[plies + 1].in_check())
}

pub(super) fn calm_points(line: &Game, from: usize) -> impl Iterator<Item = usize> {
    (from.min(line.moves().len())..=line.moves().len()).filter(|&plies| is_calm(line, plies))
}

/// The lead of `color` in material at the first calm point from so many plies on.
pub(crate) fn balance_by(line: &Game, plies: usize, color: Color) -> i32 {
    calm_points(line, plies).next().map_or(0, |plies| balance(&position_at(line, plies), color))
}

/// Whether a move gives material away by choice: the man was safe where it stood, and no check forced it.
pub(super) fn is_offer(line: &Game, ply: usize) -> bool {
    let (position, mv) = (&line.positions()[ply], line.moves()[ply]);
    let is_pushed_and_taken = mv.is_quiet()
        && position.by_kind(PieceKind::Pawn).contains(mv.from())
        && line.moves().get(ply + 1).is_some_and(|next| next.to() == mv.to());
    (position.exchange_value(mv) < 0 || is_pushed_and_taken)
        && !position.in_check()
        && position.exchange_threat(mv.from()) <= 0
}

pub(super) fn throws_in_a_piece(line: &Game, ply: usize) -> bool {
    is_offer(line, ply) && line.positions()[ply].exchange_value(line.moves()[ply]) < -PAWN
}

/// Whether a move is half of an even trade that the line never completes. What comes of it rests on the other side's choice.
pub(super) fn is_let_stand(line: &Game, ply: usize) -> bool {
    let Some((&mv, rest)) = line.moves().get(ply..).and_then(<[Move]>::split_first) else { return false };
    let is_even = mv.is_capture() && line.positions()[ply].exchange_value(mv) == 0;
    is_even && !rest.is_empty() && !rest.iter().step_by(2).any(|reply| reply.is_capture())
}

/// The part of a loss that a defence must save for the loss not to be forced. Pawns are counted exactly.
pub(crate) fn worth_saving(material: i32) -> i32 {
    if material <= 2 * PAWN { PAWN } else { material * 2 / 3 }
}

/// Whether the side that moves at the ply `first_turn` cannot avoid a loss that stands after so many plies: no other move
/// saves it at any turn, and none wins it back at the end. Searched lines often give material for play, or stop in the
/// middle of a tactic.
pub(super) fn is_forced(line: &Game, first_turn: usize, plies: usize, material: i32) -> bool {
    let mut turns = (first_turn..=line.moves().len().min(plies + 1)).step_by(2);
    turns.all(|turn| {
        let position = &line.positions()[turn];
        let lead = balance(&position_at(line, plies), position.side_to_move()) + worth_saving(material);
        keeping_moves(position, lead).all(|mv| turn < plies && mv == line.moves()[turn])
    })
}

impl Win {
    /// What the side that starts a line wins by it, over what it had in `reference`.
    pub(super) fn find(line: &Game, reference: &Position) -> Option<Self> {
        let (us, moves) = (line.start().side_to_move(), line.moves());
        let gain = |plies: usize| balance(&position_at(line, plies), us) - balance(reference, us);
        let ends_an_exchange = |&plies: &usize| {
            let last = moves[plies - 1];
            !last.is_quiet() && moves.get(plies).is_none_or(|next| next.to() != last.to())
        };
        let is_believable = |&plies: &usize| {
            let least = if plies <= PLIES_TO_WIN_A_PAWN { PAWN } else { 2 * PAWN };
            let is_gift = match gain(plies) / PAWN {
                ..=1 => false,
                2 if plies > PLIES_TO_WIN_A_PAWN => (1..plies).step_by(2).any(|ply| is_offer(line, ply)),
                2 => (1..plies).step_by(2).next_back().is_some_and(|last| is_offer(line, last)),
                _ => plies > PLIES_TO_WIN_A_PAWN && (1..plies).step_by(2).any(|ply| throws_in_a_piece(line, ply)),
            };
            gain(plies) >= least && !is_gift && (plies <= 5 || plies < moves.len() || gain(plies) >= 3 * PAWN)
        };
        // A piece that the loser takes at once is part of the price, even if checks put off the next count.
        let is_answered = |plies: usize| {
            plies % 2 == 1
                && moves.get(plies).is_some_and(|mv| mv.is_capture())
                && moves.get(plies + 1).is_some_and(|mv| mv.is_quiet())
                && gain(plies + 1) < gain(plies) - PAWN
        };
        let lasts = |&plies: &usize| {
            // Who wins a piece may lose a stray pawn later, and has still won a piece.
            let allowance = if gain(plies) >= 2 * PAWN { PAWN } else { 0 };
            let mut points = calm_points(line, plies);
            !is_answered(plies)
                && points.next().is_some_and(|first| gain(first) >= gain(plies))
                && points
                    .take_while(|&later| later <= plies + PLIES_TO_KEEP)
                    .all(|later| gain(later) >= gain(plies) - allowance)
        };
        // A piece is seldom given for play, and its win may lie too deep for a count of material: the engine tests that.
        let is_sure = |&plies: &usize| {
            gain(plies) > PAWN && !Spoils::between(reference, &position_at(line, plies), us).are_pawns()
                || is_forced(line, 1, plies, PAWN)
        };
        let points = (1..=moves.len().min(PLIES_TO_WIN)).filter(ends_an_exchange).filter(is_believable);
        let points: Vec<_> = points.filter(lasts).filter(is_sure).collect();
        // What comes long after the first win, or is thrown in by the loser, is not the point, and is less sure.
        let first = *points.first()?;
        let gift = (first..moves.len()).find(|&ply| ply % 2 == 1 && gain(first) > PAWN && is_offer(line, ply));
        let horizon = gift.unwrap_or(usize::MAX).min(first + PLIES_TO_KEEP);
        let most = points.iter().filter(|&&plies| plies <= horizon).map(|&plies| gain(plies)).max()?;
        let plies = points.into_iter().find(|&plies| 2 * gain(plies) >= most || gain(plies) >= 3 * PAWN)?;
        // A man that is simply taken is won there, even if the winner goes on to lend up to half of it out.
        let is_as_much = |&early: &usize| {
            let is_kept = |calm| gain(calm) >= gain(plies).max(gain(early) / 2);
            gain(early) >= gain(plies) && !is_answered(early) && calm_points(line, early).next().is_some_and(is_kept)
        };
        let plies = (1..plies).find(ends_an_exchange).filter(is_as_much).unwrap_or(plies);
        Some(Self { line: part(line, 0, plies), reference: *reference, end: position_at(line, plies) })
    }

    pub(super) fn plies(&self) -> usize {
        self.line.moves().len()
    }

    fn winner(&self) -> Color {
        self.line.start().side_to_move()
    }

    /// The capture that it starts with, if it is just the exchange of a man that is plainly en prise.
    pub(super) fn immediate(&self) -> Option<Move> {
        let first = self.line.moves()[0];
        let is_one_exchange = self.line.moves().iter().all(|mv| mv.to() == first.to());
        (first.is_capture() && is_one_exchange && self.line.start().exchange_value(first) > 0).then_some(first)
    }

    pub(super) fn material(&self) -> i32 {
        balance(&self.end, self.winner()) - balance(&self.reference, self.winner())
    }

    pub(super) fn notation(&self) -> String {
        written(&self.line, self.plies())
    }

    /// Where the winner takes and promotes.
    pub(super) fn squares(&self) -> Vec<Square> {
        self.line.moves().iter().step_by(2).filter(|mv| !mv.is_quiet()).map(|&mv| destination(mv)).collect()
    }

    /// The men that change hands; none if the gain is a promoted pawn.
    pub(super) fn spoils(&self) -> Option<Spoils> {
        let (us, mut promoted) = (self.winner(), self.line.moves().iter().step_by(2).filter_map(|mv| mv.promotion()));
        let has_more = |kind| self.end.pieces(us, kind).len() > self.reference.pieces(us, kind).len();
        (!promoted.any(has_more)).then(|| Spoils::between(&self.reference, &self.end, us))
    }

    /// The same, counted from the start of its own line.
    pub(super) fn spoils_of_line(&self) -> Option<Spoils> {
        self.spoils().map(|_| Spoils::between(self.line.start(), &self.end, self.winner()))
    }

    /// The tactic by which it wins, as a clause. One that merely occurs in the line, and wins nothing, is passed over.
    pub(super) fn tactic(&self, patterns: &Patterns) -> Result<Option<Motif>, SourceError> {
        let (line, moves) = (Line::compared(&self.line, Some(&self.line), 0, 0), self.line.moves());
        let gain =
            |ply: usize| balance(&self.line.positions()[ply], self.winner()) - balance(&self.reference, self.winner());
        let is_blow = |ply: usize| {
            moves.get(ply).is_some_and(|&mv| is_decisive(&self.line.positions()[ply], mv, self.material()))
        };
        let mut last_resort = None;
        for ply in [0, 2, 4].into_iter().take_while(|&ply| ply < moves.len() && 2 * gain(ply) < self.material()) {
            let (proven, loose): (Vec<_>, Vec<_>) =
                patterns.reasons_at(Purpose::Tactic, &line, ply)?.into_iter().partition(|found| found.any_turn);
            let mut found = proven.into_iter().next().map(|found| found.motif);
            for name in PROVEN_MOTIFS {
                let blow = ply + if name == "attraction" { 4 } else { 2 };
                if let (None, true, Ok(pattern)) = (&found, is_blow(blow), patterns.named(name)) {
                    found = pattern.in_line(&part(&self.line, ply, blow + 1))?.filter(|motif| motif.ply == 0);
                }
            }
            if let Some(motif) = found {
                return Ok(Some(self.as_clause(motif, ply)));
            }
            if ply == 0 && (2..=8).contains(&moves.len()) && self.immediate().is_none() {
                last_resort = loose.into_iter().next().map(|found| found.motif);
            }
        }
        // The sentence does not say how the win comes about, so the line must.
        Ok(last_resort.map(|motif| {
            let motif = self.as_clause(motif, 0);
            let rest = written(&part(&self.line, 1, self.plies()), self.plies());
            Motif { text: format!("{}, and {rest} follows", motif.text), ..motif }
        }))
    }

    fn as_clause(&self, motif: Motif, ply: usize) -> Motif {
        let (text, lead_in) = (motif.text.trim_end_matches('.'), written(&self.line, ply));
        let text = match (text.strip_prefix("After "), ply) {
            (Some(rest), 0) => format!("after {rest}"),
            (Some(rest), _) => {
                let sequel = rest.split_once(", ").map_or(rest, |(_, sequel)| sequel);
                format!("after {}, {sequel}", written(&self.line, ply + 1))
            }
            (None, 0) => text.to_owned(),
            (None, _) => format!("after {lead_in}, {text}"),
        };
        Motif { text, ply, ..motif }
    }
}
