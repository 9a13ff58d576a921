use std::ops::Range;

use fitprint_core::{Channel, Interval, Series};

/// The longest stillness that is not taken for a tracker on a shelf, as is usual in actigraphy.
const LONGEST_STILLNESS: Interval = Interval::from_minutes(90).unwrap();

/// When a tracker was worn.
///
/// A measured pulse, step or minute of sleep shows wear, and so does a stretch of up to 90 minutes
/// between two of those. Filled values and calories show nothing.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Wear {
    /// Runs of worn cells, ascending and apart.
    runs: Vec<Range<usize>>,
}

impl Wear {
    /// Finds the worn cells of a series.
    pub fn of(series: &Series) -> Self {
        let mut sensed = vec![false; series.len()];
        for (_, column) in series.columns().filter(|&(channel, _)| channel != Channel::Calories) {
            for (cell, (sensed, &value)) in sensed.iter_mut().zip(column.values()).enumerate() {
                *sensed |= value > 0.0 && !column.is_filled(cell);
            }
        }
        let mut runs: Vec<Range<usize>> = Vec::new();
        for cell in (0..series.len()).filter(|&cell| sensed[cell]) {
            match runs.last_mut() {
                Some(run)
                    if series.interval() * (cell - run.end) <= LONGEST_STILLNESS.seconds() =>
                {
                    run.end = cell + 1;
                }
                _ => runs.push(cell..cell + 1),
            }
        }
        Self { runs }
    }

    /// The share of some cells that were worn; 0 of no cells.
    pub fn share(&self, cells: Range<usize>) -> f64 {
        let first = self.runs.partition_point(|run| run.end <= cells.start);
        let touching = self.runs[first..].iter().take_while(|run| run.start < cells.end);
        let worn: usize =
            touching.map(|run| (run.start.max(cells.start)..run.end.min(cells.end)).len()).sum();
        worn as f64 / cells.len().max(1) as f64
    }
}

#[cfg(test)]
mod tests {
    use fitprint_core::WallTime;

    use super::*;
    use crate::GapPolicy;

    #[test]
    fn sitting_still_is_wear_but_a_long_silence_is_not_even_when_filled() {
        let mut series = Series::new(WallTime::from_seconds(0), "30m".parse().unwrap(), 10);
        let only = |cells: &[usize], value, rest| -> Vec<f32> {
            (0..10).map(|cell| if cells.contains(&cell) { value } else { rest }).collect()
        };
        series.insert(Channel::Steps, only(&[0], 40.0, 0.0)).unwrap();
        series.insert(Channel::HeartRate, only(&[4, 9], 60.0, f32::NAN)).unwrap();
        series.insert(Channel::Calories, vec![35.0; 10]).unwrap();
        GapPolicy::FillEverything.fill(&mut series);

        let wear = Wear::of(&series);
        let shares = [0..5, 5..9, 0..10, 3..7, 2..2].map(|cells| wear.share(cells));
        assert_eq!(shares, [1.0, 0.0, 0.6, 0.5, 0.0]);
    }
}
