//! `cargo xtask match`: a match between two engines.

mod arguments;
mod files;
mod game;
mod player;
mod rules;
mod standings;
mod uci;
mod xboard;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use anyhow::Result;
use crossbeam_channel::{Receiver, Sender, bounded, select_biased, unbounded};
use lossage_core::Position;
use lossage_play::{Openings, Round};

pub(crate) use arguments::Arguments;
use files::GameFile;
pub(crate) use files::read_openings;
use game::{Record, Verdict};
use player::Player;
use rules::Rules;
use standings::Standings;

use crate::suite::ensure_none;

/// What the boards of a match share.
struct Match {
    rules: Rules,
    openings: Openings,
    games: Option<usize>,
    /// The games of earlier runs, by round.
    played: BTreeMap<usize, Verdict>,
    next_round: AtomicUsize,
}

pub(crate) fn run(arguments: &Arguments) -> Result<()> {
    let (openings, entrants) = (read_openings(&arguments.openings, arguments.seed)?, arguments.entrants());
    let rules = arguments.rules(openings.positions().iter().any(Position::has_chess960_castling));
    let pgn = arguments.pgn.as_deref().map(|path| GameFile::open(path, files::match_id(&entrants, &rules, &openings)));
    let (pgn, played) = pgn.transpose()?.unzip();
    let (games, played) = (arguments.games(), played.unwrap_or_default());
    let contest = Match { rules, openings, games, played, next_round: AtomicUsize::new(0) };

    let (running, cancellation) = bounded(0);
    let [first, second] = &entrants;
    let start = |entrant| Player::start(entrant, contest.rules, cancellation.clone());
    let board_count = usize::from(arguments.concurrency.get()).min(contest.games.unwrap_or(usize::MAX));
    let boards = (0..board_count).map(|_| Ok([start(first)?, start(second)?])).collect::<Result<Vec<_>>>()?;
    let mut standings = Standings::new(boards[0].each_ref().map(|player| player.name.as_str()), arguments.sprt());
    contest.played.iter().for_each(|(&round, &verdict)| standings.count(Round(round), verdict));

    let ctrl_c = ctrl_c()?;
    contest.announce(arguments, &standings)?;
    thread::scope(|scope| {
        let (sender, finished) = unbounded();
        for players in boards {
            let (contest, sender) = (&contest, sender.clone());
            scope.spawn(move || contest.play_at_board(players, &sender));
        }
        drop(sender);
        let followed = contest.follow(&finished, &ctrl_c, &mut standings, pgn);
        drop(running);
        write!(io::stdout(), "\n{standings}")?;
        followed
    })?;
    if arguments.strict { ensure_none(&standings.faults()) } else { Ok(()) }
}

impl Match {
    fn announce(&self, arguments: &Arguments, standings: &Standings) -> io::Result<()> {
        let mut output = io::stdout().lock();
        let ([first, second], Rules { limit, adjudication, ponder, .. }) = (standings.names(), &self.rules);
        let (count, file, seed) = (self.openings.positions().len(), arguments.openings.display(), arguments.seed);
        writeln!(output, "{first} against {second} at {limit}{}", if *ponder { ", pondering" } else { "" })?;
        writeln!(output, "Openings: {count} in {file}, seed {seed}")?;
        if self.games.is_none_or(|games| games / 2 > count) {
            writeln!(
                output,
                "Openings repeat after {} games, and the interval is too narrow from there on",
                2 * count
            )?;
        }
        if !self.played.is_empty() {
            writeln!(output, "Going on from {} games: {}", self.played.len(), standings.running_score())?;
        }
        writeln!(output, "Adjudication: {adjudication}\n")
    }

    /// Plays one game after another until none is left or the match is cancelled.
    fn play_at_board(&self, mut players: [Player<'_>; 2], finished: &Sender<(Round, Record)>) -> Option<()> {
        loop {
            let round = Round(self.next_round.fetch_add(1, Ordering::Relaxed));
            if self.games.is_some_and(|games| round.number() > games) {
                return None;
            }
            if !self.played.contains_key(&round.0) {
                let record = game::play(&self.rules, self.openings.of(round), round.seat(players.each_mut()))?;
                finished.send((round, record)).ok()?;
            }
        }
    }

    /// Counts, saves and shows each game as it ends, until the match is over, decided or interrupted.
    fn follow(
        &self,
        finished: &Receiver<(Round, Record)>,
        ctrl_c: &Receiver<()>,
        standings: &mut Standings,
        mut pgn: Option<GameFile>,
    ) -> Result<()> {
        while standings.accepted().is_none() {
            let (round, record) = select_biased! {
                recv(ctrl_c) -> _ => return Ok(writeln!(io::stdout(), "\nInterrupted: games in progress are left out")?),
                recv(finished) -> game => match game {
                    Ok(game) => game,
                    Err(_) => break,
                },
            };
            standings.add(round, &record);
            let names @ [white, black] = round.seat(standings.names());
            if let Some(file) = &mut pgn {
                file.append(&record, round, names, &self.rules)?;
            }
            let (number, result, score) = (round.number(), record.verdict.result(), standings.running_score());
            writeln!(io::stdout(), "Game {number}: {white} - {black} {result} ({})\n    {score}", record.reason)?;
        }
        Ok(())
    }
}

fn ctrl_c() -> Result<Receiver<()>> {
    let (sender, receiver) = bounded(1);
    ctrlc::set_handler(move || _ = sender.try_send(()))?;
    Ok(receiver)
}
