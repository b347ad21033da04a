//! A frontend's handle on the search thread.

use std::collections::VecDeque;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};
use std::{io, mem, panic};

use crossbeam_channel::{Receiver, RecvError, Sender, select_biased, unbounded};
use lossage_book::{BookFile, Entry};
use lossage_core::{Game, Searcher, Signals};

use crate::worker::{Command, Reply, Worker};
use crate::{Event, GameEnd, Mode, OptionError, OptionId, Options, Search, Value, book, resources};

/// What ended a wait in [`Engine::wait`].
#[derive(Debug)]
pub enum Wake<T> {
    /// The engine has news.
    Event(Event),
    /// The other channel has a message.
    Input(T),
    /// The other channel is empty, and its senders are gone.
    Closed,
}

/// A search whose result has not been received yet.
struct Pending {
    signals: Signals,
    /// It would go on for ever even if it were not pondering.
    endless: bool,
    abandoned: bool,
}

/// The search thread. It carries out orders in turn, so one that is given during a search waits for its end.
///
/// Dropping it stops the search and waits for the thread.
pub struct Engine {
    commands: Sender<Command>,
    replies: Receiver<Reply>,
    thread: Option<JoinHandle<()>>,
    options: Options,
    /// The MiB of [`Self::set_memory`], until `Hash` itself is set.
    total_memory: Option<usize>,
    /// Oldest first, so the events of a search belong to the front.
    searches: VecDeque<Pending>,
    commands_undone: usize,
}

impl Engine {
    /// Starts an engine with the default options.
    ///
    /// # Errors
    /// The system has no memory for the table, or cannot start a thread.
    pub fn start() -> io::Result<Self> {
        let (commands, inbox) = unbounded();
        let (outbox, replies) = unbounded();
        let worker = Worker::new(outbox).map_err(io::Error::other)?;
        let thread = Some(Searcher::thread("search").spawn(move || worker.run(&inbox))?);
        let options = Options::default();
        Ok(Self {
            commands,
            replies,
            thread,
            options,
            total_memory: None,
            searches: VecDeque::new(),
            commands_undone: 0,
        })
    }

    /// The values of the options, those that wait for the end of a search included.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Sets an option from text, or presses a button. A value that fails only when it is tried, such as a damaged
    /// file, comes back as [`Event::Refused`].
    ///
    /// # Errors
    /// The text is no value of this option. Nothing changes then.
    pub fn set_option(&mut self, option: OptionId, text: &str) -> Result<(), OptionError> {
        let value = option.declaration().parse(text)?;
        self.set(option, value);
        match option {
            OptionId::Hash => self.total_memory = None,
            OptionId::Threads => self.fit_table(),
            _ => {}
        }
        Ok(())
    }

    /// Keeps the whole program within so many MiB: `Hash` gets what the rest leaves, also when `Threads` changes.
    ///
    /// # Errors
    /// The text is no value of `Hash`. Nothing changes then.
    pub fn set_memory(&mut self, text: &str) -> Result<(), OptionError> {
        if let Value::Number(total) = OptionId::Hash.declaration().parse(text)? {
            self.total_memory = Some(total as usize);
            self.fit_table();
        }
        Ok(())
    }

    fn fit_table(&mut self) {
        if let Some(total) = self.total_memory {
            let table = resources::table_within(total, self.options.count(OptionId::Threads));
            self.set(OptionId::Hash, Value::Number(table as i32));
        }
    }

    fn set(&mut self, option: OptionId, value: Value) {
        self.options.set(option, value.clone());
        self.send(Command::Set(option, value));
    }

    /// The moves that `BookFile` has for the current position of `game`, best first. It answers at once, even during a
    /// search, and whether or not `OwnBook` is on.
    ///
    /// # Errors
    /// The file can no longer be read.
    pub fn book_entries(&self, game: &Game) -> Result<Vec<Entry>, OptionError> {
        let Some(path) = self.options.path(OptionId::BookFile) else { return Ok(Vec::new()) };
        BookFile::open(path).and_then(|book| book.entries(game)).map_err(|error| book::impairment(&error))
    }

    /// Forgets all that earlier searches found. If the last game's end was not told, the book infers it.
    pub fn new_game(&mut self) {
        self.send(Command::NewGame);
    }

    /// Tells the engine how a game that it played has ended.
    pub fn end_game(&mut self, end: GameEnd) {
        self.send(Command::EndGame(end));
    }

