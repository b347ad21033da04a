//! The state of an unfinished training, in a file beside its output. Only the same training takes it up again.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::Context;
use bytemuck::{bytes_of_mut, cast_slice, cast_slice_mut};
use lossage_files::{Output, Replace};

use super::Trainer;

const MAGIC: &[u8; 8] = b"LOSSSTEP";

pub(crate) struct Checkpoint {
    file: Output,
    /// The magic number, and checksums of the data and of how the training began.
    header: Vec<u8>,
}

impl Checkpoint {
    /// Moves a new trainer on to where the same training for `output` was stopped, if one was.
    pub(crate) fn resume(output: &Path, trainer: &mut Trainer) -> anyhow::Result<Self> {
        let own = Replace::Own(|path| lossage_files::start_of(path).starts_with(MAGIC));
        let file = Output::new(&output.with_added_extension("checkpoint"), own)?;
        let settings = format!("{:?} {}", trainer.schedule, trainer.seed);
        let checksums = [
            trainer.data.checksum(),
            crc32fast::hash(cast_slice(&trainer.model.0)),
            crc32fast::hash(settings.as_bytes()),
        ];
        let header = [MAGIC, cast_slice::<_, u8>(&checksums)].concat();
        let saved = match fs::read(file.path()) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            read => read.with_context(|| file.path().display().to_string())?,
        };
        let size: usize = state(trainer).map(|part| part.len()).sum();
        if let Some(mut rest) = saved.strip_prefix(header.as_slice()).filter(|rest| rest.len() == size) {
            for part in state(trainer) {
                part.copy_from_slice(rest.split_off(..part.len()).unwrap_or_default());
            }
            trainer.working.follow(&trainer.model);
        }
        Ok(Self { file, header })
    }

    pub(crate) fn save(&self, trainer: &mut Trainer) -> anyhow::Result<()> {
        let mut bytes = self.header.clone();
        state(trainer).for_each(|part| bytes.extend_from_slice(part));
        Ok(self.file.write(&bytes)?)
    }

    pub(crate) fn remove(self) -> anyhow::Result<()> {
        match fs::remove_file(self.file.path()) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            removed => removed.with_context(|| self.file.path().display().to_string()),
        }
    }
}

fn state<'a>(trainer: &'a mut Trainer) -> impl Iterator<Item = &'a mut [u8]> {
    [bytes_of_mut(&mut trainer.progress), cast_slice_mut(&mut trainer.model.0)]
        .into_iter()
        .chain(trainer.optimiser.state())
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::trainer::{Dataset, Labelling, Model, Schedule};

    #[derive(Parser)]
    struct Settings {
        #[command(flatten)]
        schedule: Schedule,
        #[command(flatten)]
        labelling: Labelling,
    }

    #[test]
    fn a_stopped_training_ends_as_an_unbroken_one_and_no_other_takes_it_up() {
        let Settings { schedule, labelling } =
            Settings::parse_from(["", "--epochs", "2", "--batch", "8", "--rate", "0.01"]);
        let games = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/files/version-1.games");
        let data = Dataset::load(&[games.into()], labelling, None).unwrap();
        let trainer = |seed| Trainer::new(Model::random(64, &mut fastrand::Rng::with_seed(1)), schedule, &data, seed);
        let folder = tempfile::tempdir().unwrap();
        let output = folder.path().join("net");

        let (mut unbroken, mut resumed, mut other) = (trainer(1), trainer(1), trainer(2));
        let checkpoint = Checkpoint::resume(&output, &mut unbroken).unwrap();
        unbroken.advance();
        checkpoint.save(&mut unbroken).unwrap();
        let halfway = unbroken.weights();
        unbroken.advance();

        Checkpoint::resume(&output, &mut other).unwrap();
        Checkpoint::resume(&output, &mut resumed).unwrap();
        assert_eq!([other.finished_epochs(), resumed.finished_epochs()], [0, 1]);
        resumed.advance();
        assert!(resumed.weights() == unbroken.weights() && resumed.weights() != halfway);
    }
}
