//! The table of commands. To add one, write its function and give it a row.

mod files;
mod game;
pub(crate) mod help;
pub(crate) mod practice;
mod review;
mod settings;
mod tactics;
mod view;

use std::time::Duration;

use lossage_engine::Declaration;

use crate::console::{Console, Done, Failure};
use crate::notation::Notation;

pub(crate) struct Command {
    pub(crate) name: &'static str,
    /// Its arguments as `help` lists them, in a few letters.
    arguments: &'static str,
    /// What it does, in 23 letters at most.
    summary: &'static str,
    /// What `help NAME` says, and what a wrong use is answered with.
    details: &'static str,
    pub(crate) takes: Takes,
    /// It is given the rest of the line, without the blanks around it.
    function: fn(&mut Console, &str) -> Done,
}

/// What may follow a command's name, and so what the Tab key offers there.
#[derive(Clone, Copy)]
pub(crate) enum Takes {
    Nothing,
    Text,
    File,
    Word(fn() -> Vec<&'static str>),
}

#[rustfmt::skip]
pub(crate) const COMMANDS: &[Command] = &[
    Command { name: "new", arguments: "[black]", summary: "start a new game", function: game::new,
        takes: Takes::Word(|| vec!["white", "black", "960"]),
        details: "Starts a game. new black gives you Black. new 960 starts Chess960 from a random position, and new 960 N from number N, 0 to 959." },
    Command { name: "go", arguments: "", summary: "Lossage plays this side", function: game::go, takes: Takes::Nothing,
        details: "Lossage moves for the side to move, and answers your moves from then on." },
    Command { name: "force", arguments: "", summary: "you play both sides", function: game::force, takes: Takes::Nothing,
        details: "Lossage stops answering your moves, until go or new." },
    Command { name: "undo", arguments: "", summary: "take back your move", function: game::undo, takes: Takes::Nothing,
        details: "Takes back your last move and the answer to it, or a resignation. After force it takes back one half-move." },
    Command { name: "goto", arguments: "N", summary: "go to half-move N", function: game::goto, takes: Takes::Text,
        details: "Goes to the position after N half-moves; 0 is the start. goto 12w and goto 12b go to where White or Black is to make move 12. Later moves are kept until you play another, and goto end returns to them." },
    Command { name: "resign", arguments: "", summary: "give up the game", function: game::resign, takes: Takes::Nothing,
        details: "Ends the game as a loss for you." },
    Command { name: "draw", arguments: "", summary: "offer a draw", function: game::draw, takes: Takes::Nothing,
        details: "Offers a draw. Lossage accepts when it is a pawn worse, or no better after move 40. After force the game is drawn at once." },
    Command { name: "setboard", arguments: "FEN", summary: "set up a position", function: game::setboard, takes: Takes::Text,
        details: "Starts a game from a position in FEN, such as 4k3/8/8/8/8/8/4P3/4K3 w - - 0 1" },
    Command { name: "load", arguments: "FILE", summary: "read a game", function: files::load, takes: Takes::File,
        details: "Reads a game in PGN or in descriptive notation. load FILE N reads game N of the file. Add --encoding NAME if its text comes out wrong." },
    Command { name: "save", arguments: "FILE", summary: "write the game as PGN", function: files::save, takes: Takes::File,
        details: "Writes the game as PGN. A file that holds anything else needs save --append FILE or save --overwrite FILE." },
    Command { name: "board", arguments: "", summary: "show the board", function: view::board, takes: Takes::Nothing,
        details: "Shows the board again." },
    Command { name: "flip", arguments: "", summary: "turn the board round", function: view::flip, takes: Takes::Nothing,
        details: "Shows the board from the other side." },
    Command { name: "moves", arguments: "", summary: "list the legal moves", function: view::moves, takes: Takes::Nothing,
        details: "Lists the legal moves." },
    Command { name: "history", arguments: "", summary: "list the moves so far", function: view::history, takes: Takes::Nothing,
        details: "Lists the moves of the game." },
    Command { name: "fen", arguments: "", summary: "show the FEN", function: view::fen, takes: Takes::Nothing,
        details: "Shows the position in FEN, which setboard and other programs read." },
    Command { name: "hint", arguments: "", summary: "suggest a move", function: tactics::hint, takes: Takes::Nothing,
        details: "Suggests a move, and does not play it. On a terminal it goes by steps: the theme, the piece, the move." },
    Command { name: "book", arguments: "", summary: "show the book's move", function: view::book, takes: Takes::Nothing,
        details: "Shows what the book has for this position. set BookFile FILE names a book; with set OwnBook on Lossage plays from it in games with a clock, and with set BookLearn on it learns from them." },
    Command { name: "explain", arguments: "", summary: "what hangs or threatens", function: tactics::explain, takes: Takes::Nothing,
        details: "Says what hangs, is pinned, is trapped or is threatened, and gives the best line with its reasons." },
    Command { name: "why", arguments: "[MOVE]", summary: "the point of a move", function: tactics::why, takes: Takes::Text,
        details: "Judges the last move: what it does, threatens and allows, and what was better. why MOVE does so for a move that you have in mind." },
    Command { name: "review", arguments: "[FILE]", summary: "explain a game's errors", function: review::review, takes: Takes::File,
        details: "Goes through the game, and explains the errors of both sides. review game.html also writes a page to step through in a browser, and review game.pgn the game with notes. To try the errors yourself before the answers show, use retry." },
    Command { name: "retry", arguments: "[SIDE]", summary: "try your errors again", function: practice::retry,
        takes: Takes::Word(|| vec!["white", "black"]),
        details: "Reviews the game, and asks you for a better move at each error before the answer shows: at your own, if you played Lossage. retry black asks for Black's, and retry 20 for those from move 20. Type a move, or hint, solution, next or stop." },
    Command { name: "puzzles", arguments: "FILE", summary: "solve a file of puzzles", function: practice::puzzles, takes: Takes::File,
        details: "Sets the puzzles that lossage puzzles has written, or any PGN with a FEN tag whose main line is the solution. puzzles FILE N starts at number N. Type a move, or hint, solution, next or stop." },
    Command { name: "analyze", arguments: "[S]", summary: "think until Ctrl-C", function: view::analyze, takes: Takes::Text,
        details: "Thinks about the position until Ctrl-C, or for S seconds, and plays nothing. A score above 0 favours White, and #3 is mate in 3." },
    Command { name: "eval", arguments: "", summary: "judge without a search", function: view::eval, takes: Takes::Nothing,
        details: "Shows how the position looks without any search, in pawns. A score above 0 favours White." },
    Command { name: "perft", arguments: "N", summary: "count lines of N plies", function: view::perft, takes: Takes::Text,
        details: "Counts the legal lines of N half-moves from this position." },
    Command { name: "level", arguments: "ELO|off", summary: "600 to 2800, or auto", function: settings::level,
        takes: Takes::Word(|| vec!["auto", "off"]),
        details: "Lossage plays like someone of that rapid rating on Lichess, from 600 for a beginner to 2800, as in level 1200. level auto goes up when you win, and down when you lose. level off restores its full strength. Hints and analysis are always at full strength." },
    Command { name: "depth", arguments: "N", summary: "look N half-moves ahead", function: settings::depth, takes: Takes::Text,
        details: "Lossage searches N half-moves deep, from 1 up, in place of a time or a clock. For an easier game, see level." },
    Command { name: "time", arguments: "S", summary: "think S seconds a move", function: settings::time, takes: Takes::Text,
        details: "Lossage thinks for S seconds a move, such as 5 or 0.5, in place of a depth or a clock." },
    Command { name: "clock", arguments: "5+3", summary: "play with a clock", function: settings::clock, takes: Takes::Text,
        details: "Gives each side 5 minutes, and 3 seconds more with each move. The clock starts with the next move. clock off ends it." },
    Command { name: "notation", arguments: "NAME", summary: "algebraic, descriptive", function: settings::notation,
        takes: Takes::Word(|| Notation::ALL.map(Notation::name).into()),
        details: "Shows moves in algebraic (Nf3) or descriptive (N-KB3) notation. You may always type either. explain, why and review stay algebraic." },
    Command { name: "thinking", arguments: "on|off", summary: "show Lossage's thoughts", function: settings::thinking,
        takes: Takes::Word(|| vec!["on", "off"]),
        details: "Shows or hides the table of what Lossage thinks before it moves." },
    Command { name: "set", arguments: "NAME VALUE", summary: "set or list the options", function: settings::set,
        takes: Takes::Word(|| Declaration::ALL.iter().map(|option| option.name).collect()),
        details: "Sets an option of the engine, as in set Threads 2. set alone lists them." },
    Command { name: "help", arguments: "[COMMAND]", summary: "this, or more on one", function: help::help,
        takes: Takes::Word(|| COMMANDS.iter().map(|command| command.name).collect()),
        details: "Lists the commands, or says more about one." },
    Command { name: "quit", arguments: "", summary: "leave", function: |_, _| Err(Failure::Quit), takes: Takes::Nothing,
        details: "Leaves Lossage. The game is not saved." },
];

const ALIASES: [(&str, &str); 5] =
    [("?", "help"), ("exit", "quit"), ("analyse", "analyze"), ("takeback", "undo"), ("back", "undo")];

impl Command {
    pub(crate) fn named(word: &str) -> Option<&'static Self> {
        let name = ALIASES.iter().find(|(alias, _)| alias.eq_ignore_ascii_case(word)).map_or(word, |(_, name)| name);
        COMMANDS.iter().find(|command| command.name.eq_ignore_ascii_case(name))
    }

    pub(crate) fn run(&self, console: &mut Console, arguments: &str) -> Done {
        let has_surplus = matches!(self.takes, Takes::Nothing) && !arguments.is_empty();
        match if has_surplus { Err(Failure::Usage) } else { (self.function)(console, arguments) } {
            Err(Failure::Usage) => help::explain(console, self),
            done => done,
        }
    }

    fn usage(&self) -> String {
        format!("{} {}", self.name, self.arguments).trim_end().to_owned()
    }
}

/// Reads a time of more than nothing and at most a year, given as a number of `unit` seconds.
fn duration(text: &str, unit: f64) -> Result<Duration, Failure> {
    const YEAR: f64 = 365.0 * 24.0 * 3600.0;
    let seconds = text.trim().replace(',', ".").parse::<f64>().ok().map(|number| number * unit);
    seconds.filter(|seconds| (0.001..=YEAR).contains(seconds)).map(Duration::from_secs_f64).ok_or(Failure::Usage)
}
