//! The way from recordings to matches.

use criterion::Criterion;
use fitprint::{
    Learner,
    attack::link::{self, Link},
    features::{DayFeatures, Featuriser, HourlyValues},
    ingest::Simulator,
    resample::Grid,
    windowing::Windows,
};

pub(crate) fn stages(criterion: &mut Criterion) {
    for people in [15, 1_000] {
        let cohort = Simulator { people, days: 30, ..Simulator::default() }.run().unwrap().cohort;
        let hourly = Grid::hourly().apply(&cohort).unwrap();
        let days = Windows::days(&hourly);
        let features = DayFeatures::of(hourly.values());
        let raw = HourlyValues::new(features.channels.keys().copied());
        let table = features.table(days.as_slice()).unwrap();
        let templates = link::matcher().fit(&table, days.people()).unwrap();
        let probes = days.people().rows_by_class();

        let mut group = criterion.benchmark_group(format!("link/{people} people"));
        group.bench_function("resample", |b| b.iter(|| Grid::hourly().apply(&cohort).unwrap()));
        group.bench_function("days", |b| b.iter(|| Windows::days(&hourly)));
        group.bench_function("hourly values", |b| b.iter(|| raw.table(days.as_slice()).unwrap()));
        group.bench_function("day features", |b| {
            b.iter(|| features.table(days.as_slice()).unwrap());
        });
        group.bench_function("fit", |b| {
            b.iter(|| link::matcher().fit(&table, days.people()).unwrap());
        });
        group.bench_function("identify", |b| {
            b.iter(|| templates.identify(&table, &probes, 0.0).unwrap());
        });
        group
            .bench_function("whole", |b| b.iter(|| Link::default().run(&cohort, &cohort).unwrap()));
    }
}
