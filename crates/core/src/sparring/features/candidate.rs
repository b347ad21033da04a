//! The features of one move.

use super::{AMOUNTS, Exposure, Features, KINDS, SIZES, Scene, amount, kind_at, reach, size};
use crate::PieceKind::{King, Knight, Pawn, Queen};
use crate::sparring::scores::Scored;
use crate::value::Value;
use crate::{Bitboard, Color, Position, Square, attacks};

/// The values of [`gap`].
const GAPS: usize = SIZES + 3;

pub(super) struct Candidate<'a> {
    scene: &'a Scene<'a>,
    scored: &'a Scored,
    after: Position,
    kind: usize,
    /// For castling, where the king ends up.
    to: Square,
    /// What the man attacks from each end of the move.
    left: Bitboard,
    reached: Bitboard,
    exchange: i32,
}

impl<'a> Candidate<'a> {
    #[inline(always)]
    pub(super) fn new(scene: &'a Scene, scored: &'a Scored) -> Self {
        let (position, mv) = (scene.position, scored.mv);
        let (after, kind) = (position.after(mv), kind_at(position, mv.from()));
        let to = mv.castling().map_or(mv.to(), |wing| wing.king_destination(mv.from().rank()));
        let (left, reached) = (reach(position, mv.from()), reach(&after, to));
        Self { scene, scored, after, kind, to, left, reached, exchange: position.exchange_value(mv) }
    }

    #[inline(always)]
    pub(super) fn describe(&self, features: &mut Features) {
        let (scene, mv) = (self.scene, self.scored.mv);
        let (deep, victim) = (Scored::LOOKS - 1, scene.position.victim(mv).map_or(KINDS, |man| man.kind().index()));
        // The first `GATE_ROWS` weigh the position's features.
        features.one([KINDS, 64], [self.kind, scene.square(self.to)]);
        features.one([KINDS, 64], [self.kind, scene.square(mv.from())]);
        features.one([KINDS + 1, 2, 2], [victim, self.after.in_check().into(), self.is_safe()]);
        features.one([GAPS], [gap(scene.best[deep], self.scored.score(deep))]);

        features.one([KINDS, 64], [self.kind, scene.square(self.to)]);
        features.one([KINDS, 64], [self.kind, scene.square(mv.from())]);
        let outcome = AMOUNTS - 1 + amount(self.exchange) - amount(-self.exchange);
        features.one([KINDS, KINDS + 1, 5], [self.kind, victim, outcome.saturating_sub(AMOUNTS - 3)]);
        features.one([2, 2 * AMOUNTS - 1], [mv.is_capture().into(), outcome]);
        features.each([KINDS, 7], (mv.is_capture() && self.exchange == 0).then_some([self.kind, scene.lead]));
        self.describe_scores(features);
        self.describe_shape(features);
        self.describe_contacts(features);
        self.describe_aims(features);
        self.describe_history(features);
    }

    #[inline(always)]
    fn is_safe(&self) -> usize {
        (self.exchange >= 0).into()
    }

    #[inline(always)]
    fn describe_scores(&self, features: &mut Features) {
        let Self { scene, scored, .. } = *self;
        for look in 0..Scored::LOOKS {
            let score = scored.score(look);
            features.one([GAPS], [gap(scene.best[look], score)]);
            let place = scene.moves.iter().filter(|other| other.score(look) > score).count();
            features.one([10], [place.min(3 + place / 4)]);
        }
        // What further thought changes.
        let [eval, first, second, third] = [0, 1, 2, 3].map(|look| scored.score(look));
        for (earlier, later) in [(eval, scored.threat()), (eval, first), (first, second), (second, third)] {
            let change = gap(earlier.max(later), earlier.min(later));
            features.one([2, GAPS.div_ceil(2) + 1], [(later > earlier).into(), change.div_ceil(2)]);
        }
        let mate = third.or(second).and_then(Value::mate_moves);
        features.each([2, 4], mate.map(|moves| [(moves > 0).into(), moves.unsigned_abs() as usize]));
        features.each([2], scored.threat().filter(|threat| threat.is_win()).map(|_| [self.is_safe()]));
    }

