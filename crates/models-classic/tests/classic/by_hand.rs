//! Cases small or regular enough that the right answer can be worked out on paper.

use approx::assert_abs_diff_eq;
use fitprint_core::{Labels, Learner, Model, Table};
use fitprint_models_classic::{
    BayesNet, DecisionTable, IBk, J48, JRip, KStar, LinearSvm, Lmt, Logistic, LogitBoost, Mlp,
    NaiveBayes, Part, RandomTree, RepTree, Smo, ViaRegression,
};
use ndarray::{Array2, array};

use crate::tables::accuracy;

fn column(values: &[f64]) -> Table {
    Array2::from_shape_fn((values.len(), 1), |(row, _)| values[row]).into()
}

/// The first class's probability at one value, after fitting on one column.
fn first_class(learner: impl Learner, values: &[f64], classes: &[usize], at: f64) -> f64 {
    let model = learner.fit(&column(values), &classes.to_vec().into()).unwrap();
    model.probabilities(&column(&[at])).unwrap()[[0, 0]]
}

/// A square grid of 20 by 20 points, with a third column of no use.
fn grid(class: impl Fn(usize, usize) -> bool) -> (Table, Labels) {
    let values = Array2::from_shape_fn((400, 3), |(row, column)| {
        [row / 20, row % 20, row % 7][column] as f64
    });
    (
        values.into(),
        (0..400).map(|row| usize::from(class(row / 20, row % 20))).collect::<Vec<_>>().into(),
    )
}

#[test]
fn trees_rules_and_tables_find_a_corner_and_no_more() {
    let (table, labels) = grid(|x, y| x >= 10 && y >= 10);
    assert_eq!(J48::default().fit(&table, &labels).unwrap().leaves(), 3);
    assert_eq!(RepTree::default().fit(&table, &labels).unwrap().leaves(), 3);
    assert_eq!(Part::default().fit(&table, &labels).unwrap().rules(), 3);
    let ripper = JRip::default().fit(&table, &labels).unwrap();
    assert_eq!((ripper.rules(), ripper.predict(&table).unwrap()), (2, labels.as_slice().to_vec()));
    assert!(DecisionTable::default().fit(&table, &labels).unwrap().chosen_columns().eq([0, 1]));
}

#[test]
fn model_trees_split_only_where_a_line_will_not_do() {
    let (table, slope) = grid(|x, y| x + y >= 20);
    assert_eq!(Lmt::default().fit(&table, &slope).unwrap().leaves(), 1);
    let (_, band) = grid(|x, _| (5..15).contains(&x));
    let tree = Lmt::default().fit(&table, &band).unwrap();
    assert!((2..=3).contains(&tree.leaves()));
    assert_eq!(tree.predict(&table).unwrap(), band.as_slice());
    let trees = ViaRegression::default().fit(&table, &band).unwrap();
    assert_eq!(trees.predict(&table).unwrap(), band.as_slice());
}

#[test]
fn a_hidden_layer_learns_what_no_line_can() {
    let (table, labels) = grid(|x, y| (x < 10) != (y < 10));
    let network = Mlp { hidden: Some(6), ..Mlp::default() }.fit(&table, &labels).unwrap();
    assert!(accuracy(&network.probabilities(&table).unwrap(), &labels) > 0.95);
}

#[test]
fn a_very_deep_tree_needs_no_deep_stack() {
    let values: Vec<f64> = (0..3_000).map(f64::from).collect();
    let labels = Labels::from((0..3_000).map(|row| row % 2).collect::<Vec<_>>());
    let fit = move || {
        RandomTree::default().fit(&column(&values), &labels).unwrap().predict(&column(&values[..2]))
    };
    let thread = std::thread::Builder::new().stack_size(64 << 10).spawn(fit).unwrap();
    assert_eq!(thread.join().unwrap().unwrap(), [0, 1]);
}

