//! Syzygy tables: their values, their damage, and play with them.

use std::fmt::Write as _;
use std::fs;

use anyhow::{Context as _, Result, bail, ensure};
use lossage_core::{Color, Network, Position, Score, Setup, Tablebases, Wdl, unstable};
use lossage_notation::TextReader;
use lossage_notation::epd::EpdReader;

use super::Context;
use crate::client::uci::Engine;
use crate::context::scratch;
use crate::endings::{self, FOLDER, open_tables, random_position};
use crate::process::Run;
use crate::suite::ensure_none;

/// The endings that the test data has tables for.
fn endings(context: &Context) -> Result<Vec<String>> {
    let names = fs::read_dir(context.data(FOLDER)?)?.filter_map(|entry| entry.ok()?.file_name().into_string().ok());
    let mut names: Vec<String> = names.filter_map(|name| Some(name.strip_suffix(".rtbw")?.to_owned())).collect();
    names.sort();
    Ok(names)
}

fn values(tables: &Tablebases, position: &Position) -> Option<(i32, i32)> {
    Some((tables.wdl(position)? as i32, tables.dtz(position)?))
}

pub(super) fn check_published(context: &Context) -> Result<String> {
    let (verified, mapped) = (open_tables(context)?, unstable::open_unverified([context.data(FOLDER)?]).0);
    let (mut count, mut faults) = (0, Vec::new());
    for record in EpdReader::new(TextReader::open(context.data("syzygy/expected-wdl-dtz.epd")?)?) {
        let record = record?;
        let number = |opcode| record.operand(opcode).and_then(|text| text.parse().ok()).context("a value is missing");
        let expected = (number("wdl")?, number("dtz")?);
        let found = [&verified, &mapped].map(|tables| values(tables, record.position()));
        if found != [Some(expected); 2] {
            faults.push(format!("{} has {expected:?}, not {found:?}", record.position()));
        }
        count += 1;
    }
    ensure_none(&faults)?;
    ensure!(count > 0, "there are no positions");
    Ok(format!("{count} of {count} positions have their WDL and DTZ"))
}

/// python-chess probes the same positions, and also watches the engine use the tables.
pub(super) fn check_with_python(context: &Context) -> Result<String> {
    let (tables, mut random, mut text) = (open_tables(context)?, fastrand::Rng::with_seed(3), String::new());
    for ending in endings(context)? {
        let count = context.options.syzygy_positions;
        let mut starts = Color::ALL.into_iter().cycle().map(|first| random_position(&ending, first, &mut random));
        let mut positions: Vec<Position> = starts.by_ref().take(count).collect();
        if ending.split('v').all(|side| side.contains('P')) {
            // Only a move gives the right to take en passant.
            let children = starts.flat_map(|start| start.legal_moves().into_iter().map(move |mv| start.after(mv)));
            positions.extend(children.filter(|child| child.en_passant().is_some()).take(count));
        }
        for position in positions {
            let (wdl, dtz) = values(&tables, &position).with_context(|| format!("{position} has no value"))?;
            writeln!(text, "{position};{wdl};{dtz}")?;
        }
    }
    let file = scratch("syzygy-values")?.join("values.txt");
    fs::write(&file, text)?;
    context.python("syzygy_tables.py")?.arg(context.binary()?).arg(context.data(FOLDER)?).arg(file).text()
}

/// Two bishops need up to 66 moves against a knight, so this table has cursed wins and blessed losses.
pub(super) fn check_five_men(context: &Context) -> Result<String> {
    const POSITIONS: usize = 1500;
    let folders = [context.data(FOLDER)?, context.data("syzygy5")?];
    let ((tables, faults), mut random) = (Tablebases::open(&folders), fastrand::Rng::with_seed(11));
    ensure!(faults.is_empty(), "{}", faults[0]);
    let mut text = String::new();
    for first in Color::ALL.into_iter().cycle().take(POSITIONS) {
        let position = random_position("KBBvKN", first, &mut random);
        let (wdl, dtz) = values(&tables, &position).with_context(|| format!("{position} has no value"))?;
        writeln!(text, "{position};{wdl};{dtz}")?;
    }
    let file = scratch("syzygy-five")?.join("values.txt");
    fs::write(&file, text)?;
    context.python("syzygy_tables.py")?.arg(context.binary()?).arg(&folders[0]).arg(file).arg(&folders[1]).text()
}

