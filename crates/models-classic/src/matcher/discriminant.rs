//! Evidence from the mean of a probe's rows, by probabilistic linear discriminant analysis
//! (Ioffe 2006).
//!
//! Rows are projected on axes along which one person's vary independently and by 1, and people
//! differ most. Beyond the paper, both covariances are shrunk, so that one row a person will do, and
//! a person's mean may drift between their template and the probe.

use fitprint_core::{Error, Result, Scaler, Table, stats};
use linfa_linalg::{
    cholesky::Cholesky,
    eigh::{EigSort, EighInto},
    triangular::{SolveTriangular, UPLO},
};
use ndarray::{Array1, Array2, ArrayViewMut1, Axis, s};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::gallery::Behaviour;

const MAX_AXES: usize = 64;
const ROUGH_AXES: usize = 32;
/// Values are held within this many standard deviations.
const CLIP: f64 = 2.5;
/// The share of a column's variance taken to lie within a person, until the rows show otherwise.
const PRIOR_WITHIN: f64 = 0.7;
/// How much of each correlation within a person is disbelieved.
const SHRINK_WITHIN: f64 = 0.05;
/// How far the variances between people are pulled toward their mean.
const SHRINK_BETWEEN: f64 = 0.3;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Discriminant {
    standard: Standard,
    /// Axes by columns.
    projection: Array2<f64>,
    /// The variance between people along each axis.
    between: Vec<f64>,
    /// For each person and axis, the mean to expect of them and its variance.
    expected: Array2<[f32; 2]>,
    /// The number of rows that a person usually has.
    usual_rows: usize,
    /// The leading axes by people, shrunk, for [`Discriminant::add_rough`].
    rough: Array2<f32>,
}

/// The mean of a probe's rows along each axis.
pub(super) struct Probe {
    mean: Array1<f64>,
    /// The variance of that mean about its person's.
    noise: f64,
    log_density_in_population: f64,
}

impl Probe {
    /// Its log density, but for a constant, given each axis's expected mean and its variance.
    fn log_density(&self, expected: impl Iterator<Item = [f32; 2]>) -> f64 {
        let (mut squares, mut volume) = (0.0, 1.0);
        for ([mean, variance], seen) in expected.zip(&self.mean) {
            let variance = f64::from(variance) + self.noise;
            squares += (seen - f64::from(mean)).powi(2) / variance;
            volume *= variance;
        }
        -0.5 * (squares + volume.ln())
    }
}

impl Discriminant {
    pub(super) fn fit(table: &Table, behaviour: &Behaviour<'_>) -> Result<Self> {
        let standard = Standard::fit(table, behaviour);
        let mut means = Array2::zeros((behaviour.people.len(), behaviour.columns.len()));
        let own: Vec<_> =
            behaviour.people.par_iter().map(|rows| standard.mean(table, rows)).collect();
        means.rows_mut().into_iter().zip(own).for_each(|(mut row, mean)| row.assign(&mean));
        let rows: Vec<usize> = behaviour.people.iter().map(Vec::len).collect();

        let lower =
            within(table, behaviour, &standard, &means).cholesky().map_err(Error::learner)?;
        let whitened =
            lower.solve_triangular(&means.t().to_owned(), UPLO::Lower).map_err(Error::learner)?;
        let (variances, axes) = principal_axes(&whitened)?;
        let projection = lower.t().solve_triangular(&axes, UPLO::Upper).map_err(Error::learner)?;
        let projection = projection.t().as_standard_layout().into_owned();

        // Half of what the rows' own noise adds to the spread of the means is taken off.
        let noise = 0.5
            * stats::mean(&rows.iter().map(|&count| 1.0 / count.max(1) as f64).collect::<Vec<_>>());
        let typical =
            (variances.iter().sum::<f64>() / behaviour.columns.len() as f64 - noise).max(0.0);
        let shrunk = |variance: &f64| {
            (1.0 - SHRINK_BETWEEN) * (variance - noise).max(0.0)
                + SHRINK_BETWEEN * 0.5 * typical
                + 1e-3
        };
        let between: Vec<f64> = variances.iter().take(axes.ncols()).map(shrunk).collect();

        let means = means.dot(&projection.t());
        let expected = Array2::from_shape_fn(means.dim(), |(person, axis)| {
            let (between, rows) = (between[axis], rows[person]);
            [trust(between, rows) * means[[person, axis]], spread(between, rows)]
                .map(|it| it as f32)
        });
        let leading = (between.len().min(ROUGH_AXES), rows.len());
        let rough = Array2::from_shape_fn(leading, |(axis, person)| expected[[person, axis]][0]);
        let usual_rows = rows.iter().sum::<usize>().div_ceil(rows.len());
        Ok(Self { standard, projection, between, expected, usual_rows, rough })
    }