#[test]
fn logistic_regression_recovers_the_observed_odds() {
    let values = [0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0];
    let at = |value| first_class(Logistic::default(), &values, &[0, 0, 0, 1, 0, 1, 1], value);
    assert_abs_diff_eq!(at(0.0), 0.75, epsilon = 1e-5);
    assert_abs_diff_eq!(at(1.0), 1.0 / 3.0, epsilon = 1e-5);
}

#[test]
fn one_round_of_boosting_takes_one_newton_step() {
    // Each response is 1 / 0.5, so the pure side's log odds are 2.
    let found = first_class(LogitBoost { rounds: 1 }, &[1.0, 2.0, 3.0], &[0, 0, 1], 0.0);
    assert_abs_diff_eq!(found, 1.0 / (1.0 + (-2f64).exp()), epsilon = 1e-12);
}

#[test]
fn the_machines_put_their_boundaries_at_their_optima() {
    // With a hard margin, halfway between the two nearest rows.
    let hard = |at| {
        first_class(Smo { cost: 1e3, ..Smo::default() }, &[0.0, 2.0, 6.0, 20.0], &[0, 0, 1, 1], at)
    };
    assert_eq!([3.95, 4.05].map(hard), [1.0, 0.0]);
    // Minimising (w² + b²) / 2 + (1 - b)² + (1 + 2w + b)² gives w = -20/29 and b = 16/29.
    let soft = |at| first_class(LinearSvm::default(), &[0.0, 2.0], &[0, 1], at);
    assert_eq!([0.799, 0.801].map(soft), [1.0, 0.0]);
}

#[test]
fn tied_neighbours_all_vote() {
    let found = first_class(IBk::default(), &[0.0, 2.0, 2.0, 8.0], &[0, 1, 1, 0], 1.0);
    assert_abs_diff_eq!(found, 1.25 / 3.5, epsilon = 1e-12);
}

#[test]
fn k_star_without_its_least_rate_is_blind_to_units() {
    let in_units = |unit: f64, least_rate| {
        let values = [1.0, 2.0, 4.0, 7.0, 8.0, 9.0].map(|value| value * unit);
        first_class(KStar { blend: 0.5, least_rate }, &values, &[0, 0, 0, 1, 1, 1], 5.0 * unit)
    };
    assert_abs_diff_eq!(in_units(1.0, 0.0), in_units(1e4, 0.0), epsilon = 1e-9);
    assert!(in_units(1e4, 0.0) < 0.9 && in_units(1e4, 0.01) > 0.999);
}

#[test]
fn naive_bayes_weighs_the_mass_around_a_value() {
    // The precision is 1, and both deviations are a half: Φ(0) - Φ(-2) against Φ(-2) - Φ(-4).
    let found = first_class(NaiveBayes, &[0.0, 1.0, 2.0, 3.0], &[0, 0, 1, 1], 1.0);
    assert_abs_diff_eq!(found, 0.477_250 / (0.477_250 + 0.022_718), epsilon = 1e-5);
}

#[test]
fn a_second_parent_stops_a_repeated_column_from_counting_twice() {
    // Of each class's 50 rows, 45 have the class's number in both columns.
    let values =
        Array2::from_shape_fn((100, 2), |(row, _)| f64::from((row >= 50) != (row % 10 == 0)));
    let labels = Labels::from((0..100).map(|row| row / 50).collect::<Vec<_>>());
    let odds = |most_parents| {
        let network = BayesNet { most_parents, ..BayesNet::default() }
            .fit(&values.clone().into(), &labels)
            .unwrap();
        let probabilities = network.probabilities(&array![[0.0, 0.0]].into()).unwrap();
        probabilities[[0, 0]] / probabilities[[0, 1]]
    };
    let once = 45.5 / 5.5;
    assert_abs_diff_eq!(odds(1), once * once, epsilon = 1e-9);
    assert_abs_diff_eq!(odds(2), once * (45.5 / 46.0) / (5.5 / 6.0), epsilon = 1e-9);
}
