//! UCI and xboard, spoken to the real program. No test depends on the network's judgement or on the machine's speed.

mod book;
mod games;
mod process;
mod program;
mod sparring;
mod stress;
mod uci;
mod xboard;

/// White mates with `a1a8`.
const MATE_IN_ONE: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";
