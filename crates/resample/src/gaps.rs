use std::{fmt, ops::Range};

use fitprint_core::{Channel, Column, Interval, Series};
use serde::Serialize;

use crate::Wear;

/// What to do about cells that the tracker did not report.
///
/// Heart rate is filled along a straight line, and steps and sleep with zeros. Distance and
/// calories are left alone. A filled value stays [known as filled](Column::is_filled).
///
/// ```
/// use fitprint_core::{Channel, Interval, Series};
/// use fitprint_resample::GapPolicy;
///
/// let mut series = Series::new("2020-03-01".parse()?, Interval::MINUTE, 4);
/// series.insert(Channel::HeartRate, vec![60.0, f32::NAN, 70.0, f32::NAN])?;
///
/// GapPolicy::default().fill(&mut series);
/// let pulse = series.column(Channel::HeartRate).unwrap();
/// assert_eq!((pulse.get(1), pulse.get(3)), (Some(65.0), None));
/// # Ok::<(), fitprint_core::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum GapPolicy {
    /// Fills short gaps between two readings, and admits only windows that were mostly worn.
    ///
    /// It never extrapolates, so a filled pulse lies between two measured ones.
    BridgeShort {
        /// The longest gap to fill.
        longest: Interval,
        /// The least share of a window that must have been [worn](Wear).
        least_wear: f64,
    },
    /// The rule of Khan et al. (2020): fills every gap, and admits every window.
    ///
    /// Before the first reading and after the last, heart rate follows the line through the
    /// nearest two, however far that leads. Use it to reproduce the paper, and for nothing else.
    FillEverything,
}

/// Bridges up to 15 minutes, and asks for half of a window to be worn.
impl Default for GapPolicy {
    fn default() -> Self {
        const QUARTER_HOUR: Interval = Interval::from_minutes(15).unwrap();
        Self::BridgeShort { longest: QUARTER_HOUR, least_wear: 0.5 }
    }
}

impl GapPolicy {
    /// Fills the gaps of a series. A channel with no measured value at all stays as it is.
    pub fn fill(self, series: &mut Series) {
        let longest = match self {
            Self::BridgeShort { longest, .. } => longest.seconds() / series.interval().seconds(),
            Self::FillEverything => i64::MAX,
        };
        for channel in [Channel::HeartRate, Channel::Steps].into_iter().chain(Channel::SLEEP) {
            let Some(mut column) = series.remove(channel) else { continue };
            let cells = column.values().len();
            let known: Vec<usize> =
                (0..cells).filter(|&at| column.measured(at).is_some()).collect();
            for &[before, after] in known.array_windows() {
                if (1..=longest).contains(&((after - before - 1) as i64)) {
                    draw(channel, &mut column, [before, after], before + 1..after);
                }
            }
            if let (Self::FillEverything, Some(&first), Some(&last)) =
                (self, known.first(), known.last())
            {
                let both = |pair: Option<&[usize; 2]>| pair.copied().unwrap_or([first; 2]);
                draw(channel, &mut column, both(known.first_chunk()), 0..first);
                draw(channel, &mut column, both(known.last_chunk()), last + 1..cells);
            }
            series.insert(channel, column).expect("the column came from this series");
        }
    }

    /// Whether a window of these cells is worth using.
    pub fn admits(self, wear: &Wear, cells: Range<usize>) -> bool {
        match self {
            Self::BridgeShort { least_wear, .. } => wear.share(cells) >= least_wear,
            Self::FillEverything => true,
        }
    }
}

/// Fills `gap` with zeros, or for heart rate with the line through two cells.
fn draw(channel: Channel, column: &mut Column, [from, to]: [usize; 2], gap: Range<usize>) {
    let (start, end) = match channel {
        Channel::HeartRate => (column.values()[from], column.values()[to]),
        _ => (0.0, 0.0),
    };
    let slope = f64::from(end - start) / (to - from).max(1) as f64;
    for cell in gap {
        column.fill(cell, (f64::from(start) + slope * (cell as f64 - from as f64)) as f32);
    }
}

/// `gaps of up to 15m bridged` or `every gap filled`.
impl fmt::Display for GapPolicy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BridgeShort { longest, .. } => f.pad(&format!("gaps of up to {longest} bridged")),
            Self::FillEverything => f.pad("every gap filled"),
        }
    }
}

#[cfg(test)]
mod tests {
    use fitprint_core::WallTime;

    use super::*;

    const GAP: f32 = f32::NAN;

    fn filled(policy: GapPolicy, channel: Channel, values: &[f32]) -> Vec<Option<f32>> {
        let mut series =
            Series::new(WallTime::from_seconds(0), "10m".parse().unwrap(), values.len());
        series.insert(channel, values.to_vec()).unwrap();
        policy.fill(&mut series);
        let column = series.column(channel).unwrap();
        assert!((0..values.len()).all(|at| column.measured(at).is_none() == values[at].is_nan()));
        (0..values.len()).map(|cell| column.get(cell)).collect()
    }

    #[test]
    fn the_paper_s_rule_fills_everything_even_to_an_impossible_pulse() {
        let values = [GAP, 60.0, GAP, 70.0, GAP, GAP, 100.0, 40.0, GAP];
        let pulse = [55.0, 60.0, 65.0, 70.0, 80.0, 90.0, 100.0, 40.0, -20.0];
        assert_eq!(filled(GapPolicy::FillEverything, Channel::HeartRate, &values), pulse.map(Some));
        let steps = values.map(|value| Some(value.max(0.0)));
        assert_eq!(filled(GapPolicy::FillEverything, Channel::Steps, &values), steps);
    }

    #[test]
    fn the_default_bridges_only_short_gaps_between_readings() {
        let values = [GAP, 60.0, GAP, 70.0, GAP, GAP, 40.0, GAP];
        let with = |bridge| [None, Some(60.0), bridge, Some(70.0), None, None, Some(40.0), None];
        let policy = GapPolicy::default();
        assert_eq!(filled(policy, Channel::HeartRate, &values), with(Some(65.0)));
        assert_eq!(filled(policy, Channel::Steps, &values), with(Some(0.0)));
        assert_eq!(filled(policy, Channel::Calories, &values), with(None));
    }

    #[test]
    fn one_reading_is_held_and_none_gives_none() {
        let everything = |values| filled(GapPolicy::FillEverything, Channel::HeartRate, values);
        assert_eq!(everything(&[GAP, 61.0, GAP]), [Some(61.0); 3]);
        assert_eq!(everything(&[GAP, GAP]), [None; 2]);
    }

    #[test]
    fn only_the_paper_s_rule_admits_a_window_that_was_mostly_not_worn() {
        let mut series = Series::new(WallTime::from_seconds(0), Interval::HOUR, 5);
        series.insert(Channel::Steps, vec![9.0, 9.0, 0.0, 0.0, 0.0]).unwrap();
        let wear = Wear::of(&series);
        assert!(
            GapPolicy::default().admits(&wear, 0..4) && !GapPolicy::default().admits(&wear, 0..5)
        );
        assert!(GapPolicy::FillEverything.admits(&wear, 2..5));
    }
}
