//! What holds of every search, over positions from seeded random games.

use fastrand::Rng;
use lossage_core::{CastlingStyle, Game, Outcome};

use super::{Answer, Info, start};
use crate::games::random_game;

fn check_line(game: &Game, info: &Info, style: CastlingStyle) {
    let mut game = game.clone();
    for text in &info.moves {
        assert_eq!(game.outcome(), None, "{info:?} runs past the end of the game");
        let mv = game.position().parse_coordinates(text).unwrap_or_else(|error| panic!("{info:?}: {error}"));
        assert_eq!(mv.coordinates(style).to_string(), *text);
        game.play(mv).unwrap();
    }
    if let Some(moves) = info.mate() {
        assert!(matches!(game.outcome(), Some(Outcome::Checkmate { .. })), "{info:?} does not end in mate");
        assert_eq!(info.moves.len() as i32, if moves > 0 { 2 * moves - 1 } else { -2 * moves }, "{info:?}");
    }
}

fn check(game: &Game, answer: &Answer, style: CastlingStyle) {
    answer.infos.iter().for_each(|info| check_line(game, info, style));
    let best = &answer.last_infos()[0].moves;
    assert_eq!((&answer.best, answer.ponder.as_ref()), (&best[0], best.get(1)));
}

#[test]
fn lines_are_legal_mates_are_whole_and_the_move_heads_the_last_line() {
    let mut random = Rng::with_seed(1968);
    let mut engine = start();
    let mut mates = 0;
    for _ in 0..250 {
        let style = if random.bool() { CastlingStyle::Chess960 } else { CastlingStyle::Standard };
        let game = random_game(&mut random, style);
        let moves: Vec<String> = game.moves().iter().map(|mv| mv.coordinates(style).to_string()).collect();
        let limit =
            if random.bool() { format!("nodes {}", random.u32(1..8000)) } else { format!("depth {}", random.u8(1..7)) };
        let commands = [
            format!("setoption name UCI_Chess960 value {}", style == CastlingStyle::Chess960),
            format!("setoption name MultiPV value {}", random.choice([1, 1, 3]).unwrap()),
            format!("position fen {} moves {}", game.positions()[0], moves.join(" ")),
            format!("go {limit}"),
        ];
        // Shown only if the test fails.
        eprintln!("{commands:?}");
        let answer = engine.send(&commands.join("\n")).answer();
        check(&game, &answer, style);
        mates += usize::from(answer.last_infos()[0].mate().is_some());
    }
    assert!(mates >= 10, "only {mates} searches found a mate");
}
