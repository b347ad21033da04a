//! What gives a book its meaning. **No result of this module may ever change**, or every book becomes noise.
//!
//! It rests on the rules of chess and on integer arithmetic, and on no value that the rest of the engine may tune. A
//! better index or ranker takes a new id and stands beside the old one.

mod evaluation;
mod ranker;

pub(crate) use evaluation::Evaluation;
pub use ranker::MoveRank;
pub(crate) use ranker::Ranking;

/// The id of the index in a book's header.
pub(crate) const INDEX_ID: u16 = 1;
/// The id of the ranker in a book's header.
pub(crate) const RANKER_ID: u16 = 1;

/// The output function of `SplitMix64`: one to one, and each bit of the input moves every bit of the output.
pub(crate) const fn mix(input: u64) -> u64 {
    let bits = input.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

#[cfg(test)]
mod tests {
    use lossage_core::{CastlingStyle, Position};

    use super::*;

    fn names(ranking: &Ranking) -> Vec<String> {
        ranking.moves().iter().map(|mv| mv.coordinates(CastlingStyle::Chess960).to_string()).collect()
    }

    #[test]
    fn the_start_position_means_what_it_always_has() {
        let evaluation = Evaluation::of(&Position::default());
        assert_eq!((evaluation.slot(1 << 30), evaluation.check()), (638_906_361, 33));
        assert_eq!(
            names(&Ranking::of(&Position::default())).join(" "),
            "e2e4 d2d4 e2e3 d2d3 b1c3 g1f3 c2c4 b2b4 g2g4 f2f4 b2b3 g2g3 b1a3 c2c3 g1h3 f2f3 a2a4 h2h4 a2a3 h2h3"
        );
    }

    /// The games owe nothing to a random number crate or to the order of move generation.
    #[test]
    fn forty_games_mean_what_they_always_have() {
        let (mut indices, mut ranks) = (0, 0);
        for game in 0..40 {
            let mut position = Position::chess960(if game % 2 == 0 { 518 } else { game * 9 }).unwrap();
            for _ in 0..200 {
                let (evaluation, ranking) = (Evaluation::of(&position), Ranking::of(&position));
                indices = mix(indices ^ evaluation.slot(u64::MAX)) ^ u64::from(evaluation.check());
                ranks = names(&ranking).concat().bytes().fold(ranks, |digest, byte| mix(digest ^ u64::from(byte)));
                let Some(place) = ranks.checked_rem(ranking.moves().len() as u64) else { break };
                position = position.after(ranking.moves()[place as usize]);
            }
        }
        assert_eq!((indices, ranks), (13_231_429_478_216_474_149, 1_028_376_816_016_264_257));
    }

    #[test]
    fn rights_and_the_turn_tell_positions_apart_and_the_counters_do_not() {
        let slot = |rest| Evaluation::of(&format!("r3k3/8/8/3pP3/8/8/8/4K2R {rest}").parse().unwrap()).slot(1 << 40);
        let slots = ["w - -", "b - -", "w K -", "w q -", "w Kq -", "w - d6"].map(slot);
        assert_eq!(std::collections::BTreeSet::from(slots).len(), slots.len());
        assert_eq!(slot("w - - 12 40"), slots[0]);
    }
}