    /// Starts a search, after any earlier ones. Those of them that would never end are stopped.
    pub fn search(&mut self, search: Search) {
        self.stop_endless();
        let signals = if search.mode == Mode::Ponder { Signals::pondering() } else { Signals::default() };
        let endless = search.mode == Mode::Infinite || !search.is_limited();
        self.searches.push_back(Pending { signals: signals.clone(), endless, abandoned: false });
        self.send(Command::Search(search, signals));
    }

    /// Whether an [`Event::Finished`] is still to come.
    pub fn is_searching(&self) -> bool {
        self.searches.iter().any(|search| !search.abandoned)
    }

    /// Ends every search asked for so far. Each still gives its result.
    pub fn stop(&mut self) {
        self.signal(|search| search.signals.stop());
    }

    /// Stops the searches that only a further order could end, and lets the others finish.
    pub fn stop_endless(&mut self) {
        self.signal(|search| {
            if search.endless || search.signals.is_pondering() {
                search.signals.stop();
            }
        });
    }

    /// Ends every search asked for so far. Nothing more is heard of them.
    pub fn abandon(&mut self) {
        self.signal(|search| {
            search.abandoned = true;
            search.signals.stop();
        });
    }

    /// Says that the move that was pondered on has been played: the search goes on, on the engine's own clock.
    pub fn ponder_hit(&mut self) {
        self.signal(|search| search.signals.ponder_hit());
    }

    /// Waits for the next event: for ever, if none is due.
    pub fn next_event(&mut self) -> Event {
        loop {
            if let Some(event) = self.digest(self.replies.recv()) {
                return event;
            }
        }
    }

    /// Waits for the next event, but no longer than `timeout`.
    pub fn next_event_within(&mut self, timeout: Duration) -> Option<Event> {
        match self.wait::<Instant>(&crossbeam_channel::after(timeout)) {
            Wake::Event(event) => Some(event),
            Wake::Input(_) | Wake::Closed => None,
        }
    }

    /// Waits for an event or for a message on `input`, whichever comes first.
    pub fn wait<T>(&mut self, input: &Receiver<T>) -> Wake<T> {
        loop {
            let reply = select_biased! {
                recv(self.replies) -> reply => reply,
                recv(input) -> message => return message.map_or(Wake::Closed, Wake::Input),
            };
            if let Some(event) = self.digest(reply) {
                return Wake::Event(event);
            }
        }
    }

    /// Waits until every order has been carried out, and gives the events up to then. It never waits for a search
    /// that has not been stopped, nor for the orders behind one.
    pub fn settle(&mut self) -> Vec<Event> {
        let mut events = Vec::new();
        while self.commands_undone > 0 && self.searches.iter().all(|search| search.signals.is_stopped()) {
            events.extend(self.digest(self.replies.recv()));
        }
        events
    }

    fn send(&mut self, command: Command) {
        self.commands_undone += 1;
        // If the thread has died, the next wait says so.
        let _ = self.commands.send(command);
    }

    fn signal(&mut self, change: impl FnMut(&mut Pending)) {
        self.searches.iter_mut().for_each(change);
        // The thread sleeps while it holds a result back.
        if let Some(thread) = &self.thread {
            thread.thread().unpark();
        }
    }

    /// Keeps the books on a reply, and gives what the frontend should hear of it.
    fn digest(&mut self, reply: Result<Reply, RecvError>) -> Option<Event> {
        match reply {
            Ok(Reply::Done(options)) => {
                self.commands_undone -= 1;
                if self.commands_undone == 0 {
                    let hoped = mem::replace(&mut self.options, options);
                    // The table has made room for threads that were then refused.
                    if hoped.get(OptionId::Threads) != self.options.get(OptionId::Threads) {
                        self.fit_table();
                    }
                }
                None
            }
            Ok(Reply::Event(event @ Event::Progress(_))) => (!self.searches.front()?.abandoned).then_some(event),
            Ok(Reply::Event(event @ Event::Finished(_))) => (!self.searches.pop_front()?.abandoned).then_some(event),
            Ok(Reply::Event(event)) => Some(event),
            // Only a panic ends the thread early. Passing it on is better than leaving an interface waiting.
            Err(RecvError) => panic::resume_unwind(Box::new("the search thread has died")),
        }
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.abandon();
        // Closing the channel ends the thread, once it has carried out what is left.
        drop(mem::replace(&mut self.commands, unbounded().0));
        let _ = self.thread.take().map(JoinHandle::join);
    }
}
