//! What shows only across a release: constants that were made common, or that follow one formula.

use fitprint_core::stats;

use super::{
    clue::{Sign, Signs},
    cluster::{count_near, densest, surprise},
    lattice,
};

/// The [`lattice::evidence`] above which the strides prove a Fitbit's formula, and below which
/// they speak against it. Five people cannot reach the first, nor one person the second.
const WHOLE_HEIGHTS: f64 = 5.0;
const OTHER_HEIGHTS: f64 = -2.0;

/// What the rest of a release says about one person's signs.
#[derive(Debug, Clone, Copy)]
pub(super) struct Company {
    pub(super) shares_stride: bool,
    pub(super) shares_floor: bool,
    /// Whether the release as a whole seems altered, or not to come from Fitbits.
    pub(super) is_suspect: bool,
    /// Whether its strides are a Fitbit's for heights in whole centimetres or inches.
    pub(super) has_whole_heights: bool,
}

impl Company {
    /// Each person's company, in the same order.
    pub(super) fn of(everyone: &[Signs]) -> Vec<Self> {
        let each = |of: fn(&Signs) -> Option<f64>| Vec::from_iter(everyone.iter().map(of));
        // Among people of one gender and build, one in eight and one in twelve are so close.
        let strides = Sharing::of(&each(|it| it.stride.exact()), 0.002, 0.12);
        let floors = Sharing::of(&each(|it| it.floor.exact()), 0.007, 0.08);
        // Daily totals that were scaled to one level agree there, and not in their floors.
        let levels = Sharing::of(&each(|it| it.quiet_kcal), 0.007, 0.08);

        let mut sure = Vec::from_iter(everyone.iter().filter_map(Signs::sure_stride));
        stats::sort(&mut sure);
        let evidence = lattice::evidence(&sure);
        // A maker's default stride would count once for everyone who kept it.
        let are_own = !strides.is_suspect && 2 * densest(&sure, 0.004).len() < sure.len();
        let has_whole_heights = are_own && evidence > WHOLE_HEIGHTS;

        // Where few strides are sharp, as among phones or averaged people, those few may be flukes.
        let blurred = |it: &&Signs| matches!(it.stride, Sign::Loose(_) | Sign::Impossible);
        let are_flukes = 2 * sure.len() < everyone.iter().filter(blurred).count();
        let is_suspect = [&strides, &floors, &levels].iter().any(|it| it.is_suspect)
            || evidence < OTHER_HEIGHTS
            || are_flukes && !has_whole_heights;

        let company = |at: usize| Self {
            shares_stride: strides.shared[at],
            shares_floor: floors.shared[at] || levels.shared[at],
            is_suspect,
            has_whole_heights,
        };
        (0..everyone.len()).map(company).collect()
    }
}

/// Which people of a release have the same value.
struct Sharing {
    /// For each, whether more have theirs than chance explains.
    shared: Vec<bool>,
    /// Whether that is so for anyone, or the people are too few to tell and yet all alike.
    is_suspect: bool,
}

impl Sharing {
    /// `chance` is that of two people's values lying within the share `reach` of each other.
    fn of(values: &[Option<f64>], reach: f64, chance: f64) -> Self {
        let mut all = Vec::from_iter(values.iter().flatten().copied());
        stats::sort(&mut all);
        let others = all.len().saturating_sub(1);
        let alike = |own: f64| count_near(&all, own, reach) - 1;
        let too_many = |alike: usize| 3 * alike >= others && surprise(alike, others, chance) > 6.0;
        let shared = Vec::from_iter(values.iter().map(|it| it.map(alike).is_some_and(too_many)));
        let all_alike = others > 0 && alike(all[others / 2]) == others;
        Self { is_suspect: all_alike || shared.contains(&true), shared }
    }
}
