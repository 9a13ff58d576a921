use fitprint_core::Generator;

use super::grower::{Proposal, Site, Thresholds};
use crate::split::{Entry, Information, Ranked, Sorter, Split, Tally, best_cut};

/// Tries every threshold, with missing values on either side.
pub(super) struct BestThreshold<'a> {
    columns: &'a [Ranked],
    sorter: Sorter,
    by_class: Vec<[u32; 2]>,
}

impl<'a> BestThreshold<'a> {
    pub(super) fn new(columns: &'a [Ranked]) -> Self {
        Self { columns, sorter: Sorter::default(), by_class: Vec::new() }
    }
}

impl Thresholds for BestThreshold<'_> {
    fn propose(&mut self, site: &Site<'_>, column: usize, _: &mut Generator) -> Option<Proposal> {
        let ranked = &self.columns[column];
        let sorted = self.sorter.sort(ranked, site.examples);
        let mut search = |sorted: &[Entry], on_left: &[Entry]| {
            let Site { bits, examples, census, min_leaf, .. } = *site;
            let mut tally = Information::new(bits, examples, census, min_leaf, &mut self.by_class);
            on_left.iter().for_each(|entry| tally.move_left(entry.place()));
            let cut = best_cut(sorted, tally)?;
            let split = Split::new(column, cut.threshold(ranked, sorted));
            Some(Proposal {
                split: Split { missing_left: !on_left.is_empty(), ..split },
                gain: cut.score,
            })
        };
        let missing_right = search(sorted, &[]);
        if sorted.last()?.rank() < ranked.missing() {
            return missing_right;
        }
        let (present, missing) =
            sorted.split_at(sorted.partition_point(|entry| entry.rank() < ranked.missing()));
        search(present, missing)
            .into_iter()
            .chain(missing_right)
            .max_by(|a, b| a.gain.total_cmp(&b.gain))
    }
}
