//! Random commands, whole or damaged, at random moments. `LOSSAGE_STRESS=N` runs N sessions of each protocol.

mod interface;
mod uci;
mod xboard;

use interface::Interface;

const USUAL_SESSIONS: u64 = 4;
/// A session spends most of its time in pauses.
const LANES: u64 = 4;

fn run_sessions(session: fn(Interface)) {
    let sessions = std::env::var("LOSSAGE_STRESS").map_or(USUAL_SESSIONS, |count| count.parse().unwrap());
    std::thread::scope(|scope| {
        for lane in 0..LANES {
            let seeds = (0..sessions).filter(move |seed| seed % LANES == lane);
            scope.spawn(move || seeds.map(Interface::start).for_each(session));
        }
    });
}

#[test]
fn uci_answers_each_go_once_and_in_order() {
    run_sessions(uci::session);
}

#[test]
fn xboard_plays_legal_moves_only_and_pongs_in_order() {
    run_sessions(xboard::session);
}
