//! Under UCI, whatever the timing, the order of the commands tells which position each line of output is about.

use std::collections::VecDeque;

use lossage_core::{CastlingStyle, Move, Position};

use super::interface::{BOOK, Interface};
use crate::games::random_game;

const COMMANDS: usize = 300;
const OPTIONS: &str = "Hash value 1|Hash value 2|Threads value 1|Threads value 3|Clear Hash|MultiPV value 1\
    |MultiPV value 4|Ponder value true|Move Overhead value 0|Move Overhead value 5000|UCI_ShowWDL value true\
    |UCI_ShowWDL value false|UCI_LimitStrength value true|UCI_LimitStrength value false|UCI_Elo value 600\
    |UCI_Elo value 1900|Contempt value -100|TradeDown value true|OwnBook value true|OwnBook value false\
    |BookLearn value true|EvalFile value absent|EvalFile value <empty>|SyzygyPath value .|Unheard Of value 1";
const LIMITS: &str = "depth 1|depth 4|nodes 1|nodes 3000|movetime 5|mate 2 depth 3|wtime 1 btime -5|depth 0\
    |wtime 200 btime 200 winc 2 binc 2|wtime 40 btime 40 movestogo 1";
const FINISHED: &str = "7k/5Q2/8/8/8/8/8/K7 b - -|R5k1/5ppp/8/8/8/8/8/4K3 b - -|8/8/8/4k3/8/8/8/4K3 w - - 120 90";
const IMPOSSIBLE: &str = "startpos moves e2e5|fen 8/8/8/4k3/8/8/4P3/8 w - -|fen|startpos moves e2e4 junk";

/// What `go` would search.
#[derive(Clone, Copy)]
enum Root {
    Known(Position),
    Refused,
    /// After a damaged command.
    Unknown,
}

/// A `go` that has had no answer yet.
#[derive(Clone, Copy)]
struct Search {
    root: Root,
    style: CastlingStyle,
    only: Option<Move>,
}

/// What the searches in progress wait for.
#[derive(Clone, Copy, PartialEq)]
enum Awaited {
    Nothing,
    PonderHit,
    StopOrGo,
    /// A damaged limit may be huge.
    Stop,
}

struct Session {
    interface: Interface,
    root: Root,
    style: CastlingStyle,
    searches: VecDeque<Search>,
    awaited: Awaited,
    readyoks_due: usize,
}

pub fn session(mut interface: Interface) {
    interface.send(&format!("uci\nsetoption name Hash value 1\nsetoption name BookFile value {BOOK}"));
    let (root, style) = (Root::Known(Position::default()), CastlingStyle::Standard);
    let mut session =
        Session { interface, root, style, searches: VecDeque::new(), awaited: Awaited::Nothing, readyoks_due: 0 };
    (0..COMMANDS).for_each(|_| session.act());
    if session.awaited == Awaited::Stop {
        session.stop();
    }
    session.interface.finish().iter().for_each(|line| session.check(line));
    assert_eq!((session.searches.len(), session.readyoks_due), (0, 0), "answers are missing");
}

impl Session {
    fn act(&mut self) {
        match self.interface.random.u8(..24) {
            0..5 => self.position(),
            5..11 => self.go(),
            11..13 => self.stop(),
            13 => self.ponder_hit(),
            14..17 => self.set_option(),
            17 => {
                let is_chess960 = self.interface.one_in(2);
                self.style = if is_chess960 { CastlingStyle::Chess960 } else { CastlingStyle::Standard };
                self.interface.send(&format!("setoption name UCI_Chess960 value {is_chess960}"));
            }
            18 => {
                let line = self.interface.pick("ucinewgame|ucinewgame|uci|debug on|debug off|register later|setoption");
                self.interface.send(line);
            }
            19 => self.interface.send_noise(),
            20..22 => self.ask_if_ready(),
            _ => self.await_moves(),
        }
    }

    fn position(&mut self) {
        let game = random_game(&mut self.interface.random, self.style);
        let moves: Vec<String> = game.moves().iter().map(|mv| mv.coordinates(self.style).to_string()).collect();
        let line = format!("position fen {} moves {}", game.positions()[0], moves.join(" "));
        let (line, root) = match self.interface.random.u8(..10) {
            0 => (self.interface.damage(&line), Root::Unknown),
            1 => (format!("position {}", self.interface.pick(IMPOSSIBLE)), Root::Refused),
            2 => {
                let fen = self.interface.pick(FINISHED);
                (format!("position fen {fen}"), Root::Known(fen.parse().unwrap()))
            }
            _ => (line, Root::Known(*game.position())),
        };
        self.root = root;
        self.interface.send(&line);
    }

