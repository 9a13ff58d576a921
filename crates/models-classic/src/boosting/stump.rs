use ndarray::ArrayView1;
use serde::{Deserialize, Serialize};

use super::{Regressor, Term};
use crate::split::{Entry, Example, Ranked, Sorter, Split, Tally, best_cut};

/// One split, and a value for each side.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Stump {
    split: Split,
    values: [f64; 2],
}

impl Term for Stump {
    fn column(&self) -> usize {
        self.split.column as usize
    }

    fn at(&self, value: f64) -> f64 {
        if self.split.is_left(value) { self.values[0] } else { self.values[1] }
    }

    fn scaled(self, factor: f64) -> Self {
        Self { values: self.values.map(|value| value * factor), ..self }
    }
}

/// Regression stumps. Only weights change between rounds, so each column is sorted once.
pub(super) struct Stumps(Vec<(Ranked, Vec<Entry>)>);

impl Regressor for Stumps {
    type Term = Stump;

    fn new(columns: &[Vec<f64>]) -> Self {
        let rows: Vec<Example> = (0..columns[0].len()).map(|row| Example::new(row, 0, 1)).collect();
        let mut sorter = Sorter::default();
        let sort = |values| {
            let ranked = Ranked::new(ArrayView1::from(values));
            let sorted = sorter.sort(&ranked, &rows).to_vec();
            (ranked, sorted)
        };
        Self(columns.iter().map(sort).collect())
    }

    fn fit(&self, _: &[Vec<f64>], residuals: &[f64], weights: &[f64]) -> Stump {
        let all = Side { residual: residuals.iter().sum(), weight: weights.iter().sum() };
        let mut tally = Explained { residuals, weights, all, left: Side::default() };
        let cuts = self
            .0
            .iter()
            .enumerate()
            .filter_map(|(column, (_, sorted))| Some((column, best_cut(sorted, tally)?)));
        let Some((column, cut)) =
            cuts.reduce(|best, next| if next.1.score > best.1.score { next } else { best })
        else {
            return Stump { split: Split::new(0, 0.0), values: [all.mean(); 2] };
        };
        let (ranked, sorted) = &self.0[column];
        sorted[..cut.left].iter().for_each(|entry| tally.move_left(entry.place()));
        Stump {
            split: Split::new(column, cut.threshold(ranked, sorted)),
            values: tally.sides().map(Side::mean),
        }
    }
}

/// Sums over the rows on one side of a cut.
#[derive(Debug, Clone, Copy, Default)]
struct Side {
    residual: f64,
    weight: f64,
}

impl Side {
    fn mean(self) -> f64 {
        self.residual / self.weight.max(f64::MIN_POSITIVE)
    }
}

/// Scores cuts by the weighted sum of squares that the two sides' means explain.
#[derive(Clone, Copy)]
struct Explained<'a> {
    residuals: &'a [f64],
    weights: &'a [f64],
    all: Side,
    left: Side,
}

impl Explained<'_> {
    fn sides(&self) -> [Side; 2] {
        let Self { all, left, .. } = *self;
        [left, Side { residual: all.residual - left.residual, weight: all.weight - left.weight }]
    }
}

impl Tally for Explained<'_> {
    fn move_left(&mut self, place: usize) {
        self.left.residual += self.residuals[place];
        self.left.weight += self.weights[place];
    }

    fn score(&self) -> Option<f64> {
        let [left, right] = self.sides();
        // Less weight than this is rounding error.
        let least = 1e-12 * self.all.weight;
        let explained = |side: Side| side.residual * side.residual / side.weight;
        (left.weight > least && right.weight > least).then(|| explained(left) + explained(right))
    }
}
