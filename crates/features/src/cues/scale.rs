/// Sorts values into bins. Values beyond either end go into the bin at that end.
#[derive(Debug, Clone, Copy)]
pub(super) enum Scale {
    /// Bins of equal width.
    Linear { from: f32, width: f32, bins: usize },
    /// A number of bins for each doubling.
    Log { from: f32, per_doubling: f32, bins: usize },
    /// Bins of half a unit of the square root, in which counts vary about equally.
    Root { bins: usize },
    /// Bins that begin at the given values, after one for everything lower.
    Edges(&'static [f32]),
}

impl Scale {
    /// A bin for each of the whole numbers under `bins`.
    pub(super) const fn whole(bins: usize) -> Self {
        Self::Linear { from: 0.0, width: 1.0, bins }
    }

    /// The minutes of a day, `width` to a bin.
    pub(super) const fn clock(width: usize) -> Self {
        Self::Linear { from: 0.0, width: width as f32, bins: 1_440 / width }
    }

    /// Lengths of time in minutes, two bins to a doubling.
    pub(super) const fn lengths(bins: usize) -> Self {
        Self::Log { from: 1.0, per_doubling: 2.0, bins }
    }

    pub(super) fn bins(self) -> usize {
        match self {
            Self::Linear { bins, .. } | Self::Log { bins, .. } | Self::Root { bins } => bins,
            Self::Edges(edges) => edges.len() + 1,
        }
    }

    pub(super) fn bin(self, value: f32) -> usize {
        let place = match self {
            Self::Linear { from, width, .. } => (value - from) / width,
            Self::Log { from, per_doubling, .. } => per_doubling * (value / from).log2(),
            Self::Root { .. } => 2.0 * value.sqrt(),
            Self::Edges(edges) => return level(value, edges),
        };
        (place as usize).min(self.bins() - 1)
    }
}

/// How many of the ascending `edges` a value reaches.
pub(super) fn level(value: f32, edges: &[f32]) -> usize {
    edges.iter().filter(|&&edge| value >= edge).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_beyond_the_ends_stay_in_the_outer_bins() {
        let linear = Scale::Linear { from: 60.0, width: 2.0, bins: 5 };
        assert_eq!([0.0, 61.9, 62.0, 1e30].map(|value| linear.bin(value)), [0, 0, 1, 4]);
        assert_eq!(
            [0.0, 1.0, 2.0, 3.0, 1e9].map(|value| Scale::lengths(8).bin(value)),
            [0, 0, 2, 3, 7]
        );
        assert_eq!([0.0, 9.0, 1e9].map(|value| Scale::Root { bins: 8 }.bin(value)), [0, 6, 7]);
        assert_eq!([0.0, 1.0, 5.0].map(|value| Scale::Edges(&[1.0, 5.0]).bin(value)), [0, 1, 2]);
    }
}
