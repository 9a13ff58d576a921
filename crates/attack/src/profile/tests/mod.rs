//! The attack on simulated Fitbits. [`other_rules`] tries it on everything else.

mod other_rules;

use fitprint_core::{Channel, Gender, Interval, Samples, WallTime};
use fitprint_ingest::{Simulation, Simulator};

use super::*;

fn simulate(people: usize, days: usize, every: Interval) -> Simulation {
    Simulator { people, days, every, ..Simulator::default() }.run().unwrap()
}

fn read(cohort: &Cohort<Recording>) -> Portraits {
    ProfileAttack::default().run(cohort).unwrap()
}

fn share(count: usize, of: usize) -> f64 {
    count as f64 / of as f64
}

#[test]
fn a_body_worked_by_hand_comes_back() {
    // A man of 180 cm, 80 kg and 30 years: 0.747 m a step and 1,781.6 kcal a day.
    let steps = |hour: usize| [0, 0, 0, 0, 400 + 7 * hour, 900 + hour][hour % 6] as f32;
    let channel = |channel, value: &dyn Fn(f32) -> f32| {
        let time = |hour| WallTime::from_seconds(0) + Interval::HOUR * hour;
        let hours = (0..72).map(|hour| (time(hour), value(steps(hour))));
        Samples::every(Interval::HOUR, channel, hours).unwrap()
    };
    let recording = Recording::from_iter([
        channel(Channel::Steps, &|steps| steps),
        channel(Channel::Distance, &|steps| (0.747 * steps).floor()),
        channel(Channel::Calories, &|steps| 1_781.6 / 24.0 + 0.12 * steps),
    ]);
    let known =
        Profile { gender: Some(Gender::Male), age: Some(30.0.into()), ..Profile::default() };
    let attack =
        ProfileAttack { knows: Cohort::from_iter([("a".into(), known)]), ..Default::default() };
    let portraits = attack.run(&Cohort::from_iter([("a".into(), recording)])).unwrap();

    let him = portraits.get("a").unwrap();
    assert_eq!([him.stride, him.calories], [Finding::FollowsRule; 2]);
    let shown = [him.height_cm, him.basal_kcal, him.weight_kg].map(|it| it.unwrap().value.round());
    assert_eq!((shown, him.male_probability), ([180.0, 1_782.0, 80.0], Some(1.0)));
}

#[test]
fn hourly_and_daily_records_give_the_body_with_honest_intervals() {
    for (every, resting_error) in [(Interval::HOUR, 0.005), (Interval::DAY, 0.05)] {
        let Simulation { cohort, profiles } = simulate(200, 28, every);
        let scores = read(&cohort).score(&profiles).unwrap();
        for accuracy in [scores.height_cm, scores.basal_kcal, scores.weight_kg] {
            assert!(accuracy.answered >= 198 && accuracy.covered >= 184, "{every}: {accuracy:?}");
            assert!(
                accuracy.mean_error.unwrap() < 0.7 * accuracy.guessing_error.unwrap(),
                "{accuracy:?}"
            );
        }
        assert!(scores.height_cm.median_error.unwrap() < 0.3);
        assert!(scores.height_cm.median_width.unwrap() < 6.0);
        assert!(scores.basal_kcal.mean_relative_error.unwrap() < resting_error);
        assert!(scores.gender.unwrap().value > 0.85);
    }
}

#[test]
fn minutes_give_what_their_hours_give() {
    let [minutes, hours] = [Interval::MINUTE, Interval::HOUR].map(|every| {
        let portrait = read(&simulate(1, 7, every).cohort).people.remove(0);
        format!("{:.1} {:.0}", portrait.height_cm.unwrap(), portrait.weight_kg.unwrap())
    });
    assert_eq!(minutes, hours);
}

#[test]
fn knowing_age_and_gender_sharpens_weight_and_nothing_else_is_peeked_at() {
    let Simulation { cohort, profiles } = simulate(100, 14, Interval::HOUR);
    let knowing = |knows| ProfileAttack { knows, ..Default::default() }.run(&cohort).unwrap();
    let told = knowing(profiles.map(|it| Profile {
        age: it.age,
        gender: it.gender,
        ..Profile::default()
    }));
    assert_eq!(told, knowing(profiles.clone()));

    let [blind, told] = [read(&cohort), told].map(|it| it.score(&profiles).unwrap().weight_kg);
    assert!(told.mean_error.unwrap() < 1.0 && blind.mean_error.unwrap() > 3.0);
    assert!(2.0 * told.median_width.unwrap() < blind.median_width.unwrap() && told.covered >= 92);
}

#[test]
fn a_description_finds_its_subject_and_another_persons_does_not() {
    let Simulation { cohort, profiles } = simulate(30, 14, Interval::HOUR);
    let portraits = read(&cohort);
    let first = |(person, profile): &(_, &Profile)| {
        let ranking = portraits.find(&Description::from(*profile));
        let sum: f64 = ranking.candidates.iter().map(|it| it.probability).sum();
        assert!((sum - 1.0).abs() < 1e-9);
        ranking.candidates[0].fits && &&ranking.candidates[0].person == person
    };
    assert!(profiles.iter().filter(first).count() >= 25);

    let mut others = profiles.clone();
    others.values_mut().rotate_left(1);
    assert!(portraits.score(&others).unwrap().singled_out.unwrap().value < 0.15);
}

#[test]
fn a_description_and_known_steps_find_more_than_either_alone() {
    let Simulation { cohort, profiles } = simulate(30, 10, Interval::HOUR);
    let span = cohort.values()[0].span().unwrap();
    let cut = span.start + Interval::DAY * 3;
    let release = cohort.map(|it| it.during(&(cut..span.end)));
    let portraits = read(&release);
    let found = |rank: &dyn Fn(&Description, &Recording) -> Ranking| {
        let targets = cohort.iter().zip(profiles.values());
        let hits = targets.filter(|&((person, recording), profile)| {
            let description = Description { age: None, ..profile.into() };
            let days = recording.only(&[Channel::Steps]).during(&(span.start..cut));
            &rank(&description, &days).candidates[0].person == person
        });
        hits.count()
    };
    let with_days =
        |it: &Description, days: &Recording| portraits.find_with_days(it, days, &release).unwrap();
    let by_description = found(&|description, _| portraits.find(description));
    let by_days = found(&|_, days| with_days(&Description::default(), days));
    let by_both = found(&with_days);
    assert!(by_both > by_description.max(by_days), "{by_both}, {by_description}, {by_days}");
}

#[test]
fn a_body_that_the_known_days_show_does_not_count_twice() {
    let Simulation { cohort, profiles } = simulate(8, 7, Interval::HOUR);
    let rank =
        |it| read(&cohort).find_with_days(&it, &cohort.values()[0], &cohort).unwrap().candidates;
    let [described, not] =
        [Description::from(&profiles.values()[0]), Description::default()].map(rank);
    assert!(described.iter().zip(&not).all(|(a, b)| a.probability == b.probability));
    assert_eq!(described[0].person.as_str(), "p01");
}

#[test]
fn an_age_that_is_no_age_is_refused() {
    let cohort = simulate(1, 3, Interval::DAY).cohort;
    let knows = cohort.map(|_| Profile { age: Some(1_985.0.into()), ..Profile::default() });
    let error = ProfileAttack { knows, ..Default::default() }.run(&cohort).unwrap_err();
    assert!(error.to_string().contains("from 0 to 120 years"), "{error}");
}
