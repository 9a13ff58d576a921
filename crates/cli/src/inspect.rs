use std::{collections::BTreeMap, path::PathBuf, process::ExitCode};

use fitprint::{
    ingest::{Overview, PersonOverview},
    report::TextTable,
};

use crate::{input::Input, output::Output, progress::Bars};

/// Show who and what is in some files, and what was skipped, merged or assumed in reading them.
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Files, folders or zips.
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    input: Input,
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        let import = self.input.importer().read_with(&self.paths, Bars::default().context(0))?;
        self.output.print(&import.overview(), text)?;
        Ok(ExitCode::SUCCESS)
    }
}

fn text(overview: &Overview) -> String {
    let files = overview.account.read.iter();
    let files =
        files.map(|read| [read.format.clone(), read.files.to_string(), read.records.to_string()]);
    let headings =
        ["Person", "First", "Last", "Days", "Days missing", "Longest gap", "Channels", "Profile"];
    let tables = [
        TextTable::new(["Format", "Files", "Records"]).rows(files),
        channels(overview),
        TextTable::new(headings).rows(overview.people.iter().map(person)),
    ];
    let mut parts: Vec<_> =
        tables.iter().filter(|table| !table.is_empty()).map(TextTable::to_string).collect();
    parts.push(overview.account.notes.iter().map(|note| format!("{note}\n")).collect());
    parts.retain(|part| !part.is_empty());
    parts.join("\n")
}

fn channels(overview: &Overview) -> TextTable {
    let mut totals = BTreeMap::new();
    for channel in overview.people.iter().flat_map(|person| &person.channels) {
        let days = channel.coverage.map_or(0, |coverage| coverage.days);
        let total = totals.entry((channel.channel, channel.every)).or_insert([0; 3]);
        *total = [total[0] + 1, total[1] + days, total[2] + channel.samples];
    }
    let mut table = TextTable::new(["Channel", "Every", "People", "Days", "Samples"]);
    for ((channel, every), counts) in totals {
        let every = every.map_or("irregular".into(), |every| every.to_string());
        table.push([channel.to_string(), every].into_iter().chain(counts.map(|n| n.to_string())));
    }
    table
}

fn person(person: &PersonOverview) -> Vec<String> {
    let coverage = person.coverage.map_or_else(Default::default, |c| {
        let [first, last] = [c.first, c.last].map(|time| time.date().to_string());
        let [days, missing, gap] =
            [c.days, c.missing_days, c.longest_gap_days].map(|n| n.to_string());
        [first, last, days, missing, gap]
    });
    let name =
        |channel: fitprint::Channel| if channel.is_sleep() { "sleep" } else { channel.name() };
    let mut channels: Vec<_> = person.channels.iter().map(|c| name(c.channel)).collect();
    channels.dedup();
    let profile = person.profile.copied().unwrap_or_default();
    let stated = [
        profile.gender.map(|_| "gender"),
        profile.height_cm.map(|_| "height"),
        profile.weight_kg.map(|_| "weight"),
        profile.bmi.map(|_| "bmi"),
        profile.age.map(|_| "age"),
    ];
    let lists = [channels.join(", "), Vec::from_iter(stated.into_iter().flatten()).join(", ")];
    [person.person.to_string()].into_iter().chain(coverage).chain(lists).collect()
}
