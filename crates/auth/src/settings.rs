use fitprint_core::{Error, Interval, Result};
use serde::{Deserialize, Serialize};

const WEEK: Interval = Interval::from_minutes(7 * 1_440).unwrap();
const YEAR: Interval = Interval::from_minutes(366 * 1_440).unwrap();

/// How an [`Authenticator`](crate::Authenticator) enrols and decides.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// The stretch of time that one decision rests on: whole hours, up to a week. A template is
    /// made for one length.
    pub window: Interval,
    /// How far back enrolment looks from the last sign of wear, up to a year. Refreshing forgets
    /// at the same pace.
    pub history: Interval,
    /// The share of strangers' claims that may be accepted.
    pub false_match_rate: f64,
    /// The share of searches for a stranger that may name somebody. A search is a claim to be each
    /// enrolled person, so among many it needs a higher threshold than one claim does.
    pub false_identification_rate: f64,
}

/// Windows of 14 hours, 90 days of history, and rates of 1% a claim and 10% a search.
impl Default for Settings {
    fn default() -> Self {
        Self {
            window: const { Interval::from_minutes(14 * 60).unwrap() },
            history: const { Interval::from_minutes(90 * 1_440).unwrap() },
            false_match_rate: 0.01,
            false_identification_rate: 0.1,
        }
    }
}

impl Settings {
    pub(crate) fn check(&self) -> Result<()> {
        let is_window = Interval::HOUR.count_in(self.window).is_some() && self.window <= WEEK;
        Error::check_setting(is_window, "window", "whole hours, from 1h to 7d")?;
        let is_history = (self.window..=YEAR).contains(&self.history);
        Error::check_setting(is_history, "history", "from one window to 366d")?;
        for (name, rate) in [
            ("false_match_rate", self.false_match_rate),
            ("false_identification_rate", self.false_identification_rate),
        ] {
            Error::check_setting(
                rate > 0.0 && rate <= 0.5,
                name,
                "above 0 and at most 0.5; 1% is 0.01",
            )?;
        }
        Ok(())
    }
}