/// Each line of the script has a position, its WDL and perhaps its DTZ.
pub(super) fn check_large(context: &Context) -> Result<String> {
    let folder = scratch("syzygy-large")?;
    let text = context.python("syzygy_made_up.py")?.arg(&folder).text()?;
    let (tables, mut faults) = (unstable::open_unverified([&folder]).0, Vec::new());
    for line in text.lines() {
        let [fen, wdl, dtz] = line.split(';').collect::<Vec<_>>()[..] else { bail!("cannot read {line:?}") };
        let position: Position = fen.parse()?;
        let found = (tables.wdl(&position).map(|wdl| wdl as i32), (!dtz.is_empty()).then(|| tables.dtz(&position)));
        if found != (Some(wdl.parse()?), dtz.parse().ok().map(Some)) {
            faults.push(format!("{line} is read as {found:?}"));
        }
    }
    ensure_none(&faults)?;
    ensure!(!text.is_empty(), "there are no positions");
    Ok(format!("{} positions agree in {tables}", text.lines().count()))
}

pub(super) fn check_damage(context: &Context) -> Result<String> {
    let (data, folder) = (context.data(FOLDER)?, scratch("syzygy-damage")?);
    let (mut random, mut cases, mut noticed) = (fastrand::Rng::with_seed(5), 0, 0);
    for (ending, extension) in endings(context)?.iter().flat_map(|ending| [(ending, "rtbw"), (ending, "rtbz")]) {
        let name = format!("{ending}.{extension}");
        let (whole, path) = (fs::read(data.join(&name))?, folder.join(&name));
        for case in 0..context.options.syzygy_damages {
            let mut bytes = whole.clone();
            // The start of a file steers the reading of the rest, so it gets most of the damage.
            let place = random.usize(..bytes.len().min(16 << (2 * (case % 8))));
            match case % 5 {
                0 => {
                    bytes.truncate(random.usize(..whole.len() / 64) * 64 + if random.bool() { 16 } else { place % 64 });
                }
                _ => bytes[place] ^= random.u8(1..),
            }
            fs::write(&path, bytes)?;
            ensure!(Tablebases::open([&folder]).1.len() == 1, "the damage to {} goes unreported", path.display());

            // Of two copies that are equally long, the one in the first folder is used.
            let (tables, faults) = unstable::open_unverified([&folder, &data]);
            for first in Color::ALL.into_iter().cycle().take(30) {
                values(&tables, &random_position(ending, first, &mut random));
            }
            (cases, noticed) = (cases + 1, noticed + usize::from(faults.len() + tables.take_faults().len() > 0));
        }
        fs::remove_file(path)?;
    }
    ensure!(noticed > 0, "no damaged file was probed");
    Ok(format!("all {cases} damaged files are reported; without the checksum {noticed} are, and no probe panics"))
}

/// With no time to spare on the halfmove clock and hardly any search, only the tables can win.
pub(super) fn check_play(context: &Context) -> Result<String> {
    let (tables, mut random) = (open_tables(context)?, fastrand::Rng::with_seed(7));
    let mut engine = Engine::introduced(context.lossage()?)?;
    engine.set_option("Hash", Some("1"))?;
    engine.set_option("SyzygyPath", context.data(FOLDER)?.to_str())?;
    let (mut games, mut faults) = (0, Vec::new());
    for ending in endings(context)? {
        let starts = Color::ALL.into_iter().cycle().take(40).map(|first| random_position(&ending, first, &mut random));
        let Some((dtz, start)) = starts.filter_map(|start| Some((tables.dtz(&start)?, start))).max_by_key(|won| won.0)
        else {
            continue;
        };
        for clock in [0, 99 - dtz].into_iter().filter(|_| dtz > 0) {
            let mut setup = Setup::from(start);
            setup.halfmove_clock = clock as u16;
            let start = Position::try_from(setup)?;
            games += 1;
            if endings::play(&mut engine, "go depth 1", &tables, start)?.is_none() {
                faults.push(format!("{start} is not won"));
            }
        }
    }
    ensure_none(&faults)?;
    ensure!(games > 0, "no position is won");
    Ok(format!("{games} of {games} games are won at depth 1, half of them with one ply to spare"))
}

/// The evaluation has its own solution of this ending.
pub(super) fn check_king_and_pawn(context: &Context) -> Result<String> {
    const POSITIONS: usize = 200_000;
    let (tables, network, mut random) = (open_tables(context)?, Network::default(), fastrand::Rng::with_seed(9));
    let positions =
        Color::ALL.into_iter().cycle().take(POSITIONS).map(|side| random_position("KPvK", side, &mut random));
    let is_wrong = |position: &Position| {
        Some(network.evaluate(position).cmp(&Score::DRAW)) != tables.wdl(position).map(|wdl| wdl.cmp(&Wdl::Draw))
    };
    ensure_none(&positions.filter(is_wrong).map(|position| position.to_string()).collect::<Vec<_>>())?;
    Ok(format!("{POSITIONS} random positions have the result of the table"))
}
