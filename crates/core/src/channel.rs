use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::Error;

/// A quantity that a tracker reports. Each has one unit everywhere.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Channel {
    /// Steps taken.
    Steps,
    /// Distance covered, in metres.
    Distance,
    /// Energy used, in kilocalories.
    Calories,
    /// Heart rate, in beats a minute.
    HeartRate,
    /// Minutes awake between falling asleep and getting up.
    SleepAwake,
    /// Minutes of light sleep.
    SleepLight,
    /// Minutes of deep sleep.
    SleepDeep,
    /// Minutes of REM sleep.
    SleepRem,
    /// Minutes of restless sleep, from trackers that do not tell stages apart.
    SleepRestless,
    /// Minutes asleep at an unknown stage.
    SleepUnstaged,
}

/// How a channel's samples combine over a longer interval.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aggregation {
    /// Amounts add up.
    Sum,
    /// Rates are averaged.
    Mean,
}

impl Channel {
    /// Every channel, in the order of the tidy table's columns.
    pub const ALL: [Self; 10] = [
        Self::Steps,
        Self::Distance,
        Self::Calories,
        Self::HeartRate,
        Self::SleepAwake,
        Self::SleepLight,
        Self::SleepDeep,
        Self::SleepRem,
        Self::SleepRestless,
        Self::SleepUnstaged,
    ];

    /// The channels that count minutes of a sleep. A minute belongs to one of them at most.
    pub const SLEEP: [Self; 6] = [
        Self::SleepAwake,
        Self::SleepLight,
        Self::SleepDeep,
        Self::SleepRem,
        Self::SleepRestless,
        Self::SleepUnstaged,
    ];

    /// The short name, such as `heart_rate`.
    pub const fn name(self) -> &'static str {
        self.names().0
    }

    /// The name with its unit, which heads the tidy table's column: `heart_rate_bpm`.
    pub const fn column(self) -> &'static str {
        self.names().1
    }

    const fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Steps => ("steps", "steps"),
            Self::Distance => ("distance", "distance_m"),
            Self::Calories => ("calories", "calories_kcal"),
            Self::HeartRate => ("heart_rate", "heart_rate_bpm"),
            Self::SleepAwake => ("sleep_awake", "sleep_awake_min"),
            Self::SleepLight => ("sleep_light", "sleep_light_min"),
            Self::SleepDeep => ("sleep_deep", "sleep_deep_min"),
            Self::SleepRem => ("sleep_rem", "sleep_rem_min"),
            Self::SleepRestless => ("sleep_restless", "sleep_restless_min"),
            Self::SleepUnstaged => ("sleep_unstaged", "sleep_unstaged_min"),
        }
    }

    /// How samples combine over a longer interval.
    pub const fn aggregation(self) -> Aggregation {
        match self {
            Self::HeartRate => Aggregation::Mean,
            _ => Aggregation::Sum,
        }
    }

    /// Whether this is one of [`Channel::SLEEP`].
    pub fn is_sleep(self) -> bool {
        Self::SLEEP.contains(&self)
    }
}

impl fmt::Display for Channel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a channel's [name](Channel::name) or [column](Channel::column), with `_` or `-`.
impl FromStr for Channel {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let name = text.trim().to_lowercase().replace('-', "_");
        let expected = "a channel: steps, distance, calories, heart_rate, or sleep_ and a stage";
        Self::ALL
            .into_iter()
            .find(|channel| name == channel.name() || name == channel.column())
            .ok_or_else(|| Error::parse(text, expected))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_and_columns_parse_back() {
        for channel in Channel::ALL {
            assert_eq!(channel.name().parse::<Channel>().unwrap(), channel);
            assert_eq!(channel.column().parse::<Channel>().unwrap(), channel);
        }
        assert_eq!("Heart-Rate".parse::<Channel>().unwrap(), Channel::HeartRate);
        assert!("floors".parse::<Channel>().is_err());
    }
}
