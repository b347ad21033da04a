//! A solution in words: the claim, the idea, and the tree.

use std::fmt::{self, Write as _};

use lossage_core::{Color, Game, Move, PieceKind, Position};
use lossage_notation::{move_number, san};

use super::tree::{Defence, Proof, Sequel, Variation, is_same};
use super::{Limit, Solution};
use crate::geometry::pinner;
use crate::wording::and_list;
use crate::{Motif, motifs};

const INDENT: &str = "    ";
const MOST_MOTIFS: usize = 3;
/// These are about winning a piece, which is beside the point in a mate.
const MATERIAL_MOTIFS: [&str; 5] = ["fork", "pin", "skewer", "trappedPiece", "hangingPiece"];
/// Fewer defences than this are quicker to read as a list than in words.
const MANY: usize = 3;

impl Solution {
    /// The motifs that show the idea.
    pub fn motifs(&self) -> Vec<Motif> {
        self.idea().map(|(_, motifs)| motifs).unwrap_or_default()
    }

    /// The main line and its motifs, or if it has none, the first other line that has.
    fn idea(&self) -> Option<(Vec<Move>, Vec<Motif>)> {
        let proof = self.proof.as_ref()?;
        // In a win of material, the lines that lose more are mere blunders.
        let is_serious = |defence: &&Defence| defence.answer.gain() == proof.gain();
        let defences =
            std::iter::once(proof.main_defence()).chain(proof.defences().iter().filter(is_serious).map(Some));
        defences
            .map(|defence| proof.line_after(defence))
            .find_map(|moves| {
                let mut line = Game::new(self.start);
                moves.iter().try_for_each(|&mv| line.play(mv)).ok()?;
                let is_relevant = |motif: &Motif| is_relevant(motif, &line, proof.gain().is_none());
                let found: Vec<_> = motifs(&line).into_iter().filter(is_relevant).take(MOST_MOTIFS).collect();
                (!found.is_empty()).then_some((moves, found))
            })
            .or_else(|| self.intermezzo(proof))
    }

    /// The capture that wins could be played at once, but a forcing move comes first.
    fn intermezzo(&self, proof: &Proof) -> Option<(Vec<Move>, Vec<Motif>)> {
        let (defence, after_key) = (proof.main_defence()?, self.start.after(proof.mv));
        let capture = defence.answer.mv;
        let is_forcing = after_key.in_check() || proof.mv.is_capture();
        let waits = capture.is_capture()
            && self.start.is_legal(capture)
            && ![proof.mv.to(), defence.mv.to()].contains(&capture.to());
        let text = format!(
            "{} comes first, and {} can wait.",
            self.numbered(proof.mv),
            san::line(&after_key.after(defence.mv), &[capture])
        );
        let motif = Motif { name: "intermezzo".to_owned(), text, ply: 0, squares: vec![proof.mv.to(), capture.to()] };
        (is_forcing && waits && proof.gain().is_some()).then(|| (proof.line_after(Some(defence)), vec![motif]))
    }

    fn numbered(&self, mv: Move) -> String {
        san::line(&self.start, &[mv])
    }

    fn claim(&self, proof: &Proof) -> String {
        let (us, key, moves) = (self.start.side_to_move(), self.numbered(proof.mv), proof.length());
        let is_only_key = self.stipulation.is_some() && self.keys.len() == 1 && self.limit.is_none();
        match proof.least_gain() {
            None if is_only_key => format!("{us} mates in {moves} with {key}, the only key."),
            None if self.is_shortest => format!("{us} mates in {moves} with {key}."),
            None => format!("{us} mates in {moves} at most with {key}."),
            Some(gain) if gain.value() <= self.just_lost => format!("{us} wins back {gain} with {key}."),
            Some(_) => format!("{us} {} with {key}.", result(proof)),
        }
    }

    fn other_keys(&self) -> Option<String> {
        let others: Vec<_> = self.keys.iter().skip(1).map(|&mv| self.numbered(mv)).collect();
        let (list, verb) = (and_list(&others), if others.len() == 1 { "mates" } else { "mate" });
        match self.stipulation {
            _ if others.is_empty() => None,
            Some(moves) => Some(format!("There are {} keys: {list} also {verb} within {moves}.", self.keys.len())),
            None => Some(format!("{list} {verb} as quickly.")),
        }
    }

    fn unproved_mate(&self) -> Option<String> {
        let is_unproved = self.keys.is_empty() || self.proof.as_ref().is_some_and(|proof| proof.gain().is_some());
        let moves = self.engines_mate.filter(|_| is_unproved)?;
        Some(format!("The engine sees a mate in {moves}, but its tree could not be completed."))
    }

