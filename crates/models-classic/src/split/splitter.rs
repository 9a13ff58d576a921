use super::{Bits, Census, Cut, Example, Information, Ranked, Sorter, Split, best_cut};

/// Chooses a node's split among all columns. Every example must have a weight of 1.
#[derive(Debug)]
pub(crate) struct Splitter<'a> {
    columns: &'a [Ranked],
    bits: &'a Bits,
    min_leaf: u32,
    census: Census,
    sorter: Sorter,
    by_class: Vec<[u32; 2]>,
}

impl<'a> Splitter<'a> {
    pub(crate) fn new(
        columns: &'a [Ranked],
        bits: &'a Bits,
        classes: usize,
        min_leaf: u32,
    ) -> Self {
        let census = Census::new(classes);
        Self { columns, bits, min_leaf, census, sorter: Sorter::default(), by_class: Vec::new() }
    }

    /// The split that gains most information, if any gains some.
    pub(crate) fn by_gain(&mut self, examples: &[Example]) -> Option<Split> {
        let cuts = self.cuts(examples, self.min_leaf).into_iter();
        let gainful = cuts.filter(|(_, cut)| cut.score > Bits::NEGLIGIBLE);
        gainful
            .reduce(|best, next| if next.1.score > best.1.score { next } else { best })
            .map(|best| best.0)
    }

    /// C4.5's split (Quinlan 1993 and 1996): the best gain ratio among columns of at least
    /// average gain, once each has paid for the bits that name its cut.
    pub(crate) fn by_gain_ratio(&mut self, examples: &[Example]) -> Option<Split> {
        let rows = examples.len() as u32;
        let tenth_per_class = rows.div_ceil(10 * self.census.classes() as u32);
        let mut cuts = self.cuts(examples, tenth_per_class.min(25).max(self.min_leaf));
        cuts.retain_mut(|(_, cut)| {
            cut.score -= (cut.candidates as f64).log2();
            cut.score > Bits::NEGLIGIBLE
        });
        let average = cuts.iter().map(|(_, cut)| cut.score).sum::<f64>() / cuts.len() as f64;
        cuts.retain(|(_, cut)| cut.score >= average - 1e-3 * f64::from(rows));
        let ratio =
            |cut: &Cut| cut.score / self.bits.to_group([cut.left as u32, rows - cut.left as u32]);
        let (split, _) = cuts.into_iter().reduce(|best, next| {
            if ratio(&next.1) > ratio(&best.1) + 1e-6 { next } else { best }
        })?;
        // C4.5 names a value that occurs in the table, rather than one between two.
        let values = self.columns[split.column as usize].distinct();
        let threshold = values[values.partition_point(|&value| value <= split.threshold) - 1];
        Some(Split { threshold, ..split })
    }

    /// Each column's best cut that leaves at least `least_side` rows on both sides.
    fn cuts(&mut self, examples: &[Example], least_side: u32) -> Vec<(Split, Cut)> {
        let census = self.census.count(examples);
        if census.present().len() < 2 || census.total() / 2 < least_side {
            return Vec::new();
        }
        let cut = |(column, ranked)| {
            let sorted = self.sorter.sort(ranked, examples);
            let tally =
                Information::new(self.bits, examples, census, least_side, &mut self.by_class);
            let cut = best_cut(sorted, tally)?;
            Some((Split::new(column, cut.threshold(ranked, sorted)), cut))
        };
        self.columns.iter().enumerate().filter_map(cut).collect()
    }
}
