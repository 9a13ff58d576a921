use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use fitprint_core::PersonId;
use serde::Serialize;

/// What was read, skipped, merged and assumed.
///
/// Files appear by name alone, because the folders inside an export may bear the wearer's.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct Account {
    /// The files that were read, by format.
    pub read: Vec<FilesRead>,
    /// Everything that did not pass unchanged from file to recording.
    pub notes: Vec<Note>,
}

/// The files of one format.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct FilesRead {
    /// The reader's [name](crate::Reader::name).
    pub format: String,
    /// How many files it read.
    pub files: usize,
    /// How many samples, sleeps and facts of profiles they held.
    pub records: u64,
}

/// What was done about something in the files.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// It was left out.
    Skipped,
    /// It was there more than once, and counts once.
    Merged,
    /// The files do not say, so it was inferred.
    Assumed,
    /// It is known to be missing from the files.
    Missing,
}

/// One kind of thing that was skipped, merged, assumed or found missing.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Note {
    /// What was done.
    pub action: Action,
    /// To what, and why.
    pub what: String,
    /// How many times.
    pub count: u64,
    /// The people concerned, where that is known.
    pub people: BTreeSet<PersonId>,
    /// The names of the files concerned, where that is known.
    pub files: BTreeSet<String>,
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Skipped => "skipped",
            Self::Merged => "merged",
            Self::Assumed => "assumed",
            Self::Missing => "missing",
        })
    }
}

/// `merged: repeated samples of steps (63; p06, p13)`.
impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 3;
        let people = self.people.iter().map(PersonId::as_str);
        let names: Vec<_> = people.chain(self.files.iter().map(String::as_str)).collect();
        write!(f, "{}: {} ({}", self.action, self.what, self.count)?;
        for (at, name) in names.iter().take(SHOWN).enumerate() {
            write!(
                f,
                "{} {}",
                if at == 0 { ';' } else { ',' },
                name.replace(char::is_control, " ")
            )?;
        }
        if names.len() > SHOWN {
            write!(f, " and {} more", names.len() - SHOWN)?;
        }
        f.write_str(")")
    }
}

/// Counts of what was done, for one file or one person.
#[derive(Debug, Default)]
pub(crate) struct Tally(BTreeMap<(Action, Cow<'static, str>), u64>);

impl Tally {
    pub(crate) fn add(&mut self, action: Action, what: impl Into<Cow<'static, str>>, count: usize) {
        if count > 0 {
            *self.0.entry((action, what.into())).or_default() += count as u64;
        }
    }

    pub(crate) fn absorb(&mut self, other: Self) {
        for (key, count) in other.0 {
            *self.0.entry(key).or_default() += count;
        }
    }

    /// The first thing skipped.
    pub(crate) fn skipped(&self) -> Option<String> {
        let (_, what) = self.0.keys().find(|(action, _)| *action == Action::Skipped)?;
        Some(what.to_string())
    }
}

impl Account {
    pub(crate) fn count_file(&mut self, format: &str, records: u64) {
        let at = self.read.partition_point(|read| read.format.as_str() < format);
        if self.read.get(at).is_none_or(|read| read.format != format) {
            self.read.insert(at, FilesRead { format: format.to_owned(), files: 0, records: 0 });
        }
        self.read[at].files += 1;
        self.read[at].records += records;
    }

    pub(crate) fn enter(&mut self, tally: Tally, person: Option<&PersonId>, file: Option<&str>) {
        for ((action, what), count) in tally.0 {
            let found = self.notes.binary_search_by(|n| (n.action, &*n.what).cmp(&(action, &what)));
            let at = found.unwrap_or_else(|at| {
                let (people, files) = Default::default();
                self.notes.insert(at, Note { action, what: what.into(), count: 0, people, files });
                at
            });
            let note = &mut self.notes[at];
            note.count += count;
            note.people.extend(person.cloned());
            note.files.extend(file.map(str::to_owned));
        }
    }
}