    fn threat(&self, proof: &Proof) -> Option<String> {
        let (threats, passed) = (self.threats.as_ref()?, self.start.after(proof.mv).after_pass()?);
        if threats.is_empty() {
            let (them, moves) = (!self.start.side_to_move(), proof.length() - 1);
            return Some(format!(
                "{them} is in zugzwang: no mate in {moves} is threatened, but every move allows one."
            ));
        }
        let uses = |mv: Move| proof.defences().iter().filter(|defence| is_same(defence.answer.mv, mv)).count();
        let threat = threats.iter().copied().max_by_key(|&mv| uses(mv))?;
        // A quiet move that keeps what the key took is no threat.
        let is_blow = proof.gain().is_none() || !threat.is_quiet() || passed.after(threat).in_check();
        let rest =
            if proof.gain().is_none() && !passed.after(threat).is_checkmate() { ", with mate to follow" } else { "" };
        (is_blow && uses(threat) > 0).then(|| format!("The threat is {}{rest}.", san::line(&passed, &[threat])))
    }

    fn without_proof(&self) -> String {
        let us = self.start.side_to_move();
        let keys: Vec<_> = self.keys.iter().map(|&mv| self.numbered(mv)).collect();
        match (self.outcome, self.stipulation) {
            (Some(outcome), _) => format!("The game is over. {outcome}."),
            _ if !keys.is_empty() => format!("{us} forces mate with {}.", keys.join(" or ")),
            (_, Some(moves)) if self.limit.is_none() => format!("{us} has no mate in {moves}."),
            (_, Some(moves)) => format!("No mate in {moves} was found."),
            (_, None) => format!("No proof was found that {us} mates or wins material."),
        }
    }
}

/// Whether a motif of a line helps it to its end.
fn is_relevant(motif: &Motif, line: &Game, is_mate: bool) -> bool {
    let name = motif.name.as_str();
    if is_mate {
        // A man that the defender picks up elsewhere was not offered.
        let is_offer = matches!(line.moves().get(motif.ply..), Some([offer, reply, ..]) if offer.to() == reply.to());
        return !MATERIAL_MOTIFS.contains(&name) && (name != "sacrifice" || is_offer);
    } else if name == "fork" {
        let mut forker = line.moves().iter().skip(motif.ply).step_by(2);
        return forker.next().is_some_and(|fork| forker.any(|mv| mv.from() == fork.to() && mv.is_capture()));
    } else if motif.ply + 1 < line.ply() {
        return true;
    }
    // What the last move goes on to attack is no part of the proof, but a pin may be why the move is safe.
    let (end, last) = (line.position(), line.moves()[motif.ply.min(line.ply() - 1)]);
    let guards = end.attackers(last.to(), end.occupied()) & end.by_color(end.side_to_move());
    name == "hangingPiece" || (name == "pin" && guards.into_iter().any(|guard| pinner(end, guard).any()))
}

impl fmt::Display for Solution {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stop = |rest| self.limit.map(|limit| format!("The search stopped at its limit of {limit}{rest}."));
        let Some(proof) = &self.proof else {
            let sentences = [Some(self.without_proof()), self.unproved_mate(), stop("")];
            return sentences.iter().flatten().try_for_each(|sentence| writeln!(formatter, "{sentence}"));
        };
        let opening = self.claim(proof) + &self.threat(proof).map(|threat| format!(" {threat}")).unwrap_or_default();
        let sentences = [Some(opening), self.other_keys(), self.unproved_mate(), stop(", so there may be other keys")];
        sentences.iter().flatten().try_for_each(|sentence| writeln!(formatter, "{sentence}"))?;
        if let Some((line, motifs)) = self.idea() {
            if proof.lines() > 1 {
                writeln!(formatter, "The idea shows in {}.", san::line(&self.start, &line))?;
            }
            motifs.iter().try_for_each(|motif| writeln!(formatter, "{}", motif.text))?;
        }
        let mut tree = String::new();
        write_tree(&mut tree, proof, Turn::of(&self.start), 1)?;
        write!(formatter, "\n{} {tree}", move_number(&self.start))
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Positions(most) => write!(formatter, "{} million positions", most / 1_000_000),
            Self::Answers(most) => write!(formatter, "{most} answers in a tree"),
            Self::Moves(most) => write!(formatter, "{most} moves"),
        }
    }
}

/// The number of a move. A line of the text may stand for many positions, so it has no position to ask.
#[derive(Clone, Copy)]
struct Turn(u64, Color);

