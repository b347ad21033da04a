//! The tables that some folders hold.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::Path;
use std::{fmt, fs};

use super::checksum::MAX_CHECKED_BYTES;
use super::fault::Cause;
use super::file::TableFile;
use super::material::Material;
use super::{Metric, TableFault};
use crate::Position;

/// A set of Syzygy endgame tables, which any number of threads may probe. The default is empty.
///
/// ```
/// use lossage_core::Tablebases;
///
/// let (tables, faults) = Tablebases::open(["no/such/folder"]);
/// assert_eq!(faults[0].to_string(), "no/such/folder: it does not exist");
/// assert_eq!(tables.wdl(&"8/8/8/4k3/8/8/8/KR6 w - -".parse()?), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Tablebases {
    files: BTreeMap<(Metric, Material), TableFile>,
    max_men: usize,
}

impl Tablebases {
    /// Finds the tables in some folders, and tells which files and folders are of no use.
    ///
    /// The smallest files, up to 16 MiB in all, are read now and have their checksums verified. The others are mapped
    /// into memory when they are first needed, and must not be written to from then on.
    pub fn open(folders: impl IntoIterator<Item = impl AsRef<Path>>) -> (Self, Vec<TableFault>) {
        Self::open_verifying(folders, MAX_CHECKED_BYTES)
    }

    /// [`Self::open`], with the number of bytes to read and verify.
    pub(crate) fn open_verifying(
        folders: impl IntoIterator<Item = impl AsRef<Path>>,
        mut budget: u64,
    ) -> (Self, Vec<TableFault>) {
        let (mut found, mut faults) = (Vec::new(), Vec::new());
        for folder in folders {
            match files_in(folder.as_ref()) {
                Ok(files) => found.extend(files.into_iter().map(|file| (file.length(), file))),
                Err(cause) => faults.push(TableFault { path: folder.as_ref().to_owned(), cause }),
            }
        }
        found.sort_by_key(|(length, file)| (file.material.men(), length.ok(), file.metric, file.material));
        let mut tables = Self::default();
        for (length, mut file) in found {
            let Entry::Vacant(slot) = tables.files.entry((file.metric, file.material)) else { continue };
            let accepted = length.and_then(|length| {
                let Some(rest) = budget.checked_sub(length) else { return Ok(()) };
                budget = rest;
                file.read()
            });
            match accepted {
                Ok(()) => tables.max_men = tables.max_men.max(slot.insert(file).material.men()),
                Err(cause) => faults.push(file.blame(cause)),
            }
        }
        (tables, faults)
    }

    /// The men in the largest table, kings included; 0 if there is no table.
    pub fn max_men(&self) -> usize {
        self.max_men
    }

    /// The names of the files that a full set of [`Self::max_men`] has and this one lacks, the smaller endings first.
    pub fn missing(&self) -> Vec<String> {
        let all =
            Material::all(self.max_men).into_iter().flat_map(|material| Metric::ALL.map(|metric| (metric, material)));
        let missing = all.filter(|key| !self.files.contains_key(key));
        missing.map(|(metric, material)| format!("{material}.{}", metric.extension())).collect()
    }

    /// The tables that probes have found damaged since the last call. They are no longer used.
    pub fn take_faults(&self) -> Vec<TableFault> {
        self.files.values().filter_map(TableFile::take_fault).collect()
    }

    pub(super) fn file(&self, metric: Metric, position: &Position) -> Option<&TableFile> {
        self.files.get(&(metric, Material::of(position).with_table_colors()))
    }
}

fn files_in(folder: &Path) -> Result<Vec<TableFile>, Cause> {
    let files: Vec<_> = fs::read_dir(folder)?.filter_map(|entry| TableFile::named(entry.ok()?.path())).collect();
    if files.is_empty() { Err(Cause::EmptyFolder) } else { Ok(files) }
}

/// As `145 WDL and 145 DTZ tables of up to 5 men`.
impl fmt::Display for Tablebases {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [wdl, dtz] = Metric::ALL.map(|metric| self.files.keys().filter(|key| key.0 == metric).count());
        write!(formatter, "{wdl} WDL and {dtz} DTZ tables of up to {} men", self.max_men)
    }
}

impl fmt::Debug for Tablebases {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Tablebases({self})")
    }
}

#[cfg(test)]
mod tests {
    use super::super::testing::queen_tables;
    use super::*;
    use crate::Wdl;

    fn won() -> Position {
        "8/8/8/4k3/8/8/8/KQ6 w - -".parse().unwrap()
    }

    #[test]
    fn a_wrong_byte_or_length_is_reported_and_a_good_copy_is_used_instead() {
        let (bad, good) = (queen_tables(), queen_tables());
        let path = bad.path().join("KQvK.rtbw");
        let bytes = fs::read(&path).unwrap();
        for place in 0..bytes.len() {
            let mut flipped = bytes.clone();
            flipped[place] ^= 4;
            for damaged in [&flipped, &bytes[..place]] {
                fs::write(&path, damaged).unwrap();
                let (tables, faults) = Tablebases::open([&bad]);
                assert_eq!((tables.wdl(&won()), faults.len(), &faults[0].path), (None, 1, &path));
                assert!(tables.missing().contains(&"KQvK.rtbw".to_owned()));
                assert_eq!(Tablebases::open([&bad, &good]).0.wdl(&won()), Some(Wdl::Win));
            }
        }
    }

    #[test]
    fn tables_of_fewer_men_are_verified_first() {
        let folder = queen_tables();
        let [wdl, dtz] = ["KQvK.rtbw", "KQvK.rtbz"].map(|name| folder.path().join(name));
        let (intact, mut damaged) = (fs::read(&wdl).unwrap(), fs::read(&dtz).unwrap());
        fs::write(folder.path().join("KQQQvK.rtbw"), &intact).unwrap();
        *damaged.last_mut().unwrap() ^= 4;
        fs::write(&dtz, &damaged).unwrap();
        let (_, faults) = Tablebases::open_verifying([&folder], (intact.len() + damaged.len()) as u64);
        assert_eq!(faults.iter().map(|fault| &fault.path).collect::<Vec<_>>(), [&dtz]);
    }

    #[test]
    fn a_file_that_goes_before_it_is_mapped_is_reported_once() {
        let folder = queen_tables();
        let (tables, faults) = crate::unstable::open_unverified([&folder]);
        assert_eq!((faults, tables.to_string().as_str()), (Vec::new(), "1 WDL and 1 DTZ tables of up to 3 men"));
        let path = folder.path().join("KQvK.rtbz");
        fs::remove_file(&path).unwrap();
        assert_eq!((tables.wdl(&won()), tables.dtz(&won())), (Some(Wdl::Win), None));
        assert_eq!(tables.take_faults(), [TableFault { path, cause: Cause::Absent }]);
        assert_eq!((tables.dtz(&won()), tables.take_faults()), (None, Vec::new()));
    }
}
