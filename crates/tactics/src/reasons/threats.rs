//! What a side would do if it could move again: the threats that a move makes, meets and ignores.

use lossage_core::{Game, Move, Piece, PieceKind, Position, Square};
use lossage_notation::san;

use super::mate::mates;
use super::win::{Win, is_forced};
use super::{Case, PAWN, ROUT, Reason, Role};
use crate::finding::{continued, part, written};
use crate::geometry::{destination, reach};
use crate::verdict::{centipawns, chances};
use crate::wording::man_on;
use crate::{Analyst, SourceError};

/// What takes longer is a prospect, not a threat.
const THREAT_PLIES: usize = 5;
/// A pawn must fall sooner, or promote.
const RUN_PLIES: usize = 3;

pub(super) struct Threat {
    first: Move,
    /// From the pass to the mate or the win.
    line: Game,
    name: String,
    /// `13. Qxh7#`, or `13. Nxe5, winning a pawn`.
    phrase: String,
    squares: Vec<Square>,
}

impl Threat {
    /// Whether it can still be carried out after a move: move for move, and to as much effect.
    fn stands(&self, after: &Position) -> bool {
        let end = self.line.moves().iter().try_fold(*after, |now, &mv| now.is_legal(mv).then(|| now.after(mv)));
        end.is_some_and(|end| end.is_checkmate() || !mates(&self.line))
            && after.exchange_value(self.first) >= self.line.start().exchange_value(self.first)
    }

    fn reason(self, role: Role, opening: &str) -> Reason {
        Reason::new(self.name, role, format!("{opening} {}.", self.phrase), self.squares)
    }
}

