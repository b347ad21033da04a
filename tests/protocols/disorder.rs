//! Commands in any order, whole or damaged, never end or hang the program.

use fastrand::Rng;

use crate::process::{Process, lossage};

const UCI: &str = "uci|debug on|debug off|isready|ucinewgame|stop|stop|ponderhit|go|go infinite|go depth 2|go mate 1\
    |go ponder wtime 10 btime 10|go nodes 50 searchmoves e2e4 a1a8|position startpos moves e2e4 0000 d2d4\
    |position fen 7k/5Q2/8/8/8/8/8/K7 b - -|position fen 6k1/5ppp/8/8/8/8/8/R3K3 w Q - 99 80\
    |setoption name MultiPV value 3|setoption name UCI_Chess960 value true|setoption name Clear Hash";

const XBOARD: &str = "new|force|go|go|playother|white|black|?|?|ping 1|draw|hint|bk|undo|remove|hard|easy|post|analyze\
    |exit|.|edit|c|#|Ke1|e2e4|e7e5|usermove g1f3|O-O|@@@@|level 2 0:01 0.5|st 0|sd 2|nps 100|time -3|exclude all\
    |include e2e4|result 1-0 {White mates}|variant fischerandom|option MultiPV=3\
    |setboard 7k/5Q2/8/8/8/8/8/K7 b - -|setboard 6k1/5ppp/8/8/8/8/8/R3K3 w Q - 99 80";

fn disorder(commands: &str) -> String {
    let mut random = Rng::with_seed(2002);
    let commands: Vec<&str> = commands.split('|').collect();
    let line = |_| {
        let mut words: Vec<&str> = random.choice(&commands).unwrap().split(' ').collect();
        if random.u8(..5) == 0 {
            let damaged = random.usize(..words.len());
            words[damaged] = random.choice(["", "-1", "0", "1e300", "99999999999999999999", "é♞", "moves"]).unwrap();
        }
        words.join(" ")
    };
    (0..1500).map(line).collect::<Vec<_>>().join("\n")
}

#[test]
fn uci_survives_any_order() {
    let mut engine = Process::start(&mut lossage());
    engine.send("uci\nsetoption name Hash value 1").send(&disorder(UCI));
    engine.send("stop\nposition fen 1k6/8/1K6/8/8/8/8/6R1 w - -\ngo depth 3").until("bestmove g1g8");
    engine.finish();
}

#[test]
fn xboard_survives_any_order() {
    let mut engine = Process::start(&mut lossage());
    engine.send("xboard\nmemory 1").send(&disorder(XBOARD));
    engine.send("new\nforce\nsetboard 1k6/8/1K6/8/8/8/8/6R1 w - -\nst 600\nsd 3\ngo").until("move g1g8");
    engine.finish();
}
