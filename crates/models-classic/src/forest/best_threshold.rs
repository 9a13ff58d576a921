use fitprint_core::Generator;

use super::{
    grower::{Site, Thresholds},
    screen::{Screen, Verdict},
};
use crate::split::{Entry, Information, Ranked, Sorter, Split, Tally, best_cut};

/// Tries every threshold, with missing values on either side.
pub(super) struct BestThreshold<'a> {
    columns: &'a [Ranked],
    screen: Screen,
    sorter: Sorter,
    by_class: Vec<[u32; 2]>,
}

/// The ranks on either side of a threshold, and the side that takes missing values.
#[derive(Debug, Clone, Copy)]
pub(super) struct Gap {
    below: u32,
    above: u32,
    missing_left: bool,
}

impl<'a> BestThreshold<'a> {
    pub(super) fn new(columns: &'a [Ranked]) -> Self {
        Self { columns, screen: Screen::default(), sorter: Sorter::default(), by_class: Vec::new() }
    }

    fn search(&mut self, site: &Site<'_>, column: &Ranked) -> Option<(Gap, f64)> {
        let sorted = self.sorter.sort(column, site.examples);
        let has_missing = sorted.last()?.rank() == column.missing();
        let mut search = |sorted: &[Entry], on_left: &[Entry]| {
            let Site { bits, examples, census, min_leaf, .. } = *site;
            let mut tally = Information::new(bits, examples, census, min_leaf, &mut self.by_class);
            on_left.iter().for_each(|entry| tally.move_left(entry.place()));
            let cut = best_cut(sorted, tally)?;
            let missing_left =
                if has_missing { !on_left.is_empty() } else { 2 * cut.left > sorted.len() };
            Some((
                Gap {
                    below: sorted[cut.left - 1].rank(),
                    above: sorted[cut.left].rank(),
                    missing_left,
                },
                cut.score,
            ))
        };
        let missing_right = search(sorted, &[]);
        if !has_missing {
            return missing_right;
        }
        let (present, missing) =
            sorted.split_at(sorted.partition_point(|entry| entry.rank() < column.missing()));
        search(present, missing).into_iter().chain(missing_right).max_by(|a, b| a.1.total_cmp(&b.1))
    }
}

impl<'a> Thresholds for BestThreshold<'a> {
    const BATCH: usize = 1;

    /// A column, and its best threshold unless it has only been screened.
    type Candidate = (usize, Option<Gap>);

    fn enter(&mut self, site: &Site<'_>) {
        self.screen.enter(site);
    }

    fn propose(
        &mut self,
        site: &Site<'_>,
        columns: &[usize],
        _: &mut Generator,
    ) -> impl Iterator<Item = (Self::Candidate, f64)> {
        columns.iter().filter_map(move |&column| {
            let ranked = &self.columns[column];
            match self.screen.judge(site, ranked) {
                Verdict::Constant => None,
                Verdict::Gain(gain) => Some(((column, None), gain)),
                Verdict::Undecided => {
                    self.search(site, ranked).map(|(gap, gain)| ((column, Some(gap)), gain))
                }
            }
        })
    }

    fn settle(
        &mut self,
        site: &Site<'_>,
        (column, gap): Self::Candidate,
    ) -> Option<(Split, impl Fn(usize) -> bool + use<'a>)> {
        let ranked = &self.columns[column];
        let Gap { below, above, missing_left } =
            gap.or_else(|| Some(self.search(site, ranked)?.0))?;
        let split = Split { missing_left, ..Split::new(column, ranked.between(below, above)) };
        let (ranks, missing) = (ranked.ranks(), ranked.missing());
        Some((split, move |row: usize| {
            (ranks[row] <= below) | (missing_left & (ranks[row] == missing))
        }))
    }
}