    fn go(&mut self) {
        let limits = self.interface.pick(LIMITS);
        let (mut words, awaited) = match self.interface.random.u8(..8) {
            0 => (self.interface.damage(limits), Awaited::Stop),
            1 => (self.interface.pick("infinite|infinite depth 2|").to_owned(), Awaited::StopOrGo),
            2 | 3 => (format!("ponder {limits}"), Awaited::PonderHit),
            _ => (limits.to_owned(), Awaited::Nothing),
        };
        let only = match self.root {
            Root::Known(position) if self.interface.one_in(6) => self.interface.pick_move(&position),
            _ => None,
        };
        words.extend(only.map(|mv| format!(" searchmoves {}", mv.coordinates(self.style))));
        self.searches.push_back(Search { root: self.root, style: self.style, only });
        if self.awaited != Awaited::Stop {
            self.awaited = awaited;
        }
        self.interface.send(&format!("go {words}"));
    }

    fn stop(&mut self) {
        self.awaited = Awaited::Nothing;
        self.interface.send("stop");
    }

    fn ponder_hit(&mut self) {
        if self.awaited == Awaited::PonderHit {
            self.awaited = Awaited::Nothing;
        }
        self.interface.send("ponderhit");
    }

    fn set_option(&mut self) {
        let line = format!("setoption name {}", self.interface.pick(OPTIONS));
        let line = if self.interface.one_in(4) { self.interface.damage(&line) } else { line };
        self.interface.send(&line);
    }

    fn ask_if_ready(&mut self) {
        self.readyoks_due += 1;
        self.interface.send("isready");
        if self.interface.one_in(2) {
            self.listen_while(|session| session.readyoks_due > 0);
        }
    }

    fn await_moves(&mut self) {
        match self.awaited {
            Awaited::Nothing => {}
            Awaited::PonderHit => self.ponder_hit(),
            Awaited::StopOrGo | Awaited::Stop => self.stop(),
        }
        self.listen_while(|session| !session.searches.is_empty());
    }

    fn listen_while(&mut self, is_due: fn(&Self) -> bool) {
        while is_due(self) {
            let line = self.interface.receive();
            self.check(&line);
        }
    }

    fn check(&mut self, line: &str) {
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["readyok"] => self.readyoks_due = self.readyoks_due.checked_sub(1).expect("nobody asked for readyok"),
            ["bestmove", ref moves @ ..] => {
                self.searches.pop_front().expect("nobody asked for a move").check_answer(moves);
            }
            ["uciok"] | ["id", "name" | "author", _, ..] | ["option", "name", _, ..] | ["info", "string", _, ..] => {}
            ["info", ref words @ ..] => self.searches.front().expect("no search is running").check_info(words),
            _ => panic!("{line:?} is not UCI"),
        }
    }
}

impl Search {
    fn check_answer(&self, words: &[&str]) {
        match (words, self.root) {
            (["0000"], Root::Known(position)) => assert!(!position.has_legal_move(), "no move in {position}"),
            (["0000"], _) => {}
            (&[best], _) => self.check_line(&[best]),
            (&[best, "ponder", reply], _) => self.check_line(&[best, reply]),
            _ => panic!("{words:?} is no answer"),
        }
    }

    fn check_info(&self, mut words: &[&str]) {
        let is_number = |word: &str| word.parse::<i64>().is_ok();
        while !words.is_empty() {
            words = match words {
                ["pv", moves @ ..] => return self.check_line(moves),
                ["currmove", mv, rest @ ..] => {
                    self.check_line(&[mv]);
                    rest
                }
                ["score" | "lowerbound" | "upperbound", rest @ ..] => rest,
                ["wdl", win, draw, loss, rest @ ..] if [win, draw, loss].iter().all(|word| is_number(word)) => rest,
                [name, number, rest @ ..]
                    if name.bytes().all(|byte| byte.is_ascii_lowercase()) && is_number(number) =>
                {
                    rest
                }
                _ => panic!("{words:?} is no part of an info line"),
            };
        }
    }

    fn check_line(&self, moves: &[&str]) {
        let mut position = match self.root {
            Root::Known(position) => position,
            Root::Refused => panic!("{moves:?} in a position that should have been refused"),
            Root::Unknown => return assert!(moves.iter().all(|mv| matches!(mv.len(), 4 | 5)), "{moves:?}"),
        };
        assert!(
            self.only.is_none_or(|only| position.parse_coordinates(moves[0]) == Ok(only)),
            "{moves:?} was left out"
        );
        for &text in moves {
            let mv = position.parse_coordinates(text).unwrap_or_else(|error| panic!("{text} in {position}: {error}"));
            assert_eq!(mv.coordinates(self.style).to_string(), text, "in {moves:?}");
            position = position.after(mv);
        }
    }
}
