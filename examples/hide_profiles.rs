//! Does it help to k-anonymise or remove a release's table of profiles?
//!
//! An attacker knows a target's gender, height, weight and age. They can look the target up in the
//! table, or read everyone's body off the records. Hiding the table stops only the first.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Parser;
use fitprint::{
    Cohort,
    attack::profile::{ProfileAttack, table},
    ingest::Simulator,
    report::TextTable,
};

/// Singles people out by the table of profiles and by their records, as the table is hidden.
#[derive(Parser)]
struct Args {
    /// Records, and the true profiles of their people. With none, simulated people.
    paths: Vec<PathBuf>,
    /// The size of a group in the k-anonymous table.
    #[arg(short, default_value_t = 4)]
    k: usize,
}

fn main() -> Result<()> {
    let Args { paths, k } = Args::parse();
    let (records, truth) = fitprint_examples::read_or_simulate(&paths, Simulator::default())?;
    let tables = [
        ("as it is".to_owned(), truth.clone()),
        (format!("{k}-anonymous"), table::k_anonymous(&truth, k)?),
        ("removed".to_owned(), Cohort::default()),
    ];

    let mut results =
        TextTable::new(["Table of profiles", "Found in the table", "Found by the records"]);
    for (name, published) in tables {
        let in_table = table::singled_out(&published, &truth)?;
        // The attacker also takes whatever ages and genders the table still gives.
        let attack = ProfileAttack { knows: published, ..ProfileAttack::default() };
        let by_records = attack.run(&records)?.score(&truth)?.singled_out_with_age;
        let by_records = by_records.context("no profile has an age, and a height or weight")?;
        results.push([name, in_table.to_string(), by_records.to_string()]);
    }
    print!("{results}");
    Ok(())
}
