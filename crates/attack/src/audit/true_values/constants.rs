//! Is a person's stride or resting rate in the release?
//!
//! Both repeat to a fraction of a per cent, so they make a spike in the release's distribution.
//! That shows who took part, even where days were cut up and no record resembles a true one.

use fitprint_core::stats;
use fitprint_features::{Constant, Featuriser, Part};
use fitprint_windowing::Window;

use super::membership::Test;
use crate::Result;
use crate::audit::case::{Case, Side};

/// The relative half-widths of a spike, and of its surroundings.
const SPIKE: f64 = 0.002;
const AROUND: f64 = 0.05;
/// If nobody is known to be absent, the targets' constants stand in for them, moved by so much.
const SHIFTS: [f64; 4] = [-0.02, -0.01, 0.01, 0.02];

/// A test for each constant that both sides have. `absent` are held-out ids.
pub(super) fn tests(case: &Case<'_>, absent: &[usize]) -> Result<Vec<Test>> {
    let features = case.features.clone().only(Part::Constants);
    let names = features.names();
    let place = |constant: Constant| names.iter().position(|name| name == constant.column());
    let columns: Vec<usize> =
        [Constant::Stride, Constant::Floor].into_iter().filter_map(place).collect();
    if columns.is_empty() {
        return Ok(Vec::new());
    }
    let sorted = |days: &[Window<'_>]| -> Result<Vec<Vec<f64>>> {
        let table = features.table(days)?;
        let of_column = |&column: &usize| {
            let mut values = table.values().column(column).to_vec();
            values.retain(|value| value.is_finite());
            stats::sort(&mut values);
            values
        };
        Ok(columns.iter().map(of_column).collect())
    };
    let of_each = |side: &Side<'_>, ids: &[usize]| -> Result<Vec<_>> {
        ids.iter().map(|&id| sorted(side.days_of(id))).collect()
    };
    let members = of_each(&case.original, &case.targets)?;
    let absent = case.held_out.as_ref().map_or(Ok(Vec::new()), |side| of_each(side, absent))?;

    let test = |(at, released): (usize, &Vec<f64>)| {
        let median =
            |own: &Vec<Vec<f64>>| (!own[at].is_empty()).then(|| stats::quantile(&own[at], 0.5));
        let members: Vec<(usize, f64)> = case
            .targets
            .iter()
            .zip(&members)
            .filter_map(|(&id, own)| Some((id, median(own)?)))
            .collect();
        let mut others: Vec<f64> = absent.iter().filter_map(median).collect();
        if others.is_empty() {
            others.extend(members.iter().flat_map(|member| SHIFTS.map(|shift| member.1 + shift)));
        }
        Test {
            members: members.into_iter().map(|(id, value)| (id, spike(released, value))).collect(),
            others: others.into_iter().map(|value| spike(released, value)).collect(),
        }
    };
    Ok(sorted(case.release.days.as_slice())?.iter().enumerate().map(test).collect())
}

/// The share of the ascending logarithms around `value` that are right at it.
fn spike(sorted: &[f64], value: f64) -> f64 {
    let within = |reach: f64| {
        let below = |bound: f64| sorted.partition_point(|&held| held < bound);
        (below(value + reach) - below(value - reach)) as f64
    };
    within(SPIKE) / within(AROUND).max(1.0)
}
