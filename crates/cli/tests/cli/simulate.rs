use std::fs;

use fitprint::ingest::{Importer, Simulator};

use crate::sandbox::Sandbox;

#[test]
fn the_files_read_back_as_the_librarys_cohort() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("simulate --people 3 --days 4 --seed 7 --out a.csv --profiles p.csv");
    assert_eq!((run.status, run.stdout.as_str()), (Some(0), ""), "{run:?}");

    let read = Importer::default().read(["a.csv", "p.csv"].map(|it| sandbox.path(it))).unwrap();
    let made = Simulator { people: 3, days: 4, seed: 7, ..Simulator::default() }.run().unwrap();
    assert_eq!((read.cohort, read.profiles), (made.cohort, made.profiles));
}

#[test]
fn a_seed_gives_the_same_bytes() {
    let sandbox = Sandbox::new();
    let bytes = |seed: u8| {
        sandbox.run(&format!("simulate --people 4 --days 3 --every 1d --seed {seed} --out a.csv"));
        fs::read(sandbox.path("a.csv")).unwrap()
    };
    assert!(bytes(1) == bytes(1) && bytes(1) != bytes(2));
}

#[test]
fn impossible_requests_write_nothing() {
    let sandbox = Sandbox::new();
    let error = |options| sandbox.error(&format!("simulate --out a.csv {options}"));
    assert!(error("--people 0").contains("`people` must be at least 1"));
    assert!(error("--people 10000 --every 1m").contains("40 million intervals"));
    assert!(error("--every 7m").contains("divide a day"));
    assert!(error("--profiles a.csv").contains("one file"));
    assert!(!sandbox.path("a.csv").exists());
}
