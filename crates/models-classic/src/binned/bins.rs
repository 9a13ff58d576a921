//! The one discretiser: cuts by entropy, stopped by description length (Fayyad and Irani 1993).

use fitprint_core::{Labels, Table, stats};

use serde::{Deserialize, Serialize};

use crate::{
    split::{Bits, Census, Example, Information, Ranked, Sorter, best_cut},
    training,
};

/// What a cut must be named among, which decides what it must gain.
#[derive(Debug, Clone, Copy)]
pub(super) enum Encoding {
    /// The gaps between all rows, as in the paper.
    Rows,
    /// The gaps between distinct values: WEKA's "better encoding".
    Values,
}

/// The ascending thresholds between a column's bins.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Bins(Vec<f64>);

/// A column's bins, and the bin of each training row.
pub(super) struct Binned {
    pub(super) bins: Bins,
    pub(super) of_row: Vec<u32>,
}

impl Bins {
    pub(super) fn len(&self) -> usize {
        self.0.len() + 1
    }

    pub(super) fn of(&self, value: f64) -> usize {
        self.0.partition_point(|&threshold| threshold < value)
    }
}

/// Bins each column of the table.
pub(super) fn discretise(table: &Table, labels: &Labels, encoding: Encoding) -> Vec<Binned> {
    let (examples, bits) = (Example::all(labels), Bits::up_to(table.rows()));
    training::by_column(table, |column| {
        let bins = cut(&Ranked::new(column), &examples, labels.classes(), &bits, encoding);
        Binned { of_row: column.iter().map(|&value| bins.of(value) as u32).collect(), bins }
    })
}

fn cut(
    column: &Ranked,
    examples: &[Example],
    classes: usize,
    bits: &Bits,
    encoding: Encoding,
) -> Bins {
    let (mut sorter, mut census, mut by_class) =
        (Sorter::default(), Census::new(classes), Vec::new());
    let (mut waiting, mut thresholds) = (vec![sorter.sort(column, examples)], Vec::new());
    while let Some(sorted) = waiting.pop() {
        census.count(sorted.iter().map(|entry| &examples[entry.place()]));
        let (present, whole) = (census.present().len() as f64, class_bits(&census, bits));
        let tally = Information::new(bits, examples, &census, 1, &mut by_class);
        let Some(cut) = best_cut(sorted, tally) else { continue };
        let sides = <[_; 2]>::from(sorted.split_at(cut.left));
        let [left, right] = sides.map(|side| {
            class_bits(census.count(side.iter().map(|entry| &examples[entry.place()])), bits)
        });
        let choices = match encoding {
            Encoding::Rows => sorted.len() - 1,
            Encoding::Values => cut.candidates,
        };
        // log2(3^k - 2), which says which classes are on which side, without overflow.
        let sides_bits = present * 3f64.log2() + (1.0 - 2.0 * 3f64.powf(-present)).log2();
        let price = (choices as f64).log2() + sides_bits - whole + left + right;
        if cut.score > price.max(Bits::NEGLIGIBLE) {
            thresholds.push(cut.threshold(column, sorted));
            waiting.extend(sides);
        }
    }
    stats::sort(&mut thresholds);
    Bins(thresholds)
}

/// The entropy times the number of classes present: the length of their code book.
fn class_bits(census: &Census, bits: &Bits) -> f64 {
    census.present().len() as f64 * bits.to_tell(census) / f64::from(census.total())
}

#[cfg(test)]
mod tests {
    use ndarray::Array2;

    use super::*;

    #[test]
    fn runs_of_a_class_are_parted_and_noise_is_not() {
        let table = Table::from(Array2::from_shape_fn((60, 1), |(row, _)| row as f64));
        let thresholds = |class: fn(usize) -> usize| {
            let labels = Labels::from((0..60).map(class).collect::<Vec<_>>());
            discretise(&table, &labels, Encoding::Rows).remove(0).bins.0
        };
        assert_eq!(thresholds(|row| row / 20), [19.5, 39.5]);
        assert_eq!(thresholds(|row| row % 2), [0.0; 0]);
    }
}
