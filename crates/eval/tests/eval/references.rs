//! The figures of scikit-learn and WEKA, as `benches/references/eval_figures.py` prints them.

use approx::assert_abs_diff_eq;
use fitprint_core::{Learner, Model, ndarray::array};
use fitprint_eval::{Predictions, Ties};

use crate::{Memoriser, column, labels};

/// How many rows of each class share each value, so that scores tie within and between classes.
const COUNTS: [[usize; 3]; 8] =
    [[6, 1, 1], [3, 3, 2], [1, 5, 2], [2, 2, 4], [0, 4, 4], [4, 0, 0], [1, 1, 0], [1, 7, 0]];

fn predictions() -> Predictions {
    let counts = COUNTS.as_flattened().iter().enumerate();
    let cells: Vec<usize> = counts.flat_map(|(cell, &count)| vec![cell; count]).collect();
    let table = column(cells.len(), |row| cells[row] / 3);
    let truth = labels(cells.len(), |row| cells[row] % 3);
    let probabilities = Memoriser.fit(&table, &truth).unwrap().probabilities(&table).unwrap();
    Predictions::new(probabilities, truth.clone(), truth).unwrap().with_ties(Ties::First)
}

#[test]
fn figures_match_scikit_learn() {
    let predictions = predictions();
    assert_eq!(predictions.confusion(), array![[14., 2., 2.], [5., 16., 2.], [3., 6., 4.]]);
    let weighted = predictions.scorecard().unwrap().weighted;
    let roc = predictions.roc(2).unwrap();
    for (ours, theirs) in [
        (predictions.accuracy().value, 0.629_629_629_6),
        (weighted.precision, 0.616_442_199_8),
        (weighted.f1, 0.615_036_211_5),
        (weighted.auc, 0.819_926_065_2),
        (roc.equal_error().rate, 0.2875),
        (roc.curve()[2].0, 0.487_804_878_0),
        (roc.curve()[2].1, 0.923_076_923_1),
    ] {
        assert_abs_diff_eq!(ours, theirs, epsilon = 1e-9);
    }
}

#[test]
fn figures_match_weka_to_its_three_decimals() {
    let weka = [
        [0.778, 0.222, 0.636, 0.700, 0.863],
        [0.696, 0.258, 0.667, 0.681, 0.803],
        [0.308, 0.098, 0.500, 0.381, 0.791],
        [0.630, 0.207, 0.616, 0.615, 0.820],
    ];
    let scorecard = predictions().scorecard().unwrap();
    let rows = scorecard.classes.iter().flatten().chain([&scorecard.weighted]);
    let ours =
        rows.map(|row| [row.recall, row.false_positive_rate, row.precision, row.f1, row.auc]);
    assert_abs_diff_eq!(
        ours.flatten().collect::<Vec<_>>()[..],
        weka.as_flattened(),
        epsilon = 5e-4
    );
}