    /// There is at least one row.
    pub(super) fn probe(&self, table: &Table, rows: &[usize]) -> Probe {
        let mean = self.projection.dot(&self.standard.mean(table, rows));
        let mut probe =
            Probe { mean, noise: 1.0 / rows.len() as f64, log_density_in_population: 0.0 };
        probe.log_density_in_population =
            probe.log_density(self.between.iter().map(|&between| [0.0, spread(between, 0) as f32]));
        probe
    }

    /// The log likelihood ratio of a person against the population.
    pub(super) fn evidence(&self, probe: &Probe, person: usize) -> f64 {
        probe.log_density(self.expected.row(person).into_iter().copied())
            - probe.log_density_in_population
    }

    /// Adds everyone's evidence along the leading axes, but for a term that all share.
    pub(super) fn add_rough(&self, probe: &Probe, weight: f64, scores: &mut [f32]) {
        for ((people, &between), &seen) in
            self.rough.rows().into_iter().zip(&self.between).zip(&probe.mean)
        {
            let (seen, factor) = (
                seen as f32,
                (0.5 * weight / (spread(between, self.usual_rows) + probe.noise)) as f32,
            );
            ArrayViewMut1::from(&mut *scores)
                .zip_mut_with(&people, |score, known| *score -= factor * (seen - known).powi(2));
        }
    }
}

/// The variance by which a person's mean wanders from one period to another.
fn drift(between: f64) -> f64 {
    0.05 + 0.1 * between
}

/// The share of a mean of so many rows that is the person, and not chance.
fn trust(between: f64, rows: usize) -> f64 {
    between * rows as f64 / ((between + drift(between)) * rows as f64 + 1.0)
}

/// The variance of a person's later mean about the one expected from so many rows.
fn spread(between: f64, rows: usize) -> f64 {
    between * (1.0 - trust(between, rows)) + drift(between)
}

/// The covariance of one person's rows, pooled over people.
fn within(
    table: &Table,
    behaviour: &Behaviour<'_>,
    standard: &Standard,
    means: &Array2<f64>,
) -> Array2<f64> {
    let columns = behaviour.columns.len();
    let (mut residuals, mut freedom) = (Array2::zeros((behaviour.sample.len(), columns)), 0.0);
    for (mut residual, &(person, row)) in residuals.rows_mut().into_iter().zip(&behaviour.sample) {
        residual.assign(&(standard.mean(table, &[row]) - means.row(person)));
        freedom += 1.0 - 1.0 / behaviour.people[person].len() as f64;
    }
    let mut covariance = residuals.t().dot(&residuals);
    let prior_rows = columns as f64;
    for ((a, b), cell) in covariance.indexed_iter_mut() {
        let sum =
            if a == b { *cell + prior_rows * PRIOR_WITHIN } else { *cell * (1.0 - SHRINK_WITHIN) };
        *cell = sum / (freedom + prior_rows);
    }
    covariance
}

