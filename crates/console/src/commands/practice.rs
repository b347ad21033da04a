//! `puzzles` and `retry`: positions to solve, while the game waits.

use lossage_core::{Color, Game, Move};
use lossage_notation::GameReader;
use lossage_notation::pgn::PgnGame;
use lossage_review::{Answer, Grade, Question, Review, Reviewer};

use super::files::{numbered, path};
use super::review::{reviewer, think};
use crate::console::{Console, Done, Failure, refusal};
use crate::record::Record;
use crate::screen::Tone;

/// The commands that leave the board as it is, and so work while a position is being solved.
const HARMLESS: [&str; 12] =
    ["board", "flip", "moves", "fen", "explain", "why", "analyze", "eval", "notation", "set", "help", "quit"];
/// Those that put something else on the board, and so end the practice.
const ENDING: [&str; 5] = ["new", "load", "setboard", "puzzles", "retry"];
const WORDS: &str = "Type a move, or hint, solution, next or stop.";

pub(crate) struct Practice {
    reviewer: Reviewer,
    exercises: Exercises,
    index: usize,
    /// There is none once the exercise is done.
    question: Option<Question>,
    hints: usize,
    /// No try at this exercise was wrong, and no help was taken.
    is_clean: bool,
    solved: usize,
    posed: usize,
    /// The game that waits, and the side that it was seen from.
    waiting: (Record, Color),
}

enum Exercises {
    /// A review, and the turns of it that are errors.
    Errors(Box<Review>, Vec<usize>),
    Puzzles(Vec<PgnGame>),
}

pub(super) fn puzzles(console: &mut Console, arguments: &str) -> Done {
    let (name, number) = numbered(arguments)?;
    let path = path(name)?;
    let mut puzzles = Vec::new();
    for (index, read) in GameReader::open(&path, None).map_err(refusal)?.enumerate() {
        let game = read.map_err(refusal)?.game;
        if game.tags.get("FEN").is_none() || game.line.plies.first().is_none_or(|ply| ply.mv.is_none()) {
            return Err(refusal(format_args!(
                "Game {} of {} is no puzzle: that takes a FEN tag and a solution. lossage puzzles makes them from games.",
                index + 1,
                path.display()
            )));
        }
        puzzles.push(game);
    }
    if number > puzzles.len() {
        return Err(refusal(format_args!("{} has no puzzle {number}.", path.display())));
    }
    begin(console, Exercises::Puzzles(puzzles), number - 1)
}

pub(super) fn retry(console: &mut Console, arguments: &str) -> Done {
    let (mut side, mut first_move) = (None, 0);
    for word in arguments.split_whitespace() {
        match Color::ALL.into_iter().find(|side| side.to_string().eq_ignore_ascii_case(word)) {
            Some(named) => side = Some(named),
            None => first_move = word.parse::<u32>().map_err(|_| Failure::Usage)?,
        }
    }
    let side = side.or(console.record.engine_side.map(|engine| !engine));
    let review = think(console, false)?;
    let is_asked_for = |&index: &usize| {
        let turn = &review.turns[index];
        let has_answer = turn.error().is_some_and(|error| error.better().is_some());
        let is_due = turn.before.fullmove_number() >= first_move;
        has_answer && is_due && side.is_none_or(|side| side == turn.before.side_to_move())
    };
    let turns: Vec<_> = (0..review.turns.len()).filter(is_asked_for).collect();
    if turns.is_empty() {
        let whose = side.map(|side| format!(" of {side}'s")).unwrap_or_default();
        return Ok(console.screen.say(format_args!("There is no error{whose} to try again."))?);
    }
    begin(console, Exercises::Errors(Box::new(review), turns), 0)
}

fn begin(console: &mut Console, exercises: Exercises, index: usize) -> Done {
    let reviewer = reviewer()?;
    let waiting = (std::mem::replace(&mut console.record, Record::new(&Game::default())), console.viewer);
    let practice =
        Practice { reviewer, exercises, index, question: None, hints: 0, is_clean: true, solved: 0, posed: 0, waiting };
    with(console, practice, Practice::pose)
}

/// Deals with a line if a practice is under way and the line is its own.
pub(crate) fn obey(console: &mut Console, word: &str, line: &str) -> Option<Done> {
    let practice = console.practice.take()?;
    let command = super::Command::named(word).map(|command| command.name);
    Some(match (line.to_lowercase().as_str(), command) {
        ("next", _) if practice.index + 1 < practice.len() => {
            with(console, Practice { index: practice.index + 1, ..practice }, Practice::pose)
        }
        ("next" | "stop", _) => practice.end(console).and_then(|()| Ok(console.show_board()?)),
        ("hint", _) => with(console, practice, Practice::hint),
        ("solution", _) => with(console, practice, |practice, console| {
            practice.question()?;
            practice.is_clean = false;
            practice.finish(console, "Solution")
        }),
        (_, Some(name)) if HARMLESS.contains(&name) => {
            console.practice = Some(practice);
            return None;
        }
        (_, Some(name)) if ENDING.contains(&name) => return practice.end(console).err().map(Err),
        (_, Some(name)) => with(console, practice, |_, _| Err(refusal(format_args!("Type stop before {name}.")))),
        (_, None) => with(console, practice, |practice, console| {
            practice.question()?;
            let mv = console.read_move(word, line)?;
            practice.attempt(console, mv)
        }),
    })
}

/// The practice goes on, whatever comes of the step.
fn with(console: &mut Console, mut practice: Practice, step: impl FnOnce(&mut Practice, &mut Console) -> Done) -> Done {
    let done = step(&mut practice, console);
    console.practice = Some(practice);
    done
}

