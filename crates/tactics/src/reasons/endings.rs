//! The reasons that speak of the result: forced draws, zugzwang, and the ending with one pawn.

use lossage_core::{Game, Outcome, PieceKind, Position, Score, Square};

use super::{Case, Reason, Role};
use crate::Analyst;
use crate::finding::{continued, part, written};
use crate::geometry::{destination, pieces};
use crate::structure::{key_squares, opposing, unstoppable};
use crate::verdict::chances;
use crate::wording::and_list;

/// A draw that comes later is not plainly the move's doing.
const DRAW_PLIES: usize = 7;
/// The points of chances that a side in zugzwang would gain by passing.
const ZUGZWANG: f64 = 20.0;
const MOST_PIECES_IN_ZUGZWANG: usize = 3;

fn is_drawn(score: Score) -> bool {
    score.centipawns().abs() <= 2
}

/// The draw that a line ends in by force, if the search scores it so. A repetition without checks is never forced.
pub(super) fn forced_draw(line: &Game, score: Score, role: Role) -> Option<Reason> {
    let (plies, positions, end) = (line.moves().len(), line.positions(), line.position());
    let first = usize::from(role == Role::Allowed);
    let moves = |plies| written(&part(line, first, plies), plies);
    let verb = role.verb();
    let (name, text, plies) = match line.outcome() {
        _ if !is_drawn(score) => return None,
        Some(Outcome::Stalemate) if plies == 1 && role != Role::Missed => (
            "stalemate",
            format!("This is stalemate: {} has no legal move, and the game is drawn.", end.side_to_move()),
            1,
        ),
        Some(Outcome::Stalemate) if plies <= DRAW_PLIES => {
            ("stalemate", format!("This {verb} stalemate: {}.", moves(plies)), plies)
        }
        Some(Outcome::InsufficientMaterial) if plies == 1 && role != Role::Missed => {
            ("simplification", "This leaves too little material to mate, and the game is drawn.".to_owned(), 1)
        }
        Some(Outcome::InsufficientMaterial) if plies <= 4 => (
            "simplification",
            format!("This {verb} {}, which leaves too little material to mate.", moves(plies)),
            plies,
        ),
        _ => {
            let repeats = |&ply: &usize| positions[..ply].iter().any(|earlier| earlier.key() == positions[ply].key());
            let plies = (4..=plies).find(repeats)?;
            let start = positions.iter().position(|earlier| earlier.key() == positions[plies].key())?;
            let mut turns = (first + 1..=plies).step_by(2).filter(|&ply| ply >= start.min(first + 3));
            turns.all(|ply| positions[ply].in_check()).then_some(())?;
            ("perpetualCheck", format!("This {verb} a perpetual check: {}.", moves(plies)), plies)
        }
    };
    let victim = if name == "perpetualCheck" { positions[first + 1].side_to_move() } else { end.side_to_move() };
    Some(Reason { plies, ..Reason::new(name, role, text, [positions[plies].king(victim)]) })
}

/// The draw by repetition that can be claimed after an error and its reply, or after the better move.
pub(super) fn repetition(case: &Case, role: Role) -> Option<Reason> {
    let (line, last) = case.line(role);
    let is_draw =
        |&plies: &usize| continued(case.history.clone(), &line.moves()[..plies]).outcome() == Some(Outcome::Repetition);
    let plies = (1..=line.moves().len().min(last + 1)).find(is_draw).filter(|_| case.standing(role) == 0)?;
    let subject = if plies == last { "This".to_owned() } else { role.subject(line, last) };
    let text = format!("{subject} repeats the position for the third time, so that a draw can be claimed.");
    Some(Reason { plies, ..Reason::new("perpetualCheck", role, text, [destination(line.moves()[plies - 1])]) })
}

