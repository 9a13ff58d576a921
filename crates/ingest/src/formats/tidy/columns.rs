//! What the name of a column says about its meaning and unit. Names are compared as [`key`]s.

use fitprint_core::Channel;

use super::body;
use crate::table::{Header, key};

/// Each list has the likeliest name first.
pub(super) const PERSON: &[&str] = &[
    "person",
    "personid",
    "participant",
    "participantid",
    "subject",
    "subjectid",
    "user",
    "userid",
    "patient",
    "patientid",
    "wearer",
    "pseudonym",
    "pid",
    "uid",
    "id",
];
pub(super) const TIME: &[&str] = &[
    "time",
    "datetime",
    "timestamp",
    "localtime",
    "starttime",
    "start",
    "startdate",
    "activityminute",
    "activityhour",
    "timeutc",
    "datetimeutc",
    "timestamputc",
    "zeit",
    "uhrzeit",
];
/// The time of a stage string. Beside a day's totals, it is just another fact about that day.
pub(super) const BEDTIME: &[&str] = &["sleepstart", "bedtime"];
pub(super) const DATE: &[&str] = &["date", "activitydate", "activityday", "datum", "day"];
pub(super) const HOUR: &[&str] = &["hour", "hourofday"];
pub(super) const MINUTE: &[&str] = &["minute"];
pub(super) const INTERVAL: &[&str] = &["intervalmin", "intervalminutes"];
pub(super) const CHANNEL: &[&str] =
    &["channel", "variable", "metric", "measure", "measurement", "signal", "type"];
pub(super) const VALUE: &[&str] = &["value", "amount", "reading"];
pub(super) const STAGES: &[&str] =
    &["stages", "sleepstages", "stagestring", "sleepstring", "sleeppattern"];
pub(super) const UNIT: &[&str] = &["unit", "units"];

/// Whether a name means anything to us.
pub(super) fn is_known(name: &str) -> bool {
    let key = key(name);
    let lists = [PERSON, TIME, BEDTIME, DATE, HOUR, MINUTE, INTERVAL, CHANNEL, VALUE, UNIT, STAGES];
    lists.iter().any(|list| list.contains(&key.as_str()))
        || Measure::named(&key).is_some()
        || body::Attribute::named(&key).is_some()
}

/// A header's keys, with those that the user assigned replaced by ours.
pub(super) struct Names {
    pub(super) keys: Vec<String>,
    assigned: Vec<usize>,
}

impl Names {
    pub(super) fn new(header: &Header, assigned: &[(String, String)]) -> Self {
        let mut names = Self { keys: header.keys.clone(), assigned: Vec::new() };
        for (ours, theirs) in assigned {
            if let Some(column) = header.find(&key(theirs)) {
                names.keys[column] = key(ours);
                names.assigned.push(column);
            }
        }
        names
    }

    /// The column assigned to one of these keys, or else that of the earliest there is.
    pub(super) fn find(&self, keys: &[&str]) -> Option<usize> {
        let chosen = self.assigned.iter().find(|&&at| keys.contains(&self.keys[at].as_str()));
        chosen
            .copied()
            .or_else(|| keys.iter().find_map(|key| self.keys.iter().position(|held| held == key)))
    }

    /// The columns that `read` gives a meaning, one of each `kind`: an assigned one, or else the
    /// one with the plainest name.
    pub(super) fn best<T, K: Ord>(
        &self,
        read: impl Fn(&str) -> Option<T>,
        kind: impl Fn(&T) -> K,
    ) -> Vec<(usize, T)> {
        let is_ours = |name: &str| Channel::ALL.iter().any(|channel| key(channel.column()) == name);
        let meanings = self.keys.iter().enumerate().filter_map(|(at, key)| Some((at, read(key)?)));
        let mut found: Vec<_> = meanings.collect();
        found.sort_by_cached_key(|(at, meaning)| {
            let name = &self.keys[*at];
            (kind(meaning), !self.assigned.contains(at), !is_ours(name), name.len(), name)
        });
        found.dedup_by_key(|(_, meaning)| kind(meaning));
        found
    }
}

