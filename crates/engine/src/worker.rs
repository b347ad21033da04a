//! The search thread: it owns the searcher and carries out commands in turn.

use std::thread;

use crossbeam_channel::{Receiver, Sender};
use lossage_book::BookFile;
use lossage_core::{CastlingStyle, Progress, Report, Request, ResourceError, Searcher, Signals, SparringPartner};
use lossage_tactics::{Analyst, Finding};
use tracing::{field, info, warn};

use crate::book::OwnBook;
use crate::{GameEnd, Mode, OptionError, OptionId, Options, Search, Value, resources, tablebases};

/// An order to the search thread, which carries out each in turn.
pub(crate) enum Command {
    Set(OptionId, Value),
    NewGame,
    EndGame(GameEnd),
    Search(Search, Signals),
}

/// What the search thread sends back.
pub(crate) enum Reply {
    Event(Event),
    /// A command has been carried out, and these are the options after it.
    Done(Options),
}

/// News from the engine.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event {
    /// What a search has found so far. Its final lines come this way too, before [`Self::Finished`].
    Progress(Progress),
    /// A search is over. Each search that is not abandoned gives exactly one of these, in order.
    Finished(Report),
    /// The reasons for the move of a search, on one line, just before [`Self::Finished`]. It needs the option `Explain`.
    Explanation(String),
    /// Something that the user may like to know.
    Notice(String),
    /// An option could not be set after all, and keeps its value; or what it asks for has stopped working.
    Refused(OptionError),
}

pub(crate) struct Worker {
    searcher: Searcher,
    /// Made when it is first needed.
    partner: Option<SparringPartner>,
    book: OwnBook,
    options: Options,
    replies: Sender<Reply>,
}

impl Worker {
    pub(crate) fn new(replies: Sender<Reply>) -> Result<Self, ResourceError> {
        let options = Options::default();
        Ok(Self {
            searcher: Searcher::new(options.count(OptionId::Hash))?,
            partner: None,
            book: OwnBook::default(),
            options,
            replies,
        })
    }

    pub(crate) fn run(mut self, commands: &Receiver<Command>) {
        for command in commands {
            match command {
                Command::Set(option, value) => self.set(option, value),
                Command::NewGame => self.new_game(),
                Command::EndGame(end) => self.end_game(&end),
                Command::Search(search, signals) => self.search(&search, &signals),
            }
            self.tell_book_news();
            let _ = self.replies.send(Reply::Done(self.options.clone()));
        }
        self.book.leave_game(&mut self.searcher);
    }

    fn tell(&self, event: Event) {
        let _ = self.replies.send(Reply::Event(event));
    }

    fn tell_book_news(&mut self) {
        self.book.take_news().into_iter().for_each(|event| self.tell(event));
    }

    fn end_game(&mut self, end: &GameEnd) {
        let GameEnd { game, engine_side, ending } = end;
        info!(%engine_side, %ending, plies = game.moves().len(), "game over");
        self.book.end_game(&mut self.searcher, end);
    }

    fn new_game(&mut self) {
        info!("new game");
        self.book.leave_game(&mut self.searcher);
        self.searcher.clear();
    }

    fn set(&mut self, option: OptionId, value: Value) {
        let name = option.declaration().name;
        let mut changed = self.options.clone();
        changed.set(option, value);
        match self.apply(option, &changed) {
            Ok(()) => {
                info!(name, value = %changed.get(option), "option set");
                self.options = changed;
            }
            Err(cause) => {
                warn!(name, %cause, "option refused");
                self.tell(Event::Refused(OptionError::Failed { name, cause: cause.to_string() }));
            }
        }
    }