/// With kings and one pawn the search knows the result, and the key squares explain it.
pub(super) fn lone_pawn(case: &Case, is_error: bool) -> Option<Reason> {
    let (line, us) = (&case.played, case.before().side_to_move());
    let after = line.positions().get(1)?;
    let pawn = after.by_kind(PieceKind::Pawn).first().filter(|_| case.before().occupied().len() == 3)?;
    let owner = after.piece_at(pawn)?.color();
    let keys = key_squares(after, pawn);
    let named = and_list(&keys.into_iter().map(|square| square.to_string()).collect::<Vec<_>>());
    let is_king_move = |ply: usize| {
        line.moves().get(ply).is_some_and(|mv| line.positions()[ply].by_kind(PieceKind::King).contains(mv.from()))
    };
    let opposes = |ply: usize| is_king_move(ply) && has_opposition(&line.positions()[ply + 1]);
    let is_on_key = |position: &Position| {
        position
            .by_kind(PieceKind::Pawn)
            .first()
            .is_some_and(|pawn| key_squares(position, pawn).contains(position.king(owner)))
    };
    let falls = line.moves().iter().take(4).any(|mv| mv.is_capture());
    let (role, king) = (if is_error { Role::Allowed } else { Role::Achieved }, after.king(us));
    let (text, plies, squares): (_, _, Vec<Square>) = match (us == owner, is_drawn(case.played_score), is_error) {
        _ if falls || unstoppable(after).any() => return None,
        (true, true, true) if !is_on_key(after) => {
            let how = if opposes(1) {
                format!("{} takes the opposition and", written(&part(line, 1, 2), 1))
            } else {
                format!("{}'s king now", !us)
            };
            let text =
                format!("This gives up the win for a draw: {how} keeps {us}'s king from the key squares {named}.");
            (text, 2, keys.into_iter().collect())
        }
        (true, false, false) if is_king_move(0) => {
            let what = match (opposes(0), is_on_key(after)) {
                (true, true) => format!("the opposition on the key square {king}"),
                (true, false) => "the opposition".to_owned(),
                (false, true) => format!("the key square {king}"),
                (false, false) => return None,
            };
            (format!("This takes {what}, and wins: the pawn cannot be kept from promoting."), 1, vec![king])
        }
        (false, true, false) if !is_on_key(after) => {
            let how = if opposes(0) { "takes the opposition and holds" } else { "holds" };
            (
                format!("This {how} the draw: {owner}'s king is kept from the key squares {named}."),
                1,
                keys.into_iter().collect(),
            )
        }
        (false, false, true) => {
            let plies = (2..line.positions().len()).find(|&ply| is_on_key(&line.positions()[ply]))?;
            let key = line.positions()[plies].king(owner);
            let how = if opposes(1) {
                format!("{} takes the opposition, and ", written(&part(line, 1, 2), 1))
            } else {
                String::new()
            };
            (format!("This loses a drawn ending: {how}{owner}'s king gets to the key square {key}."), plies, vec![key])
        }
        _ => return None,
    };
    Some(Reason { plies, ..Reason::new("opposition", role, text, squares) })
}

/// Whether the kings face each other, so that the side to move must give way.
fn has_opposition(position: &Position) -> bool {
    let us = position.side_to_move();
    opposing(position.king(us)).contains(position.king(!us))
}

impl Analyst<'_> {
    /// Whether the move at one ply of a line leaves the other side far worse off for having to move.
    pub(super) fn zugzwang(&mut self, line: &Game, ply: usize, score: Score, role: Role) -> Option<Reason> {
        let position = line.positions().get(ply + 1).filter(|position| position.has_legal_move())?;
        let passed = position
            .after_pass()
            .filter(|_| pieces(position) <= MOST_PIECES_IN_ZUGZWANG && line.moves()[ply].is_quiet())?;
        let passing = chances(-self.probe(&Game::new(passed), Vec::new()).score, position);
        let is_worse = |moving: Score| passing - chances(moving, position) >= ZUGZWANG;
        (is_worse(if ply == 0 { -score } else { score })
            && is_worse(self.probe(&Game::new(*position), Vec::new()).score))
        .then(|| {
            let (subject, victim) = (role.subject(line, ply), position.side_to_move());
            let text = format!("{subject} puts {victim} in zugzwang: any move is worse than none.");
            Reason { plies: ply + 1, ..Reason::new("zugzwang", role, text, [position.king(victim)]) }
        })
    }
}
