use fitprint_core::{Channel, Interval, Sequence};
use fitprint_windowing::Window;

use crate::{Error, Featuriser, Result, slots::Slots};

/// A day's raw hourly values as a sequence of 24 steps, then two bits: weekend, and weekday.
///
/// This is the input of the routine attack of Kazlouski, Marchioro and Markatos (2022).
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct HourlyValues {
    /// The channels at each step, in order.
    pub channels: Vec<Channel>,
}

impl HourlyValues {
    /// The hours of the given channels.
    pub fn new(channels: impl IntoIterator<Item = Channel>) -> Self {
        Self { channels: channels.into_iter().collect() }
    }
}

impl Featuriser for HourlyValues {
    fn names(&self) -> Vec<String> {
        let step = |hour| self.channels.iter().map(move |channel| format!("{channel}_{hour:02}"));
        (0..24).flat_map(step).chain(["weekend".into(), "weekday".into()]).collect()
    }

    fn describe(&self, day: &Window<'_>, row: &mut [f64]) {
        let width = self.channels.len();
        for (place, &channel) in self.channels.iter().enumerate() {
            for (hour, &value) in Slots::of(day, channel, 24).iter().enumerate() {
                row[hour * width + place] = value;
            }
        }
        row[24 * width..].copy_from_slice(&[day.is_weekend(), !day.is_weekend()].map(f64::from));
    }

    fn sequence(&self) -> Option<Sequence> {
        Some(Sequence { steps: 24, channels: self.channels.len() })
    }

    fn check(&self, days: &[Window<'_>]) -> Result<()> {
        if let Some(day) = days.iter().find(|day| day.interval().count_in(Interval::HOUR).is_none())
        {
            return Err(Error::TooCoarse { needed: Interval::HOUR, found: day.interval() });
        }
        let is_missing =
            |&&channel: &&Channel| days.iter().all(|day| day.values(channel).is_none());
        self.channels
            .iter()
            .find(is_missing)
            .map_or(Ok(()), |&channel| Err(Error::MissingChannel(channel)))
    }
}

#[cfg(test)]
mod tests {
    use fitprint_core::Series;

    use super::*;

    #[test]
    fn hours_keep_their_place_in_a_day_that_starts_late() {
        let mut series =
            Series::new("2020-03-01T22:00:00".parse().unwrap(), "30m".parse().unwrap(), 4);
        series.insert(Channel::Steps, vec![1.0, 2.0, 4.0, f32::NAN]).unwrap();
        series.insert(Channel::HeartRate, vec![60.0, 70.0, 80.0, 80.0]).unwrap();
        let days: Vec<_> = fitprint_windowing::days(&series).collect();

        let table = HourlyValues::new([Channel::Steps, Channel::HeartRate]).table(&days).unwrap();
        assert!(table.row(0)[..44].iter().all(|value| value.is_nan()));
        assert_eq!(table.row(0)[44..], [3.0, 65.0, 4.0, 80.0, 1.0, 0.0]);
        assert_eq!(table.names()[45], "heart_rate_22");

        let missing = HourlyValues::new([Channel::Calories]).table(&days);
        assert!(matches!(missing, Err(Error::MissingChannel(Channel::Calories))));
    }
}