    /// Its direction and length, its new neighbours, and the files.
    #[inline(always)]
    fn describe_shape(&self, features: &mut Features) {
        let Self { scene, ref after, kind, to, .. } = *self;
        let (mv, us, forward) = (self.scored.mv, scene.us, scene.us.forward().signum());
        let (files, ranks) = offset(mv.from(), to, us);
        let (heading, length) = ((ranks.signum() + 1) as usize, distance(mv.from(), to));
        features.one([KINDS, 3, 2, 5], [kind, heading, (files == 0).into(), length - usize::from(length > 0)]);
        features.each([3, 7], mv.is_capture().then_some([heading, length.saturating_sub(1)]));
        let promotion = mv.promotion().map(|kind| 2 + usize::from(kind == Queen));
        let special = mv.castling().map(|wing| wing as usize).or(promotion).or(mv.is_en_passant().then_some(4));
        features.each([5], special.map(|special| [special]));
        let mobility = |squares: Bitboard, position: &Position| (squares & !position.by_color(us)).len();
        let (gained, lost) = (mobility(self.reached, after), mobility(self.left, scene.position));
        features.one([KINDS, 5, 5], [kind, gained.div_ceil(3), lost.div_ceil(3)]);

        let neighbours = [(0, 1), (0, -1), (1, 1), (-1, 1), (1, 0), (-1, 0), (1, -1), (-1, -1)].into_iter();
        let neighbours = neighbours.filter_map(|(files, ranks): (i8, i8)| {
            let man = after.piece_at(to.offset(files, ranks * forward)?)?;
            let place = if files == 0 { usize::from(ranks < 0) } else { (3 + ranks) as usize };
            Some([if kind == King.index() { 2 } else { usize::from(kind > 0) }, place, scene.man(man)])
        });
        features.each([3, 5, 2 * KINDS], neighbours);
        let file = |square: Square| {
            let has_pawn = |side| (after.pieces(side, Pawn) & square.file().bitboard()).any();
            usize::from(has_pawn(us)) + 2 * usize::from(has_pawn(!us))
        };
        features.one([KINDS, 4, 4], [kind, file(mv.from()), file(to)]);
        let stoppers = after.pieces(!us, Pawn).into_iter().map(|pawn| offset(to, pawn, us));
        let stoppers = stoppers.filter(|&(files, ranks)| files <= 1 && ranks > 0).count();
        features.one([3, 3, 8], [kind.div_ceil(2), stoppers, to.rank().relative_to(us) as usize]);
    }