/// The variances of points (columns) along all their principal axes, greatest first, and the leading
/// axes as columns.
fn principal_axes(points: &Array2<f64>) -> Result<(Vec<f64>, Array2<f64>)> {
    let (dimensions, count) = points.dim();
    let centred = points - &(points.sum_axis(Axis(1)) / count as f64).insert_axis(Axis(1));
    // The two products have the same non-zero eigenvalues, so the smaller one will do.
    let is_wide = count >= dimensions;
    let product = if is_wide { centred.dot(&centred.t()) } else { centred.t().dot(&centred) };
    let (squares, vectors) = product.eigh_into().map_err(Error::learner)?.sort_eig_desc();
    let kept = squares.iter().take(MAX_AXES).take_while(|&&square| square > 1e-9).count();
    let vectors = vectors.slice(s![.., ..kept]);
    let axes = if is_wide {
        vectors.to_owned()
    } else {
        centred.dot(&vectors) / squares.slice(s![..kept]).sqrt()
    };
    Ok((squares.iter().map(|square| square / (count - 1) as f64).collect(), axes))
}

/// Scales and clips columns, counts a missing value as usual, and takes off the occasion's mean.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Standard {
    columns: Vec<usize>,
    scaler: Scaler,
    occasion: Option<usize>,
    offsets: [Array1<f64>; 2],
}

impl Standard {
    fn fit(table: &Table, behaviour: &Behaviour<'_>) -> Self {
        let sample: Vec<usize> = behaviour.sample.iter().map(|&(_, row)| row).collect();
        let mut standard = Self {
            columns: behaviour.columns.to_vec(),
            scaler: Scaler::standard(table.select(&sample).values()),
            occasion: behaviour.occasion,
            offsets: [(); 2].map(|()| Array1::zeros(behaviour.columns.len())),
        };
        standard.offsets = [0, 1].map(|occasion| {
            let rows: Vec<usize> = sample
                .iter()
                .copied()
                .filter(|&row| standard.occasion_of(table.row(row)) == occasion)
                .collect();
            // A handful of rows would bring more noise than they take off.
            standard.mean(table, if rows.len() >= 20 { &rows } else { &sample })
        });
        standard
    }

    fn occasion_of(&self, row: &[f64]) -> usize {
        self.occasion.is_some_and(|column| row[column] > 0.5).into()
    }

    /// The mean of the rows in standard form; zero if there are none.
    fn mean(&self, table: &Table, rows: &[usize]) -> Array1<f64> {
        let mut sum = Array1::zeros(self.columns.len());
        for row in rows.iter().map(|&row| table.row(row)) {
            for ((sum, &column), offset) in
                sum.iter_mut().zip(&self.columns).zip(&self.offsets[self.occasion_of(row)])
            {
                let scaled = self.scaler.scale(column, row[column]).clamp(-CLIP, CLIP);
                *sum += if scaled.is_nan() { 0.0 } else { scaled } - offset;
            }
        }
        sum / rows.len().max(1) as f64
    }
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;

    use super::*;

    #[test]
    fn principal_axes_satisfy_their_equation_for_few_points_and_many() {
        for count in [3, 9] {
            let points = Array2::from_shape_fn((5, count), |(a, b)| {
                ((a * a + 3 * b + a * b * b) % 7) as f64
            });
            let centred = &points - &points.mean_axis(Axis(1)).unwrap().insert_axis(Axis(1));
            let covariance = centred.dot(&centred.t()) / (count - 1) as f64;
            let (variances, axes) = principal_axes(&points).unwrap();
            assert_abs_diff_eq!(
                variances.iter().sum::<f64>(),
                covariance.diag().sum(),
                epsilon = 1e-9
            );
            for (axis, variance) in axes.columns().into_iter().zip(variances) {
                assert_abs_diff_eq!(axis.dot(&axis), 1.0, epsilon = 1e-9);
                assert!(
                    (covariance.dot(&axis) - variance * &axis)
                        .iter()
                        .all(|error| error.abs() < 1e-9)
                );
            }
        }
    }
}
