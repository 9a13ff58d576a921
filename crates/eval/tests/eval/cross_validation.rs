use fitprint_core::{Context, Error, WallTime};
use fitprint_eval::{Examples, OneAgainstRest, Split, cross_validate, cross_validate_with};

use crate::{Memoriser, column, labels};

const FIVE_FOLD: Split = Split::Shuffled { folds: 5 };

#[test]
fn no_test_row_is_seen_in_training() {
    let (table, classes) = (column(60, |row| row), labels(60, |row| row % 3));
    let examples = Examples::independent(&table, &classes);
    let predictions = cross_validate(&Memoriser, &examples, FIVE_FOLD).unwrap();
    approx::assert_abs_diff_eq!(predictions.accuracy().value, 1.0 / 3.0, epsilon = 1e-12);
    assert!(predictions.rows().iter().copied().eq(0..60));
}

#[test]
fn knowing_the_person_helps_only_when_rows_are_shuffled() {
    let (table, people) = (column(80, |row| row / 10), labels(80, |row| row / 10));
    let trait_of_person = labels(80, |row| row / 10 % 2);
    let examples = Examples::new(&table, &trait_of_person, &people);
    let accuracy = |split| cross_validate(&Memoriser, &examples, split).unwrap().accuracy();
    assert_eq!(accuracy(FIVE_FOLD).value, 1.0);
    let unseen = accuracy(Split::ByPerson { folds: 4 });
    assert_eq!((unseen.value, unseen.people, unseen.trials), (0.5, 8, 80));
}

#[test]
fn a_split_by_time_shows_that_habits_changed() {
    // Two people swap their values half way through.
    let (table, people) = (column(40, |row| (row + row / 20) % 2), labels(40, |row| row % 2));
    let times: Vec<_> = (0..40).map(WallTime::from_seconds).collect();
    let examples = Examples::identities(&table, &people).timed(&times);
    let later = cross_validate(&Memoriser, &examples, Split::LATER_HALF).unwrap();
    assert!(later.rows().iter().copied().eq(20..40));
    assert_eq!(later.accuracy().value, 0.0);
    assert_eq!(later.verification().unwrap().equal_error().rate.value, 1.0);
}

#[test]
fn a_seed_gives_one_result_at_any_thread_count() {
    let (table, classes) = (column(90, |row| row * row % 7), labels(90, |row| row % 3));
    let examples = Examples::independent(&table, &classes);
    let run = |threads, seed: u64| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            cross_validate_with(&Memoriser, &examples, FIVE_FOLD, Context::seeded(seed))
        })
    };
    assert_eq!(run(1, 4).unwrap(), run(3, 4).unwrap());
    assert_ne!(run(1, 4).unwrap(), run(1, 5).unwrap());
}

#[test]
fn a_class_rarer_than_the_folds_is_scored_and_one_class_is_refused() {
    let class = |row| if row == 0 { 2 } else { row % 2 };
    let (table, classes) = (column(21, class), labels(21, class));
    let examples = Examples::independent(&table, &classes);
    let scorecard = OneAgainstRest::run(&Memoriser, &examples, FIVE_FOLD).unwrap().scorecard();
    let recalls = scorecard.unwrap().classes.into_iter().map(|class| class.unwrap().recall);
    assert!(recalls.eq([1.0, 1.0, 0.0]));

    let alike = labels(21, |_| 0);
    let refused = cross_validate(&Memoriser, &Examples::independent(&table, &alike), FIVE_FOLD);
    assert!(matches!(refused, Err(Error::TooFew { .. })));
}

#[test]
fn each_person_s_classifier_answers_for_itself() {
    // People 0 and 1 look alike, so each one's classifier says "maybe" to both.
    let (table, people) = (column(30, |row| row % 3 / 2), labels(30, |row| row % 3));
    let examples = Examples::identities(&table, &people);
    let answers = OneAgainstRest::run(&Memoriser, &examples, FIVE_FOLD).unwrap();

    assert_eq!(answers.accuracy().value, 7.0 / 9.0);
    let [alike, _, apart] = [0, 1, 2].map(|at| answers.scorecard().unwrap().classes[at].unwrap());
    assert_eq!((alike.recall, alike.false_positive_rate, alike.auc), (0.5, 0.25, 0.75));
    assert_eq!((apart.f1, apart.equal_error_rate), (1.0, 0.0));
}
