//! The evaluation that learning starts from: material, centralisation, pawn advance and a king at home.
//!
//! It is written as a network, so the engine needs no second evaluation. The two views see a sum `x` and its negative,
//! and `(b + x)² - (b - x)²` is `4bx`: squared activations can compute a plain sum.

use lossage_core::unstable::layout::{BUCKETS, FEATURES, HIDDEN_UNIT, OUTPUT_UNIT, SCALE, View, Weights};
use lossage_core::{Bitboard, Color, Piece, PieceKind, Square};

/// The neurons that share each of the two sums, so that none of them clips.
const NEURONS: usize = 32;
const BIAS: i32 = HIDDEN_UNIT / 2;
/// The output weights of the middlegame and the endgame sums add up to this.
const BLEND: i32 = 21;

/// The middlegame and the endgame worth of a white man.
fn worth(kind: PieceKind, square: Square) -> [i32; 2] {
    let inward = |coordinate: usize| coordinate.min(7 - coordinate) as i32;
    let (file, rank) = (inward(square.file().index()), square.rank().index() as i32);
    let centre = file + inward(square.rank().index());
    match kind {
        PieceKind::Pawn => [80 + (rank - 1) * (1 + 2 * file), 105 + 4 * (rank - 1) * (rank - 1)],
        PieceKind::Knight => [310 + 11 * centre, 300 + 9 * centre],
        PieceKind::Bishop => [340 + 6 * centre, 325 + 5 * centre],
        PieceKind::Rook => [470 + 5 * file + 20 * i32::from(rank == 6), 560 + 3 * rank],
        PieceKind::Queen => [1000 + 2 * centre, 1020 + 7 * centre],
        PieceKind::King => [-25 * rank - 35 * i32::from(file >= 2), 12 * centre],
    }
}

pub(crate) fn weights() -> Weights {
    let width = 2 * NEURONS;
    let mut hidden = vec![BIAS as i16; (FEATURES + 1) * width];
    let view = View::new(Color::White, Square::A1);
    for (piece, square) in
        Piece::ALL.into_iter().flat_map(|piece| Bitboard::FULL.into_iter().map(move |at| (piece, at)))
    {
        let sign = if piece.color() == Color::White { 1 } else { -1 };
        let own_square = square.relative_to(piece.color());
        let row = &mut hidden[view.feature(piece, square) * width..][..width];
        for (neurons, centipawns) in row.chunks_mut(NEURONS).zip(worth(piece.kind(), own_square)) {
            let units = centipawns * (HIDDEN_UNIT * HIDDEN_UNIT / BIAS) * OUTPUT_UNIT / (4 * BLEND * SCALE);
            for (neuron, weight) in neurons.iter_mut().enumerate() {
                *weight = sign * (units + neuron as i32).div_euclid(NEURONS as i32) as i16;
            }
        }
    }
    let output = (0..BUCKETS as i32).flat_map(|bucket| {
        let middlegame = BLEND * bucket / (BUCKETS as i32 - 1);
        [middlegame, BLEND - middlegame, -middlegame, middlegame - BLEND].map(|weight| [weight as i16; NEURONS])
    });
    Weights {
        hidden,
        output: output.flatten().collect(),
        output_biases: [0; BUCKETS],
        relations: Vec::new(),
        contacts: Vec::new(),
        bridge: Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use lossage_core::unstable::evaluate_unscaled;
    use lossage_core::{Network, Position};

    use super::*;

    #[test]
    fn the_network_computes_the_sum() {
        let network = Network::from_bytes(&weights().to_bytes()).unwrap();
        let evaluate = |fen: &str| evaluate_unscaled(&network, &fen.parse::<Position>().unwrap()).centipawns();
        assert_eq!(evaluate_unscaled(&network, &Position::default()).centipawns(), 0);
        let knight = worth(PieceKind::Knight, Square::B1)[0];
        assert!((evaluate("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/R1BQKBNR b - -") - knight).abs() <= 2);
    }
}
