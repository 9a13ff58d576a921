//! Sequential minimal optimisation (Platt 1998), in the second modification of Keerthi et al. (2001).

use fitprint_core::{Context, Error, Labels, Learner, Result, Scaler, Table};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Decision, LinearModel, pairs};
use crate::numeric::{
    Design, Linear,
    vector::{dot, sums, widest},
};

/// A linear support vector machine for each two classes, on columns scaled to 0..1.
///
/// A class's probability is its share of the machines' votes.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Smo {
    /// The cost C of a row inside the margin: 1.
    pub cost: f64,
    /// How far the conditions for an optimum may be missed: 0.001.
    pub tolerance: f64,
}

impl Default for Smo {
    fn default() -> Self {
        Self { cost: 1.0, tolerance: 1e-3 }
    }
}

impl Learner for Smo {
    type Model = LinearModel;

    fn fit_with(&self, table: &Table, labels: &Labels, _: Context<'_>) -> Result<LinearModel> {
        Error::check_setting(
            self.cost > 0.0 && self.cost.is_finite(),
            "cost",
            "finite and above 0",
        )?;
        Error::check_setting(
            (1e-9..1.0).contains(&self.tolerance),
            "tolerance",
            "at least 1e-9 and below 1",
        )?;
        let scaler = Some(Scaler::unit_range(table.values()));
        LinearModel::fit(table, labels, scaler, Decision::Votes, |design, labels| {
            let rows = labels.rows_by_class();
            let pairs: Vec<_> =
                pairs(rows.len()).map(|pair| pair.map(|class| rows[class].as_slice())).collect();
            Ok(Linear(
                pairs
                    .into_par_iter()
                    .map(|rows| Machine::new(*self, design, rows).solve())
                    .collect(),
            ))
        })
    }
}

/// A training row, and its multiplier times its sign, which lies in `low..=high`.
struct Point<'a> {
    values: &'a [f64],
    sign: f64,
    multiplier: f64,
    low: f64,
    high: f64,
}

impl Point<'_> {
    fn can_rise(&self) -> bool {
        self.multiplier < self.high
    }

    fn can_fall(&self) -> bool {
        self.multiplier > self.low
    }
}

/// A point's place, and its output less its sign.
#[derive(Clone, Copy)]
struct Extreme {
    place: usize,
    error: f64,
}

struct Machine<'a> {
    tolerance: f64,
    points: Vec<Point<'a>>,
    weights: Vec<f64>,
    /// The places of the multipliers that are at neither bound.
    free: Vec<usize>,
    /// The least error seen among points that can rise, and the greatest among those that can fall.
    /// At the optimum the first is not below the second.
    least: Extreme,
    greatest: Extreme,
}

impl<'a> Machine<'a> {
    fn new(settings: Smo, design: &'a Design, [negative, positive]: [&[usize]; 2]) -> Self {
        let columns = design.width() - 1;
        let mut rows: Vec<(usize, f64)> = negative
            .iter()
            .map(|&row| (row, -1.0))
            .chain(positive.iter().map(|&row| (row, 1.0)))
            .collect();
        rows.sort_by_key(|&(row, _)| row);
        let point = |(row, sign): (usize, f64)| {
            let bound = sign * settings.cost;
            Point {
                values: &design.row(row)[..columns],
                sign,
                multiplier: 0.0,
                low: bound.min(0.0),
                high: bound.max(0.0),
            }
        };
        Self {
            tolerance: settings.tolerance,
            points: rows.into_iter().map(point).collect(),
            weights: vec![0.0; columns],
            free: Vec::new(),
            least: Extreme { place: 0, error: f64::INFINITY },
            greatest: Extreme { place: 0, error: f64::NEG_INFINITY },
        }
    }

    /// The weights, then the intercept.
    fn solve(mut self) -> Vec<f64> {
        widest(
            #[inline(always)]
            || {
                while self.sweep() {
                    while self.step() {}
                }
            },
        );
        self.weights.push(-self.least.error.midpoint(self.greatest.error));
        self.weights
    }

    /// Tries a step at each point, and says whether any was taken.
    #[inline(always)]
    fn sweep(&mut self) -> bool {
        let mut changed = false;
        for place in 0..self.points.len() {
            self.examine(place);
            changed |= self.step();
        }
        changed
    }

    #[inline(always)]
    fn examine(&mut self, place: usize) {
        let point = &self.points[place];
        let error = dot(&self.weights, point.values) - point.sign;
        if point.can_rise() && error < self.least.error {
            self.least = Extreme { place, error };
        }
        if point.can_fall() && error > self.greatest.error {
            self.greatest = Extreme { place, error };
        }
    }

    /// Optimises the two extreme points together, unless they are within the tolerance.
    #[inline(always)]
    fn step(&mut self) -> bool {
        let gap = self.greatest.error - self.least.error;
        if gap <= 2.0 * self.tolerance {
            return false;
        }
        let pair = [self.least.place, self.greatest.place];
        let [rising, falling] =
            self.points.get_disjoint_mut(pair).expect("the errors differ, so the points do");
        let [distance] = sums([rising.values, falling.values], |[a, b]| [(a - b) * (a - b)]);
        let (room_above, room_below) =
            (rising.high - rising.multiplier, falling.multiplier - falling.low);
        let shift = (gap / distance).min(room_above).min(room_below);
        // A multiplier within rounding of its bound must land on it exactly.
        rising.multiplier =
            if room_above - shift < 1e-12 { rising.high } else { rising.multiplier + shift };
        falling.multiplier =
            if room_below - shift < 1e-12 { falling.low } else { falling.multiplier - shift };
        for ((weight, a), b) in self.weights.iter_mut().zip(rising.values).zip(falling.values) {
            *weight += shift * (a - b);
        }

        self.free.retain(|place| !pair.contains(place));
        self.free.extend(pair);
        (self.least.error, self.greatest.error) = (f64::INFINITY, f64::NEG_INFINITY);
        for index in 0..self.free.len() {
            self.examine(self.free[index]);
        }
        self.free.retain(|&place| self.points[place].can_rise() && self.points[place].can_fall());
        true
    }
}
