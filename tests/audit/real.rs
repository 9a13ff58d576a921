use fitprint::attack::audit::{Attacker, Audit, Source, Subject, Unit, Verdict};
use fitprint::defence::{Analysis, Defence, Protect, Randomness};
use fitprint::{Channel, Context, Interval, Seed, Study, resample::Grid};

use crate::data;

const SEEDED: Randomness = Randomness::Seeded(Seed(1));

fn study(names: &[&str]) -> Study {
    Study::read(names.iter().map(|name| data::path(name))).unwrap()
}

#[test]
#[ignore = "needs FITPRINT_DATA"]
fn pmdata_is_linkable_by_stride_and_resting_calories() {
    let study = study(&["pmdata/hourly.csv", "pmdata/participants.csv"]);
    let findings = study.audit().unwrap().report.findings;
    let linkable = findings.exposure.risk_of(Attacker::AllEarlierDays, Unit::Day).unwrap();
    assert!(linkable.value >= 0.99, "{linkable}");
    assert_eq!(findings.leaks.causes, [Source::Stride, Source::RestingCalories]);
    let bodies = findings.attributes.unwrap();
    assert!(bodies.scores.unwrap().height_cm.mean_error < bodies.mean_height_error);
}

#[test]
#[ignore = "needs FITPRINT_DATA"]
fn pmdata_is_protected_and_stays_useful() {
    let (study, protect) =
        (study(&["pmdata/hourly.csv"]), Protect { randomness: SEEDED, ..Protect::default() });
    let protected = study.protect_with(&protect, study.release_grid(), Context::default()).unwrap();
    let chosen = protected.report.protection.chosen.unwrap();
    assert!(
        chosen.confirmation.risk.value <= 0.2
            && chosen.confirmation.day_membership.unwrap().value <= 0.6
    );
    let hourly =
        [Channel::Steps, Channel::Distance, Channel::Calories].map(|it| (it, Interval::HOUR));
    assert_eq!(chosen.exposure.scope.channels, hourly.into());
    for analysis in [Analysis::Mean, Analysis::Spread, Analysis::TimeOfDay] {
        let of_steps = chosen.utility.measures_of(analysis).next().unwrap();
        assert!(of_steps.valid, "{of_steps:?}");
    }
    let mut correlations = chosen.utility.measures_of(Analysis::Correlation);
    let steps_calories =
        correlations.find(|it| it.channels == [Channel::Steps, Channel::Calories]).unwrap();
    assert!(steps_calories.valid, "{steps_calories:?}");
}

#[test]
#[ignore = "needs FITPRINT_DATA"]
fn the_obvious_defences_of_pmdata_only_look_safe() {
    let hourly = Grid::hourly().apply(&data::read("pmdata/hourly.csv").cohort).unwrap();
    for defence in [
        "common-stride,common-resting-rate,coarsen=1d,hide-dates",
        "hide-dates,laplace=100",
        "average-people=3",
    ] {
        let defence: Defence = defence.parse().unwrap();
        let release = defence.apply_with(&hourly, SEEDED).unwrap();
        let exposure = Audit::default()
            .exposure(Subject::release(&hourly, &release), Context::default())
            .unwrap();
        assert_eq!(exposure.verdict, Verdict::OverLimit, "{defence}");
    }
}

#[test]
#[ignore = "needs FITPRINT_DATA"]
fn daily_steps_only_and_mixed_data_are_audited_in_full() {
    for name in [
        "lifesnaps/daily_fitbit_sema_df_unprocessed.csv",
        "lifesnaps/hourly_steps.csv",
        "furberg/april.zip",
    ] {
        let exposure = fitprint::audit(data::path(name)).unwrap().report.findings.exposure;
        let linkable = exposure.risk_of(Attacker::AllEarlierDays, Unit::Day).unwrap();
        assert!(linkable.low > 5.0 * linkable.chance, "{name}: {linkable}");
        assert_eq!((exposure.verdict, exposure.scope.unexamined.len()), (Verdict::OverLimit, 0));
    }
}
