//! Seeded random games.

use fastrand::Rng;
use lossage_core::{CastlingStyle, Game, Position};

/// Sparse starts bring mates, stalemates, promotions and draws by rule within reach.
const ENDINGS: [&str; 4] = [
    "8/8/8/4k3/8/8/8/RQ2K3 w - - 0 1",
    "8/2P5/1k6/8/8/6K1/5p2/8 w - - 0 1",
    "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 90 60",
    "6k1/5ppp/1q6/8/8/6Q1/5PPP/3R2K1 b - - 0 30",
];

/// It is not over.
pub fn random_game(random: &mut Rng, style: CastlingStyle) -> Game {
    let (start, plies) = match style {
        _ if random.bool() => (random.choice(ENDINGS).unwrap().parse().unwrap(), 10),
        CastlingStyle::Standard => (Position::default(), 150),
        CastlingStyle::Chess960 => (Position::chess960(random.u16(..960)).unwrap(), 60),
    };
    let mut game = Game::new(start);
    for _ in 0..random.usize(..plies) {
        game.play(*random.choice(game.position().legal_moves().iter()).unwrap()).unwrap();
        if game.outcome().is_some() {
            game.undo();
        }
    }
    game
}