impl Analyst<'_> {
    /// What the waiting side threatens. `standing` is its score in centipawns if the other side does move.
    fn threat(&mut self, position: &Position, standing: i32) -> Result<Option<Threat>, SourceError> {
        let Some(passed) = position.after_pass().filter(|_| position.has_legal_move()) else { return Ok(None) };
        let found = self.probe(&Game::new(passed), Vec::new());
        let line = continued(Game::new(passed), &found.moves);
        let (Some(&first), Some(&last)) = (line.moves().first(), line.moves().last()) else { return Ok(None) };
        if mates(&line) {
            let (plies, squares) = (line.moves().len(), vec![destination(last)]);
            let phrase = format!("{}{}", if plies == 1 { "" } else { "mate by " }, written(&line, plies));
            let threat = Threat { first, line, name: "mateThreat".into(), phrase, squares };
            return Ok((plies <= THREAT_PLIES).then_some(threat));
        }
        let is_real = |win: &Win| {
            let gain = centipawns(found.score, position) - standing;
            win.plies() <= THREAT_PLIES && standing.abs() < ROUT && 2 * gain >= win.material()
        };
        let Some(win) = Win::find(&line, &passed).filter(is_real) else { return Ok(None) };
        // What the other side snatches afterwards is no part of the threat.
        let win = Win::find(&part(&line, 0, 1), &passed)
            .filter(|at_once| at_once.material() >= win.material().min(2 * PAWN))
            .unwrap_or(win);
        if win.plies() > RUN_PLIES && win.material() <= PAWN || !is_forced(&line, 1, win.plies(), win.material()) {
            return Ok(None);
        }
        let outcome = win.spoils().map_or_else(String::new, |spoils| format!(", winning {spoils}"));
        let (name, moves, squares) = match (win.tactic(self.patterns)?, win.immediate()) {
            (_, Some(_)) => ("material".to_owned(), written(&line, 1), win.squares()),
            (Some(tactic), _) if tactic.name != "mateThreat" => (tactic.name, win.notation(), tactic.squares),
            // A glance cannot tell whether a longer run can be stopped.
            _ if outcome.is_empty() && win.plies() > RUN_PLIES => return Ok(None),
            _ if outcome.is_empty() => ("passedPawn".to_owned(), win.notation(), win.squares()),
            _ if !first.is_quiet() => ("material".to_owned(), win.notation(), win.squares()),
            _ => return Ok(None),
        };
        Ok(Some(Threat { first, line: win.line, name, phrase: moves + &outcome, squares }))
    }

    /// The threat that the move at one ply of a line makes. The score is for the side that plays it.
    pub(super) fn threat_made(
        &mut self,
        line: &Game,
        ply: usize,
        score: i32,
        role: Role,
    ) -> Result<Option<Reason>, SourceError> {
        let (Some(&mv), Some(after)) = (line.moves().get(ply), line.positions().get(ply + 1)) else { return Ok(None) };
        // A man that is about to be taken threatens nothing, unless it takes a piece to get rid of it.
        let reply = line.moves().get(ply + 1).filter(|&&reply| after.exchange_value(reply) > -2 * PAWN);
        if reply.is_some_and(|reply| reply.to() == mv.to()) {
            return Ok(None);
        }
        let before = &line.positions()[ply];
        let is_new = |threat: &Threat| {
            // To attack a man of one's own kind is to offer a trade.
            let [taker, victim] =
                [threat.first.from(), threat.first.to()].map(|square| after.piece_at(square).map(Piece::kind));
            let is_offer = taker == victim && taker != Some(PieceKind::Pawn);
            // And an attack that is answered by a capture gains nothing.
            if threat.name == "material" && (is_offer || reply.is_some_and(|reply| reply.is_capture())) {
                return false;
            }
            let was_as_good = before.is_legal(threat.first)
                && (!threat.first.is_capture() || before.exchange_value(threat.first) > 0);
            if threat.name == "mateThreat" { !before.in_check() } else { !was_as_good && !before.in_check() }
        };
        let Some(threat) = self.threat(after, score)?.filter(is_new) else { return Ok(None) };
        let opening = format!("{} threatens", role.subject(line, ply));
        Ok(Some(Reason { plies: ply + 1, ..threat.reason(role, &opening) }))
    }

    /// The threat that stood before a good move, if it no longer does.
    pub(super) fn threat_met(&mut self, case: &Case) -> Result<Option<Reason>, SourceError> {
        let standing = -centipawns(case.played_score, case.before());
        let Some(threat) = self.threat(case.before(), standing)? else { return Ok(None) };
        // To take the piece that threatens is a win or a trade, and is told as that.
        if case.played.moves()[0].to() == threat.first.from()
            && case.before().material(threat.first.from().bitboard()) > PAWN
        {
            return Ok(None);
        }
        let after = part(&case.played, 1, 1);
        // If the move is still there to be played, it must now win nothing; and a check only puts it off.
        let still_works = after.position().is_legal(threat.first) && {
            let line = continued(after.clone(), &self.probe(&after, vec![threat.first]).moves);
            // A short search cannot tell whether a pawn that is still en prise would be won back.
            let is_en_prise = after.position().exchange_value(threat.first) == PAWN;
            is_en_prise || mates(&line) || Win::find(&line, after.position()).is_some()
        };
        let refutation = part(&case.played, 1, usize::MAX);
        let loses_anyway =
            mates(&refutation) || Win::find(&refutation, case.before()).is_some_and(|win| win.plies() <= THREAT_PLIES);
        let is_played_anyway = refutation.moves().first() == Some(&threat.first);
        let is_met = !still_works && !is_played_anyway && !loses_anyway && !after.position().in_check();
        Ok(is_met.then(|| threat.reason(Role::Achieved, "This meets the threat of")))
    }

    /// The threat that stood before an error, if the reply carries it out.
    pub(super) fn threat_ignored(&mut self, case: &Case) -> Result<Option<Reason>, SourceError> {
        let threat = self.threat(case.before(), -centipawns(case.other_score, case.before()))?;
        let is_to_blame = |threat: &Threat| {
            let is_unavoidable = case.other.moves().iter().skip(1).step_by(2).take(3).any(|&mv| mv == threat.first);
            case.played.moves().get(1) == Some(&threat.first)
                && !is_unavoidable
                && threat.stands(&case.played.positions()[1])
        };
        let threat = threat.filter(is_to_blame);
        Ok(threat.map(|threat| Reason { plies: 2, ..threat.reason(Role::Allowed, "This ignores the threat of") }))
    }

    /// The played line with a plainer refutation, if there is one that is nearly as strong: the threat that stood before
    /// the move, or the capture of a man that is en prise. The best line often puts those off.
    pub(super) fn plainer_refutation(&mut self, case: &Case) -> Result<Option<Game>, SourceError> {
        /// The part of the loss that it must account for.
        const ENOUGH: f64 = 0.7;
        let (before, after) = (case.before(), continued(case.history.clone(), &case.played.moves()[..1]));
        let threat = self.threat(before, -centipawns(case.other_score, before))?.map(|threat| threat.first);
        let is_plain = |&mv: &Move| Some(mv) == threat || mv.is_capture() && after.position().exchange_value(mv) > 0;
        let plain: Vec<_> = after.position().legal_moves().into_iter().filter(is_plain).collect();
        if plain.is_empty() || case.played.moves().get(1).is_none_or(|reply| plain.contains(reply)) {
            return Ok(None);
        }
        let found = self.side_finding(&after, plain);
        let loss = chances(case.other_score, before) - chances(-found.score, before);
        Ok((loss >= ENOUGH * case.loss).then(|| continued(part(&case.played, 0, 1), &found.moves)))
    }

    /// The offer of a piece at one ply of a line, with the forcing answer to its capture. The score is the offerer's.
    pub(super) fn sacrifice(&mut self, line: &Game, ply: usize, score: i32, role: Role) -> Option<Reason> {
        let (&mv, before) = line.moves().get(ply).zip(line.positions().get(ply))?;
        if score < -PAWN || before.in_check() {
            return None;
        }
        let (kind, answer) = (before.piece_at(mv.from())?.kind(), self.answer_to_capture(line, ply)?);
        let text = format!("{} offers the {kind}: {answer}.", role.subject(line, ply));
        Some(Reason { plies: ply + 1, ..Reason::new("sacrifice", role, text, [mv.to()]) })
    }

    /// `3... fxe5 is answered by 4. Qh5+`, if the move at one ply of a line seems to lose a piece.
    fn answer_to_capture(&mut self, line: &Game, ply: usize) -> Option<String> {
        let (&mv, &reply) = line.moves().get(ply).zip(line.moves().get(ply + 1))?;
        let (before, after) = (&line.positions()[ply], &line.positions()[ply + 1]);
        if before.exchange_value(mv) > -2 * PAWN {
            return None;
        }
        let sequel = if reply.to() == mv.to() {
            part(line, ply + 1, ply + 3)
        } else {
            let captures: Vec<_> = after.legal_moves().into_iter().filter(|take| take.to() == mv.to()).collect();
            let take = captures.into_iter().max_by_key(|&take| after.exchange_value(take))?;
            continued(Game::new(*after), &self.probe(&Game::new(*after), vec![take]).moves)
        };
        let is_forcing = sequel.moves().get(1)?.is_capture() || sequel.positions()[2].in_check();
        is_forcing.then(|| format!("{} is answered by {}", written(&sequel, 1), written(&part(&sequel, 1, 2), 1)))
    }

    /// Adds to a win of material why the man that takes last cannot be taken, where it seems that it can.
    pub(super) fn add_answer(&mut self, case: &Case, reason: &mut Reason) {
        let (line, first) = case.line(reason.role);
        let Some(claim) = reason.text.strip_suffix('.').filter(|_| reason.name == "material") else { return };
        let is_last_word =
            |&ply: &usize| claim.ends_with(&san::write(&line.positions()[ply], line.moves()[ply]).to_string());
        let blow = (first..reason.plies.min(line.moves().len())).step_by(2).rfind(is_last_word);
        let is_let_stand =
            |&ply: &usize| line.moves().get(ply + 1).is_some_and(|reply| reply.to() != line.moves()[ply].to());
        if let Some(answer) = blow.filter(is_let_stand).and_then(|ply| self.answer_to_capture(line, ply)) {
            reason.text = format!("{claim}, since {answer}.");
        }
    }

    /// Adds to a tactic that a move allows why it works: it was threatened already, or a defender has left.
    pub(super) fn add_cause(&mut self, case: &Case, line: &Game, reason: &mut Reason) -> Result<(), SourceError> {
        let ([mv, reply, ..], before) = (line.moves(), case.before()) else { return Ok(()) };
        let is_told =
            reason.plies > THREAT_PLIES + 1 || reason.text.contains("; ") || reason.text.contains(" mate in 1:");
        let (Some(rest), Some(passed), false) = (reason.text.strip_prefix("This "), before.after_pass(), is_told)
        else {
            return Ok(());
        };
        let (after, square) = (before.after(*mv), reply.to());
        let standing = -centipawns(case.other_score, before);
        if self.threat(before, standing)?.is_some_and(|threat| threat.first == *reply && threat.stands(&after)) {
            reason.text = format!("This ignores {}'s threat and {rest}", after.side_to_move());
        } else if passed.is_legal(*reply)
            && reach(before, mv.from()).contains(square)
            && !reach(&after, destination(*mv)).contains(square)
            && passed.exchange_value(*reply) < 0
            && after.exchange_value(*reply) >= 0
            && square != destination(*mv)
        {
            reason.text =
                format!("This takes {} away from the defence of {square} and {rest}", man_on(before, mv.from()));
            reason.squares.push(mv.from());
        }
        Ok(())
    }

    /// Adds to a Greek gift, which is the next move of a line, the answer to each reply to the knight's check.
    pub(super) fn add_defences(&mut self, line: &Game, reason: &mut Reason) {
        let (Some(&gift), mut game) = (line.moves().first(), part(line, 0, 1)) else { return };
        let king = game.position().king(game.position().side_to_move());
        let Some(take) = game.position().legal_move(king, gift.to(), None) else { return };
        game = continued(game, &[take]);
        let is_knights_check = |mv: &Move| {
            game.position().by_kind(PieceKind::Knight).contains(mv.from()) && game.position().after(*mv).in_check()
        };
        let checks: Vec<_> = game.position().legal_moves().into_iter().filter(is_knights_check).collect();
        let Some(&check) = self.probe(&game, checks).moves.first().filter(|mv| is_knights_check(mv)) else { return };
        game = continued(game, &[check]);
        let answers = game.position().legal_moves().into_iter().map(|defence| {
            let answer = self.probe(&continued(game.clone(), &[defence]), Vec::new()).moves.first().copied();
            san::line(game.position(), &[defence].into_iter().chain(answer).collect::<Vec<_>>())
        });
        let answers = answers.collect::<Vec<_>>().join("; ");
        reason.text = format!("{} After {} the attack goes on: {answers}.", reason.text, written(&game, 3));
    }
}
