use fitprint_attack::{
    Error,
    routine::{RoutineAttack, SizeStudy},
};
use fitprint_core::{Channel, Cohort, Context, Interval, Seed, Series};
use fitprint_eval::Split;
use fitprint_features::DayFeatures;
use fitprint_models_classic::ExtraTrees;
use rand::RngExt;

const HOURS: usize = 40 * 24;

/// Four people whose calories are noise, and who each take steps in an hour of their own.
fn cohort() -> Cohort<Series> {
    let person = |person: usize| {
        let mut generator = Seed(1).derive(person).generator();
        let steps = (0..HOURS).map(|hour| if hour % 24 == 6 + person { 2_000.0 } else { 10.0 });
        let calories = (0..HOURS).map(|_| generator.random_range(60.0..200.0));
        let mut series = Series::new("2020-03-01".parse().unwrap(), Interval::HOUR, HOURS);
        series.insert(Channel::Steps, Vec::from_iter(steps)).unwrap();
        series.insert(Channel::Calories, Vec::from_iter(calories)).unwrap();
        (format!("p{person}").into(), series)
    };
    (0..4).map(person).collect()
}

fn attack() -> RoutineAttack<ExtraTrees> {
    RoutineAttack::new(ExtraTrees::default())
}

#[test]
fn a_channel_of_noise_gives_chance_and_a_telling_one_gives_everyone_away() {
    let day_features = |channels: &[Channel]| DayFeatures::new(Interval::HOUR, channels.to_vec());
    for attack in [attack(), attack().features(day_features).split(Split::Shuffled { folds: 5 })] {
        let results = attack.by_channels(&cohort(), Context::default()).unwrap();
        let [noise, both] = &results[..] else { panic!("there are two channels") };
        assert_eq!(noise.channels, [Channel::Calories]);
        assert!(noise.accuracy.value < 0.4, "{}", noise.accuracy);
        assert!(both.accuracy.value > 0.98, "{}", both.accuracy);
        assert_eq!(*both, attack.run(&cohort()).unwrap());
    }
}

#[test]
fn days_with_a_gap_do_not_count_and_people_without_a_channel_are_named() {
    let mut cohort = cohort();
    cohort.values_mut()[3].remove(Channel::Calories);
    let gaps = (0..HOURS).map(|hour| if hour % 240 == 0 { f32::NAN } else { 70.0 });
    cohort.values_mut()[0].insert(Channel::Calories, Vec::from_iter(gaps)).unwrap();
    let result = attack().run(&cohort).unwrap();
    assert_eq!((result.left_out, result.accuracy.trials), (vec!["p3".into()], 18 + 20 + 20));
}

#[test]
fn guessing_gets_harder_with_more_people() {
    let (attack, study) =
        (attack().channels([Channel::Calories]), SizeStudy { sizes: vec![2, 4, 5], rounds: 4 });
    let sizes = attack.by_size(&cohort(), &study, Context::default()).unwrap();
    let [two, four] = &sizes[..] else { panic!("there are only four people") };
    assert_eq!((two.people, two.rounds.len(), four.people), (2, 4, 4));
    assert!((two.mean() - 0.5).abs() < 0.12 && (four.mean() - 0.25).abs() < 0.12, "{sizes:?}");
}

#[test]
fn a_missing_channel_and_a_lone_person_are_refused() {
    let error = attack().channels([Channel::HeartRate]).run(&cohort()).unwrap_err();
    assert!(matches!(error, Error::MissingChannel { channel: Channel::HeartRate, .. }), "{error}");
    assert!(matches!(attack().run(&Cohort::default()), Err(Error::NoHourlyChannel)));
    let alone = attack().run(&cohort().into_iter().take(1).collect()).unwrap_err();
    assert!(alone.to_string().starts_with("at least 2 people"), "{alone}");
}
