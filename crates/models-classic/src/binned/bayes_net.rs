//! A Bayesian network, its structure found by K2 (Cooper and Herskovits 1992).

use fitprint_core::{Context, Error, Labels, Learner, Model, Result, Table, stats};
use ndarray::{Array2, Array3, Axis};
use serde::{Deserialize, Serialize};

use super::bins::{Binned, Bins, Encoding, discretise};
use crate::{predict, training};

/// No parent is added that would make a column's table of counts larger than this.
const MOST_COUNTS: usize = 1 << 20;

/// A Bayesian network over binned columns. The class is a parent of each, and K2 adds earlier
/// columns as further parents while the Bayesian score improves.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct BayesNet {
    /// The most parents of a column, the class included: 1, which makes it naive Bayes on bins.
    pub most_parents: usize,
    /// What every count starts at: 0.5.
    pub prior_count: f64,
}

impl Default for BayesNet {
    fn default() -> Self {
        Self { most_parents: 1, prior_count: 0.5 }
    }
}

impl Learner for BayesNet {
    type Model = Network;

    fn fit_with(&self, table: &Table, labels: &Labels, _: Context<'_>) -> Result<Network> {
        training::check_complete(table, labels)?;
        Error::check_setting(self.most_parents > 0, "most_parents", "at least 1")?;
        Error::check_setting(
            self.prior_count > 0.0 && self.prior_count.is_finite(),
            "prior_count",
            "finite and above 0",
        )?;
        let binned = discretise(table, labels, Encoding::Rows);
        let counter = Counter { settings: *self, binned: &binned, labels };
        let variables = (0..binned.len()).map(|column| counter.variable(column)).collect();
        let log_prior = labels
            .counts()
            .into_iter()
            .map(|count| (count as f64 + self.prior_count).ln())
            .collect();
        Ok(Network { log_prior, variables })
    }
}

struct Counter<'a> {
    settings: BayesNet,
    binned: &'a [Binned],
    labels: &'a Labels,
}

impl Counter<'_> {
    fn variable(&self, column: usize) -> Variable {
        let mut parents = Vec::new();
        while parents.len() + 1 < self.settings.most_parents
            && let Some(parent) = self.best_parent(column, &parents)
        {
            parents.push(parent);
        }
        let counts = self.counts(column, &parents);
        let log_likelihood =
            (&counts / &counts.sum_axis(Axis(1)).insert_axis(Axis(1))).mapv(f64::ln);
        Variable { bins: self.binned[column].bins.clone(), parents, log_likelihood }
    }

    /// The earlier column that most improves the score, if any does.
    fn best_parent(&self, column: usize, parents: &[usize]) -> Option<usize> {
        let counts = self.counts(column, parents);
        let fits = |&other: &usize| {
            !parents.contains(&other) && counts.len() * self.binned[other].bins.len() <= MOST_COUNTS
        };
        let scored =
            |other| (self.score(&self.counts(column, &[parents, &[other]].concat())), other);
        let (score, parent) =
            (0..column).filter(fits).map(scored).max_by(|a, b| a.0.total_cmp(&b.0))?;
        (score > self.score(&counts)).then_some(parent)
    }

    /// Counts by the parents' bins, the column's bin and the class.
    fn counts(&self, column: usize, parents: &[usize]) -> Array3<f64> {
        let Binned { bins, of_row } = &self.binned[column];
        let parents = parents.iter().map(|&parent| &self.binned[parent]);
        let cases = parents.clone().map(|parent| parent.bins.len()).product();
        let mut counts = Array3::from_elem(
            (cases, bins.len(), self.labels.classes()),
            self.settings.prior_count,
        );
        for (row, &bin) in of_row.iter().enumerate() {
            let case =
                case(parents.clone().map(|parent| (&parent.bins, parent.of_row[row] as usize)));
            counts[[case, bin as usize, self.labels[row]]] += 1.0;
        }
        counts
    }

    /// The log probability of the column's bins given its parents', under a Dirichlet prior.
    fn score(&self, counts: &Array3<f64>) -> f64 {
        let prior = self.settings.prior_count;
        let log_rise = |counts: &mut dyn Iterator<Item = &f64>, start: f64| -> f64 {
            counts
                .filter(|&&count| count > start)
                .map(|&count| libm::lgamma(count) - libm::lgamma(start))
                .sum()
        };
        log_rise(&mut counts.iter(), prior)
            - log_rise(&mut counts.sum_axis(Axis(1)).iter(), prior * counts.dim().1 as f64)
    }
}

/// Numbers a combination of the parents' bins.
fn case<'a>(parents: impl Iterator<Item = (&'a Bins, usize)>) -> usize {
    parents.fold(0, |case, (bins, bin)| case * bins.len() + bin)
}

/// A fitted Bayesian network.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Network {
    log_prior: Vec<f64>,
    variables: Vec<Variable>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Variable {
    bins: Bins,
    /// Those beside the class.
    parents: Vec<usize>,
    /// By the parents' bins, this column's bin and the class.
    log_likelihood: Array3<f64>,
}

impl Model for Network {
    fn probabilities(&self, table: &Table) -> Result<Array2<f64>> {
        predict::check_complete(table, self.variables.len())?;
        Ok(predict::by_row(table.rows(), self.log_prior.len(), |row, logs| {
            let row = table.row(row);
            let bin_in = |&column: &usize| {
                (&self.variables[column].bins, self.variables[column].bins.of(row[column]))
            };
            logs.copy_from_slice(&self.log_prior);
            for (Variable { bins, parents, log_likelihood }, &value) in
                self.variables.iter().zip(row)
            {
                let (case, bin) = (case(parents.iter().map(bin_in)), bins.of(value));
                logs.iter_mut()
                    .enumerate()
                    .for_each(|(class, log)| *log += log_likelihood[[case, bin, class]]);
            }
            stats::softmax(logs);
        }))
    }
}
