//! Tells a copy from a chance neighbour, with no data that is known to be absent.
//!
//! Around a point that has no copy, `k` times the logarithm of the ratio of the (k+1)th to the kth
//! neighbour's distance has the same distribution for every `k` (Levina and Bickel 2004). So the
//! later gaps show what the first would look like by chance, and a copy makes the first stand out.

use fitprint_core::stats;

use super::nearest::Neighbours;

/// How many standard errors above chance the outstanding gaps must number.
const SIGNIFICANT: f64 = 3.5;

/// The first three gaps around a point, relative to the mean of the rest.
#[derive(Debug, Clone, Copy)]
pub(super) struct Gaps {
    pub(super) first: f64,
    pub(super) by_chance: [f64; 2],
}

impl Gaps {
    /// `None` with fewer than six neighbours. No squared distance counts as under `resolution`.
    pub(super) fn of(found: &Neighbours, resolution: f64) -> Option<Self> {
        let logs: Vec<f64> = found.distances().map(|squared| (squared + resolution).ln()).collect();
        let gaps: Vec<f64> =
            logs.windows(2).zip(1..).map(|(w, k)| f64::from(k) * (w[1] - w[0])).collect();
        let [first, second, third, ref rest @ ..] = gaps[..] else { return None };
        let unit = stats::mean(rest).max(1e-6);
        (rest.len() >= 2)
            .then(|| Self { first: first / unit, by_chance: [second / unit, third / unit] })
    }
}

/// The probability that each point is a copy of its nearest neighbour, or `None` if no more of
/// them stand out than would by chance.
pub(super) fn copies(gaps: &[Gaps]) -> Option<Vec<f64>> {
    let mut firsts: Vec<f64> = gaps.iter().map(|gaps| gaps.first).collect();
    let mut by_chance: Vec<f64> = gaps.iter().flat_map(|gaps| gaps.by_chance).collect();
    stats::sort(&mut firsts);
    stats::sort(&mut by_chance);
    let above = |sorted: &[f64], bar: f64| {
        1.0 - sorted.partition_point(|&gap| gap <= bar) as f64 / sorted.len() as f64
    };
    let excesses = by_chance.iter().filter_map(|&bar| {
        let (seen, expected) = (above(&firsts, bar), above(&by_chance, bar));
        let pooled = (seen + 2.0 * expected) / 3.0;
        let error = (pooled * (1.0 - pooled) * 1.5 / gaps.len() as f64).sqrt();
        (seen - expected > SIGNIFICANT * error).then_some((seen - expected, seen, bar))
    });
    let (excess, seen, bar) = excesses.max_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(gaps.iter().map(|gaps| if gaps.first > bar { excess / seen } else { 0.0 }).collect())
}