    /// What attacks the man, and what it attacks, defends and leaves hanging.
    #[inline(always)]
    fn describe_contacts(&self, features: &mut Features) {
        let Self { scene, ref after, kind, to, left, reached, .. } = *self;
        let (position, us, from) = (scene.position, scene.us, self.scored.mv.from());
        let (ours, theirs) = (Exposure::of(after, us), Exposure::of(after, !us));
        let least = |position: &Position, men: Bitboard| men.into_iter().min_by_key(|&man| kind_at(position, man));
        let chaser = least(position, position.attackers(from, position.occupied()) & position.by_color(!us));
        let (chaser, is_defended) =
            (chaser.map_or(KINDS, |man| kind_at(position, man)), scene.theirs.attacked.contains(from));
        features.one([KINDS, KINDS + 1, 2], [kind, chaser, is_defended.into()]);
        let watchers = after.attackers(to, after.occupied());
        let (guards, takers) = (watchers & after.by_color(us), watchers & after.by_color(!us));
        let taker = least(after, takers);
        features.one([KINDS, KINDS + 1, 3], [kind, taker.map_or(KINDS, |man| kind_at(after, man)), guards.len()]);
        features.one([4, 4, 2], [takers.len(), guards.len(), self.is_safe()]);
        // A capture from afar, or backward, is easily overlooked.
        let visibility = |taker: Square| {
            let length = if kind_at(after, taker) == Knight.index() { 0 } else { distance(taker, to) };
            [length, (offset(taker, to, us).1.signum() + 1) as usize, takers.len() - 1]
        };
        features.each([7, 3, 2], taker.filter(|_| self.exchange < 0).map(visibility));

        let targets = (reached & after.by_color(!us)).into_iter();
        let target = |man| {
            [kind, kind_at(after, man), ours.attacked.contains(man).into(), left.contains(man).into(), self.is_safe()]
        };
        features.each([KINDS, KINDS, 2, 2, 2], targets.map(target));
        let friends = after.by_color(us) & !after.by_kind(King) & !to.bitboard();
        let changed = ((reached ^ left) & friends).into_iter();
        features.each(
            [2, KINDS, 3],
            changed.map(|man| [reached.contains(man).into(), kind_at(after, man), scene.ours.at(man)]),
        );
        let age = |man| {
            let is_old = scene.last_turn.is_some_and(|(_, hanging)| hanging.contains(man));
            let is_fresh = scene.fresh_attacks.contains(man);
            if scene.ours.hanging.contains(man) { 1 + usize::from(is_fresh) + 2 * usize::from(is_old) } else { 0 }
        };
        let exposed = (ours.hanging & friends).into_iter();
        features.each([KINDS, 5, 2], exposed.map(|man| [kind_at(after, man), age(man), after.in_check().into()]));
        features.one([KINDS, 5, 2], [kind, age(from), self.is_safe()]);
        let prey = |man| [kind_at(after, man), scene.theirs.hanging.contains(man).into(), reached.contains(man).into()];
        features.each([KINDS, 2, 2], theirs.hanging.into_iter().map(prey));
        features.one([AMOUNTS, AMOUNTS], [scene.ours.worst, ours.worst]);
        features.one([AMOUNTS, AMOUNTS, 2], [scene.theirs.worst, theirs.worst, self.is_safe()]);
        let forked = (theirs.hanging | after.pieces(!us, King)) & reached & !after.by_kind(Pawn);
        features.each([KINDS, 2], forked.has_several().then_some([kind, self.is_safe()]));
    }

    /// How it bears on the kings, and what it lines up.
    #[inline(always)]
    fn describe_aims(&self, features: &mut Features) {
        let Self { scene, ref after, kind, to, reached, .. } = *self;
        let (us, from, king) = (scene.us, self.scored.mv.from(), after.king(!scene.us));
        let is_discovered = (after.checkers() & !to.bitboard()).any();
        features.each([KINDS, 2, 2], after.in_check().then_some([kind, is_discovered.into(), self.is_safe()]));
        let (files, ranks) = offset(to, king, us);
        features.one([KINDS, 4, 7], [kind, files as usize, (ranks + 1).max(0) as usize]);
        let closing = |goal| (distance(from, goal).cmp(&distance(to, goal)) as i32 + 1) as usize;
        let home = scene.position.king(us);
        features.one([KINDS, 3, 3], [kind, closing(king), closing(home)]);
        features.one([KINDS, 5], [kind, distance(to, home).saturating_sub(1)]);
        let zone = attacks::king(king);
        let supported = reached & zone & scene.theirs.attacked & !self.left;
        features.one([KINDS, 4, 2], [kind, (reached & zone).len(), supported.any().into()]);

        let Some(man) = after.piece_at(to) else { return };
        let beyond = attacks::of(man, to, after.occupied() & !reached) & !reached;
        let lined_up = (beyond & after.by_color(!us)).into_iter().filter_map(|back| {
            let front = after.piece_at((attacks::between(to, back) & after.occupied()).first()?)?;
            Some([scene.man(front), kind_at(after, back), (kind == Queen.index()).into()])
        });
        features.each([2 * KINDS, KINDS, 2], lined_up);
        // The men that its going lets through, or its coming shuts in.
        let sliders = (attacks::bishop(from, after.occupied()) & after.diagonal_sliders())
            | (attacks::rook(from, after.occupied()) & after.straight_sliders());
        let unmasked = (sliders & !to.bitboard()).into_iter().filter_map(|slider| {
            let hit = reach(after, slider) & attacks::line(slider, from) & !reach(scene.position, slider);
            let target = (hit & after.occupied()).first().and_then(|square| after.piece_at(square));
            Some([scene.man(after.piece_at(slider)?), target.map_or(2 * KINDS, |man| scene.man(man))])
        });
        features.each([2 * KINDS, 2 * KINDS + 1], unmasked);
    }