/// A channel in some unit.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Measure {
    pub(crate) channel: Channel,
    /// What turns a value into the channel's unit. `None` if the unit is not stated.
    pub(crate) scale: Option<f64>,
}

const CHANNELS: [(Channel, &[&str]); 10] = [
    (Channel::Steps, &["steps", "stepcount", "steptotal", "step", "schritte"]),
    (Channel::Distance, &["distance", "dist"]),
    (
        Channel::Calories,
        &["calories", "caloriesburned", "caloriesout", "calorie", "energy", "kcal", "cal"],
    ),
    (Channel::HeartRate, &["heartrate", "hr", "pulse", "bpm", "beatsperminute"]),
    (Channel::SleepAwake, &["sleepawake", "minutesawake", "awake"]),
    (Channel::SleepLight, &["sleeplight", "lightsleep"]),
    (Channel::SleepDeep, &["sleepdeep", "deepsleep"]),
    (Channel::SleepRem, &["sleeprem", "remsleep"]),
    (Channel::SleepRestless, &["sleeprestless", "restlesssleep"]),
    (Channel::SleepUnstaged, &["sleepunstaged", "minutesasleep", "asleep"]),
];

impl Measure {
    /// Reads a key such as `steps`, `totaldistancekm` or `avgheartratebpm`.
    pub(crate) fn named(key: &str) -> Option<Self> {
        const PREFIXES: [&str; 8] =
            ["", "total", "daily", "hourly", "sum", "mean", "average", "avg"];
        let bare = PREFIXES.iter().filter_map(|prefix| key.strip_prefix(prefix));
        let names =
            CHANNELS.iter().flat_map(|(channel, names)| names.iter().map(|n| (*channel, n)));
        let mut splits = bare.flat_map(|bare| {
            names
                .clone()
                .filter_map(move |(channel, name)| Some((channel, bare.strip_prefix(name)?)))
        });
        splits.find_map(|(channel, unit)| Self::in_unit(channel, unit))
    }

    /// A channel in the unit with this key, if that is one of the channel's.
    pub(crate) fn in_unit(channel: Channel, unit: &str) -> Option<Self> {
        let scale = match (channel, unit) {
            (Channel::Distance, "" | "total" | "sum") => {
                return Some(Self { channel, scale: None });
            }
            (_, "" | "total" | "sum") | (Channel::Steps, "count" | "steps") => 1.0,
            (Channel::Distance, "m" | "metres" | "meters") => 1.0,
            (Channel::Distance, "cm") => 0.01,
            (Channel::Distance, "mm") => 0.001,
            (Channel::Distance, "km" | "kilometres" | "kilometers") => 1_000.0,
            (Channel::Distance, "mi" | "miles") => 1_609.344,
            (Channel::Distance, "yd") => 0.9144,
            (Channel::Distance, "ft" | "feet") => 0.3048,
            (Channel::Calories, "kcal" | "cal") => 1.0,
            (Channel::Calories, "kj") => 1.0 / 4.184,
            (Channel::HeartRate, "bpm" | "countmin" | "mean" | "avg") => 1.0,
            (_, "min" | "mins" | "minutes") if channel.is_sleep() => 1.0,
            (_, "h" | "hours") if channel.is_sleep() => 60.0,
            (_, "s" | "sec" | "seconds") if channel.is_sleep() => 1.0 / 60.0,
            _ => return None,
        };
        Some(Self { channel, scale: Some(scale) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_gives_channel_and_unit() {
        let named = |name| Measure::named(&key(name)).map(|m| (m.channel, m.scale));
        for channel in Channel::ALL {
            assert_eq!(named(channel.column()), Some((channel, Some(1.0))));
        }
        assert_eq!(named("Total Distance (km)"), Some((Channel::Distance, Some(1_000.0))));
        assert_eq!(named("distance"), Some((Channel::Distance, None)));
        for other in ["step_goal", "resting_hr", "hrv", "heart_rate_min", "sleep_deep_ratio"] {
            assert_eq!(named(other), None, "{other}");
        }
    }
}
