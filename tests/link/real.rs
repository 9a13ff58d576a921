//! The published figures of `link`. `--nocapture` prints them.

use fitprint::{
    Channel::{Calories, Distance, Steps},
    resample::Grid,
};

use super::study::{Study, confident};
use crate::data;

const HOURLY: Study = Study::new(Grid::hourly(), &[Steps, Distance, Calories]);

fn check(file: &str, study: Study, least: f64) {
    let cohort = data::read(file).cohort;
    let closed = study.run(&cohort);
    let with_strangers = |first| Study { strangers_from: Some(first), ..study }.run(&cohort).best;
    let (sure, right) = confident(&(0..3).flat_map(with_strangers).collect::<Vec<_>>());
    println!("{file}: {closed}; with strangers, {sure} and {:.1}%", 100.0 * right);
    assert!(closed.top1.value >= least);
    assert!(confident(&closed.best).1 >= 0.9 && right >= 0.9);
}

#[test]
#[ignore = "needs FITPRINT_DATA"]
fn pmdata_from_one_day() {
    check("pmdata/hourly.csv", HOURLY, 0.99);
}

#[test]
#[ignore = "needs FITPRINT_DATA"]
fn pmdata_with_one_known_day() {
    check("pmdata/hourly.csv", Study { known_days: 1, ..HOURLY }, 0.85);
}

#[test]
#[ignore = "needs FITPRINT_DATA"]
fn furberg_from_one_day() {
    check("furberg/april.zip", Study { channels: &[Steps, Calories], ..HOURLY }, 0.94);
}

#[test]
#[ignore = "needs FITPRINT_DATA"]
fn lifesnaps_from_a_week_of_daily_totals() {
    let study = Study { grid: Grid::daily(), released_days: 7, ..HOURLY };
    check("lifesnaps/daily_fitbit_sema_df_unprocessed.csv", study, 0.8);
}

#[test]
#[ignore = "needs FITPRINT_DATA"]
fn lifesnaps_from_a_week_of_hourly_steps() {
    let study = Study { channels: &[Steps], whole_days: false, released_days: 7, ..HOURLY };
    check("lifesnaps/hourly_steps.csv", study, 0.6);
}
