use super::{Counts, Layout, Query, Ratios, Smoothed};

/// In each of a class's histograms, the background's shape counts for as much as this.
const PRIOR_COUNT: f32 = 4.0;
/// The share of the time that a well-known class looks like its histograms. For the rest it looks
/// like the background, which bounds what one cell can hold against it.
const TYPICAL: f32 = 0.85;
/// A flat histogram stands for the classes never seen, and counts as this many.
const UNSEEN_CLASSES: f32 = 0.25;
/// The distinctiveness at which the evidence of one shape is halved.
const HALVING: f32 = 2.0;
/// The distinctiveness of a whole query beyond which its evidence grows no further.
const MOST_DISTINCTIVE: f32 = 20.0;

/// What the histograms of any class look like: the mean of some, each counting the same.
#[derive(Debug, Clone)]
pub struct Background<'a> {
    layout: &'a Layout,
    /// One over each cell's share of its histogram.
    rarity: Vec<f32>,
}

impl<'a> Background<'a> {
    /// Pools classes that `layout` has smoothed.
    pub fn new<'c>(layout: &'a Layout, classes: impl IntoIterator<Item = &'c Smoothed>) -> Self {
        let mut pooled = vec![0.0; layout.cells()];
        for Smoothed { counts: class, .. } in classes {
            for cells in layout.histograms() {
                let counts = &class[cells.clone()];
                let scale = per_count(counts);
                pooled[cells].iter_mut().zip(counts).for_each(|(sum, count)| *sum += count * scale);
            }
        }
        for cells in layout.histograms() {
            let sums = &mut pooled[cells];
            let total = sums.iter().sum::<f32>() + UNSEEN_CLASSES;
            let flat = UNSEEN_CLASSES / sums.len() as f32;
            sums.iter_mut().for_each(|sum| *sum = total / (*sum + flat));
        }
        Self { layout, rarity: pooled }
    }

    /// How much likelier each cell is in a class than in the background.
    ///
    /// A histogram that the class has no counts in says exactly nothing. Those of a class with few
    /// samples say less, since its next sample may well be unlike them.
    pub fn ratios(&self, Smoothed { counts: class, samples }: &Smoothed) -> Ratios {
        let trust = TYPICAL * samples / (samples + 1.0);
        let mut ratios = Ratios::neutral(class.len());
        for cells in self.layout.histograms() {
            let counts = &class[cells.clone()];
            if counts.iter().any(|&count| count > 0.0) {
                let scale = per_count(counts);
                let log_ratio = |cell, count| self.log_ratio(cell, count, scale, trust);
                let of_empty = log_ratio(cells.start, 0.0);
                for (cell, &count) in cells.zip(counts) {
                    ratios.set(cell, if count > 0.0 { log_ratio(cell, count) } else { of_empty });
                }
            }
        }
        ratios
    }

    /// Weighs the counts of one sample, to be matched against any class.
    ///
    /// The counts of a shape depend on each other, so `n` of them weigh about `n^⅔`. They weigh
    /// less the more distinctive they are, which is the evidence that they would give for a class
    /// made of themselves: an odd sample favours the nearest class strongly, be it near or not.
    pub fn query(&self, counts: &Counts) -> Query {
        let own = self.layout.spread(counts);
        let mut weights: Vec<(usize, f32)> = counts.iter().collect();
        let mut rest = weights.as_mut_slice();
        let mut total_distinctiveness = 0.0;
        for group in self.layout.groups() {
            let held = rest.partition_point(|&(cell, _)| cell < group.cells.end);
            let entries = rest.split_off_mut(..held).unwrap_or_default();
            let tempering =
                (1.0 + entries.iter().map(|(_, count)| count).sum::<f32>()).cbrt().recip();

            let (mut own_evidence, mut end, mut scale) = (0.0, 0, 0.0);
            for &(cell, count) in &*entries {
                if cell >= end {
                    let cells = group.histogram_of(cell);
                    (end, scale) = (cells.end, per_count(&own[cells]));
                }
                own_evidence += count * self.log_ratio(cell, own[cell], scale, TYPICAL);
            }
            let distinctiveness = (tempering * own_evidence).max(0.0);
            let weight = group.weight / (1.0 + distinctiveness / HALVING);
            entries.iter_mut().for_each(|(_, count)| *count *= weight * tempering);
            total_distinctiveness += weight * distinctiveness;
        }
        let cap = (MOST_DISTINCTIVE / total_distinctiveness).min(1.0);
        weights.iter_mut().for_each(|(_, weight)| *weight *= cap);
        Query::new(weights)
    }

    /// The log ratio of a cell with `count`, in a histogram that has that `scale` [`per_count`].
    fn log_ratio(&self, cell: usize, count: f32, scale: f32, trust: f32) -> f32 {
        let typical = (count * self.rarity[cell] + PRIOR_COUNT) * scale;
        (1.0 - trust + trust * typical).ln()
    }
}

/// The share of a histogram that one count makes up, beside the prior.
fn per_count(counts: &[f32]) -> f32 {
    (counts.iter().sum::<f32>() + PRIOR_COUNT).recip()
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;

    use super::*;
    use crate::histograms::{RatioTable, Shape};

    fn layout() -> Layout {
        Layout::new([Shape { contexts: 2, bins: 2, blur: 0.0, weight: 3.0 }]).unwrap()
    }

    #[test]
    fn evidence_matches_a_hand_calculation() {
        let layout = layout();
        let class =
            |counts: [f32; 4], samples| layout.smooth(&Counts::from_dense(&counts), samples);
        let (first, second) =
            (class([12.0, 0.0, 0.0, 0.0], 1.0), class([0.0, 12.0, 5.0, 1.0], 3.0));
        let background = Background::new(&layout, [&first, &second]);
        let query = background.query(&Counts::from_dense(&[26.0, 0.0, 0.0, 0.0]));

        // The background is even. 26 counts weigh 26/3, and have a share of 28/30 in their own class.
        let ratio = |share: f64, trust: f64| (1.0 + 0.85 * trust * (share / 0.5 - 1.0)).ln();
        let weight = 26.0 / (1.0 + 26.0 / 3.0 * ratio(28.0 / 30.0, 1.0) / 2.0);
        let evidence = |class| query.evidence(&background.ratios(class));
        assert_abs_diff_eq!(evidence(&first), weight * ratio(14.0 / 16.0, 0.5), epsilon = 0.005);
        assert_abs_diff_eq!(evidence(&second), weight * ratio(2.0 / 16.0, 0.75), epsilon = 0.005);

        let unseen_context = background.query(&Counts::from_dense(&[0.0, 0.0, 9.0, 0.0]));
        assert_eq!(unseen_context.evidence(&background.ratios(&first)), 0.0);
    }

    #[test]
    fn a_table_gives_each_class_the_evidence_that_it_has_alone() {
        let layout = layout();
        let class = |n: u8| {
            layout.smooth(&Counts::from_dense(&[n.into(), 9.0, 3.0, f32::from(n % 7)]), 5.0)
        };
        let classes: Vec<Smoothed> = (0..70).map(class).collect();
        let background = Background::new(&layout, &classes);
        let query = background.query(&Counts::from_dense(&[2.0, 1.0, 0.0, 4.0]));

        let ratios = || classes.iter().map(|class| background.ratios(class));
        let mut alone: Vec<f64> = ratios().map(|ratios| query.evidence(&ratios)).collect();
        let mut table: RatioTable = ratios().collect();
        assert_eq!(query.evidence_for_each(&table), alone);

        table.swap_remove(3);
        alone.swap_remove(3);
        assert_eq!(query.evidence_for_each(&table), alone);
    }
}
