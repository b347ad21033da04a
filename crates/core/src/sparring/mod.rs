//! Play at a limited strength, with a person's weaknesses.
//!
//! A level must stay as strong as it was measured, so it has a search and a network of its own, which gain nothing when
//! the main ones improve. `skill` says what each level can do, `sight` which moves it overlooks, and `judgement` how it
//! misjudges; `calculation` looks ahead with both, and `decision` picks the move, with some help from `habit`.

mod calculation;
mod decision;
mod habit;
mod judgement;
mod notes;
mod sight;
mod skill;

use std::time::Instant;

use fastrand::Rng;
pub use skill::Elo;

use crate::evaluation::is_by_rule;
use crate::search::report::Pv;
use crate::search::time::Timer;
use crate::{Game, Network, Progress, Report, Request};
use calculation::Calculation;
use decision::Decision;
use judgement::Judgement;
use notes::Notes;
use sight::Sight;
use skill::Skill;

/// An opponent of a chosen strength, which depends on neither the machine nor the time that it is given.
///
/// ```
/// use lossage_core::{Elo, Game, Request, SparringPartner};
///
/// let game = Game::new("6k1/5ppp/8/8/8/8/8/R3K3 w - -".parse()?);
/// let report = SparringPartner::new(7).search(Elo::new(1500), &game, &Request::default(), |_| {});
/// assert_eq!(report.score().mate_moves(), Some(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct SparringPartner {
    network: Network,
    notes: Notes,
    random: Rng,
    /// The source of the misjudgements that last for a whole game.
    taste: Rng,
    /// The length of the game at the last search. One that has not grown since is taken for another.
    plies: usize,
}

impl SparringPartner {
    /// With the same seed and no real clock, the same calls give the same moves.
    #[allow(clippy::missing_panics_doc, reason = "a test reads the network")]
    pub fn new(seed: u64) -> Self {
        let network = Network::from_bytes(include_bytes!("../../networks/sparring.nnue")).expect("a valid network");
        let mut random = Rng::with_seed(seed);
        Self { network, notes: Notes::new(), taste: random.fork(), random, plies: 0 }
    }

    /// Stands in for [`Searcher::search`](crate::Searcher::search), on the calling thread alone. It returns when the
    /// level has thought as much as it can, or sooner if the request says so. The request's contempt and `trade_down`
    /// play no part, and further lines do not change the first.
    pub fn search(&mut self, elo: Elo, game: &Game, request: &Request, mut observer: impl FnMut(Progress)) -> Report {
        let (started, position) = (Instant::now(), game.position());
        let mut tell = |pvs: Vec<Pv>, nodes| {
            let lines = pvs.into_iter().map(|pv| pv.into_line(position, request.unscaled)).collect();
            let report = Report { lines, nodes, elapsed: started.elapsed(), table_permille: 0, tablebase_hits: 0 };
            observer(Progress::Lines(report.clone()));
            report
        };
        let moves = request.moves_to_search(position);
        if moves.is_empty() {
            return tell(vec![Pv::game_over(position)], 0);
        }
        if std::mem::replace(&mut self.plies, game.moves().len()) >= game.moves().len() {
            (self.taste, self.notes) = (self.random.fork(), Notes::new());
        }
        let skill = Skill::at(elo).at_move(habit::move_number(position));
        let skill =
            if is_by_rule(position, self.network.evaluate_unscaled(position)) { skill.in_a_drill() } else { skill };
        let judgement = Judgement::new(&self.network, position, &skill, [self.taste.clone(), self.random.fork()]);
        let timer = Timer::start(request.limits, request.signals.clone(), game.position().fullmove_number(), false);
        let sight = Sight::new(&skill, self.random.u64(..));
        let calculation = Calculation::new(game, judgement, sight, &mut self.notes, timer);
        let mut decision = Decision::new(calculation, game, &moves, &skill, &mut self.random);
        let lines = decision.make(request.lines, &mut |line, nodes| drop(tell(vec![line.clone()], nodes)));
        tell(lines, decision.nodes())
    }
}
