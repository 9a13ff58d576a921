//! What must hold for every classifier, on good input and bad.

use std::collections::HashSet;

use fitprint_core::{Context, Error, Labels, Learner, Model, Table};
use fitprint_models_classic::{Classifier, Fitted};
use ndarray::{Array2, array};
use proptest::{
    collection::vec,
    prelude::*,
    test_runner::{Config, RngSeed},
};

use crate::tables::{accuracy, blobs};

/// Ties, ordinary values, far outliers and the extremes of the type.
fn awkward_value() -> impl Strategy<Value = f64> {
    let extremes = vec![1e12, -1e160, f64::MAX, f64::MIN, 1e-200, 5e-324, -0.0];
    prop_oneof![20 => (0..3).prop_map(f64::from), 20 => -5.0..5.0, 1 => prop::sample::select(extremes)]
}

fn awkward_table(rows: usize, columns: usize) -> impl Strategy<Value = Table> {
    vec(awkward_value(), rows * columns)
        .prop_map(move |values| Array2::from_shape_vec((rows, columns), values).unwrap().into())
}

/// Training rows, labels with rare and absent classes, and new rows.
fn awkward_task() -> impl Strategy<Value = (Table, Labels, Table)> {
    (2..60usize, 1..4usize, 2..6usize).prop_flat_map(|(rows, columns, classes)| {
        let labels = vec(0..classes, rows - 2).prop_map(move |rest| {
            Labels::new([vec![0, classes - 1], rest].concat(), classes).unwrap()
        });
        (awkward_table(rows, columns), labels, awkward_table(20, columns))
    })
}

fn assert_are_probabilities(probabilities: &Array2<f64>, classifier: Classifier) {
    for row in probabilities.rows() {
        assert!(row.iter().all(|share| (0.0..=1.0).contains(share)), "{classifier}: {row}");
        assert!((row.sum() - 1.0).abs() < 1e-9, "{classifier}: {row}");
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    })]

    #[test]
    fn probabilities_sum_to_one_and_survive_a_reload((table, labels, new) in awkward_task(), seed: u64) {
        for &classifier in Classifier::ALL {
            let model = classifier.fit_with(&table, &labels, Context::seeded(seed)).unwrap();
            let probabilities = model.probabilities(&new).unwrap();
            prop_assert_eq!(probabilities.dim(), (new.rows(), labels.classes()));
            assert_are_probabilities(&probabilities, classifier);

            let reloaded: serde_json::Result<Fitted> = serde_json::from_str(&serde_json::to_string(&model).unwrap());
            prop_assert!(reloaded.is_ok(), "{classifier}: {reloaded:?}");
            prop_assert_eq!(reloaded.unwrap().probabilities(&new).unwrap(), probabilities);
        }
    }
}

#[test]
fn one_seed_gives_the_same_bytes_on_any_number_of_threads() {
    let (table, labels) = blobs(300, 5, 3, 1);
    let [one, three] =
        [1, 3].map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap());
    for classifier in Classifier::ALL {
        let fit = || {
            let model = classifier.fit_with(&table, &labels, Context::seeded(7)).unwrap();
            (serde_json::to_string(&model).unwrap(), model.probabilities(&table).unwrap())
        };
        assert!(one.install(fit) == three.install(fit), "{classifier}");
    }
}

#[test]
fn each_learns_and_none_is_another() {
    let ((table, labels), (new, truth)) = (blobs(400, 4, 3, 1), blobs(500, 4, 3, 2));
    let mut answers = HashSet::new();
    for &classifier in Classifier::ALL {
        let probabilities = classifier.fit(&table, &labels).unwrap().probabilities(&new).unwrap();
        let accuracy = accuracy(&probabilities, &truth);
        assert!(accuracy > 0.82, "{classifier}: {accuracy}");
        // This one is LogitBoost whenever validation keeps all its rounds.
        let may_repeat = classifier == Classifier::IterativeOptimizer;
        assert!(may_repeat || answers.insert(probabilities.mapv(f64::to_bits)), "{classifier}");
    }
}

#[test]
fn a_constant_column_a_rare_class_and_a_far_outlier_do_no_harm() {
    let class = |row| if row == 0 { 2 } else { row % 2 };
    let cell =
        |(row, column)| if column == 0 { 0.1 } else { class(row) as f64 * 10.0 + (row % 5) as f64 };
    let table = Table::from(Array2::from_shape_fn((60, 2), cell));
    let labels = Labels::from((0..60).map(class).collect::<Vec<_>>());
    let new = Table::from(array![[0.1, 2.0], [0.1, 12.0], [0.1, -1e300]]);
    for &classifier in Classifier::ALL {
        let model = classifier.fit(&table, &labels).unwrap();
        assert_eq!(model.predict(&new).unwrap()[..2], [0, 1], "{classifier}");
        assert_are_probabilities(&model.probabilities(&new).unwrap(), classifier);
    }
}

#[test]
fn a_missing_value_is_used_or_named() {
    use Classifier::{KStar, NaiveBayes, RandomForest, RandomTree};
    let (table, labels) = blobs(40, 2, 2, 1);
    let mut values = table.values().to_owned();
    values[[3, 1]] = f64::NAN;
    let gappy = Table::from(values);
    for &classifier in Classifier::ALL {
        let in_fitting =
            classifier.fit(&gappy, &labels).and_then(|model| model.probabilities(&gappy));
        let in_predicting = classifier.fit(&table, &labels).unwrap().probabilities(&gappy);
        for result in [in_fitting, in_predicting] {
            if [RandomForest, RandomTree, KStar, NaiveBayes].contains(&classifier) {
                assert_are_probabilities(&result.unwrap(), classifier);
            } else {
                assert!(matches!(result, Err(Error::NotFinite { row: 3, .. })), "{classifier}");
            }
        }
    }
}

#[test]
fn unusable_input_gets_a_typed_error() {
    let (table, labels) = blobs(6, 2, 2, 1);
    let infinite = Table::from(Array2::from_elem((6, 2), f64::INFINITY));
    for classifier in Classifier::ALL {
        let fit = |table: &Table, classes: Vec<usize>| classifier.fit(table, &classes.into());
        assert!(matches!(fit(&table, vec![1; 6]), Err(Error::TooFew { .. })), "{classifier}");
        assert!(matches!(fit(&table.select(&[]), vec![]), Err(Error::TooFew { .. })));
        assert!(matches!(fit(&table, vec![0, 1]), Err(Error::Length { .. })));
        assert!(matches!(classifier.fit(&infinite, &labels), Err(Error::NotFinite { .. })));

        let model = classifier.fit(&table, &labels).unwrap();
        assert!(matches!(model.predict(&blobs(6, 3, 2, 1).0), Err(Error::Length { .. })));
        assert!(matches!(model.predict(&infinite), Err(Error::NotFinite { .. })));
        assert_eq!(model.probabilities(&table.select(&[])).unwrap().dim(), (0, 2));
    }
}
