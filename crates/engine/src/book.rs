//! The opening book on the search thread: `OwnBook`, `BookFile` and `BookLearn`.

use lossage_book::{BookError, Choice, Correction, Player};
use lossage_core::{CastlingStyle, Game, Key, Move, Progress, Report, Request, Searcher};
use lossage_play::Ending;
use tracing::{info, warn};

use crate::{Event, GameEnd, OptionError, OptionId, Options, Search, excerpt};

#[derive(Default)]
pub(crate) struct OwnBook {
    /// None unless `OwnBook` is on and there is a `BookFile`.
    player: Option<Player>,
    /// The result of the last search, until it is played.
    choice: Option<Choice>,
    /// The last search was for a move of a game, and no analysis.
    is_game_move: bool,
    /// The last search was at a limited strength.
    is_limited: bool,
    /// The ply and the position after a game's first weakened move. The book has no part in a game that goes on from it.
    handicap: Option<(usize, Key)>,
    news: Vec<Event>,
}

impl OwnBook {
    /// Follows a change of the book's options. After an error all is as it was.
    pub(crate) fn configure(&mut self, searcher: &mut Searcher, options: &Options) -> Result<(), BookError> {
        let learns = options.is_on(OptionId::BookLearn);
        let path = options.path(OptionId::BookFile).filter(|_| options.is_on(OptionId::OwnBook));
        let player = path.map(|path| Player::open(path, learns)).transpose()?;
        // Some interfaces set every option again between a game and the `ucinewgame` after it.
        if learns {
            self.leave_game(searcher);
        }
        self.player = player;
        Ok(())
    }

    pub(crate) fn begin_search(&mut self, is_game_move: bool) {
        self.is_game_move = is_game_move;
    }

    /// Searches, or checks the book's move.
    pub(crate) fn search(
        &mut self,
        searcher: &mut Searcher,
        search: &Search,
        request: &Request,
        observer: impl FnMut(Progress),
    ) -> Report {
        (self.choice, self.is_limited) = (None, false);
        match self.player_for(search) {
            Some(player) => {
                let choice = player.choose(searcher, &search.game, request, observer);
                self.choice.insert(choice).report.clone()
            }
            None => searcher.search(&search.game, request, observer),
        }
    }

    /// Stands in for [`Self::search`] at a limited strength: the book's move, if it has a sound one.
    pub(crate) fn book_move_only(
        &mut self,
        searcher: &mut Searcher,
        search: &Search,
        request: &Request,
        observer: impl FnOnce(Progress),
    ) -> Option<Report> {
        let knows_position = |player: &&mut Player| player.entries(&search.game).is_ok_and(|moves| !moves.is_empty());
        let player = self.player_for(search).filter(knows_position);
        let choice = player.map(|player| player.choose(searcher, &search.game, request, |_| {}));
        (self.choice, self.is_limited) = (choice.filter(Choice::is_from_book), true);
        let report = &self.choice.as_ref()?.report;
        observer(Progress::Lines(report.clone()));
        Some(report.clone())
    }

    fn player_for(&mut self, search: &Search) -> Option<&mut Player> {
        let is_wanted = self.is_game_move && !self.is_handicapped(&search.game);
        self.player.as_mut().filter(|_| is_wanted)
    }

    fn is_handicapped(&self, game: &Game) -> bool {
        self.handicap.is_some_and(|(ply, key)| game.positions().get(ply).is_some_and(|position| position.key() == key))
    }

    /// Says that `mv`, the move of the last search, is played.
    pub(crate) fn play(&mut self, searcher: &mut Searcher, game: &Game, mv: Option<Move>) {
        if self.is_limited && self.choice.is_none() && !self.is_handicapped(game) {
            self.finish(searcher, Some(Ending::Abandoned));
            self.handicap = mv.map(|mv| (game.positions().len(), game.position().after(mv).key()));
        }
        let (Some(player), Some(choice)) = (&mut self.player, self.choice.take()) else { return };
        if !self.is_limited {
            player.record(game, &choice);
        }
        if let Some(mv) = choice.report.best_move().filter(|_| choice.is_from_book()) {
            self.notice(format!("book move {}", name(mv)));
        }
    }

    pub(crate) fn end_game(&mut self, searcher: &mut Searcher, end: &GameEnd) {
        if let Some(player) = &mut self.player {
            player.rewind_to(&end.game);
        }
        self.finish(searcher, Some(end.ending));
    }

    /// Ends a game whose result nobody has told.
    pub(crate) fn leave_game(&mut self, searcher: &mut Searcher) {
        self.finish(searcher, None);
    }

    fn finish(&mut self, searcher: &mut Searcher, ending: Option<Ending>) {
        self.handicap = None;
        let corrections = self.player.as_mut().map(|player| player.finish(searcher, ending)).unwrap_or_default();
        for Correction { position, played, next, .. } in corrections {
            let number = position.fullmove_number();
            self.notice(format!("the book will try {} in place of {} at move {number}", name(next), name(played)));
        }
    }

    fn notice(&mut self, text: String) {
        info!("{text}");
        self.news.push(Event::Notice(text));
    }

    /// What the user has not been told yet.
    pub(crate) fn take_news(&mut self) -> Vec<Event> {
        if let Some(fault) = self.player.as_mut().and_then(Player::take_fault) {
            warn!(%fault, "book failed");
            self.news.push(Event::Refused(impairment(&fault)));
        }
        std::mem::take(&mut self.news)
    }
}

fn name(mv: Move) -> impl std::fmt::Display {
    mv.coordinates(CastlingStyle::Standard)
}

/// The path is a user's text, so it is made fit for a protocol line.
pub(crate) fn describe(error: &BookError) -> String {
    format!("{}: {}", excerpt(&error.path().to_string_lossy()), error.fault())
}

pub(crate) fn impairment(error: &BookError) -> OptionError {
    OptionError::Impaired { name: OptionId::BookFile.declaration().name, cause: describe(error) }
}
