//! Metrics and intervals, on scores that need no model.

use criterion::Criterion;
use fitprint::eval::{Attempt, Roc, Tally, Verification};

/// Evenly spread from 0 to 1, in no order.
fn noise(index: usize) -> f64 {
    (index as f64 * std::f64::consts::SQRT_2).fract()
}

pub(crate) fn stages(criterion: &mut Criterion) {
    for people in [100, 10_000] {
        // Each person makes 10 true claims and 90 false ones.
        let attempt = |index: usize| match (index % people, index / people) {
            (person, 0..10) => Attempt::genuine(person, 0.5 + noise(index)),
            (person, round) => Attempt::impostor(person, (person + round) % people, noise(index)),
        };
        let trials = 0..100 * people;
        let tally: Tally = trials.clone().map(|index| (index % people, noise(index))).collect();
        let claims = Verification::new(trials.clone().map(attempt)).unwrap();
        let scores: Vec<f64> = trials.map(noise).collect();
        let (positives, negatives) = scores.split_at(10 * people);

        let mut group = criterion.benchmark_group(format!("eval/{people} people"));
        group.bench_function("rate with interval", |b| b.iter(|| tally.pooled(0.5).unwrap()));
        group.bench_function("auc", |b| b.iter(|| Roc::new(positives, negatives).unwrap().auc()));
        group.bench_function("eer with interval", |b| b.iter(|| claims.equal_error()));
    }
}
