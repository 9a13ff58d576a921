//! Simulating people, and reading their bodies back.

use criterion::Criterion;
use fitprint::{attack::profile::ProfileAttack, ingest::Simulator};

pub(crate) fn stages(criterion: &mut Criterion) {
    for people in [15, 1_000] {
        let simulator = Simulator { people, days: 30, ..Simulator::default() };
        let simulated = simulator.run().unwrap();
        let (cohort, attack) = (&simulated.cohort, ProfileAttack::default());
        let portraits = attack.run(cohort).unwrap();
        let target = "male, about 180 cm, about 75 kg".parse().unwrap();

        let mut group = criterion.benchmark_group(format!("profile/{people} people"));
        group.bench_function("simulate", |b| b.iter(|| simulator.run().unwrap()));
        group.bench_function("read", |b| b.iter(|| attack.run(cohort).unwrap()));
        group.bench_function("find", |b| b.iter(|| portraits.find(&target)));
        group.bench_function("find with days", |b| {
            b.iter(|| portraits.find_with_days(&target, &cohort.values()[0], cohort).unwrap());
        });
        group.bench_function("score", |b| b.iter(|| portraits.score(&simulated.profiles).unwrap()));
    }
}
