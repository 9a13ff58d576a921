//! Controls: what must score as full risk, and what as chance.

use approx::assert_abs_diff_eq;
use fitprint_core::{Cohort, Interval, PersonId, Samples, Seed, WallTime};
use fitprint_ingest::Simulator;
use fitprint_resample::Grid;
use rand::RngExt;

use super::*;

const PEOPLE: usize = 10;
const ACTIVITY: [Channel; 3] = [Channel::Steps, Channel::Distance, Channel::Calories];

fn simulated(seed: u64) -> Cohort<Recording> {
    let simulator = Simulator { people: PEOPLE, days: 28, seed, ..Simulator::default() };
    simulator.run().unwrap().cohort.map(|recording| recording.only(&ACTIVITY))
}

fn audit(original: &Cohort<Recording>, cohort: Cohort<Recording>, key: Key) -> Exposure {
    let release = Release { cohort, key };
    Audit::default().run(Subject::release(original, &release)).unwrap().exposure
}

fn same_ids(cohort: &Cohort<Recording>) -> Key {
    cohort.ids().iter().map(|id| (id.clone(), id.clone())).collect()
}

/// A recording on a grid, with each sample moved or changed.
fn altered(
    recording: &Recording,
    interval: Interval,
    mut alter: impl FnMut(WallTime, f32) -> (WallTime, f32),
) -> Recording {
    let series = Grid::every(interval).series(recording).unwrap();
    let samples = series.columns().map(|(channel, column)| {
        let cells =
            (0..series.len()).filter_map(|at| Some(alter(series.time(at), column.get(at)?)));
        Samples::every(interval, channel, cells.collect::<Vec<_>>()).unwrap()
    });
    samples.collect()
}

/// Each day under an id of its own, with whose it is.
fn single_days(original: &Cohort<Recording>) -> Vec<(PersonId, PersonId, Recording)> {
    let mut days = Vec::new();
    for (person, recording) in original {
        for day in 0..28 {
            let start = recording.span().unwrap().start.floor(Interval::DAY) + Interval::DAY * day;
            let own = recording.during(&(start..start + Interval::DAY));
            days.push((person.clone(), format!("d{}", days.len()).into(), own));
        }
    }
    days
}

#[test]
fn a_full_leak_scores_as_full_risk() {
    let exposure = Audit::default().run(&simulated(1)).unwrap().exposure;
    assert_eq!(exposure.verdict, Verdict::OverLimit);
    for unit in [Unit::Id, Unit::Day] {
        assert_eq!(exposure.risk_of(Attacker::TrueValues, unit).unwrap().value, 1.0);
        assert!(exposure.risk_of(Attacker::AllEarlierDays, unit).unwrap().value > 0.9);
    }
    assert!(exposure.membership.day.unwrap().value > 0.99);
}

#[test]
fn identical_people_score_as_chance() {
    let cohort = simulated(1);
    let exposure =
        Audit::default().run(&cohort.map(|_| cohort.values()[0].clone())).unwrap().exposure;
    assert_eq!((exposure.verdict, exposure.attacks.len()), (Verdict::UnderLimit, 12));
    for attack in &exposure.attacks {
        assert_abs_diff_eq!(attack.risk.value, 1.0 / PEOPLE as f64, epsilon = 1e-9);
    }
}

#[test]
fn real_days_dealt_out_score_as_full_risk_whatever_the_key_says() {
    let original = simulated(1);
    let days = single_days(&original);
    let dealt: Cohort<Recording> =
        days.iter().map(|(_, id, day)| (id.clone(), day.clone())).collect();
    let honest = days.iter().map(|(person, id, _)| (person.clone(), id.clone())).collect();
    let everyone =
        |id: PersonId| original.ids().iter().map(move |person| (person.clone(), id.clone()));
    let vague = dealt.ids().iter().cloned().flat_map(everyone).collect();
    for key in [honest, vague, Key::default()] {
        let exposure = audit(&original, dealt.clone(), key);
        assert!(exposure.risk().unwrap().value > 0.99, "{:?}", exposure.risk());
        assert!(exposure.membership.day.unwrap().value > 0.99);
    }
}

#[test]
fn a_few_jittered_days_are_not_diluted_by_those_left_out() {
    let (original, mut generator) = (simulated(1), Seed(1).generator());
    let mut jitter = |time, value: f32| (time, value * generator.random_range(0.9..1.1));
    let some = single_days(&original).into_iter().step_by(6);
    let release = some.map(|(_, id, day)| (id, altered(&day, Interval::HOUR, &mut jitter)));
    assert!(audit(&original, release.collect(), Key::default()).risk().unwrap().value > 0.85);
}

#[test]
fn other_people_are_no_risk_at_any_resolution() {
    for (interval, channels) in [(Interval::HOUR, &ACTIVITY[..]), (Interval::DAY, &ACTIVITY[..1])] {
        let [original, others] = [1, 2].map(|seed| {
            simulated(seed)
                .map(|it| altered(&it.only(channels), interval, |time, value| (time, value)))
        });
        let exposure = audit(&original, others, Key::default());
        assert_eq!((exposure.verdict, exposure.risk().unwrap().value), (Verdict::UnderLimit, 0.0));
        assert!(exposure.membership.day.unwrap().value < 0.6, "{interval}");
    }
}

