//! The length of rows whose table does not state it.

use fitprint_core::{Interval, WallTime};

/// How far apart rows are, as greatest common divisors with a day, in seconds.
#[derive(Debug, Clone, Copy)]
pub(super) struct Spacing {
    /// Of the gaps between rows.
    step: i64,
    /// Of the rows' times of day.
    phase: i64,
    gaps: usize,
    /// Whether no two rows are much less than a day apart.
    is_daily: bool,
    /// The gap that most rows of one person have, if there are many and hardly any is shorter.
    usual: Option<i64>,
}

impl Default for Spacing {
    fn default() -> Self {
        Self {
            step: Interval::DAY.seconds(),
            phase: Interval::DAY.seconds(),
            gaps: 0,
            is_daily: true,
            usual: None,
        }
    }
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The length of a person's rows despite one stamped amiss, or other people's finer ones.
fn usual_gap(times: &[WallTime]) -> Option<i64> {
    let gaps = || times.windows(2).map(|pair| pair[1] - pair[0]).filter(|&gap| gap > 0);
    [Interval::DAY.seconds(), 3_600, 1_800, 900, 300, 60].into_iter().find(|&usual| {
        let few_shorter = gaps().filter(|&gap| gap < usual).nth(times.len() / 20).is_none();
        few_shorter && gaps().filter(|&gap| gap == usual).count() > (times.len() / 2).max(20)
    })
}

impl Spacing {
    pub(super) fn of(times: &[WallTime]) -> Self {
        let mut step = Interval::DAY.seconds();
        for gap in times.windows(2).map(|pair| pair[1] - pair[0]) {
            step = if gap == step { step } else { gcd(gap, step) };
            if step == 1 {
                break;
            }
        }
        let first = times.first().map_or(0, |time| time.second_of_day().into());
        let is_daily = times.windows(2).all(|pair| !(1..23 * 3_600).contains(&(pair[1] - pair[0])));
        let (gaps, usual) = (times.len().saturating_sub(1), usual_gap(times));
        Self { step, phase: gcd(step, first), gaps, is_daily, usual }
    }

    pub(super) fn and(self, other: Self) -> Self {
        let (step, phase) = (gcd(self.step, other.step), gcd(self.phase, other.phase));
        Self {
            step,
            phase,
            gaps: self.gaps + other.gaps,
            is_daily: self.is_daily && other.is_daily,
            usual: None,
        }
    }

    /// The length of these rows, given the spacing of all the table's.
    ///
    /// A few rows may be hours apart by chance, so a length that is not a minute, an hour or a
    /// day needs many rows to show it.
    pub(super) fn length(self, table: Self) -> Interval {
        const MANY: usize = 8;
        let (day, hour) = (Interval::DAY.seconds(), Interval::HOUR.seconds());
        let seconds = match table {
            _ if self.phase == day && (self.gaps > 1 || table.phase == day) => day,
            Self { is_daily: true, gaps: MANY.., .. } => day,
            Self { step, gaps: MANY.., .. } => self.usual.unwrap_or(step),
            Self { phase, .. } if phase % hour == 0 => hour,
            Self { step, gaps: 1.., .. } if step <= hour => step,
            Self { phase, .. } => gcd(phase, 60),
        };
        Interval::from_seconds(seconds as u32).unwrap_or(Interval::DAY)
    }
}
