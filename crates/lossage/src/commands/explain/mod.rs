//! `lossage explain`.

use std::io::{self, Write};

use lossage_core::{Bitboard, CastlingStyle, Position, Searcher};
use lossage_notation::TextReader;
use lossage_tactics::{Analyst, Explanation, Patterns, PinStatus, Sight, Variation};
use serde::Serialize;

use super::batch::Batch;
use super::pattern_files::PatternFiles;
use super::position;

const TABLE_MEBIBYTES: usize = 16;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A FEN or `startpos`, then optionally `moves` and a line to explain with no search; `-` reads one to a line
    #[arg(required = true)]
    position: Vec<String>,
    /// Print one JSON object for each position
    #[arg(long)]
    json: bool,
    /// The nodes to search for the best line
    #[arg(long, default_value_t = 400_000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    #[command(flatten)]
    patterns: PatternFiles,
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let mut explainer =
        Explainer { arguments, patterns: arguments.patterns.load()?, searcher: Searcher::new(TABLE_MEBIBYTES)? };
    let mut output = io::stdout().lock();
    if arguments.position != ["-"] {
        return Ok(output.write_all(explainer.explain(&arguments.position.join(" "))?.as_bytes())?);
    }
    let mut input = TextReader::open("-")?;
    let mut batch = Batch::begin("position", &input)?;
    let separator = if arguments.json { "" } else { "\n" };
    while let Some(line) = input.next_line()? {
        if line.trim().is_empty() || line.starts_with('#') {
            continue;
        }
        match explainer.explain(line) {
            Ok(text) => {
                write!(output, "{text}{separator}")?;
                batch.advance(&input);
            }
            Err(error) => batch.skip(input.error(format!("{error:#}"))),
        }
    }
    batch.finish(&input)
}

struct Explainer<'a> {
    arguments: &'a Arguments,
    patterns: Patterns,
    searcher: Searcher,
}

impl Explainer<'_> {
    fn explain(&mut self, text: &str) -> anyhow::Result<String> {
        let (game, has_moves) = position::parse(text)?;
        if has_moves {
            let line = Variation::given(game, &self.patterns)?;
            return if self.arguments.json { json(&line) } else { Ok(Explanation::from(line).to_string()) };
        }
        // Each position gets the same answer, whatever came before it.
        self.searcher.clear();
        let mut analyst = Analyst::new(&mut self.searcher, self.arguments.nodes).with_patterns(&self.patterns);
        if self.arguments.json { json(&analyst.best_line(&game)?) } else { Ok(analyst.explain(&game)?.to_string()) }
    }
}

#[derive(Serialize)]
struct Report<'a> {
    fen: String,
    men: Vec<Man>,
    line: Vec<String>,
    motifs: Vec<Motif<'a>>,
}

#[derive(Serialize)]
struct Man {
    square: String,
    piece: char,
    lossage: i32,
    pin: &'static str,
    destinations: Vec<String>,
    mobility: Vec<String>,
    trapped: bool,
}

#[derive(Serialize)]
struct Motif<'a> {
    name: &'a str,
    text: &'a str,
}

fn json(variation: &Variation) -> anyhow::Result<String> {
    let position = &variation.line().positions()[0];
    let style = if position.has_chess960_castling() { CastlingStyle::Chess960 } else { CastlingStyle::Standard };
    let report = Report {
        fen: position.to_string(),
        men: men(position),
        line: variation.line().moves().iter().map(|mv| mv.coordinates(style).to_string()).collect(),
        motifs: variation.motifs().iter().map(|motif| Motif { name: &motif.name, text: &motif.text }).collect(),
    };
    Ok(serde_json::to_string(&report)? + "\n")
}

fn men(position: &Position) -> Vec<Man> {
    let sight = Sight::new(position);
    let names = |squares: Bitboard| squares.into_iter().map(|square| square.to_string()).collect();
    let men = position.occupied().into_iter().filter_map(|square| Some((square, position.piece_at(square)?)));
    men.map(|(square, piece)| Man {
        square: square.to_string(),
        piece: piece.letter(),
        lossage: sight.lossage(square),
        pin: match sight.pin_status(square) {
            PinStatus::Unpinned => "unpinned",
            PinStatus::Frozen => "frozen",
            PinStatus::Restricted => "restricted",
        },
        destinations: names(sight.destinations(square)),
        mobility: names(sight.mobility(square)),
        trapped: sight.mobility(square).is_empty(),
    })
    .collect()
}
