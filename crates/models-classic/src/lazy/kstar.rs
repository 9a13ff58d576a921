//! K* (Cleary and Trigg 1995).

use fitprint_core::{Context, Error, Labels, Learner, Model, Result, Table};
use ndarray::Array2;
use serde::{Deserialize, Serialize};

use crate::{
    numeric::{
        bounded,
        vector::{exp, sums, widest},
    },
    predict,
    split::Ranked,
};

/// The search for a scale ends within this many rows of its goal, or after so many steps.
const TOLERANCE: f64 = 0.01;
const MOST_STEPS: usize = 40;

/// A vote of all training rows, each by the probability of being transformed into the new row.
///
/// In each column that probability falls off exponentially, at a rate found for each new value.
/// A missing value counts as an average one.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct KStar {
    /// How far a column's influence reaches, from the nearest rows (0) to all (1): 0.2.
    pub blend: f64,
    /// The slowest that influence may fall off, for each unit of a column: 0.01.
    ///
    /// WEKA behaves so, and thus looks no farther than a few hundred steps or calories. With 0, as in
    /// the paper, units do not matter, and columns of large numbers are used better.
    pub least_rate: f64,
}

impl Default for KStar {
    fn default() -> Self {
        Self { blend: 0.2, least_rate: 0.01 }
    }
}

impl Learner for KStar {
    type Model = KStarModel;

    fn fit_with(&self, table: &Table, labels: &Labels, _: Context<'_>) -> Result<KStarModel> {
        labels.check_trainable(table)?;
        table.check_finite_or_missing()?;
        Error::check_setting((0.0..=1.0).contains(&self.blend), "blend", "from 0 to 1")?;
        Error::check_setting((0.0..=1.0).contains(&self.least_rate), "least_rate", "from 0 to 1")?;
        let columns = Ranked::columns(table).into_iter().map(Column::new).collect();
        Ok(KStarModel {
            settings: *self,
            columns,
            labels: labels.as_slice().to_vec(),
            classes: labels.classes(),
        })
    }
}

/// A fitted K* model. It holds the training rows, so it is as private as they are.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct KStarModel {
    settings: KStar,
    columns: Vec<Column>,
    labels: Vec<usize>,
    classes: usize,
}

impl Model for KStarModel {
    fn probabilities(&self, table: &Table) -> Result<Array2<f64>> {
        table.check_columns(self.columns.len())?;
        table.check_finite_or_missing()?;
        Ok(predict::by_block(table.rows(), self.classes, super::BLOCK, |rows, votes| {
            let (mut costs, mut buffers) = (vec![0.0; self.labels.len()], Buffers::default());
            for (row, votes) in rows.zip(votes.chunks_mut(self.classes)) {
                costs.fill(0.0);
                for (column, &value) in self.columns.iter().zip(table.row(row)) {
                    column.add_costs(value, self.settings, &mut costs, &mut buffers);
                }
                let least = costs.iter().copied().fold(f64::INFINITY, f64::min);
                widest(
                    #[inline(always)]
                    || costs.iter_mut().for_each(|cost| *cost = exp(least - *cost)),
                );
                self.labels.iter().zip(&costs).for_each(|(&class, vote)| votes[class] += vote);
            }
        }))
    }
}

/// Equal values cost the same, so all the work is done once for each distinct one.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Column {
    ranked: Ranked,
    /// The rows with each distinct value.
    counts: Vec<f64>,
}

/// For each distinct value: how much farther it is than the nearest, and its probability.
#[derive(Default)]
struct Buffers {
    distances: Vec<f64>,
    probabilities: Vec<f64>,
}

impl Column {
    fn new(ranked: Ranked) -> Self {
        let mut counts = vec![0.0; ranked.distinct().len() + 1];
        ranked.ranks().iter().for_each(|&rank| counts[rank as usize] += 1.0);
        counts.pop();
        Self { ranked, counts }
    }

    /// Adds the negative log probability of reaching `value` from each training row.
    fn add_costs(&self, value: f64, settings: KStar, costs: &mut [f64], buffers: &mut Buffers) {
        let distinct = self.ranked.distinct();
        let (&[first, .., last], false) = (distinct, value.is_nan()) else { return };
        // Beyond the range, all distances grow alike, which changes nothing.
        let value = bounded(value.clamp(first, last));
        let above = distinct.partition_point(|&other| bounded(other) < value).max(1);
        let distance = |other: f64| (bounded(other) - value).abs();
        let nearest = distance(distinct[above - 1]).min(distance(distinct[above]));
        buffers.distances.clear();
        buffers.distances.extend(distinct.iter().map(|&other| distance(other) - nearest));

        let (rate, mean_probability) = self.rate(settings, buffers);
        buffers.distances.iter_mut().for_each(|distance| *distance *= rate);
        buffers.distances.push(-mean_probability.ln());
        for (cost, &rank) in costs.iter_mut().zip(self.ranked.ranks()) {
            *cost += buffers.distances[rank as usize];
        }
    }

    /// The rate of decay at which the effective number of rows, (Σp)² / Σp², is as `blend` asks,
    /// and the mean of p there. Newton's method on logarithms, kept inside a bracket.
    fn rate(
        &self,
        KStar { blend, least_rate }: KStar,
        Buffers { distances, probabilities }: &mut Buffers,
    ) -> (f64, f64) {
        let [rows, nearest_rows] =
            sums([&self.counts, distances], |[n, d]| [n, if d == 0.0 { n } else { 0.0 }]);
        let goal = nearest_rows + blend * (rows - nearest_rows);
        let typical = distances[distances.len() / 4].max(distances[distances.len() * 3 / 4]);
        let mut rate = least_rate.max(if typical > 1e-100 { 5.0 / typical } else { 1.0 });
        let (mut low, mut high, mut found) = (0.0, f64::INFINITY, (rate, 1.0));
        probabilities.resize(distances.len(), 0.0);
        for _ in 0..MOST_STEPS {
            let [sum, squares, sum_moment, squares_moment] = widest(
                #[inline(always)]
                || {
                    probabilities
                        .iter_mut()
                        .zip(&*distances)
                        .for_each(|(p, d)| *p = exp(-rate * d));
                    sums([&self.counts, probabilities, distances], |[n, p, d]| {
                        [n * p, n * p * p, n * p * d, n * p * p * d]
                    })
                },
            );
            let effective = sum * sum / squares;
            found = (rate, sum / rows);
            if (effective - goal).abs() <= TOLERANCE || (rate == least_rate && effective < goal) {
                break;
            }
            *(if effective > goal { &mut low } else { &mut high }) = rate;
            let slope = 2.0 * rate * (sum_moment / sum - squares_moment / squares);
            let next = rate * ((effective / goal).ln() / slope.max(1e-9)).clamp(-3.0, 3.0).exp();
            rate =
                if low < next && next < high { next } else { (low * high).sqrt() }.max(least_rate);
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use ndarray::array;

    use super::*;

    #[test]
    fn the_rate_gives_the_sphere_of_influence_worked_by_hand() {
        // With 100 rows here and 100 one away, a blend of 0.8 asks for 180 = 100 (1 + p)² / (1 + p²).
        let ranked = Ranked::new(array![0.0, 1.0].view());
        let column = Column { ranked, counts: vec![100.0, 100.0] };
        let mut costs = [0.0; 2];
        column.add_costs(
            -5.0,
            KStar { blend: 0.8, ..KStar::default() },
            &mut costs,
            &mut Buffers::default(),
        );
        approx::assert_abs_diff_eq!((costs[0] - costs[1]).exp(), 0.5, epsilon = 1e-3);
    }
}
