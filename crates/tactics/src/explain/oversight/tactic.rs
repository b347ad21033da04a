//! The tactic by which a line wins material. One that merely occurs in the line, and wins nothing, is passed over.

use lossage_core::{Game, Move, PieceKind, Position, Square};
use lossage_notation::san;

use super::Theme;
use super::win::Spoils;
use crate::explain::variation::play;
use crate::geometry::{bearing_on, behind, destination, friends, is_loose, reach, victim_square};
use crate::wording::man_on;
use crate::{Sight, motifs};

/// The motifs whose patterns themselves require that something falls, the plainest first.
const PROVEN_MOTIFS: [(&str, Theme); 6] = [
    ("skewer", Theme::Skewer),
    ("doubleCheck", Theme::DoubleCheck),
    ("discoveredAttack", Theme::DiscoveredAttack),
    ("trappedPiece", Theme::TrappedPiece),
    ("capturingDefender", Theme::CapturingDefender),
    ("deflection", Theme::Deflection),
];

pub(super) struct Tactic {
    pub(super) theme: Theme,
    /// What happens, from the first move of the line on: `14. Nc7+ forks the king on e8 and the rook on a8`.
    clause: String,
    /// For a pin that is there from the start: the kind of the pinned man, and a sentence as far as the win.
    standing_pin: Option<(PieceKind, String)>,
}

impl Tactic {
    /// Looks at the first two moves of the side that starts a line which ends in a win of material.
    pub(super) fn find(line: &Game) -> Option<Self> {
        Self::at_start(line).or_else(|| {
            let (lead_in, rest) = line.moves().split_at_checked(2)?;
            let later = Self::at_start(&play(&line.positions()[2], rest))?;
            let lead_in = san::line(&line.positions()[0], lead_in);
            let clause = match later.clause.strip_prefix("after ") {
                Some(rest) => format!("after {lead_in} {rest}"),
                None => format!("after {lead_in}, {}", later.clause),
            };
            Some(Self::new(later.theme, clause))
        })
    }

    pub(super) fn as_allowed(&self, spoils: &Spoils) -> String {
        match &self.standing_pin {
            Some((kind, opening)) => format!("{opening} and wins {}.", spoils.or_it(*kind)),
            None => format!("This loses {spoils}: {}.", self.clause),
        }
    }

    pub(super) fn as_missed(&self, spoils: &Spoils) -> String {
        format!("This misses the win of {spoils}: {}.", self.clause)
    }

    const fn new(theme: Theme, clause: String) -> Self {
        Self { theme, clause, standing_pin: None }
    }

    fn at_start(line: &Game) -> Option<Self> {
        let first = First::of(line)?;
        let Some(&blow) = line.moves().get(2) else { return first.pinned_defender() };
        let motifs = motifs(line);
        let named = |name: &str, theme| {
            let text = &motifs.iter().find(|motif| motif.ply == 0 && motif.name == name)?.text;
            Some(Self::new(theme, text.trim_end_matches('.').replacen("After", "after", 1)))
        };
        // In a longer line the gain comes from something else, unless this move is a bait for that.
        if line.moves().len() > 4 {
            return named("attraction", Theme::Attraction);
        }
        // A man that has just come to its square was not the target of the first move.
        let target = victim_square(blow).filter(|&square| square != destination(line.moves()[1]));
        let fork = target.filter(|_| blow.from() == destination(first.mv));
        fork.and_then(|target| named("fork", Theme::Fork).or_else(|| first.double_attack(target)))
            .or_else(|| first.pin(target, (blow.to(), line.moves()[1])))
            .or_else(|| PROVEN_MOTIFS.into_iter().find_map(|(name, theme)| named(name, theme)))
            .or_else(|| first.pinned_defender())
    }
}

/// The first move of a line.
struct First<'a> {
    mv: Move,
    text: String,
    before: &'a Position,
    after: &'a Position,
}

