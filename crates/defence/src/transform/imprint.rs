//! The attacker who knows that a release was drawn from a model, and tests days against that model.
//!
//! No released day need be near a true one. But chance correlations of the days that the model was
//! fitted to live on in the release, and those days fit them better than other days do.

use ndarray::{Array1, Array2, Axis, concatenate, s};
use rayon::prelude::*;

use super::copula::normal_scores;
use super::factor::{covariance_factor, whiten};
use super::synthesis::Layout;
use crate::days::Days;

/// For each of some sets of true days, a score for each day that is higher if the release was made
/// from it. `None` if they lack the release's grid or channels.
pub(crate) fn imprint<const N: usize>(release: &Days, tried: [&Days; N]) -> Option<[Vec<f32>; N]> {
    let alike =
        |days: &&Days| days.interval == release.interval && days.channels == release.channels;
    (tried.iter().all(alike) && release.cells() <= super::MOST_MODELLED_CELLS).then_some(())?;
    let layout = Layout::fit(release);
    let parts: Vec<Array2<f32>> =
        [release].into_iter().chain(tried).map(|days| layout.encode(days)).collect();
    let mut all = concatenate(Axis(1), &Vec::from_iter(parts.iter().map(Array2::view))).ok()?;
    all.outer_iter_mut().into_par_iter().for_each(normal_scores);
    let (released, tried_days) = all.view().split_at(Axis(1), release.rows.len());

    // Against the same distance with the fine structure smoothed away, since odd days fit nothing.
    let [sharp, smooth] = [1e-3, 0.5].map(|ridge| {
        let mut points = tried_days.as_standard_layout().into_owned();
        whiten(&covariance_factor(released, ridge, |_, _, _| true), &mut points);
        points.pow2().sum_axis(Axis(0))
    });
    let scores: Array1<f32> = -sharp / smooth.mapv(|distance| distance.max(1e-6));
    let mut end = 0;
    Some(tried.map(|days| {
        end += days.rows.len();
        scores.slice(s![end - days.rows.len()..end]).to_vec()
    }))
}
