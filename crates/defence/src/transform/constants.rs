//! Removes or blurs the two constants that a tracker takes from its wearer's profile.

use fitprint_core::{Channel, stats};
use ndarray::{Zip, s};
use rand::{RngExt, rngs::StdRng};
use rand_distr::StandardNormal;

use crate::days::{Days, present, sum};

/// The share of cells taken to be spent at rest.
const AT_REST: f64 = 0.1;

/// Distance is computed afresh, as rescaling it would keep how a person's stride grows with pace.
/// It is missing where steps are.
pub(super) fn common_stride(mut days: Days) -> Days {
    let Some((steps, distance)) = days.place(Channel::Steps).zip(days.place(Channel::Distance))
    else {
        return days;
    };
    let (steps, mut distance) =
        days.values.multi_slice_mut((s![.., steps, ..], s![.., distance, ..]));
    let (taken, covered) = Zip::from(&steps).and(&distance).fold((0.0, 0.0), |sums, &n, &m| {
        if (n + m).is_nan() { sums } else { (sums.0 + f64::from(n), sums.1 + f64::from(m)) }
    });
    let stride = (covered / taken) as f32;
    distance.zip_mut_with(&steps, |distance, steps| *distance = steps * stride);
    days.settle()
}

/// A tracker's calories are a multiple of the resting rate at any effort, so one factor does it.
pub(super) fn common_resting_rate(mut days: Days) -> Days {
    let Some(calories) = days.place(Channel::Calories) else { return days };
    let floor = |rows: std::ops::Range<usize>| {
        let cells = days.values.slice(s![rows.clone(), calories, ..]);
        let mut burnt: Vec<f64> = present(cells).filter(|&kcal| kcal > 0.0).collect();
        stats::sort(&mut burnt);
        (!burnt.is_empty()).then(|| (rows, stats::quantile(&burnt, AT_REST)))
    };
    let (ids, floors): (Vec<_>, Vec<f64>) = days.by_id().filter_map(floor).unzip();
    let common = stats::mean(&floors);
    for (rows, own) in ids.into_iter().zip(floors) {
        let factor = (common / own) as f32;
        days.values.slice_mut(s![rows, calories, ..]).mapv_inplace(|kcal| kcal * factor);
    }
    days.settle()
}

/// Scales each id's distance and calories by a few per cent at random, keeping the cohort's means.
///
/// A distribution learned from the true values would have a spike at each person's stride and
/// resting rate, and so show who took part.
pub(super) fn blurred(days: &Days, generator: &mut StdRng) -> Days {
    let mut blurred = days.clone();
    for (channel, spread) in [(Channel::Distance, 0.015), (Channel::Calories, 0.03)] {
        let Some(place) = days.place(channel) else { continue };
        let mut values = blurred.values.slice_mut(s![.., place, ..]);
        let before = sum(&values).0;
        for rows in days.by_id() {
            let factor = (spread * generator.sample::<f32, _>(StandardNormal)).exp();
            values.slice_mut(s![rows, ..]).mapv_inplace(|value| value * factor);
        }
        values *= (before / sum(&values).0.max(1e-9)) as f32;
    }
    blurred
}
