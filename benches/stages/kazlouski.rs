//! The two networks, and the two attacks of Kazlouski et al.

use criterion::Criterion;
use fitprint::{
    Learner, Model,
    attack::{
        attribute::AttributeAttack,
        routine::{self, RoutineAttack},
    },
    features::{DailyTotals, Featuriser, HourlyValues},
    ingest::Simulator,
    nn::{Dense, Length, Lstm, Network},
    resample::Grid,
    windowing::Windows,
};

pub(crate) fn stages(criterion: &mut Criterion) {
    let simulated = Simulator { people: 30, days: 30, ..Simulator::default() }.run().unwrap();
    let hourly = Grid::hourly().apply(&simulated.cohort).unwrap();
    let days = Windows::days(&hourly);
    let hours = HourlyValues::new(routine::CHANNELS).table(days.as_slice()).unwrap();
    let totals = DailyTotals.table(days.as_slice()).unwrap();
    let (mut dense, mut lstm) = (Dense::default(), Lstm::default());
    (dense.training.length, lstm.training.length) = (Length::Epochs(1), Length::Epochs(1));
    let network = lstm.fit(&hours, days.people()).unwrap();

    let mut group = criterion.benchmark_group("kazlouski/30 people");
    group.bench_function("dense epoch", |b| b.iter(|| dense.fit(&totals, days.people()).unwrap()));
    group.bench_function("lstm epoch", |b| b.iter(|| lstm.fit(&hours, days.people()).unwrap()));
    group.bench_function("lstm predict", |b| b.iter(|| network.predict(&hours).unwrap()));
    group.bench_function("store and load", |b| {
        b.iter(|| Network::from_safetensors(&network.to_safetensors()).unwrap());
    });
    group.bench_function("routine attack", |b| {
        b.iter(|| RoutineAttack::default().run(&hourly).unwrap());
    });
    group.bench_function("attribute attack", |b| {
        let attack = AttributeAttack::new(Dense::default());
        b.iter(|| {
            attack
                .train(&hourly, &simulated.profiles)
                .unwrap()
                .test(&hourly, &simulated.profiles)
                .unwrap()
        });
    });
}
