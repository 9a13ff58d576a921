//! Writing and reading the tidy table.

use std::{fs, io};

use criterion::{Criterion, Throughput};
use fitprint::{
    ingest::{self, Simulator, tidy},
    resample::Grid,
};

pub(crate) fn stages(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().unwrap();
    let (sorted, shuffled) = (folder.path().join("sorted.csv"), folder.path().join("shuffled.csv"));
    for people in [15, 1_000] {
        let cohort = Simulator { people, days: 30, ..Simulator::default() }.run().unwrap().cohort;
        let hourly = Grid::hourly().apply(&cohort).unwrap();
        tidy::save(&hourly, &sorted, [""; 0]).unwrap();
        let text = fs::read_to_string(&sorted).unwrap();
        let mut lines: Vec<_> = text.lines().collect();
        lines[1..].sort_by_cached_key(|line| {
            line.bytes()
                .fold(0_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
        });
        fs::write(&shuffled, lines.join("\n")).unwrap();

        let mut group = criterion.benchmark_group(format!("ingest/{people} people"));
        group.throughput(Throughput::Bytes(text.len() as u64));
        group.bench_function("write", |b| b.iter(|| tidy::write_csv(&hourly, io::sink()).unwrap()));
        group.bench_function("read sorted", |b| b.iter(|| ingest::read(&sorted).unwrap()));
        group.bench_function("read shuffled", |b| b.iter(|| ingest::read(&shuffled).unwrap()));
    }
}