impl Turn {
    fn of(position: &Position) -> Self {
        Self(position.fullmove_number().into(), position.side_to_move())
    }

    fn next(self) -> Self {
        Self(self.0 + u64::from(self.1 == Color::Black), !self.1)
    }

    /// What stands before a move that follows another.
    fn within_line(self) -> String {
        if self.1 == Color::White { format!(" {self} ") } else { " ".to_owned() }
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", self.0, if self.1 == Color::White { "." } else { "..." })
    }
}

/// Writes from the attacker's move on. Forced moves run on in the same line.
fn write_tree(text: &mut String, proof: &Proof, turn: Turn, depth: usize) -> fmt::Result {
    let (theirs, ours) = (turn.next(), turn.next().next());
    write!(text, "{}", proof.san)?;
    let all = match &proof.sequel {
        Sequel::Mate => return writeln!(text),
        Sequel::Gain { .. } => return writeln!(text, " {}", result(proof)),
        Sequel::Defences(all) => all,
    };
    if let [only] = all.as_slice() {
        write!(text, "{}{}{}", theirs.within_line(), only.san, ours.within_line())?;
        return write_tree(text, &only.answer, ours, depth);
    }
    writeln!(text)?;
    let mut left: Vec<_> = all.iter().collect();
    for variation in proof.variations() {
        left.retain(|&one| !variation.defences.iter().any(|&other| std::ptr::eq(one, other)));
        text.push_str(&INDENT.repeat(depth));
        let named = || in_words(&variation, all, &left, theirs);
        match variation.defences.as_slice() {
            [first, others @ ..] if variation.is_giveaway => {
                let is_one_kind = others.iter().all(|other| other.man == first.man);
                let man = if is_one_kind { format!("the {}", first.man) } else { "what has moved".to_owned() };
                writeln!(text, "{}: {} takes {man}, and {}", named(), ours.1, result(&variation.answer))?;
                continue;
            }
            [only] => write!(text, "{theirs} {}{}", only.san, ours.within_line())?,
            _ => write!(text, "{}: {ours} ", named())?,
        }
        write_tree(text, &variation.answer, ours, depth + 1)?;
    }
    Ok(())
}

/// What a proof does to the material: `wins a rook`, `keeps at least a pawn`.
fn result(proof: &Proof) -> String {
    let ends = proof.defences().is_empty();
    let verb = if ends && proof.mv.is_quiet() { "keeps" } else { "wins" };
    let hedge = if matches!(proof.sequel, Sequel::Gain { varies: true, .. }) { "at least " } else { "" };
    format!("{verb} {hedge}{}", proof.least_gain().unwrap_or_default())
}

/// Names a group of defences. Of `all` of them, those that are not `left` for later lines have been named before.
fn in_words(variation: &Variation, all: &[Defence], left: &[&Defence], turn: Turn) -> String {
    let group = &variation.defences;
    let (mut listed, mut phrases) = (group.clone(), Vec::new());
    let mut gather = |least: usize, name: &str, includes: &dyn Fn(&Defence) -> bool| {
        let count = listed.iter().filter(|one| includes(one)).count();
        if count >= least && !left.iter().any(|one| includes(one)) {
            let other = if count < all.iter().filter(|one| includes(one)).count() { "other " } else { "" };
            phrases.push(format!("any {other}{name}"));
            listed.retain(|one| !includes(one));
        }
    };
    for kind in PieceKind::ALL.into_iter().rev() {
        gather(if kind == PieceKind::King { 2 } else { MANY }, &format!("{kind} move"), &|one| one.man == kind);
    }
    for Defence { man, mv, .. } in group {
        gather(MANY, &format!("move of the {man} on {}", mv.from()), &|one| {
            (one.man, one.mv.from()) == (*man, mv.from())
        });
    }
    let is_one_phrase = listed.is_empty() && phrases.len() == 1;
    if left.is_empty() && group.len() > MANY && !is_one_phrase && !variation.is_giveaway {
        return if group.len() == all.len() { "any move" } else { "anything else" }.to_owned();
    }
    let mut items: Vec<String> = Vec::new();
    for san in listed.iter().map(|one| one.san.to_string()) {
        if !items.contains(&san) {
            items.push(san);
        }
    }
    let number = if items.is_empty() { String::new() } else { format!("{turn} ") };
    items.extend(phrases);
    match items.as_slice() {
        [most @ .., last] if !most.is_empty() => format!("{number}{} or {last}", most.join(", ")),
        _ => number + &items.concat(),
    }
}
