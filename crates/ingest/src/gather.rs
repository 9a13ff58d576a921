//! Gives what each file holds to the person whose it is.

use std::{collections::BTreeMap, path::Path};

use fitprint_core::PersonId;

use crate::{
    Account, Action, Cause, Findings, Reader, Result, Wearer,
    owner::{self, Home},
    repeats,
    source::Entry,
};

/// What became of one file.
pub(crate) struct Outcome<'a> {
    /// The reader that took it.
    pub(crate) reader: Option<&'a dyn Reader>,
    pub(crate) found: Findings,
}

impl Outcome<'_> {
    pub(crate) fn skipped(why: &'static str) -> Self {
        let mut found = Findings::default();
        found.note(Action::Skipped, why, 1);
        Self { reader: None, found }
    }
}

/// What the paths so far hold.
#[derive(Default)]
pub(crate) struct Gathered {
    pub(crate) people: BTreeMap<PersonId, Wearer>,
    pub(crate) account: Account,
}

impl Gathered {
    /// Adds the files of one path. A lone owner without an id takes `name`.
    pub(crate) fn add(
        &mut self,
        path: &Path,
        name: &str,
        files: Vec<(Entry, Outcome)>,
    ) -> Result<()> {
        if files.iter().all(|(_, outcome)| outcome.found.records() == 0) {
            let reason = files.iter().find_map(|(_, outcome)| outcome.found.tally.skipped());
            return Err(Cause::Empty { reason }.in_file(path, None));
        }
        let mut homes: BTreeMap<Home, Wearer> = BTreeMap::new();
        for (entry, Outcome { reader, found }) in files {
            if let Some(reader) = reader.filter(|_| !found.wearers().all(Wearer::is_empty)) {
                self.account.count_file(reader.name(), found.records());
            }
            self.account.enter(found.tally, None, Some(&entry.name));
            for (id, wearer) in found.named {
                self.people.entry(id).or_default().absorb(wearer);
            }
            for (number, wearer) in found.unnamed.into_iter().filter(|(_, w)| !w.is_empty()) {
                if let Some(id) = owner::partition(&entry) {
                    self.people.entry(id).or_default().absorb(wearer);
                    continue;
                }
                let mut home = owner::home(&entry, reader.is_some_and(Reader::one_file_a_person));
                home.extend(number);
                homes.entry(home).or_default().absorb(wearer);
            }
        }

        let (homes, tally) = repeats::join(homes);
        self.account.enter(tally, None, None);
        let (homes, wearers): (Vec<_>, Vec<_>) = homes.into_iter().unzip();
        let ids = owner::ids(&Vec::from_iter(&homes), name, |id| self.people.contains_key(id));
        for (home, wearer) in homes.iter().zip(wearers) {
            let held = self.people.entry(ids[home].clone()).or_default();
            if repeats::contradict(held, &wearer) {
                return Err(Cause::Namesake(ids[home].clone()).in_file(path, None));
            }
            held.absorb(wearer);
        }
        Ok(())
    }
}