impl<'a> First<'a> {
    fn of(line: &'a Game) -> Option<Self> {
        let ([before, after, ..], &mv) = (line.positions(), line.moves().first()?) else { return None };
        Some(Self { mv, text: san::line(before, &[mv]), before, after })
    }

    /// A fork with a pawn among its victims, which the motif of that name leaves out.
    fn double_attack(&self, target: Square) -> Option<Tactic> {
        let (after, mover) = (self.after, destination(self.mv));
        let attacked = reach(after, mover) & after.by_color(after.side_to_move());
        let threatened = Sight::new(after).en_prise(attacked) | (attacked & after.by_kind(PieceKind::King));
        let others = (threatened & !target.bitboard()).into_iter();
        let other = others.max_by_key(|&square| rank(after, square)).filter(|_| threatened.contains(target))?;
        let clause = format!("{} attacks both {} and {}", self.text, man_on(after, other), man_on(after, target));
        Some(Tactic::new(Theme::Fork, clause))
    }

    /// The move pins a man, or attacks one that is pinned. Then that man falls, or the one behind it.
    fn pin(&self, target: Option<Square>, (blow, reply): (Square, Move)) -> Option<Tactic> {
        let (after, mover) = (self.after, destination(self.mv));
        (reach(after, mover) & after.by_color(after.side_to_move())).into_iter().find_map(|square| {
            let (pinner, shielded) = pin_on(after, square)?;
            let takes_its_pinner = reply.from() == square && reply.to() == pinner && blow == pinner;
            if !(takes_its_pinner || target == Some(square) || target == Some(shielded)) {
                return None;
            }
            let (text, man, shielded) = (&self.text, man_on(after, square), after.piece_at(shielded)?.kind());
            if pinner == mover {
                return Some(Tactic::new(Theme::Pin, format!("{text} pins {man} to the {shielded}")));
            }
            let clause = format!("{text} attacks {man}, which is pinned to the {shielded}");
            let standing = pin_on(self.before, square).filter(|&(earlier, _)| earlier == pinner);
            let opening = format!("This leaves {man} pinned to the {shielded}; {text} attacks it again");
            let standing_pin = standing.and(after.piece_at(square)).map(|piece| (piece.kind(), opening));
            Some(Tactic { theme: Theme::Pin, clause, standing_pin })
        })
    }

    /// The move takes a man whose only defender is pinned.
    fn pinned_defender(&self) -> Option<Tactic> {
        let (after, square) = (self.after, victim_square(self.mv)?);
        let defenders = bearing_on(after, self.mv.to()) & after.by_color(after.side_to_move());
        let defender = defenders.first().filter(|_| !defenders.has_several())?;
        let (pinner, shielded) = pin_on(after, defender)?;
        let is_worth_a_man = rank(self.before, square) > rank(self.before, self.mv.from());
        if pinner == self.mv.to() || is_worth_a_man {
            return None;
        }
        let (man, defender) = (man_on(self.before, square), man_on(after, defender));
        let shielded = after.piece_at(shielded)?.kind();
        let clause = format!("{} takes {man}, since {defender} is pinned to the {shielded}", self.text);
        Some(Tactic::new(Theme::Pin, clause))
    }
}

/// The man that pins the one on `square`, and the king or greater piece that would be lost if it moved.
fn pin_on(position: &Position, square: Square) -> Option<(Square, Square)> {
    let friends = friends(position, square);
    (bearing_on(position, square) & !friends).into_iter().find_map(|pinner| {
        let shielded = (behind(position, square, pinner) & friends).first()?;
        let [front, back, attacker] = [square, shielded, pinner].map(|square| rank(position, square));
        let is_at_stake = back > attacker || is_loose(position, shielded);
        (back > front && back > PieceKind::Bishop.value() && is_at_stake).then_some((pinner, shielded))
    })
}

/// A man's worth, with the king above all.
fn rank(position: &Position, square: Square) -> i32 {
    match position.piece_at(square).map(lossage_core::Piece::kind) {
        Some(PieceKind::King) => i32::MAX,
        kind => kind.map_or(0, PieceKind::value),
    }
}