    /// Does what a change of `option` calls for. Most options need nothing: each search reads them.
    fn apply(&mut self, option: OptionId, changed: &Options) -> Result<(), resources::Error> {
        match option {
            OptionId::Hash => {
                resources::resize_table(&mut self.searcher, self.options.count(option), changed.count(option))?;
            }
            OptionId::Threads => {
                resources::set_threads(&mut self.searcher, self.options.count(option), changed.count(option))?;
            }
            OptionId::ClearHash => self.searcher.clear(),
            OptionId::SyzygyPath => {
                for event in tablebases::configure(&mut self.searcher, changed.path(option))? {
                    self.tell(event);
                }
            }
            OptionId::EvalFile => {
                let network = resources::load_network(changed.path(option))?;
                if network != *self.searcher.network() {
                    self.tell(Event::Notice(format!("using network {network}")));
                    self.searcher.set_network(network);
                }
            }
            OptionId::OwnBook | OptionId::BookLearn if changed.get(option) == self.options.get(option) => {}
            OptionId::OwnBook | OptionId::BookLearn => self.book.configure(&mut self.searcher, changed)?,
            OptionId::BookFile => {
                // A bad file is refused at once, and not only when the book is switched on.
                changed.path(option).map(BookFile::open).transpose()?;
                self.book.configure(&mut self.searcher, changed)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn search(&mut self, search: &Search, signals: &Signals) {
        let report = self.think(search, signals);
        if let Some(event) = tablebases::take_news(&self.searcher) {
            self.tell(event);
        }
        while !signals.is_stopped() && (search.mode == Mode::Infinite || signals.is_pondering()) {
            thread::park();
        }
        // A search that ends while it ponders was for a position that never arose.
        if !signals.is_pondering() {
            self.book.play(&mut self.searcher, &search.game, report.best_move());
            if let Some(text) = self.explanation(search, &report) {
                self.tell(Event::Explanation(text));
            }
        }
        self.tell_book_news();
        self.tell(Event::Finished(report));
    }

    /// It has a table of its own, so that it changes nothing in the play.
    fn explanation(&self, search: &Search, report: &Report) -> Option<String> {
        let line = report.lines.first().filter(|_| self.options.is_on(OptionId::Explain) && !search.is_advice)?;
        let mut searcher = Searcher::new(1).ok()?;
        searcher.set_network(self.searcher.network().clone());
        let mut analyst = Analyst::new(&mut searcher, search.nodes_to_explain());
        // A book's move has no line, and a weakened or restricted search need not have the best one.
        let verdict = if line.moves.len() > 1 && self.options.strength_limit().is_none() && search.root_moves.is_empty()
        {
            analyst.verdict_on_line(&search.game, &Finding { score: line.score, moves: line.moves.clone() }).ok()?
        } else {
            let mut game = search.game.clone();
            game.play(report.best_move()?).ok()?;
            analyst.verdict(&game).ok()??
        };
        Some(verdict.to_string().replace("\n ", ""))
    }

    fn think(&mut self, search: &Search, signals: &Signals) -> Report {
        let mut request = Request::from(search.limits);
        request.limits.move_overhead = self.options.move_overhead();
        request.root_moves.clone_from(&search.root_moves);
        request.lines = self.options.count(OptionId::MultiPv);
        request.contempt = self.options.number(OptionId::Contempt) as i16;
        request.trade_down = self.options.is_on(OptionId::TradeDown);
        request.syzygy_probe_limit = self.options.number(OptionId::SyzygyProbeLimit) as u8;
        request.syzygy_probe_depth = self.options.number(OptionId::SyzygyProbeDepth) as u8;
        request.signals = signals.clone();

        let is_analysing = self.options.is_on(OptionId::AnalyseMode);
        let game_move = search.is_game_move() && !is_analysing;
        info!(fen = %search.game.position(), mode = ?search.mode, game_move, limits = ?request.limits, "search begun");
        let replies = &self.replies;
        let observer = |progress| drop(replies.send(Reply::Event(Event::Progress(progress))));
        self.book.begin_search(game_move);
        let report = match self.options.strength_limit().filter(|_| !is_analysing && !search.needs_full_strength()) {
            None => self.book.search(&mut self.searcher, search, &request, observer),
            Some(elo) => {
                self.book.book_move_only(&mut self.searcher, search, &request, observer).unwrap_or_else(|| {
                    let partner = self.partner.get_or_insert_with(|| SparringPartner::new(fastrand::u64(..)));
                    partner.search(elo, &search.game, &request, observer)
                })
            }
        };
        let best = report.best_move().map(|mv| field::display(mv.coordinates(CastlingStyle::Standard)));
        info!(best, score = %report.score(), nodes = report.nodes, elapsed = ?report.elapsed, "search ended");
        report
    }
}