impl Practice {
    fn len(&self) -> usize {
        match &self.exercises {
            Exercises::Errors(_, turns) => turns.len(),
            Exercises::Puzzles(puzzles) => puzzles.len(),
        }
    }

    pub(crate) fn prompt(&self) -> String {
        let noun = if matches!(self.exercises, Exercises::Errors(..)) { "error" } else { "puzzle" };
        format!("{noun} {}> ", self.index + 1)
    }

    fn question(&self) -> Result<&Question, Failure> {
        self.question.as_ref().ok_or_else(|| refusal("This one is done. Type next or stop."))
    }

    /// The whole solution of a puzzle. An error has none but its better move.
    fn line(&self) -> Vec<Move> {
        let Exercises::Puzzles(puzzles) = &self.exercises else { return Vec::new() };
        puzzles[self.index].line.plies.iter().map_while(|ply| ply.mv).collect()
    }

    fn pose(&mut self, console: &mut Console) -> Done {
        let place = format!("{} of {}", self.index + 1, self.len());
        let (heading, question) = match &self.exercises {
            Exercises::Errors(review, turns) => {
                let name = review.turns[turns[self.index]].name();
                let heading = format!("Error {place}: the game went {name} here. Find a better move.");
                (heading, self.reviewer.retry(review, turns[self.index]))
            }
            Exercises::Puzzles(puzzles) => {
                let puzzle = &puzzles[self.index];
                let [white, black] = ["White", "Black"].map(|side| puzzle.tags.get(side).unwrap_or("?"));
                let question = self.reviewer.question(&Game::new(*puzzle.start()), self.line()[0]);
                let question = question.map(|question| question.with_theme(puzzle.tags.get("Theme")));
                let task = puzzle.tags.get("Refutes").map_or("Find the best move.".into(), |it| format!("Punish {it}"));
                let rating = puzzle.tags.get("PuzzleRating").map(|it| format!(", rated {it}")).unwrap_or_default();
                (format!("Puzzle {place}, from {white} - {black}{rating}. {task}"), question)
            }
        };
        (self.is_clean, self.posed) = (true, self.posed + 1);
        console.screen.say_in(Tone::Strong, heading)?;
        self.ask(console, question)?;
        if self.posed == 1 {
            console.screen.say(WORDS)?;
        }
        Ok(())
    }

    fn ask(&mut self, console: &mut Console, question: Option<Question>) -> Done {
        (self.question, self.hints) = (question, 0);
        let game = self.question()?.game();
        (console.record, console.viewer) = (Record::new(game), game.position().side_to_move());
        Ok(console.show_board()?)
    }

    fn hint(&mut self, console: &mut Console) -> Done {
        let hints = self.question()?.hints();
        console.screen.say(format_args!("Hint: {}", hints[self.hints]))?;
        (self.hints, self.is_clean) = ((self.hints + 1).min(hints.len() - 1), false);
        Ok(())
    }

    fn attempt(&mut self, console: &mut Console, mv: Move) -> Done {
        let mut game = self.question()?.game().clone();
        let answer = self.reviewer.answer(self.question()?, mv).ok_or_else(|| refusal("That move is not legal."))?;
        let name = console.notation.line(&game, &[mv]);
        match (answer.grade, self.line().get(game.ply() + 1..game.ply() + 3)) {
            (Grade::Wrong, _) => {
                self.is_clean = false;
                console.screen.say_in(Tone::Alert, format_args!("{name} is not the best."))?;
                tell(console, &game, &answer, "Then")?;
                Ok(console.screen.say("Try again.")?)
            }
            (Grade::Equal, _) => {
                console.screen.say_in(Tone::Strong, format_args!("{name} is just as good."))?;
                tell(console, &game, &answer, "Line")?;
                self.close(console)
            }
            (Grade::Solution, Some(&[reply, next])) => {
                game.play(mv).map_err(refusal)?;
                let reply_name = console.notation.line(&game, &[reply]);
                console
                    .screen
                    .say_in(Tone::Strong, format_args!("{name} is right. The reply is {reply_name}. Go on."))?;
                game.play(reply).map_err(refusal)?;
                self.ask(console, self.reviewer.question(&game, next))
            }
            (Grade::Solution, _) => self.finish(console, "Solved"),
        }
    }

    fn finish(&mut self, console: &mut Console, verdict: &str) -> Done {
        let (game, mut answer) = (self.question()?.game(), self.question()?.solution());
        // The search's own line may leave that of the puzzle.
        if let Some(rest) = self.line().get(game.ply()..).filter(|rest| rest.len() > 1) {
            answer.line = rest.to_vec();
        }
        let name = console.notation.line(game, &answer.line[..1]);
        console.screen.say_in(Tone::Strong, format_args!("{verdict}: {name}"))?;
        tell(console, game, &answer, "Line")?;
        self.close(console)
    }

    fn close(&mut self, console: &mut Console) -> Done {
        (self.question, self.solved) = (None, self.solved + usize::from(self.is_clean));
        let is_last = self.index + 1 == self.len();
        Ok(console.screen.say(if is_last { "That was the last. Type stop." } else { "Type next or stop." })?)
    }

    fn end(self, console: &mut Console) -> Done {
        (console.record, console.viewer) = self.waiting;
        console.level.restart_turn();
        let Self { solved, posed, .. } = self;
        Ok(console.screen.say(format_args!("You found {solved} of {posed} at the first try. Back to the game."))?)
    }
}

fn tell(console: &mut Console, game: &Game, answer: &Answer, heading: &str) -> Done {
    console.screen.wrap(&answer.text)?;
    if answer.line.len() > 1 {
        console.screen.wrap(&format!("  {heading}: {}", console.notation.line(game, &answer.line)))?;
    }
    Ok(())
}
