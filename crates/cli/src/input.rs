//! Reading the PATHs that commands take.

use std::path::PathBuf;

use fitprint::{
    Context,
    ingest::{DateOrder, Import, Importer, Limits, Tz},
};

/// The options of every command that reads files.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Reading files")]
pub(crate) struct Input {
    /// Read a table's column THEIRS as OURS, such as steps=Schritte or distance_km=Strecke.
    #[arg(long = "column", value_name = "OURS=THEIRS", value_parser = column)]
    columns: Vec<(String, String)>,
    /// The wearers' zone, such as Europe/Oslo, for sources stamped in UTC [default: from the files].
    #[arg(long, value_name = "ZONE", value_parser = zone)]
    time_zone: Option<Tz>,
    /// How to read 03/04/2020 where no other date shows it: day-first or month-first.
    #[arg(long, value_name = "ORDER")]
    date_order: Option<DateOrder>,
    /// The password of encrypted zips. FITPRINT_PASSWORD keeps it out of the shell's history.
    #[arg(long)]
    password: Option<String>,
    /// Change a bound on the input: samples, files, line, document, expansion, nesting or years.
    #[arg(long = "limit", value_name = "NAME=N", value_parser = limit)]
    limits: Vec<(String, u64)>,
}

impl Input {
    /// What the paths hold. What was skipped, merged or assumed goes to standard error.
    pub(crate) fn read(&self, paths: &[PathBuf], context: Context<'_>) -> anyhow::Result<Import> {
        let import = self.importer().read_with(paths, context)?;
        import.account.notes.iter().for_each(|note| eprintln!("{note}"));
        Ok(import)
    }

    pub(crate) fn importer(&self) -> Importer {
        let mut limits = Limits::default();
        for (name, value) in &self.limits {
            limits.by_name(name).into_iter().for_each(|limit| *limit = *value);
        }
        Importer {
            columns: self.columns.clone(),
            time_zone: self.time_zone,
            date_order: self.date_order,
            password: self.password.clone().or_else(|| std::env::var("FITPRINT_PASSWORD").ok()),
            limits,
            ..Importer::default()
        }
    }
}

fn column(text: &str) -> Result<(String, String), &'static str> {
    let (ours, theirs) =
        text.split_once('=').ok_or("expected OURS=THEIRS, such as steps=Schritte")?;
    Ok((ours.into(), theirs.into()))
}

fn zone(text: &str) -> Result<Tz, &'static str> {
    text.parse().or(Err("expected a zone of the IANA database, such as Europe/Oslo or UTC"))
}

fn limit(text: &str) -> Result<(String, u64), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=N, such as years=30")?;
    Limits::default().by_name(name).ok_or("no such limit; --help lists them")?;
    Ok((name.into(), value.parse().or(Err("the limit must be a whole number"))?))
}
