use std::collections::BTreeSet;

use approx::{assert_abs_diff_eq, assert_relative_eq};
use fitprint_attack::audit::Attacker;
use fitprint_core::Channel::{Calories, Distance, HeartRate, Steps};
use fitprint_core::{Channel, Cohort, Interval, Seed, Series, stats};
use fitprint_eval::Roc;
use fitprint_ingest::Simulator;
use fitprint_resample::Grid;

use super::*;
use crate::days::{Days, present};

const SEEDED: Randomness = Randomness::Seeded(Seed(7));
const GAP: f32 = f32::NAN;

/// People `a`, `b` and so on, from a Monday.
fn cohort(interval: Interval, people: &[&[(Channel, &[f32])]]) -> Cohort<Series> {
    let series = people.iter().map(|channels| {
        let mut series = Series::new("2020-03-02".parse().unwrap(), interval, channels[0].1.len());
        channels
            .iter()
            .for_each(|&(channel, values)| series.insert(channel, values.to_vec()).unwrap());
        series
    });
    ('a'..).map(|id| id.to_string().into()).zip(series).collect()
}

fn simulated(people: usize, days: usize) -> Cohort<Series> {
    Grid::hourly()
        .apply(&Simulator { people, days, ..Simulator::default() }.run().unwrap().cohort)
        .unwrap()
}

fn release(defence: &str, cohort: &Cohort<Series>) -> Release {
    defence.parse::<Defence>().unwrap().apply_with(cohort, SEEDED).unwrap()
}

/// The released series of a person's first pseudonym.
fn of<'a>(release: &'a Release, person: &str) -> &'a Series {
    let (_, pseudonym) = release.key.iter().find(|(real, _)| real.as_str() == person).unwrap();
    release.cohort.get(pseudonym).unwrap()
}

fn values(release: &Release, person: &str, channel: Channel) -> String {
    format!("{:?}", of(release, person).column(channel).unwrap().values())
}

#[test]
fn constants_become_the_cohort_s() {
    let two = cohort(
        Interval::DAY,
        &[
            &[(Steps, &[100.0, GAP]), (Distance, &[60.0, 30.0]), (Calories, &[1_000.0, 1_000.0])],
            &[(Steps, &[100.0, 200.0]), (Distance, &[80.0, 160.0]), (Calories, &[2_000.0, GAP])],
        ],
    );
    let common = release("common-stride,common-resting-rate", &two);
    assert_eq!(values(&common, "a", Distance), "[75.0, NaN]");
    assert_eq!(values(&common, "b", Calories), "[1500.0, NaN]");
}

#[test]
fn coarser_cells_sum_amounts_and_average_rates() {
    let day: &[(_, &[_])] = &[
        (Steps, &[120.0, 140.0, GAP, GAP]),
        (Distance, &[1.0; 4]),
        (HeartRate, &[60.0, 70.0, GAP, 80.0]),
    ];
    let coarse = release(
        "coarsen=12h,round=steps:100,drop=distance",
        &cohort("6h".parse().unwrap(), &[day]),
    );
    assert_eq!(values(&coarse, "a", Steps), "[300.0, NaN]");
    assert_eq!(values(&coarse, "a", HeartRate), "[65.0, 80.0]");
    assert!(of(&coarse, "a").column(Distance).is_none());
}

#[test]
fn hidden_dates_keep_weekdays_and_nothing_else() {
    let mut gapped: Vec<f32> = (1..=10).map(|day| day as f32).collect();
    gapped[1] = GAP;
    let hidden = release(
        "hide-dates",
        &cohort(Interval::DAY, &[&[(Steps, &gapped)], &[(Steps, &[5.0; 8])]]),
    );
    assert_eq!(values(&hidden, "a", Steps), "[1.0, 9.0, 3.0, 4.0, 5.0, 6.0, 7.0]");
    let spans = BTreeSet::from_iter(
        hidden.cohort.values().iter().map(|it| (it.start().to_string(), it.len())),
    );
    assert_eq!(spans, [("2001-01-01T00:00:00".into(), 7)].into());
}

#[test]
fn noise_has_the_scale_that_epsilon_demands() {
    let steady =
        cohort(Interval::DAY, &[&[(Steps, &[15_000.0; 4_000]), (Calories, &[9_000.0; 4_000])]]);
    let noisy = release("laplace=60", &steady);
    let column = |channel| present(of(&noisy, "a").column(channel).unwrap().values());
    // A sensitivity of 30,000 steps, at half of ε.
    let deviations: Vec<f64> = column(Steps).map(|steps| (steps - 15_000.0).abs()).collect();
    assert_relative_eq!(stats::mean(&deviations), 1_000.0, max_relative = 0.05);
    assert_eq!(column(Calories).reduce(f64::max), Some(5_000.0));

    let epsilon = |defence: &str| defence.parse::<Defence>().unwrap().epsilon(&steady);
    assert_eq!(epsilon("hide-dates,laplace=2"), Some(Epsilon { per_day: 2.0, total: 8_000.0 }));
    assert_eq!(epsilon("common-stride,laplace=2"), None);
}

