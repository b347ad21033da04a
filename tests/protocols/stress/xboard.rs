//! Under xboard, a command may cross the engine's move. So bursts of any commands at all take turns with games in which
//! a `ping` after each step tells what the board must be.

use lossage_core::{CastlingStyle, Game, Move};
use lossage_notation::san;

use super::interface::{BOOK, Interface};
use crate::games::random_game;

const ROUNDS: usize = 5;
const BURST_COMMANDS: usize = 60;
const GAME_STEPS: usize = 12;

/// These change neither the board nor whose turn it is.
const ASIDES: &str = "?|?|hint|bk|draw|.|post|post|nopost|hard|hard|easy|time 20|time -3|otim 5|memory 1|memory 2|cores 1\
    |cores 3|sd 1|sd 4|st 0.01|level 2 0:00.1 0|accepted debug|computer|unheard of|option MultiPV=3|option MultiPV=1\
    |option ClearHash|option UCI_LimitStrength=1|option UCI_LimitStrength=0|option OwnBook=1|option BookLearn=1\
    |option EvalFile=absent|egtpath syzygy .";
const OTHERS: &str = "new|force|go|go|go|playother|white|black|undo|remove|analyze|exit|edit|c|#|Ke1|Ke8|.|e2e4|e7e5\
    |usermove g1f3|Nf6|O-O|@@@@|protover 2|level 40 5 0|st 0|nps 100|exclude all|exclude e2e4|include e2e4\
    |result 1-0 {White mates}|result 0-1 {Black wins on time}|variant fischerandom\
    |setboard 7k/5Q2/8/8/8/8/8/K7 b - -|setboard 6k1/5ppp/8/8/8/8/8/R3K3 w Q - 99 80|setboard 8/8/8/8/8/8/8/8 w - -";

struct Session {
    interface: Interface,
    game: Game,
    style: CastlingStyle,
    /// The engine answers a move with one of its own.
    is_playing: bool,
    hint: Option<String>,
    pings: u32,
    pongs: u32,
}

pub fn session(mut interface: Interface) {
    interface.send(&format!("xboard\nprotover 2\nmemory 1\noption BookFile={BOOK}"));
    let (game, style) = (Game::default(), CastlingStyle::Standard);
    let mut session = Session { interface, game, style, is_playing: false, hint: None, pings: 0, pongs: 0 };
    for _ in 0..ROUNDS {
        session.burst();
        session.new_game();
        for _ in 0..GAME_STEPS {
            session.step();
            if session.game.outcome().is_some() {
                session.new_game();
            }
        }
    }
    let last_words = session.interface.pick("force|analyze|hard\nplayother|go|edit");
    session.interface.send(last_words);
    session.interface.finish().iter().for_each(|line| session.check(line));
}

impl Session {
    fn burst(&mut self) {
        for _ in 0..BURST_COMMANDS {
            let list = if self.interface.one_in(3) { ASIDES } else { OTHERS };
            let line = self.interface.pick(list);
            let line = if self.interface.one_in(5) { self.interface.damage(line) } else { line.to_owned() };
            self.interface.send(&line);
            if self.interface.one_in(8) {
                self.ping();
            }
        }
    }

    fn new_game(&mut self) {
        let is_chess960 = self.interface.one_in(4);
        self.style = if is_chess960 { CastlingStyle::Chess960 } else { CastlingStyle::Standard };
        self.game = Game::new(*random_game(&mut self.interface.random, self.style).position());
        let variant = if is_chess960 { "fischerandom" } else { "normal" };
        let fen = self.game.position();
        self.interface.send(&format!("new\nforce\nvariant {variant}\nsetboard {fen}\nlevel 0 0:00.2 0"));
        self.is_playing = false;
        self.synchronise();
    }

