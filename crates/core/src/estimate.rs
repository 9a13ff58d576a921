use std::fmt;

use serde::{Deserialize, Serialize};

/// A measured rate, such as an accuracy or a risk, with what is needed to judge it.
///
/// The interval resamples people, not trials: one person's days are not independent.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    /// The rate, from 0 to 1.
    pub value: f64,
    /// The lower end of the 95% interval.
    pub low: f64,
    /// The upper end of the 95% interval.
    pub high: f64,
    /// The rate that guessing would give.
    pub chance: f64,
    /// The number of people behind it.
    pub people: usize,
    /// The number of trials behind it.
    pub trials: usize,
}

/// `93.5% (90.1-96.0%, chance 6.7%)`.
impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [value, low, high, chance] =
            [self.value, self.low, self.high, self.chance].map(|rate| 100.0 * rate);
        f.pad(&format!("{value:.1}% ({low:.1}-{high:.1}%, chance {chance:.1}%)"))
    }
}
