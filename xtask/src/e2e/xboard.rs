//! The xboard frontend under xboard itself.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use lossage_notation::TextReader;
use lossage_notation::pgn::{GameResult, PgnGame, PgnReader};

use super::Context;
use crate::context::{program, scratch};
use crate::process::Run;
use crate::suite::ensure_none;

const GAMES_FILE: &str = "games.pgn";
const LOG_FILE: &str = "lossage.log";

struct Match {
    name: &'static str,
    /// None for Lossage itself.
    opponent: Option<&'static str>,
    variant: &'static str,
    ponder: bool,
}

const MATCHES: [Match; 3] = [
    Match { name: "standard", opponent: Some("hoichess"), variant: "normal", ponder: false },
    Match { name: "pondering", opponent: Some("hoichess"), variant: "normal", ponder: true },
    Match { name: "fischer-random", opponent: None, variant: "fischerandom", ponder: false },
];

pub(super) fn games(context: &Context) -> Result<String> {
    let summaries: Result<Vec<String>> = MATCHES.iter().map(|pairing| pairing.check(context)).collect();
    Ok(format!("at {}\n{}", context.options.tc, summaries?.join("\n")))
}

impl Match {
    fn check(&self, context: &Context) -> Result<String> {
        let folder = scratch(&format!("xboard-{}", self.name))?;
        self.play(context, &folder)?;
        let pondered = fs::read_to_string(folder.join(LOG_FILE))?.contains("mode=Ponder");
        ensure!(pondered == self.ponder, "{}: Lossage did not ponder as it was told", self.name);

        // xboard succeeds even after a forfeit, so only the games can tell.
        let path = folder.join(GAMES_FILE);
        let (mut faults, mut played, mut wins, mut given_up) = (Vec::new(), 0, 0, 0);
        for text in PgnReader::new(TextReader::open(&path)?) {
            let game = text?.parse()?;
            played += 1;
            let by_rule = game.to_game().outcome().map(GameResult::from) == Some(game.result);
            let won = self.opponent.is_some() && winner(&game).is_some_and(|name| name.starts_with("Lossage"));
            wins += usize::from(won);
            given_up += usize::from(won && !by_rule);
            if !(by_rule || won || is_agreed_draw(&game)) {
                faults.push(format!("{}, game {played}: {} {{{}}}", path.display(), game.result, last_comment(&game)));
            }
        }
        ensure_none(&faults)?;
        ensure!(played == context.options.games.get(), "{} has {played} games", path.display());
        let against = self.opponent.map_or_else(
            || "itself".to_owned(),
            |opponent| format!("{opponent} ({wins} won, {given_up} of them short of mate)"),
        );
        Ok(format!("{}: no forfeit in {played} games against {against}", self.name))
    }

    fn play(&self, context: &Context, folder: &Path) -> Result<()> {
        let (games, tc) = (context.options.games, context.options.tc);
        ensure!(tc.base.subsec_millis() == 0, "xboard takes only whole seconds as the base time");
        let lossage = quoted(context.binary()?);
        let opponent = self.opponent.map(program).transpose()?.map_or_else(|| lossage.clone(), |path| quoted(&path));
        let mut xboard = Command::new(program("xvfb-run")?);
        xboard.current_dir(folder).env("RUST_LOG", "info").arg("--auto-servernum").arg(program("xboard")?);
        xboard.args(["-fcp", &format!("{lossage} --log {LOG_FILE}"), "-scp", &opponent, "-variant", self.variant]);
        xboard.args(["-mg", &games.to_string(), "-sgf", GAMES_FILE, if self.ponder { "-ponder" } else { "-xponder" }]);
        xboard.args(["-tc", &format!("{}:{:02}", tc.base.as_secs() / 60, tc.base.as_secs() % 60)]);
        match tc.moves {
            Some(moves) => xboard.args(["-mps", &moves.to_string()]),
            None => xboard.args(["-inc", &tc.increment.as_secs_f64().to_string()]),
        };
        xboard.args(["-noGUI", "-xexit", "-soundProgram", "", "-saveSettingsOnExit", "false"]);
        xboard.args(["-autoCallFlag", "true", "-matchPause", "100"]).text().map(drop)
    }
}

fn quoted(path: &Path) -> String {
    format!("\"{}\"", path.display())
}

fn winner(game: &PgnGame) -> Option<&str> {
    let GameResult::Win(color) = game.result else { return None };
    game.tags.get(&color.to_string())
}

fn is_agreed_draw(game: &PgnGame) -> bool {
    game.result == GameResult::Draw && last_comment(game).contains("agreed")
}

/// Where xboard says how the game ended.
fn last_comment(game: &PgnGame) -> &str {
    let comments = game.line.plies.last().map_or(&game.line.comments, |ply| &ply.comments);
    comments.last().map_or("", String::as_str)
}
