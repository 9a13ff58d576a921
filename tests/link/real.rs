//! The published figures of `link`. `--nocapture` prints them.

use fitprint::{
    Channel::{Calories, Distance, Steps},
    PersonId, Series,
    report::percent,
    resample::Grid,
    windowing::{self, Window},
};

use super::study::{Study, confident};
use crate::data;

const HOURLY: Study = Study::new(Grid::hourly(), &[Steps, Distance, Calories]);

fn check(file: &str, study: Study, least: f64) {
    let cohort = data::read(file).cohort;
    let closed = study.run(&cohort);
    let with_strangers = |first| Study { strangers_from: Some(first), ..study }.run(&cohort).best;
    let open: Vec<_> = (0..3).flat_map(with_strangers).collect();
    let daily = Grid::daily().apply(&cohort).unwrap();
    let is_same = |a: &PersonId, b: &PersonId| {
        a == b || are_copies(daily.get(a).unwrap(), daily.get(b).unwrap())
    };

    println!("{file}: {closed}");
    for (name, best) in [("everyone known", &closed.best), ("a third strangers", &open)] {
        let ((sure, by_id), (_, by_wearer)) =
            (confident(best, PersonId::eq), confident(best, is_same));
        println!(
            "  {name}: {sure} at 0.9 or more; right by id {}, by wearer {}",
            percent(by_id),
            percent(by_wearer)
        );
        assert!(by_wearer >= 0.9);
    }
    assert!(closed.top1.value >= least);
}

/// Whether two ids have the very same thousands of steps on five dates, and so are one wearer.
fn are_copies(a: &Series, b: &Series) -> bool {
    let steps = |day: Window<'_>| day.present(Steps).next().filter(|&steps| steps >= 1_000.0);
    let is_copied = |day: &Window<'_>| {
        steps(*day).is_some() && steps(*day) == steps(Window::new(b, &(day.start()..day.end())))
    };
    windowing::days(a).filter(is_copied).count() >= 5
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
