use std::{
    collections::BTreeSet,
    fmt,
    path::Path,
    sync::{Arc, atomic::AtomicU64},
};

use chrono_tz::Tz;
use fitprint_core::{Cohort, Context, Profile, Recording};
use rayon::prelude::*;

use crate::{
    Account, Action, Cause, DateOrder, File, Findings, Limits, Reader, Result, Stream,
    formats::{self, Tidy},
    gather::{Gathered, Outcome},
    owner::{self, Home},
    settle,
    source::{self, Entry},
};

/// What some files hold.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Import {
    /// Everyone who has samples.
    pub cohort: Cohort<Recording>,
    /// Everyone about whose body something is stated.
    pub profiles: Cohort<Profile>,
    /// What was read, skipped, merged and assumed.
    pub account: Account,
}

/// Settings for reading files. The defaults need no help for any supported export.
///
/// ```no_run
/// use fitprint_ingest::{Importer, Tz};
///
/// let importer = Importer { time_zone: Some(Tz::Europe__Oslo), ..Importer::default() };
/// let import = importer.with_column("steps", "Schritte").read(["band.db", "diary.xlsx"])?;
/// # Ok::<(), fitprint_ingest::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Importer {
    /// Pairs of one of our column names, such as `distance_km`, and a table's name for it.
    pub columns: Vec<(String, String)>,
    /// The wearers' zone, for sources stamped in UTC. Without it, the zone is taken from the
    /// export or recovered from the data.
    pub time_zone: Option<Tz>,
    /// The order of day and month in tables where no date shows it.
    pub date_order: Option<DateOrder>,
    /// The password of encrypted zips.
    pub password: Option<String>,
    /// Bounds on the input.
    pub limits: Limits,
    /// More formats, which are tried before the built-in ones.
    pub readers: Vec<Arc<dyn Reader>>,
}

impl Importer {
    /// Reads the column that a table calls `theirs` as `ours`.
    #[must_use]
    pub fn with_column(mut self, ours: impl Into<String>, theirs: impl Into<String>) -> Self {
        self.columns.push((ours.into(), theirs.into()));
        self
    }

    /// Adds a format.
    #[must_use]
    pub fn with_reader(mut self, reader: impl Reader + 'static) -> Self {
        self.readers.push(Arc::new(reader));
        self
    }

    /// Reads files, folders and zips. Equal ids are one person.
    ///
    /// # Errors
    /// [`Error::File`](crate::Error::File) for a faulty file, or a path that holds nothing of use;
    /// [`Error::UnknownZone`](crate::Error::UnknownZone) if a wearer's clock cannot be known.
    pub fn read(&self, paths: impl IntoIterator<Item: AsRef<Path>>) -> Result<Import> {
        self.read_with(paths, Context::default())
    }

    /// As [`read`](Self::read), reporting progress.
    ///
    /// # Errors
    /// As [`read`](Self::read).
    pub fn read_with(
        &self,
        paths: impl IntoIterator<Item: AsRef<Path>>,
        context: Context,
    ) -> Result<Import> {
        Tidy::check_columns(&self.columns)?;
        let paths: Vec<_> = paths.into_iter().collect();
        let paths: Vec<&Path> = paths.iter().map(AsRef::as_ref).collect();
        let (mut gathered, samples) = (Gathered::default(), AtomicU64::new(0));
        for (name, parts) in owner::exports(&paths) {
            let mut files = Vec::new();
            for path in &parts {
                let entries = source::walk(path, self)?;
                let outcomes = self.read_files(path, &entries, &samples, context)?;
                files.extend(entries.into_iter().zip(outcomes));
            }
            gathered.add(parts[0], &name, files)?;
        }

        let Gathered { people, mut account } = gathered;
        let settled: Vec<_> =
            people.into_par_iter().map(|(id, wearer)| settle::person(id, wearer, self)).collect();
        let (mut recordings, mut profiles) = (Vec::new(), Vec::new());
        for person in settled {
            let settle::Settled { id, recording, profile, tally } = person?;
            account.enter(tally, Some(&id), None);
            profiles.extend(profile.map(|profile| (id.clone(), profile)));
            recordings.extend((!recording.is_empty()).then_some((id, recording)));
        }
        let (cohort, profiles) = (Cohort::from_iter(recordings), Cohort::from_iter(profiles));
        Ok(Import { cohort, profiles, account })
    }

