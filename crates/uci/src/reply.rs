//! Writing replies. Where vampirc-uci misspells or cannot hold something, it goes out as an `Any` attribute.

use lossage_core::unstable::Parameter;
use lossage_core::{Bound, CastlingStyle, Line, Move, Outlook, Position, Progress, Report};
use lossage_engine::{Declaration, Kind, NAME};
use vampirc_uci::{Duration, UciInfoAttribute as Info, UciMessage, UciMove, UciOptionConfig, UciPiece, UciSquare};

/// The answer to `go` where there is no move to play. vampirc-uci has no null move.
pub(crate) const NO_MOVE: &str = "bestmove 0000";

/// The answer to `uci`.
pub(crate) fn introduction() -> impl Iterator<Item = UciMessage> {
    let identity = [UciMessage::id_name(NAME), UciMessage::id_author("the Lossage developers")];
    let options = Declaration::ALL.iter().map(|declaration| option(declaration.name, declaration.kind));
    let parameters = Parameter::all().iter().map(|parameter| option(parameter.name, kind(parameter)));
    identity.into_iter().chain(options).chain(parameters).chain([UciMessage::UciOk])
}

/// The search's parameters are options too. Only a tuning build has any.
pub(crate) fn kind(parameter: &Parameter) -> Kind {
    Kind::Number { default: parameter.default, min: *parameter.limits().start(), max: *parameter.limits().end() }
}

fn option(name: &str, kind: Kind) -> UciMessage {
    let name = name.to_owned();
    UciMessage::Option(match kind {
        Kind::Switch { default } => UciOptionConfig::Check { name, default: Some(default) },
        Kind::Number { default, min, max } => {
            UciOptionConfig::Spin { name, default: Some(default.into()), min: Some(min.into()), max: Some(max.into()) }
        }
        Kind::Button => UciOptionConfig::Button { name },
        _ => UciOptionConfig::String { name, default: Some("<empty>".to_owned()) },
    })
}

pub(crate) fn best_move(report: &Report, style: CastlingStyle) -> String {
    let Some(best) = report.best_move() else { return NO_MOVE.to_owned() };
    let ponder = report.ponder_move().map(|mv| written(mv, style));
    UciMessage::BestMove { best_move: written(best, style), ponder }.to_string()
}

/// With the `root` position, each score comes with its chances.
pub(crate) fn progress(progress: &Progress, style: CastlingStyle, root: Option<&Position>) -> Vec<UciMessage> {
    match progress {
        Progress::Lines(report) => {
            report.lines.iter().zip(1..).map(|(line, rank)| line_info(report, line, rank, style, root)).collect()
        }
        Progress::CurrentMove { depth, mv, number, .. } => vec![UciMessage::Info(vec![
            Info::Depth(depth.plies() as u8),
            Info::CurrMove(written(*mv, style)),
            Info::Any("currmovenumber".to_owned(), number.to_string()),
        ])],
        _ => Vec::new(),
    }
}

fn line_info(report: &Report, line: &Line, rank: u16, style: CastlingStyle, root: Option<&Position>) -> UciMessage {
    let depth = Info::Depth(line.depth.plies() as u8);
    // Stalemate is certain, whatever other games at this score do.
    let is_over = line.moves.is_empty() && line.score.mate_moves().is_none();
    let chances = root
        .map(|root| Outlook::of(line.score, root))
        .map(|outlook| if is_over { [0, 1000, 0] } else { [outlook.win(), outlook.draw(), outlook.loss()] });
    let score = score(line.score, line.bound, chances);
    if line.moves.is_empty() {
        return UciMessage::Info(vec![depth, score]);
    }
    UciMessage::Info(vec![
        depth,
        Info::SelDepth(line.selective_depth.plies() as u8),
        Info::MultiPv(rank),
        score,
        Info::Nodes(report.nodes),
        Info::Nps(report.nodes_per_second()),
        Info::HashFull(report.table_permille),
        Info::TbHits(report.tablebase_hits),
        Info::Time(Duration::milliseconds(report.elapsed.as_millis() as i64)),
        Info::Pv(line.moves.iter().map(|&mv| written(mv, style)).collect()),
    ])
}

fn score(score: lossage_core::Score, bound: Bound, chances: Option<[u16; 3]>) -> Info {
    let worth =
        score.mate_moves().map_or_else(|| format!("cp {}", score.centipawns()), |moves| format!("mate {moves}"));
    let bound = match bound {
        Bound::Exact => "",
        Bound::Lower => " lowerbound",
        Bound::Upper => " upperbound",
    };
    let chances = chances.map(|[win, draw, loss]| format!(" wdl {win} {draw} {loss}")).unwrap_or_default();
    Info::Any("score".to_owned(), worth + bound + &chances)
}

fn written(mv: Move, style: CastlingStyle) -> UciMove {
    let text = mv.coordinates(style).to_string();
    let square = |at: usize| UciSquare::from(text.as_bytes()[at].into(), text.as_bytes()[at + 1] - b'0');
    UciMove { from: square(0), to: square(2), promotion: text[4..].parse::<UciPiece>().ok() }
}

#[cfg(test)]
mod tests {
    use lossage_core::Score;

    use super::*;

    #[test]
    fn scores_keep_long_mates_and_name_only_real_bounds() {
        assert_eq!(score(Score::from_mate_moves(-130), Bound::Exact, None).to_string(), "score mate -130");
        assert_eq!(score(Score::from_centipawns(5), Bound::Lower, None).to_string(), "score cp 5 lowerbound");
        assert_eq!(score(Score::from_centipawns(-5), Bound::Upper, None).to_string(), "score cp -5 upperbound");
    }

    #[test]
    fn every_kind_of_move_is_written_as_the_board_writes_it() {
        let position: Position = "1n2k3/P7/8/3pP3/8/8/8/R3K2R w KQ d6".parse().unwrap();
        for style in [CastlingStyle::Standard, CastlingStyle::Chess960] {
            for &mv in position.legal_moves().iter() {
                assert_eq!(written(mv, style).to_string(), mv.coordinates(style).to_string());
            }
        }
    }
}
