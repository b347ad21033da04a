//! The point of one move, or what is wrong with it.

use lossage_core::{Game, Move};

use super::analyst::{is_sound, is_threat};
use super::{Analyst, Variation};
use crate::SourceError;

impl Analyst<'_> {
    /// Lines of text on a move in the current position of a game: what it wins, threatens or parries; or else how it is
    /// refuted and what is better. A move that is not legal there is said to be so.
    ///
    /// # Errors
    /// As for [`Self::best_line`].
    pub fn why(&mut self, game: &Game, mv: Move) -> Result<String, SourceError> {
        let mut after = game.clone();
        if let Err(error) = after.play(mv) {
            return Ok(error.to_string());
        }
        let best = self.best_line(game)?;
        let line = self.best_among(game, &best, vec![mv]).with_motifs(self.patterns)?;
        let mut paragraphs = vec![line.paragraph("Line:")];
        let is_good = is_sound(&line, &best);
        if line.achievement.is_none() {
            let reply = self.side_search(&after, Vec::new()).with_motifs(self.patterns)?;
            let recaptures = mv.is_capture() && reply.line().moves().first().is_some_and(|next| next.to() == mv.to());
            if reply.mates() || (reply.achievement.is_some() && !(recaptures && is_good)) {
                paragraphs.push(reply.paragraph("It allows"));
            } else if is_good {
                paragraphs.extend(self.quiet_purposes(game, &after)?);
            }
        }
        if !is_good || (best.mates() && !line.mates()) {
            paragraphs.push(best.paragraph("Better is"));
        }
        Ok(paragraphs.join("\n"))
    }

    /// What a good move that wins nothing is for.
    fn quiet_purposes(&mut self, before: &Game, after: &Game) -> Result<Vec<String>, SourceError> {
        let mut threat = |game: &Game| self.after_pass(game.position()).map(|(line, _)| line).filter(is_threat);
        let (parried, made) = (threat(before), threat(after));
        let describe = |line: Variation, heading| Ok(line.with_motifs(self.patterns)?.paragraph(heading));
        let purposes = [
            parried.map(|line| describe(line, "It meets the threat of")),
            made.map(|line| describe(line, "It threatens")),
        ];
        let mut purposes = purposes.into_iter().flatten().collect::<Result<Vec<_>, _>>()?;
        if purposes.is_empty() {
            let is_forced = before.position().in_check();
            purposes.push(
                if is_forced { "It answers the check." } else { "It is sound, and has no tactical point." }.into(),
            );
        }
        Ok(purposes)
    }
}
