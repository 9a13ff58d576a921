//! Evidence from a column that is fixed for a person, but for outliers and the odd change.
//!
//! A person's density is a sum of sharp, heavy-tailed kernels on their known values. It rewards an
//! exact repeat, forgives a day of running, and keeps both values of someone who changed a setting.

use fitprint_core::{Table, stats};
use serde::{Deserialize, Serialize};

use super::{ConstantColumn, pooling::pooled, thinned};

/// The most values kept of a person, as evenly spaced ranks.
const MAX_VALUES: usize = 48;
/// A kernel's width is this, plus a share of its person's scatter.
const MIN_WIDTH: f64 = 0.0003;
const SHARE_OF_SCATTER: f64 = 0.2;
/// The cohort's scatter counts for as many of a person's own values.
const COHORT_VALUES: f64 = 3.0;
/// The share of rows that say nothing about their person. It bounds the evidence against.
const OUTLIERS: f64 = 0.02;
/// The chance that someone else has the very same value, which no number of days can rule out. It
/// bounds the evidence for.
const COINCIDENCE: f64 = 0.004;
/// People differ by at least 5%, however alike a few known ones are.
const MIN_POPULATION_SCALE: f64 = 0.05;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Constant {
    pub(super) column: usize,
    pub(super) weight: f64,
    population: Population,
    values: Vec<Vec<f64>>,
    widths: Vec<f64>,
    /// Each person's median and a width about it, for [`Constant::add_rough`].
    rough: [Vec<f32>; 2],
}

/// A probe's values, each with its density in the population.
pub(super) struct Probe(Vec<(f64, f64)>);

impl Constant {
    /// `None` if the table has no such column.
    pub(super) fn fit(
        settings: &ConstantColumn,
        table: &Table,
        people: &[Vec<usize>],
    ) -> Option<Self> {
        let column = table.names().iter().position(|name| *name == settings.name)?;
        let own: Vec<_> = people.iter().map(|rows| sorted_values(table, column, rows)).collect();
        let population = Population::of(own.concat());
        let deviations = |values: &Vec<f64>| {
            let median = stats::quantile(values, 0.5);
            values.iter().map(|value| (value - median).abs()).collect::<Vec<_>>()
        };
        let mut all: Vec<f64> =
            own.iter().filter(|values| values.len() > 1).flat_map(deviations).collect();
        let typical = if all.is_empty() { settings.scatter } else { stats::median(&mut all) };

        let (mut widths, mut rough) = (Vec::new(), [Vec::new(), Vec::new()]);
        for values in &own {
            let (median, scatter) = if values.is_empty() {
                (population.centre, population.scale)
            } else {
                let freedom = values.len() as f64 - 1.0;
                let sum =
                    freedom * stats::median(&mut deviations(values)) + COHORT_VALUES * typical;
                (stats::quantile(values, 0.5), sum / (freedom + COHORT_VALUES))
            };
            widths.push(MIN_WIDTH + SHARE_OF_SCATTER * scatter);
            rough[0].push(median as f32);
            rough[1].push((MIN_WIDTH + scatter) as f32);
        }
        Some(Self { column, weight: settings.weight, population, values: own, widths, rough })
    }

    pub(super) fn probe(&self, table: &Table, rows: &[usize]) -> Probe {
        let values = sorted_values(table, self.column, rows).into_iter();
        Probe(values.map(|value| (value, self.population.density(value))).collect())
    }

    /// The log likelihood ratio of a person against the population.
    pub(super) fn evidence(&self, probe: &Probe, person: usize) -> f64 {
        let (known, width) = (&self.values[person], self.widths[person]);
        if known.is_empty() {
            return 0.0;
        }
        let ratio = |&(value, in_population): &(f64, f64)| {
            let kernels: f64 =
                known.iter().map(|known| (width + (value - known).abs()).powi(-2)).sum();
            let density = kernels * width / (2 * known.len()) as f64;
            ((1.0 - OUTLIERS) * density / in_population + OUTLIERS).ln()
        };
        let evidence = pooled(probe.0.iter().map(ratio).sum(), probe.0.len());
        -((1.0 - COINCIDENCE) * (-evidence).exp() + COINCIDENCE).ln()
    }

    /// Adds everyone's evidence as the medians alone give it, but for a term that all share.
    pub(super) fn add_rough(&self, probe: &Probe, scores: &mut [f32]) {
        let Some(&(median, in_population)) = probe.0.get(probe.0.len() / 2) else { return };
        let (median, floor) = (median as f32, (2.0 * OUTLIERS * in_population) as f32);
        let weight = (self.weight * super::pooling::effective(probe.0.len())) as f32;
        for ((score, centre), width) in scores.iter_mut().zip(&self.rough[0]).zip(&self.rough[1]) {
            *score += weight * rough_ln(width / (width + (median - centre).abs()).powi(2) + floor);
        }
    }
}

/// The natural logarithm to within 0.06, read off the float's bits so that loops vectorise.
fn rough_ln(value: f32) -> f32 {
    (value.to_bits() as i32 - 1_f32.to_bits() as i32) as f32
        * (std::f32::consts::LN_2 / (1 << 23) as f32)
}

fn sorted_values(table: &Table, column: usize, rows: &[usize]) -> Vec<f64> {
    let mut values: Vec<f64> =
        rows.iter().map(|&row| table.row(row)[column]).filter(|value| !value.is_nan()).collect();
    stats::sort(&mut values);
    thinned(&values, MAX_VALUES).copied().collect()
}

/// Student's t with four degrees of freedom. It is smooth, so that a value which no known person
/// has speaks for a stranger.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Population {
    centre: f64,
    scale: f64,
}

impl Population {
    fn of(mut values: Vec<f64>) -> Self {
        stats::sort(&mut values);
        let [low, median, high] = [0.25, 0.5, 0.75].map(|share| stats::quantile(&values, share));
        let centre = if values.is_empty() { 0.0 } else { median };
        Self { centre, scale: ((high - low) / 1.5).max(MIN_POPULATION_SCALE) }
    }

    fn density(self, value: f64) -> f64 {
        // Past ten scales the density stays level, so that an absurd value cannot divide by zero.
        let distance = ((value - self.centre) / self.scale).abs().min(10.0);
        0.375 / self.scale * (1.0 + distance * distance / 4.0).powf(-2.5)
    }
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;
    use ndarray::array;

    use super::*;

    #[test]
    fn one_known_value_gives_the_ratio_worked_by_hand() {
        let table = Table::new(["c"], array![[-0.01], [0.01], [f64::NAN], [0.0]]).unwrap();
        let constant =
            Constant::fit(&ConstantColumn::new("c"), &table, &[vec![0], vec![1], vec![2]]).unwrap();
        let probe = constant.probe(&table, &[2, 3]);
        // A kernel of width 0.0007 at a distance of 0.01, against a population density of 7.5.
        let ratio: f64 = 0.0007 / (2.0 * 0.0107 * 0.0107) / 7.5;
        assert_abs_diff_eq!(
            constant.evidence(&probe, 0),
            -(0.996 / (0.98 * ratio + 0.02) + 0.004).ln(),
            epsilon = 1e-9
        );
        assert_eq!(constant.evidence(&probe, 2), 0.0);
    }

    #[test]
    fn the_rough_logarithm_is_close() {
        for value in [1e-6, 0.3, 1.0, 1.44, 700.0] {
            assert_abs_diff_eq!(rough_ln(value), value.ln(), epsilon = 0.06);
        }
    }
}