#[test]
fn an_average_always_has_k_real_contributors() {
    let half_days = "12h".parse().unwrap();
    // A gap, and then a day on which the tracker lay on a shelf.
    let people: [&[(_, &[_])]; 2] =
        [&[(Steps, &[10.0, GAP, 0.0, 0.0])], &[(Steps, &[30.0, 50.0, 70.0, 90.0])]];
    let averaged = release("average-people=2", &cohort(half_days, &people));
    assert_eq!(values(&averaged, "a", Steps), "[20.0, NaN]");

    let days = release("average-days=5", &simulated(12, 14));
    assert!(days.cohort.len() > 15);
    assert!(days.cohort.ids().iter().all(|id| days.key.behind(id).count() == 5));
}

#[test]
fn synthetic_people_keep_the_cohort_s_statistics() {
    let original = simulated(20, 42);
    let synthetic = release("synthesise", &original);
    assert!(synthetic.key.is_empty() && synthetic.cohort.len() == 20);
    let utility = Utility::of(&original, &synthetic.cohort).unwrap();
    for analysis in Analysis::ALL {
        let of_steps = utility.measures_of(analysis).next().unwrap();
        assert!(of_steps.valid, "{of_steps:?}");
    }
}

#[test]
fn a_model_that_remembers_its_days_is_found_out_and_ours_does_not() {
    let cohort = simulated(10, 28);
    let all = Days::of(&cohort).unwrap().keep_channels(|days, at| days.channels[at] <= Calories);
    let all = all.worn();
    let [members, others] =
        [0, 1].map(|odd| all.select(&Vec::from_iter((odd..all.rows.len()).step_by(2))));
    let auc = |release: &Days| {
        let scores = transform::imprint(release, [&members, &others]).unwrap();
        let [inside, outside] = scores.map(|it| Vec::from_iter(it.into_iter().map(f64::from)));
        Roc::new(&inside, &outside).unwrap().auc()
    };
    let synthetic = Transform::Synthesise.apply(members.clone(), &mut SEEDED.generator().unwrap());
    assert!(auc(&members) > 0.8, "{}", auc(&members));
    assert!(auc(&synthetic.unwrap().worn()) < 0.6);
}

#[test]
fn utility_is_full_for_the_original_and_counts_what_is_lost() {
    let original = simulated(8, 14);
    assert_abs_diff_eq!(
        Utility::of(&original, &release("none", &original).cohort).unwrap().score,
        1.0,
        epsilon = 1e-6
    );
    let daily = Utility::of(&original, &release("coarsen=1d", &original).cohort).unwrap();
    assert!(daily.measures_of(Analysis::Mean).all(|measure| measure.valid));
    assert!(daily.measures_of(Analysis::TimeOfDay).all(|measure| measure.error.is_none()));

    let [low, high] =
        [[100.0, 200.0], [110.0, 220.0]].map(|days| cohort(Interval::DAY, &[&[(Steps, &days)]]));
    let errors = Utility::of(&low, &high).unwrap().measures.into_iter().filter_map(|it| it.error);
    errors
        .zip([0.1, 0.1, 0.5])
        .for_each(|(error, by_hand)| assert_abs_diff_eq!(error, by_hand, epsilon = 1e-9));
}

#[test]
fn only_a_seed_makes_a_release_repeatable() {
    let (original, defence) = (simulated(5, 3), Defence::from([Transform::Laplace(100.0)]));
    assert_eq!(
        defence.apply_with(&original, SEEDED).unwrap(),
        defence.apply_with(&original, SEEDED).unwrap()
    );
    assert_ne!(defence.apply(&original).unwrap().key, defence.apply(&original).unwrap().key);
}

#[test]
fn every_standard_spelling_reads_back_and_bad_ones_do_not() {
    let all = "drop=calories,common-stride,common-resting-rate,coarsen=6h,round=steps:100,\
        hide-dates,laplace=0.5,average-people=5,average-days=10,synthesise";
    assert_eq!(all.parse::<Defence>().unwrap().to_string(), all);
    for bad in ["laplace=0", "laplace=NaN", "average-days=1", "round=steps", "shuffle", ""] {
        assert!(bad.parse::<Defence>().is_err(), "{bad}");
    }
}

#[test]
fn protect_passes_over_defences_that_only_look_safe() {
    let defences = [
        "common-stride,common-resting-rate",
        "hide-dates,laplace=1000",
        "average-people=50",
        "synthesise",
    ];
    let defences = defences.map(|text| text.parse().unwrap()).into();
    let protection = Protect { defences, randomness: SEEDED, ..Protect::default() }
        .run(&simulated(20, 42))
        .unwrap();
    let statuses: Vec<_> = protection.tried.iter().map(|trial| trial.status.clone()).collect();
    assert!(
        matches!(
            statuses[..],
            [Status::TooRisky, Status::TooRisky, Status::Unusable(_), Status::Chosen]
        ),
        "{statuses:?}"
    );
    let chosen = protection.chosen.unwrap();
    assert_eq!(
        (chosen.confirmation.attacker, chosen.confirmation.draws),
        (Attacker::TrueValues, 5)
    );
    assert!(chosen.synthetic && chosen.confirmation.day_membership.unwrap().value <= 0.6);
}

#[test]
fn too_little_data_gets_no_release() {
    for (people, days) in [(1, 30), (3, 30), (12, 1)] {
        assert!(Protect::default().run(&simulated(people, days)).unwrap().chosen.is_none());
    }
}