    fn step(&mut self) {
        let is_on_move = match self.interface.random.u8(..10) {
            0..2 => self.say("go", true),
            2 => self.say("playother", true) && self.user_move(),
            3 if self.game.undo().is_some() => self.say("force\nundo", false),
            4 => {
                self.say("analyze", false);
                self.asides();
                self.user_move();
                self.asides();
                self.say("exit", false)
            }
            5 => {
                self.interface.send("usermove a1a1");
                false
            }
            _ => self.user_move(),
        };
        self.asides();
        let interruption = self.interface.one_in(5).then(|| self.interface.pick("force|result 1-0 {Black resigns}"));
        if let Some(line) = interruption {
            self.say(line, false);
        }
        let lines = self.synchronise();
        let moves: Vec<&str> = lines.iter().filter_map(|line| line.strip_prefix("move ")).collect();
        let due = usize::from(is_on_move && self.game.outcome().is_none());
        assert!(moves.len() == due || (moves.is_empty() && interruption.is_some()), "{due} due, but got {moves:?}");
        let refusal = lines.iter().find(|line| line.starts_with("Illegal move") && !line.ends_with("a1a1"));
        assert_eq!(refusal, None);
        for text in moves {
            self.game.play(self.read(text)).unwrap();
        }
    }

    /// Sends a command after which the engine plays a side or none, and gives which.
    fn say(&mut self, line: &str, is_playing: bool) -> bool {
        self.interface.send(line);
        self.is_playing = is_playing;
        is_playing
    }

    /// Says whether the engine is to answer.
    fn user_move(&mut self) -> bool {
        // Half the time the move that is pondered on, as far as that is known.
        let hinted = self.hint.take().and_then(|text| self.game.position().parse_coordinates(&text).ok());
        let mv =
            hinted.filter(|_| self.interface.one_in(2)).or(self.interface.pick_move(self.game.position())).unwrap();
        let text = if self.interface.one_in(3) || mv.castling().is_some() {
            san::write(self.game.position(), mv).to_string()
        } else {
            mv.coordinates(self.style).to_string()
        };
        self.game.play(mv).unwrap();
        self.say(&format!("usermove {text}"), self.is_playing)
    }

    fn asides(&mut self) {
        while !self.interface.one_in(3) {
            match self.interface.random.u8(..10) {
                0 => self.interface.send_noise(),
                1 => self.ping(),
                _ => {
                    let line = self.interface.pick(ASIDES);
                    self.interface.send(line);
                }
            }
        }
    }

    fn read(&self, text: &str) -> Move {
        let position = self.game.position();
        let castles = || (self.style == CastlingStyle::Chess960).then(|| san::parse(position, text).ok())?;
        position
            .parse_coordinates(text)
            .ok()
            .or_else(castles)
            .unwrap_or_else(|| panic!("{text} is illegal in {position}"))
    }

    fn ping(&mut self) {
        self.pings += 1;
        self.interface.send(&format!("ping {}", self.pings));
    }

    /// The lines up to the answer to a new `ping`.
    fn synchronise(&mut self) -> Vec<String> {
        self.ping();
        let mut lines = Vec::new();
        while self.pongs < self.pings {
            let line = self.interface.receive();
            self.check(&line);
            lines.push(line);
        }
        lines
    }

    fn check(&mut self, line: &str) {
        let is_number = |word: &&str| word.parse::<i64>().is_ok();
        let is_move = |word: &&str| matches!((word.len(), *word), (4 | 5, _) | (_, "O-O" | "!" | "?"));
        let is_whole = match line.split(' ').collect::<Vec<_>>()[..] {
            ["pong", number] => {
                self.pongs += 1;
                number == self.pongs.to_string()
            }
            ["move", mv] => is_move(&mv),
            ["Hint:", mv] => is_move(&self.hint.insert(mv.to_owned()).as_str()),
            ["1-0" | "0-1" | "1/2-1/2", ..] => line.ends_with('}'),
            ["Error", ..] | ["Illegal", "move", ..] => line.contains("):"),
            // The lines of `bk` begin with a blank.
            ["" | "#" | "feature" | "tellusererror" | "stat01:", ..] | ["offer", "draw"] => true,
            ref words => words.len() >= 4 && words[..4].iter().all(is_number) && words[4..].iter().all(is_move),
        };
        assert!(is_whole, "{line:?} is out of order, or not of the protocol");
    }
}
