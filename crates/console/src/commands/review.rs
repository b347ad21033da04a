//! `review`.

use std::io;
use std::num::NonZeroUsize;
use std::path::Path;
use std::thread::available_parallelism;

use indicatif::{ProgressBar, ProgressStyle};
use lossage_core::Signals;
use lossage_review::{Effort, HtmlReport, Review, Reviewer};

use super::files::path;
use crate::console::{Console, Done, Failure, refusal};
use crate::save;

const BAR_STEPS: u32 = 1000;

pub(super) fn review(console: &mut Console, name: &str) -> Done {
    let path = (!name.is_empty()).then(|| path(name)).transpose()?;
    let file = path.as_deref().map(|path| Ok::<_, Failure>((path, Format::for_new_file(path)?))).transpose()?;
    let review = think(console, matches!(file, Some((_, Format::Html))))?;
    console.screen.wrap(&review.to_string())?;
    let Some((path, format)) = file else {
        return Ok(console.screen.say("To see this on a board in your browser, type review game.html")?);
    };
    let saved = format.write(&review).and_then(|bytes| save::create(path, &bytes));
    saved.map_err(|error| refusal(format_args!("Not saved to {}: {error}.", path.display())))?;
    Ok(console.screen.say(format_args!("Saved to {}.", path.display()))?)
}

/// The effort does not depend on the level of play: a weak opponent should not be a poor coach.
pub(super) fn reviewer() -> Result<Reviewer, Failure> {
    Reviewer::new(Effort::default(), available_parallelism().unwrap_or(NonZeroUsize::MIN)).map_err(refusal)
}

pub(super) fn think(console: &Console, is_for_page: bool) -> Result<Review, Failure> {
    let game = console.record.to_pgn();
    if game.line.plies.is_empty() {
        return Err(refusal("There is no move to review. Play a game, or load one."));
    }
    let reviewer = reviewer()?;
    let style = ProgressStyle::with_template("Reviewing {wide_bar} {percent}%").map_err(refusal)?;
    let bar = ProgressBar::new(BAR_STEPS.into()).with_style(style);
    let (watch, signals) = (console.interrupt.watch(), Signals::default());
    let mut review = reviewer.review(game, &signals, |done| {
        bar.set_position((done * f64::from(BAR_STEPS)) as u64);
        if watch.is_pressed() {
            signals.stop();
        }
    });
    if let Some(review) = review.as_mut().filter(|_| is_for_page) {
        reviewer.prepare_retries(review, &signals);
    }
    bar.finish_and_clear();
    review.ok_or_else(|| refusal("The review was interrupted."))
}

#[derive(Clone, Copy)]
enum Format {
    Html,
    Pgn,
}

impl Format {
    fn for_new_file(path: &Path) -> Result<Self, Failure> {
        if path.exists() {
            return Err(refusal(format_args!("{} already exists; choose another name.", path.display())));
        }
        match path.extension().and_then(|extension| extension.to_str()).map(str::to_lowercase).as_deref() {
            Some("html" | "htm") => Ok(Self::Html),
            Some("pgn") => Ok(Self::Pgn),
            _ => Err(Failure::Usage),
        }
    }

    fn write(self, review: &Review) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        match self {
            Self::Html => HtmlReport::begin(&mut bytes)?.add(review)?,
            Self::Pgn => bytes.extend(format!("{}\n", review.annotated()).bytes()),
        }
        Ok(bytes)
    }
}
