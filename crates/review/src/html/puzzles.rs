//! The page of puzzles, and the questions that it shares with a report, as `solver.js` reads them.

use std::io::{self, Write};

use askama::Template;
use lossage_core::{Color, Game, Move, Position};
use lossage_notation::san;
use serde_json::{Value, json};

use super::step::{board, check, code};
use super::{Head, SOLVER, embedded, write};
use crate::{Answer, Grade, Puzzle, Question};

/// A self-contained page on which puzzles are solved. It is complete after each puzzle.
pub struct PuzzlePage<Output> {
    output: Output,
}

#[derive(Template)]
#[template(path = "puzzles.html")]
struct Frame;

#[derive(Template)]
#[template(source = "\n<script type=\"application/json\" class=\"puzzle\">{{ json|safe }}</script>", ext = "html")]
struct Data {
    json: String,
}

impl<Output: Write> PuzzlePage<Output> {
    /// Writes the start of the page.
    ///
    /// # Errors
    /// The output fails.
    pub fn begin(mut output: Output) -> io::Result<Self> {
        let head = Head {
            title: "Puzzles",
            style: include_str!("../../templates/puzzles.css"),
            scripts: &[SOLVER, include_str!("../../templates/puzzles.js")],
            tools: r#"<span class="hint tally"></span>"#,
        };
        write(&mut output, &head)?;
        write(&mut output, &Frame)?;
        Ok(Self { output })
    }

    /// Writes one puzzle, and flushes the output.
    ///
    /// # Errors
    /// The output fails, or the puzzle has not been [prepared](crate::Reviewer::prepare_puzzles).
    pub fn add(&mut self, puzzle: &Puzzle) -> io::Result<()> {
        if puzzle.questions.iter().any(|question| question.answers.is_empty()) {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "the puzzle has not been prepared"));
        }
        let [white, black] = ["White", "Black"].map(|side| puzzle.tags.known(side).unwrap_or(side));
        let date = puzzle.tags.known("Date").map(|date| format!("{date} · ")).unwrap_or_default();
        let questions = puzzle.questions.iter().enumerate();
        let questions = questions.map(|(turn, it)| question(it, if turn == 0 { &puzzle.lead_in } else { it.game() }));
        let json = json!({
            "fen": puzzle.position().to_string(),
            "title": format!("{white} – {black}"),
            "occasion": format!("{date}game {} · rated {}", puzzle.game, puzzle.rating()),
            "theme": puzzle.theme().1,
            "played": format!("The game went {}", puzzle.error.name()),
            "task": puzzle.refuted().map(|error| format!("You played {error} Now take the other side, and punish it.")),
            "questions": questions.collect::<Vec<_>>(),
        });
        write(&mut self.output, &Data { json: embedded(&json) })
    }
}

/// The last move of `history` is drawn on the board.
pub(super) fn question(question: &Question, history: &Game) -> Value {
    let position = question.game().position();
    let last = history.ply().checked_sub(1).and_then(|ply| history.move_at(ply));
    let answer = |Answer { grade, line, chances, text }: &Answer| {
        let grade = match grade {
            Grade::Solution => "solution",
            Grade::Equal => "equal",
            Grade::Wrong => "wrong",
        };
        json!([grade, chances.round() as u8, words(position, line), text])
    };
    json!({
        "scene": {
            "board": board(position),
            "move": last.map(code).unwrap_or_default(),
            "marks": check(position).unwrap_or_default(),
        },
        "isBlacks": position.side_to_move() == Color::Black,
        "number": position.fullmove_number(),
        "hints": question.hints(),
        "tries": question.answers.iter().map(answer).collect::<Vec<_>>(),
    })
}

/// `Nf3:g1f3 d5:d7d5`.
pub(super) fn words(start: &Position, line: &[Move]) -> String {
    let words = line.iter().scan(*start, |position, &mv| {
        let word = format!("{}:{}", san::write(position, mv), code(mv));
        *position = position.after(mv);
        Some(word)
    });
    words.collect::<Vec<_>>().join(" ")
}
