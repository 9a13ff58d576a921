//! Times each public stage on simulated people: `cargo bench -p fitprint-benches [FILTER]`.

mod audit;
mod auth;
mod classifiers;
mod eval;
mod ingest;
mod kazlouski;
mod khan;
mod link;
mod profile;

use criterion::Criterion;

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    ingest::stages(&mut criterion);
    kazlouski::stages(&mut criterion);
    eval::stages(&mut criterion);
    classifiers::stages(&mut criterion);
    khan::stages(&mut criterion);
    link::stages(&mut criterion);
    audit::stages(&mut criterion);
    auth::stages(&mut criterion);
    profile::stages(&mut criterion);
    criterion.final_summary();
}
