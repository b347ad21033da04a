//! `lossage explain`.

use std::io::{self, Write};

use anyhow::{Context, anyhow};
use lossage_core::{Bitboard, CastlingStyle, Game, Position, Searcher};
use lossage_notation::epd::Epd;
use lossage_notation::{TextReader, san};
use lossage_tactics::{Analyst, Explanation, Patterns, PinStatus, Sight, Variation};
use serde::Serialize;

use super::batch::Batch;
use super::pattern_files::PatternFiles;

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
        let (game, has_moves) = parse(text)?;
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

/// The line that a POSITION stands for, and whether its moves were given.
fn parse(text: &str) -> anyhow::Result<(Game, bool)> {
    let words: Vec<_> = text.split_whitespace().skip_while(|&word| matches!(word, "position" | "fen")).collect();
    let keyword = words.iter().position(|&word| word == "moves");
    let (fen, moves) = words.split_at(keyword.unwrap_or(words.len()));
    let mut game = Game::new(match fen.join(" ").as_str() {
        "startpos" => Position::default(),
        fen => fen
            .parse()
            .or_else(|error| fen.parse().map(|epd: Epd| *epd.position()).or(Err(error)))
            .context("bad FEN")?,
    });
    for (number, &text) in moves.iter().enumerate().skip(1) {
        let position = game.position();
        let mv = position.parse_coordinates(text).or_else(|_| san::parse(position, text));
        game.play(mv.map_err(|error| anyhow!("move {number}, {text:.20}, is {error}"))?)?;
    }
    Ok((game, keyword.is_some()))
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
