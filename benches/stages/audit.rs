//! The audit, each kind of defence, and the search among them.

use criterion::Criterion;
use fitprint::{
    attack::audit::Audit,
    defence::{Defence, Protect, Utility},
    ingest::Simulator,
    report::AuditReport,
    resample::Grid,
};

pub(crate) fn stages(criterion: &mut Criterion) {
    let cohort = Simulator::default().run().unwrap().cohort;
    let hourly = Grid::hourly().apply(&cohort).unwrap();
    let report = AuditReport::new(Audit::default().run(&cohort).unwrap(), Audit::default());

    let mut group = criterion.benchmark_group("audit");
    group.bench_function("whole", |b| b.iter(|| Audit::default().run(&cohort).unwrap()));
    group.bench_function("page", |b| b.iter(|| report.to_html()));
    for name in ["common-stride", "laplace=100", "average-people=5", "average-days=5", "synthesise"]
    {
        let defence: Defence = name.parse().unwrap();
        group.bench_function(name, |b| b.iter(|| defence.apply(&hourly).unwrap()));
    }
    group.bench_function("utility", |b| b.iter(|| Utility::of(&hourly, &hourly).unwrap()));
    group.bench_function("protect", |b| b.iter(|| Protect::default().run(&hourly).unwrap()));
}