    /// Whether it answers the last move, follows up the player's own, or has been passed over before.
    #[inline(always)]
    fn describe_history(&self, features: &mut Features) {
        let Self { scene, kind, to, reached, .. } = *self;
        let (mv, [last, own, ..]) = (self.scored.mv, scene.played);
        features
            .each([6, 6], last.map(|last| [distance(to, last.to()), distance(mv.from(), last.to()).saturating_sub(1)]));
        let answer = last.map(|last| {
            let blocks = scene.fresh_attacks.contains(to);
            let attacks = reached.contains(last.to());
            let way =
                [to == last.to(), to == last.from(), attacks, blocks, true].iter().position(|&is| is).unwrap_or(0);
            [
                way,
                kind_at(scene.position, last.to()),
                last.is_capture().into(),
                scene.fresh_attacks.contains(mv.from()).into(),
            ]
        });
        features.each([5, KINDS, 2, 2], answer);
        let moved = scene.played.iter().skip(1).step_by(2).map_while(|&mv| mv).enumerate();
        let again = moved.filter(|(_, earlier)| earlier.to() == mv.from());
        features
            .each([KINDS, 3, 2], again.map(|(turns, earlier)| [kind, turns, (earlier.from() == to).into()]).take(1));
        let sequel = own.map(|own| {
            let is_prepared = attacks::between(mv.from(), to).contains(own.from()) || to == own.from();
            let is_supported =
                scene.position.by_color(scene.us).contains(own.to()) && reach(scene.position, own.to()).contains(to);
            [distance(to, own.to()), is_prepared.into(), is_supported.into(), mv.is_capture().into()]
        });
        features.each([5, 2, 2, 2], sequel);
        let passed_over = scene.last_turn.map(|(earlier, _)| {
            let was_possible =
                earlier.piece_at(mv.from()) == scene.position.piece_at(mv.from()) && earlier.is_legal(mv);
            let was = if was_possible { (earlier.exchange_value(mv).signum() + 1) as usize } else { 3 };
            let is_best = self.scored.score(Scored::LOOKS - 1) == scene.best[Scored::LOOKS - 1];
            [
                was,
                (self.exchange.signum() + 1) as usize,
                mv.is_capture().into(),
                is_best.into(),
                earlier.in_check().into(),
            ]
        });
        features.each([4, 3, 2, 2, 2], passed_over);
    }
}

/// The files between two squares, and the ranks that the second is ahead for a side.
#[inline(always)]
fn offset(from: Square, to: Square, side: Color) -> (i32, i32) {
    let rank = |square: Square| square.rank().relative_to(side) as i32;
    ((to.file() as i32 - from.file() as i32).abs(), rank(to) - rank(from))
}

#[inline(always)]
fn distance(from: Square, to: Square) -> usize {
    let (files, ranks) = offset(from, to, Color::White);
    files.max(ranks.abs()) as usize
}

/// How far a score is behind the best: its [`size`], or else a mate that it misses, one that it allows, or unknown.
#[inline(always)]
fn gap(best: Option<Value>, score: Option<Value>) -> usize {
    match best.zip(score) {
        Some((best, score)) if best.is_win() && !score.is_win() => SIZES,
        Some((best, score)) if score.is_loss() && !best.is_loss() => SIZES + 1,
        Some((best, score)) => size((best - score).0),
        None => SIZES + 2,
    }
}
