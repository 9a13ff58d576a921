//! The linear regression in each node of an M5 tree.

use crate::{
    numeric::{Design, solve_symmetric, vector::dot},
    split::Example,
};

const RIDGE: f64 = 1e-8;

/// A linear function fitted to the examples' classes, taken as numbers.
#[derive(Debug, Clone, Default)]
pub(super) struct Regression {
    /// For each column of the design.
    pub(super) weights: Vec<f64>,
    /// How many weights are in use, the intercept included.
    pub(super) parameters: usize,
    pub(super) squared_error: f64,
}

impl Regression {
    /// Fits on the given columns, then drops the weakest for as long as Akaike's criterion improves.
    pub(super) fn fit(design: &Design, examples: &[Example], columns: &[usize]) -> Self {
        let (mean, targets) =
            centred(examples.iter().map(|example| f64::from(example.class)).collect());
        let (centres, values): (Vec<_>, Vec<_>) =
            columns.iter().map(|&column| centred(design.column(column, examples))).unzip();
        let equations = NormalEquations {
            gram: (0..values.len())
                .map(|i| values[..=i].iter().map(|other| dot(&values[i], other)).collect())
                .collect(),
            products: values.iter().map(|values| dot(values, &targets)).collect(),
            squares: dot(&targets, &targets),
        };

        let mut best = equations.solve((0..columns.len()).collect());
        let spare_rows = examples.len().saturating_sub(columns.len() + 1).max(1);
        let variance = best.squared_error / spare_rows as f64;
        while let Some(weakest) = equations.weakest(&best) {
            let smaller = equations.solve(
                best.terms
                    .iter()
                    .map(|term| term.0)
                    .filter(|&variable| variable != weakest)
                    .collect(),
            );
            if smaller.squared_error - best.squared_error > 2.0 * variance {
                break;
            }
            best = smaller;
        }

        let mut weights = vec![0.0; design.width()];
        best.terms.iter().for_each(|&(variable, weight)| weights[columns[variable]] = weight);
        weights[design.width() - 1] = mean
            - best.terms.iter().map(|&(variable, weight)| weight * centres[variable]).sum::<f64>();
        Self { weights, parameters: best.terms.len() + 1, squared_error: best.squared_error }
    }
}

fn centred(mut values: Vec<f64>) -> (f64, Vec<f64>) {
    let mean = fitprint_core::stats::mean(&values);
    values.iter_mut().for_each(|value| *value -= mean);
    (mean, values)
}

/// Sums of products of centred variables.
struct NormalEquations {
    /// The lower triangle.
    gram: Vec<Vec<f64>>,
    products: Vec<f64>,
    squares: f64,
}

struct Solution {
    /// Each variable in use, and its weight.
    terms: Vec<(usize, f64)>,
    squared_error: f64,
}

impl NormalEquations {
    fn solve(&self, variables: Vec<usize>) -> Solution {
        let products: Vec<f64> =
            variables.iter().map(|&variable| self.products[variable]).collect();
        let entry = |i: usize, j: usize| {
            self.gram[variables[i]][variables[j]] + if i == j { RIDGE } else { 0.0 }
        };
        let weights = solve_symmetric(entry, products.clone());
        let squared_error = (self.squares - dot(&weights, &products)).max(0.0);
        Solution { terms: variables.into_iter().zip(weights).collect(), squared_error }
    }

    /// The variable with the least standardised weight.
    fn weakest(&self, solution: &Solution) -> Option<usize> {
        let strength =
            |&(variable, weight): &(usize, f64)| weight * weight * self.gram[variable][variable];
        solution.terms.iter().min_by(|a, b| strength(a).total_cmp(&strength(b))).map(|term| term.0)
    }
}
