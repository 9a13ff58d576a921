use fitprint_core::{Labels, Learner, Model, Table};
use fitprint_models_classic::{ExtraTrees, Forest, Limits, RandomForest, RandomTree, Sample};
use ndarray::{Array2, array};

use crate::tables::{accuracy, blobs};

fn both(table: &Table, labels: &Labels) -> [Forest; 2] {
    let extra = ExtraTrees { sample: Sample::Share(0.7), ..Default::default() };
    [RandomForest::default().fit(table, labels).unwrap(), extra.fit(table, labels).unwrap()]
}

#[test]
fn out_of_bag_accuracy_is_that_on_new_rows() {
    let ((table, labels), (new, truth)) = (blobs(600, 6, 4, 1), blobs(2_000, 6, 4, 2));
    for forest in both(&table, &labels) {
        let on_new = accuracy(&forest.probabilities(&new).unwrap(), &truth);
        let out_of_bag = accuracy(&forest.out_of_bag(&table).unwrap(), &labels);
        assert!(on_new > 0.8 && (on_new - out_of_bag).abs() < 0.04, "{on_new} {out_of_bag}");
        assert!(forest.importance()[..2].iter().all(|&share| share > 0.3));
    }
    assert!(ExtraTrees::default().fit(&table, &labels).unwrap().out_of_bag(&table).is_err());
}

#[test]
fn missing_values_go_where_they_went_in_training() {
    for gappy_class in 0..3 {
        let value = |(row, _)| {
            if row % 3 == gappy_class && row % 2 == 0 { f64::NAN } else { (row % 3) as f64 }
        };
        let table = Table::from(Array2::from_shape_fn((60, 1), value));
        let labels = Labels::from((0..60).map(|row| row % 3).collect::<Vec<_>>());
        for forest in both(&table, &labels) {
            assert_eq!(forest.predict(&table).unwrap(), labels.as_slice());
        }
    }
}

#[test]
fn a_first_missing_value_follows_the_majority() {
    let gap = Table::from(array![[f64::NAN]]);
    for classes in [vec![0, 0, 1], vec![1, 0, 0]] {
        let table = Table::from(array![[1.0], [2.0], [3.0]]);
        let tree = RandomTree::default().fit(&table, &classes.into()).unwrap();
        assert_eq!(tree.predict(&gap).unwrap(), [0]);
    }
}

#[test]
fn limits_leave_mixed_leaves() {
    let table = Table::from(array![[1.0], [2.0], [3.0], [4.0]]);
    let first_row = |limits| {
        let tree =
            RandomTree { limits, ..Default::default() }.fit(&table, &vec![1, 0, 0, 0].into());
        tree.unwrap().probabilities(&table).unwrap()[[0, 1]]
    };
    assert_eq!(first_row(Limits::default()), 1.0);
    assert_eq!(first_row(Limits { min_leaf: 2, max_depth: None }), 0.5);
    assert_eq!(first_row(Limits { min_leaf: 1, max_depth: Some(0) }), 0.25);
}

#[test]
fn the_number_of_threads_changes_no_byte() {
    let (table, labels) = blobs(300, 5, 3, 1);
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        serde_json::to_string(&pool.install(|| both(&table, &labels))).unwrap()
    };
    assert_eq!(on(1), on(3));
}
