//! The stages of the experiment of Khan et al.

use criterion::Criterion;
use fitprint::{
    Context, Interval,
    auth::paper::{Experiment, Study},
    classic::RandomForest,
    eval::Split,
    ingest::Simulator,
    resample::GapPolicy,
    windowing::LengthSearch,
};

pub(crate) fn stages(criterion: &mut Criterion) {
    let (length, forest) = (Experiment::default().length, RandomForest::default());
    for people in [5, 40] {
        let simulator =
            Simulator { people, days: 90, every: Interval::MINUTE, ..Simulator::default() };
        let cohort = simulator.run().unwrap().cohort;
        let prepare = || Study::new(&cohort, GapPolicy::FillEverything).unwrap();
        let study = prepare();
        let windows = study.windows(length).unwrap();
        let split = Split::Shuffled { folds: 10 };

        let mut group = criterion.benchmark_group(format!("khan/{people} people"));
        group.bench_function("grid and gaps", |b| b.iter(prepare));
        group.bench_function("five features", |b| b.iter(|| study.windows(length).unwrap()));
        group.bench_function("search", |b| b.iter(|| study.variation(LengthSearch::default())));
        group.bench_function("forest's row", |b| {
            b.iter(|| windows.multi_class(&forest, split, Context::default()).unwrap());
        });
    }
}
