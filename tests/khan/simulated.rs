use fitprint::{
    Channel, Cohort, Context, Interval, Recording, Samples,
    auth::{
        Error,
        paper::{Experiment, Study},
    },
    classic::{Classifier, RandomForest},
    ingest::Simulator,
    report::biometric::{Summary, figures},
    resample::GapPolicy,
    windowing::LengthSearch,
};

use super::forest_only;

const BY_SIX_HOURS: LengthSearch =
    LengthSearch { step: Interval::from_minutes(360).unwrap(), longest: Interval::DAY };

fn simulate(days: usize, every: Interval) -> Cohort<Recording> {
    Simulator { people: 4, days, every, ..Simulator::default() }.run().unwrap().cohort
}

#[test]
fn the_whole_experiment_runs_and_is_drawn_without_ids() {
    let experiment = Experiment {
        search: Some(BY_SIX_HOURS),
        per_person: vec![Classifier::RandomTree],
        ..forest_only(GapPolicy::FillEverything)
    };
    let findings = experiment.run(&simulate(28, Interval::MINUTE)).unwrap();
    let forest = &findings.multi_class[0];
    assert_eq!((forest.shuffled.accuracy.trials, forest.later.accuracy.trials), (4 * 48, 4 * 24));
    assert!(forest.later.accuracy.value > 0.4, "{}", forest.later.accuracy);
    let out_of_bag = findings.forest.out_of_bag.accuracy.value;
    assert!((out_of_bag - forest.shuffled.accuracy.value).abs() < 0.08);

    let text = Summary(&findings).to_string();
    assert!(text.starts_with("4 people, 192 windows of 14h, every gap filled.\n"), "{text}");
    assert_eq!((text.matches("Table 1").count(), text.matches("Table 2").count()), (1, 4));
    let figures = figures(&findings, "simulated");
    assert_eq!(figures.len(), 5);
    assert!(figures.iter().all(|(_, svg)| svg.contains("(simulated)") && !svg.contains("p01")));
}

#[test]
fn identical_people_are_at_chance() {
    let cohort = simulate(40, Interval::HOUR);
    let clones = cohort.map(|_| cohort.values()[0].clone());
    let later = &forest_only(GapPolicy::default()).run(&clones).unwrap().multi_class[0].later;
    assert!((later.accuracy.value - 0.25).abs() < 1e-9, "{}", later.accuracy);
}

#[test]
fn the_later_half_has_no_say_in_the_choice_of_length() {
    let cohort = simulate(28, Interval::HOUR);
    let last_week = "2020-01-27".parse().unwrap();
    let busier_at_the_end = cohort.map(|recording| {
        let alter = |samples: &Samples| {
            let factor = |time| if time < last_week { 1.0 } else { 1.5 };
            let values = samples.iter().map(|(time, value)| value * factor(time)).collect();
            let times = samples.times().to_vec();
            let altered = Samples::from_columns(samples.channel(), samples.length(), times, values);
            altered.unwrap().with_absent(samples.absent())
        };
        recording.iter().map(alter).collect()
    });
    let experiment = Experiment { search: Some(BY_SIX_HOURS), ..forest_only(GapPolicy::default()) };
    let [plain, altered] =
        [cohort, busier_at_the_end].map(|cohort| experiment.run(&cohort).unwrap());
    assert_eq!(plain.lengths.as_ref().unwrap().by_validation.len(), 4);
    assert_eq!(plain.lengths, altered.lengths);
    assert_ne!(plain.multi_class, altered.multi_class);
}

#[test]
fn a_length_too_long_to_validate_is_left_out() {
    let study = Study::new(&simulate(14, Interval::HOUR), GapPolicy::FillEverything).unwrap();
    let search = LengthSearch { step: "5d".parse().unwrap(), longest: "15d".parse().unwrap() };
    let choice = study.choose_length(search, &RandomForest::default(), Context::default()).unwrap();
    assert!(choice.by_validation.iter().map(|scored| scored.length).eq([search.step]));
}

#[test]
fn heart_rate_is_used_if_two_people_have_it() {
    let with_pulse = |people: usize| {
        let mut cohort = simulate(21, Interval::HOUR);
        for recording in &mut cohort.values_mut()[people..] {
            *recording = recording.only(&[Channel::Steps]);
        }
        let findings = forest_only(GapPolicy::default()).run(&cohort).unwrap();
        (findings.people.len(), findings.left_out.len(), findings.windows.features().columns())
    };
    assert_eq!((with_pulse(3), with_pulse(1)), ((3, 1, 5), (4, 0, 4)));
}

#[test]
fn daily_totals_a_short_record_and_an_uneven_length_are_refused() {
    for cohort in [simulate(30, Interval::DAY), simulate(5, Interval::HOUR)] {
        let error = Experiment::default().run(&cohort).unwrap_err();
        assert!(matches!(error, Error::TooFewWearers { days: 7, found: 0 }), "{error}");
    }
    let uneven = Experiment { length: "90m".parse().unwrap(), ..Experiment::default() };
    let error = uneven.run(&simulate(14, Interval::HOUR)).unwrap_err();
    assert!(error.to_string().starts_with("90m is not a whole number of 1h cells"), "{error}");
}