    /// Exports are read first, because their side tables must not be taken for tidy ones.
    fn read_files(
        &self,
        path: &Path,
        entries: &[Entry],
        samples: &AtomicU64,
        context: Context,
    ) -> Result<Vec<Outcome<'_>>> {
        let progress = context.start("reading files", entries.len());
        let readers =
            || self.readers.iter().map(Arc::as_ref).chain(formats::EXPORTS.iter().copied());
        let read_export = |entry| -> Result<_> {
            let file = File::new(entry, self, samples)?;
            let reader = readers().find(|reader| reader.recognises(&file));
            reader.map(|reader| read(reader, &file).inspect(|_| progress.advance())).transpose()
        };
        let exports: Vec<_> = entries.par_iter().with_max_len(1).map(read_export).collect();
        let exports = exports.into_iter().collect::<Result<Vec<_>>>()?;

        let home = |(entry, outcome): (&Entry, &Option<Outcome>)| {
            let Outcome { reader, found } = outcome.as_ref()?;
            let is_owned = found.unnamed.values().any(|wearer| wearer.records() > 0);
            Some(owner::home(entry, reader.filter(|_| is_owned)?.one_file_a_person()))
        };
        let homes: BTreeSet<Home> = entries.iter().zip(&exports).filter_map(home).collect();
        let read_table = |entry: &Entry| {
            let file = File::new(entry, self, samples)?;
            let own = owner::home(entry, false);
            let in_export = (0..=own.len()).any(|len| homes.contains(&own[..len]));
            let outcome =
                read_table(&file, entry.path == path, in_export, entry.folders.is_empty());
            outcome.inspect(|_| progress.advance())
        };
        let both = entries.par_iter().zip(exports).with_max_len(1);
        let all: Vec<_> =
            both.map(|(e, export)| export.map_or_else(|| read_table(e), Ok)).collect();
        all.into_iter().collect()
    }
}

fn read<'a>(reader: &'a dyn Reader, file: &File) -> Result<Outcome<'a>> {
    let mut found = Findings::default();
    reader.read(file, &mut found)?;
    file.count_rest(found.records())?;
    let streams = Vec::from_iter(found.wearers().flat_map(|wearer| &wearer.streams));
    if let Some(cause) = streams.into_par_iter().with_min_len(64).find_map_first(Stream::fault) {
        return Err(file.error(cause));
    }
    found.note(Action::Skipped, "rows of totals", file.rows_of_totals().len());
    Ok(Outcome { reader: Some(reader), found })
}

/// Reads a file that no export's reader knows. One that was not asked for by name may be skipped.
fn read_table(file: &File, named: bool, in_export: bool, on_top: bool) -> Result<Outcome<'static>> {
    if in_export && !(on_top && Tidy::has_ids(file)) {
        return Ok(Outcome::skipped(formats::NO_CHANNEL));
    }
    if !Tidy.recognises(file) {
        let empty = file.head().trim_ascii().is_empty();
        let cause =
            if empty { Cause::malformed("the file is empty") } else { Cause::UnknownFormat };
        return if named {
            Err(file.error(cause))
        } else {
            Ok(Outcome::skipped("files of no known format"))
        };
    }
    match read(&Tidy, file) {
        Err(error) if !named && matches!(error.cause(), Some(Cause::NoUsableColumn { .. })) => {
            Ok(Outcome::skipped("tables with no usable column"))
        }
        outcome => outcome,
    }
}

/// Leaves out the password.
impl fmt::Debug for Importer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Importer")
            .field("columns", &self.columns)
            .field("time_zone", &self.time_zone)
            .field("date_order", &self.date_order)
            .field("limits", &self.limits)
            .field("readers", &Vec::from_iter(self.readers.iter().map(|reader| reader.name())))
            .finish_non_exhaustive()
    }
}
