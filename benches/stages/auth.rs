//! Enrolment, one verification, and identification among many.

use std::{cell::LazyCell, hint::black_box};

use criterion::Criterion;
use fitprint::{
    Interval, Recording, WallTime,
    auth::{Authenticator, Settings, Template},
    ingest::Simulator,
};

fn simulate(people: usize, days: usize, seed: u64) -> Vec<Recording> {
    let simulator =
        Simulator { people, days, seed, every: Interval::MINUTE, ..Simulator::default() };
    simulator.run().unwrap().cohort.into_iter().map(|(_, recording)| recording).collect()
}

/// People enrolled on three days each, and the first one's fourth.
fn enrolled(people: usize) -> (Authenticator, Recording) {
    let day = |number| WallTime::from(Simulator::default().start) + Interval::DAY * number;
    let mut auth = Authenticator::default();
    // In batches, as their recordings would take gigabytes.
    let recordings = (0..).flat_map(|seed| simulate(people.min(100), 4, seed));
    for (person, recording) in recordings.take(people).enumerate() {
        auth.enroll(person.to_string(), &recording.during(&(day(0)..day(3)))).unwrap();
    }
    let probe = simulate(1, 4, 0).remove(0);
    assert_eq!(auth.identify(&probe).candidates().len(), people);
    (auth, probe)
}

pub(crate) fn stages(criterion: &mut Criterion) {
    let history = simulate(1, 30, 0).remove(0);
    let learn = || Template::new(black_box(&history), &Settings::default()).unwrap();
    let template = learn();
    criterion.bench_function("auth/enrol 30 days", |b| b.iter(learn));
    criterion.bench_function("auth/template to bytes and back", |b| {
        b.iter(|| Template::from_bytes(&template.to_bytes()).unwrap());
    });

    for people in [15, 10_000] {
        // Only if a filter leaves one of these to run.
        let fixture = LazyCell::new(|| enrolled(people));
        let mut group = criterion.benchmark_group(format!("auth/{people} people"));
        group.bench_function("verify", |b| {
            let (auth, probe) = &*fixture;
            b.iter(|| auth.verify("0", probe).unwrap().score().unwrap());
        });
        group.bench_function("identify", |b| {
            let (auth, probe) = &*fixture;
            b.iter(|| auth.identify(probe));
        });
        group.bench_function("enrol one, then identify", |b| {
            let (mut auth, probe) = fixture.clone();
            b.iter(|| {
                auth.insert("new", template.clone()).unwrap();
                auth.identify(&probe)
            });
        });
    }
}
