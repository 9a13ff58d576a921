use fitprint_attack::{
    Error,
    attribute::{AttributeAttack, DecisionGrid, Question},
};
use fitprint_core::{Channel, Cohort, Gender, Interval, Profile, Series};
use fitprint_eval::Split;
use fitprint_models_classic::ExtraTrees;

const MAN: Gender = Gender::Male;
const WOMAN: Gender = Gender::Female;

/// People with each day's calories given, and a profile that holds only their gender.
fn people(people: &[(Gender, Vec<f32>)]) -> (Cohort<Series>, Cohort<Profile>) {
    let people = Cohort::from_iter((0..).map(|at| format!("p{at:02}").into()).zip(people));
    let series = people.map(|(_, calories)| {
        let days = calories.len();
        let mut series = Series::new("2020-03-01".parse().unwrap(), Interval::DAY, days);
        series.insert(Channel::Steps, vec![8_000.0; days]).unwrap();
        series.insert(Channel::Distance, vec![6_000.0; days]).unwrap();
        series.insert(Channel::Calories, calories.clone()).unwrap();
        series
    });
    (series, people.map(|(gender, _)| Profile { gender: Some(*gender), ..Profile::default() }))
}

/// Women burn 2,000 kilocalories a day, and men 3,000.
fn plain() -> (Cohort<Series>, Cohort<Profile>) {
    people(&[(WOMAN, vec![2_000.0; 10]), (MAN, vec![3_000.0; 10])])
}

fn attack() -> AttributeAttack<ExtraTrees> {
    AttributeAttack::new(ExtraTrees::default()).questions([Question::Male])
}

#[test]
fn days_votes_and_groups_match_a_hand_count() {
    let (days, profiles) = plain();
    let attacker = attack().train(&days, &profiles).unwrap();
    let (low, high) = (2_000.0, 3_000.0);
    let (mut days, profiles) = people(&[
        (MAN, vec![high, high, low]),
        (MAN, vec![high, low]),
        (WOMAN, vec![low, low, high, high, f32::NAN]),
    ]);
    days.values_mut()[2].insert(Channel::Steps, vec![9.0, 9.0, 9.0, 0.0, 9.0]).unwrap();
    // An even vote is no majority.
    assert_eq!(attacker.infer(&days).unwrap().values(), [[true], [false], [false]]);

    let result = attacker.test(&days, &profiles).unwrap();
    assert_eq!((result.test.days, result.test.days_a_person), (8, (2, 3)));
    let gender = &result.questions[0];
    assert_eq!((gender.days.value, gender.people.value), (5.0 / 8.0, 2.0 / 3.0));
    let men = gender.classes[1];
    assert_eq!((men.right, men.people, men.days.unwrap().precision), (1, 2, 0.75));
    // The first man is found for sure, the second never, and the woman half the time.
    assert_eq!((result.anonymity.assumed.value, result.anonymity.achieved.value), (2.0 / 3.0, 0.5));
}

#[test]
fn only_validation_by_person_sees_through_a_model_that_knows_its_people() {
    let person = |at: usize| ([WOMAN, MAN][at % 2], vec![2_000.0 + 50.0 * at as f32; 10]);
    let (days, profiles) = people(&Vec::from_iter((0..20).map(person)));
    let validate = |split| {
        let attacker = attack().validation(split).train(&days, &profiles).unwrap();
        attacker.test(&days, &profiles).unwrap().questions[0].validation
    };
    assert_eq!(validate(Split::Shuffled { folds: 5 }).pooled.value, 1.0);
    let by_person = validate(Split::ByPerson { folds: 5 });
    assert!(by_person.pooled.value < 0.5 && by_person.pooled.value <= by_person.best);
}

#[test]
fn regions_are_layered_by_calories() {
    let (days, profiles) = plain();
    let grid =
        DecisionGrid { calories: vec![1_900.0, 3_100.0], cells: 2, ..DecisionGrid::default() };
    let regions = attack().train(&days, &profiles).unwrap().decision_regions(&grid).unwrap();
    assert_eq!(regions[0].answers.as_slice().unwrap(), [[false; 4], [true; 4]].as_flattened());
}

#[test]
fn a_class_without_people_and_a_missing_channel_are_named() {
    let (men, profiles) = people(&[(MAN, vec![3_000.0; 10]), (MAN, vec![2_800.0; 10])]);
    let error = attack().train(&men, &profiles).unwrap_err();
    assert!(matches!(&error, Error::NoTrainingPeople { class } if class == "female"), "{error}");

    let (mut days, profiles) = plain();
    let error =
        attack().validation(Split::ByPerson { folds: 2 }).train(&days, &profiles).unwrap_err();
    assert!(matches!(error, Error::NoTrainingPeople { .. }), "{error}");

    let attacker = attack().train(&days, &profiles).unwrap();
    let unscored = attacker.test(&days, &Cohort::default()).unwrap_err();
    assert!(unscored.to_string().starts_with("no test person's gender is known"), "{unscored}");
    days.values_mut().iter_mut().for_each(|series| drop(series.remove(Channel::Distance)));
    assert_eq!(attacker.infer(&days).unwrap_err().to_string(), "the test data has no distance");
}