#[test]
fn a_synthetic_id_that_is_modelled_on_one_person_is_that_person() {
    let original = simulated(1);
    // Each hour of the day moves by its own number of days, so no true day is left.
    let shuffle = |recording: &Recording| {
        let start = recording.span().unwrap().start.floor(Interval::DAY);
        altered(recording, Interval::HOUR, |time, value| {
            let hour = ((time - start) / 3_600) as usize;
            (start + Interval::HOUR * ((hour + 24 * (hour % 24)) % (24 * 28)), value)
        })
    };
    let exposure = audit(&original, original.map(shuffle), Key::default());
    assert!(exposure.risk_of(Attacker::TrueValues, Unit::Id).unwrap().value > 0.8);
}

#[test]
fn a_channel_that_most_days_lack_is_no_sign_of_membership() {
    let with_rare_calories = |seed| -> Cohort<Recording> {
        let trimmed = |(at, (id, recording)): (usize, (PersonId, Recording))| {
            (id, recording.only(&ACTIVITY[..if at < 2 { 3 } else { 1 }]))
        };
        simulated(seed).into_iter().enumerate().map(trimmed).collect()
    };
    let exposure = audit(&with_rare_calories(1), with_rare_calories(2), Key::default());
    assert!(exposure.membership.day.unwrap().value < 0.6, "{:?}", exposure.membership);
}

#[test]
fn hours_dealt_out_among_synthetic_ids_still_show_who_took_part() {
    let original = simulated(1);
    let hourly = Grid::hourly().apply(&original).unwrap();
    // Each day has hours from a whole week of two people, so no day or id is anyone's.
    let mixed = original.ids().iter().enumerate().map(|(at, id)| {
        let samples = ACTIVITY.map(|channel| {
            let cell = |hour: usize| {
                let from = &hourly.values()[(at + hour / 24 + hour % 24 / 20) % PEOPLE];
                let value = from.column(channel)?.get((hour * 7 + 100) % from.len())?;
                Some((hourly.values()[0].time(0) + Interval::HOUR * hour, value))
            };
            Samples::every(Interval::HOUR, channel, Vec::from_iter((0..24 * 28).filter_map(cell)))
        });
        (id.clone(), samples.into_iter().map(|samples| samples.unwrap()).collect())
    });
    let membership = audit(&original, mixed.collect(), Key::default()).membership;
    assert!(membership.person.unwrap().value > 0.75, "{membership:?}");
}

#[test]
fn an_aggregate_of_five_earns_a_fifth() {
    let (original, others) = (simulated(1), simulated(2));
    let key = original
        .ids()
        .iter()
        .enumerate()
        .map(|(at, id)| (id.clone(), others.ids()[at / 5].clone()));
    let exposure = audit(&original, others.clone().into_iter().take(2).collect(), key.collect());
    assert_abs_diff_eq!(exposure.worst_off.unwrap(), 0.2, epsilon = 1e-9);
    assert_eq!(exposure.verdict, Verdict::UnderLimit);
}

#[test]
fn shifted_dates_give_ids_away_even_when_no_value_does() {
    let trimmed = simulated(1).into_iter().enumerate().map(|(at, (id, recording))| {
        let span = recording.span().unwrap();
        (id, recording.during(&(span.start + Interval::DAY * (2 * at)..span.end)))
    });
    let original: Cohort<Recording> = trimmed.collect();
    let blank = |time, _| (time + Interval::DAY * 70, 100.0);
    let release = original.map(|recording| altered(recording, Interval::HOUR, blank));
    let exposure = audit(&original, release, same_ids(&original));
    assert_eq!(exposure.risk_of(Attacker::WearDates, Unit::Id).unwrap().value, 1.0);
}

#[test]
fn coarser_time_and_dropped_channels_do_not_hide_true_days() {
    let original = simulated(1);
    let daily = |it: &Recording| altered(&it.only(&ACTIVITY[..1]), Interval::DAY, |t, v| (t, v));
    let exposure = audit(&original, original.map(daily), same_ids(&original));
    assert!(exposure.risk_of(Attacker::TrueValues, Unit::Day).unwrap().value > 0.95);
    assert_eq!(exposure.scope.channels, [(Channel::Steps, Interval::DAY)].into());
}

#[test]
fn too_little_data_is_never_a_pass() {
    let cohort = simulated(1);
    let lenient = Audit { max_risk: Some(1.0), ..Audit::default() };
    let first_day = |it: &Recording| {
        let start = it.span().unwrap().start;
        it.during(&(start..start + Interval::DAY))
    };
    for little in [cohort.clone().into_iter().take(1).collect(), cohort.map(first_day)] {
        let exposure = lenient.run(&little).unwrap().exposure;
        assert_eq!(exposure.verdict, Verdict::Inconclusive);
        assert!(exposure.skipped.iter().any(|it| it.attack == Attacker::OneDay.to_string()));
    }
}

#[test]
fn the_key_of_another_release_is_refused() {
    let original = simulated(1);
    for row in [("p01", "elsewhere"), ("stranger", "p01")] {
        let key = Key::from_iter([(row.0.into(), row.1.into())]);
        let release = Release { cohort: original.clone(), key };
        let result = Audit::default().run(Subject::release(&original, &release));
        assert!(matches!(result, Err(Error::WrongKey { .. })));
    }
}
