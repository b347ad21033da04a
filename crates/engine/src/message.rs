//! What passes over the channels between a frontend's thread and the search thread.

use lossage_core::{Progress, Report, Signals};

use crate::{GameEnd, OptionError, OptionId, Options, Search, Value};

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
    /// Something that the user may like to know.
    Notice(String),
    /// An option could not be set after all, and keeps its value; or what it asks for has stopped working.
    Refused(OptionError),
}
