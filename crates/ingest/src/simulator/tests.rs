use fitprint_core::{Channel, Samples, body, stats};

use super::*;

fn simulate(people: usize, days: usize, every: Interval) -> Simulation {
    Simulator { people, days, every, ..Simulator::default() }.run().unwrap()
}

fn samples(recording: &Recording, channel: Channel) -> &Samples {
    &recording.samples(channel)[0]
}

fn values(recording: &Recording, channel: Channel) -> Vec<f64> {
    samples(recording, channel).values().iter().copied().map(f64::from).collect()
}

#[test]
fn the_seed_alone_decides_the_result() {
    let simulator = Simulator { people: 9, days: 5, ..Simulator::default() };
    let on_threads = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| simulator.run().unwrap())
    };
    let nine = on_threads(1);
    assert_eq!(nine, on_threads(4));
    assert_ne!(nine, Simulator { seed: 1, ..simulator }.run().unwrap());
    assert_eq!(simulate(2, 5, Interval::HOUR).cohort.values(), &nine.cohort.values()[..2]);
}

#[test]
fn hours_are_the_sums_of_the_same_minutes() {
    let [minutes, hours] = [Interval::MINUTE, Interval::HOUR].map(|every| simulate(1, 7, every));
    let (minutes, hours) = (&minutes.cohort.values()[0], &hours.cohort.values()[0]);
    assert_eq!(hours.channels().count(), 8);
    for channel in hours.channels() {
        let binned: Vec<_> = samples(minutes, channel).binned(Interval::HOUR).collect();
        assert_eq!(binned.len(), samples(hours, channel).len());
        for (bin, (time, value)) in binned.iter().zip(samples(hours, channel).iter()) {
            assert!(bin.start == time && (bin.value - value).abs() < 0.11, "{channel} at {time}");
        }
    }
}

#[test]
fn distance_and_calories_follow_the_profile() {
    let Simulation { cohort, profiles } = simulate(50, 7, Interval::HOUR);
    let mut by_the_rule = 0;
    for (recording, profile) in cohort.values().iter().zip(profiles.values()) {
        let [height_cm, weight_kg, age] =
            [profile.height_cm, profile.weight_kg, profile.age].map(|b| b.unwrap().limits().0);
        let body = body::Body { gender: profile.gender.unwrap(), height_cm, weight_kg, age };
        let floor = 24.0 * stats::range(&values(recording, Channel::Calories)).0;
        assert!((floor / body.mifflin_st_jeor() - 1.0).abs() < 0.025, "{floor} for {body:?}");

        let hours = values(recording, Channel::Steps).into_iter();
        let walked = hours.zip(values(recording, Channel::Distance)).filter(|hour| hour.0 > 200.0);
        let mut strides: Vec<_> = walked.map(|(steps, metres)| metres / steps).collect();
        let read = body::height_cm(stats::median(&mut strides), body.gender);
        by_the_rule += usize::from((read - height_cm).abs() < 1.0);
    }
    assert!((44..50).contains(&by_the_rule), "all but a few keep the stride: {by_the_rule}");
}

#[test]
fn days_have_a_human_amount_of_walking_and_sleep() {
    let cohort = simulate(40, 28, Interval::DAY).cohort;
    let mean = |channel| {
        let all: Vec<_> = cohort.values().iter().flat_map(|days| values(days, channel)).collect();
        stats::mean(&all)
    };
    let [steps, pulse] = [Channel::Steps, Channel::HeartRate].map(mean);
    let [light, deep, rem] = [Channel::SleepLight, Channel::SleepDeep, Channel::SleepRem].map(mean);
    assert!((7_000.0..12_000.0).contains(&steps) && (65.0..85.0).contains(&pulse), "{steps}");
    assert!((340.0..460.0).contains(&(light + deep + rem)) && light > rem && rem > deep);
}

#[test]
fn the_pulse_follows_activity_and_stops_off_the_wrist() {
    let cohort = simulate(1, 28, Interval::MINUTE).cohort;
    let recording = &cohort.values()[0];
    let pulse = samples(recording, Channel::HeartRate);
    let pulse_when = |channel, wanted: fn(f32) -> bool| {
        let minutes = samples(recording, channel).iter().filter(|&(_, value)| wanted(value));
        let at = minutes.map(|(time, _)| pulse.times().binary_search(&time).unwrap());
        stats::mean(&at.map(|at| f64::from(pulse.values()[at])).collect::<Vec<_>>())
    };
    let asleep = pulse_when(Channel::SleepDeep, |minutes| minutes > 0.0);
    let pottering = pulse_when(Channel::Steps, |steps| (1.0..30.0).contains(&steps));
    let walking = pulse_when(Channel::Steps, |steps| steps > 90.0);
    assert!(asleep + 10.0 < pottering && pottering + 10.0 < walking);
    assert!(pulse.len() + 100 < samples(recording, Channel::Steps).len());
}

#[test]
fn people_sleep_later_at_the_weekend() {
    let cohort = simulate(20, 28, Interval::HOUR).cohort;
    let sleep_at_eight = |weekend| {
        let hours = cohort.values().iter().flat_map(|r| samples(r, Channel::SleepLight).times());
        hours.filter(|time| time.hour() == 8 && time.is_weekend() == weekend).count() as f64
    };
    assert!(sleep_at_eight(true) / 2.0 > 1.3 * sleep_at_eight(false) / 5.0);
}

#[test]
fn settings_out_of_range_are_refused_at_once() {
    let refused = |people, days, every: &str| {
        let every = every.parse().unwrap();
        match (Simulator { people, days, every, ..Simulator::default() }).run() {
            Err(Error::Setting { name, .. }) => name,
            other => panic!("{other:?}"),
        }
    };
    assert_eq!([refused(0, 1, "1h"), refused(usize::MAX, 2, "1d")], ["people"; 2]);
    assert_eq!([refused(1, 0, "1h"), refused(1, 3_661, "1h")], ["days"; 2]);
    for every in ["30s", "7m", "2d"] {
        assert_eq!(refused(1, 1, every), "every");
    }
    assert_eq!(refused(10_000, 30, "1m"), "every");
}
