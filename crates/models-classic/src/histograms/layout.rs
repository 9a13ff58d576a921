use std::ops::Range;

use fitprint_core::{Error, Result};

use super::Counts;

/// The histograms of one quantity.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Shape {
    /// The number of histograms. Each is a distribution of its own: how often a context occurs is
    /// no evidence.
    pub contexts: usize,
    /// The number of bins in each.
    pub bins: usize,
    /// The standard deviation of the Gaussian that smooths them, in bins; 0 for none.
    pub blur: f32,
    /// What the quantity's evidence is multiplied by.
    pub weight: f32,
}

/// Numbers the cells of several [`Shape`]s: shape by shape, and then context by context.
#[derive(Debug, Clone)]
pub struct Layout {
    groups: Vec<Group>,
    cells: usize,
}

#[derive(Debug, Clone)]
pub(super) struct Group {
    pub(super) cells: Range<usize>,
    pub(super) bins: usize,
    pub(super) weight: f32,
    /// For each bin, the first bin that it spreads to, and the shares from there on.
    kernels: Vec<(usize, Vec<f32>)>,
}

/// A class's [`Counts`] spread over neighbouring bins, with a value for every cell.
#[derive(Debug, Clone, PartialEq)]
pub struct Smoothed {
    pub(super) counts: Vec<f32>,
    pub(super) samples: f32,
}

impl Layout {
    /// Lays the shapes out in order.
    ///
    /// # Errors
    /// If a shape has no bins or a blur or weight that is negative or not finite, or there are
    /// more than [`Counts::MAX_CELLS`] cells.
    pub fn new(shapes: impl IntoIterator<Item = Shape>) -> Result<Self> {
        let mut layout = Self { groups: Vec::new(), cells: 0 };
        for Shape { contexts, bins, blur, weight } in shapes {
            let end = contexts.saturating_mul(bins).saturating_add(layout.cells);
            let fits = contexts > 0 && bins > 0 && end <= Counts::MAX_CELLS;
            Error::check_setting(fits, "bins", "at least 1, and at most 65,536 over all contexts")?;
            for (name, value) in [("blur", blur), ("weight", weight)] {
                Error::check_setting((0.0..f32::INFINITY).contains(&value), name, "0 or more")?;
            }
            let kernels = (0..bins).map(|bin| kernel(bin, bins, blur)).collect();
            layout.groups.push(Group { cells: layout.cells..end, bins, weight, kernels });
            layout.cells = end;
        }
        Ok(layout)
    }

    /// The number of cells.
    pub fn cells(&self) -> usize {
        self.cells
    }

    /// Whether counts from outside, such as deserialised ones, are fit for this layout.
    pub fn admits(&self, counts: &Counts) -> bool {
        counts.iter().is_sorted_by(|a, b| a.0 < b.0)
            && counts
                .iter()
                .all(|(cell, count)| cell < self.cells && (0.0..f32::INFINITY).contains(&count))
    }

    /// Prepares a class from its counts, and the number of independent samples that they add up.
    pub fn smooth(&self, counts: &Counts, samples: f32) -> Smoothed {
        Smoothed { counts: self.spread(counts), samples }
    }

    /// Spreads each count within its histogram, whose total stays the same.
    pub(super) fn spread(&self, counts: &Counts) -> Vec<f32> {
        let mut smoothed = vec![0.0; self.cells];
        let mut counts = counts.iter().peekable();
        for group in &self.groups {
            while let Some((cell, count)) = counts.next_if(|&(cell, _)| cell < group.cells.end) {
                let histogram = group.histogram_of(cell).start;
                let (first, shares) = &group.kernels[cell - histogram];
                for (sum, share) in smoothed[histogram + first..].iter_mut().zip(shares) {
                    *sum += count * share;
                }
            }
        }
        smoothed
    }

    pub(super) fn groups(&self) -> &[Group] {
        &self.groups
    }

    /// The cells of each histogram.
    pub(super) fn histograms(&self) -> impl Iterator<Item = Range<usize>> {
        self.groups.iter().flat_map(|Group { cells, bins, .. }| {
            cells.clone().step_by(*bins).map(move |first| first..first + bins)
        })
    }
}

impl Group {
    /// The cells of the histogram that holds `cell`.
    pub(super) fn histogram_of(&self, cell: usize) -> Range<usize> {
        let first = cell - (cell - self.cells.start) % self.bins;
        first..first + self.bins
    }
}

fn kernel(bin: usize, bins: usize, blur: f32) -> (usize, Vec<f32>) {
    let reach = ((3.5 * blur).ceil() as usize).min(bins);
    let reached = bin.saturating_sub(reach)..bins.min(bin + reach + 1);
    let height = |other: usize| match other.abs_diff(bin) {
        0 => 1.0,
        distance => (-0.5 * (distance as f32 / blur).powi(2)).exp(),
    };
    let total: f32 = reached.clone().map(height).sum();
    (reached.start, reached.map(|other| height(other) / total).collect())
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;

    use super::*;

    const SHAPE: Shape = Shape { contexts: 2, bins: 2, blur: 1.0, weight: 1.0 };

    #[test]
    fn a_count_spreads_within_its_own_histogram() {
        let layout = Layout::new([SHAPE, Shape { contexts: 1, blur: 0.0, ..SHAPE }]).unwrap();
        let smoothed = layout.spread(&Counts::from_dense(&[0.0, 0.0, 2.0, 0.0, 3.0, 0.0]));
        let kept = 2.0 / (1.0 + (-0.5f32).exp());
        assert_abs_diff_eq!(smoothed[..], [0.0, 0.0, kept, 2.0 - kept, 3.0, 0.0], epsilon = 1e-6);
    }

    #[test]
    fn what_does_not_fit_is_refused() {
        for shape in [
            Shape { bins: 0, ..SHAPE },
            Shape { bins: 40_000, ..SHAPE },
            Shape { blur: f32::NAN, ..SHAPE },
        ] {
            assert!(Layout::new([shape]).is_err(), "{shape:?}");
        }
        let layout = Layout::new([SHAPE]).unwrap();
        assert!(layout.admits(&Counts::from_dense(&[1.0; 4])));
        assert!(!layout.admits(&Counts::from_dense(&[1.0; 5])));
    }
}
