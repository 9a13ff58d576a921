//! The twenty classifiers, and the two forests on a wide table.

use criterion::Criterion;
use fitprint::{
    Labels, Learner, Model, Table,
    classic::{Classifier, ExtraTrees, RandomForest},
    features::{DayFeatures, Featuriser, FiveFeatures},
    ingest::Simulator,
    resample::Grid,
    windowing::Windows,
};

fn fit_and_predict(learner: impl Learner, table: &Table, labels: &Labels) -> Vec<usize> {
    learner.fit(table, labels).unwrap().predict(table).unwrap()
}

pub(crate) fn stages(criterion: &mut Criterion) {
    let cohort = Simulator { people: 10, days: 70, ..Simulator::default() }.run().unwrap().cohort;
    let hourly = Grid::hourly().apply(&cohort).unwrap();
    let days = Windows::days(&hourly);
    let narrow = FiveFeatures::WithoutHeartRate.table(days.as_slice()).unwrap();
    let wide = DayFeatures::of(hourly.values()).table(days.as_slice()).unwrap();
    let people = days.people();

    let mut group = criterion.benchmark_group("classifiers");
    for classifier in Classifier::ALL {
        group.bench_function(classifier.name(), |b| {
            b.iter(|| fit_and_predict(classifier, &narrow, people));
        });
    }
    group.bench_function("random forest, wide", |b| {
        b.iter(|| fit_and_predict(RandomForest::default(), &wide, people));
    });
    group.bench_function("extra trees, wide", |b| {
        b.iter(|| fit_and_predict(ExtraTrees::default(), &wide, people));
    });
}
