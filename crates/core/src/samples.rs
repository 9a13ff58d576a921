use crate::{Aggregation, Channel, Error, Interval, Result, WallTime};

/// What it means when a source has no sample for some time.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Absent {
    /// Nothing is known about that time.
    #[default]
    Unknown,
    /// The source leaves out zeros, as Mi Fit does with steps.
    Zero,
}

/// One channel's samples at one resolution, in time order.
///
/// A time may repeat, as in autumn's repeated hour, and then every sample counts.
#[derive(Debug, Clone, PartialEq)]
pub struct Samples {
    channel: Channel,
    length: Option<Interval>,
    absent: Absent,
    times: Vec<WallTime>,
    values: Vec<f32>,
}

/// The samples that start within one interval, combined.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bin {
    /// The start of the interval.
    pub start: WallTime,
    /// Their sum or mean, as the channel's [`Aggregation`] says.
    pub value: f32,
    /// How many they are.
    pub count: usize,
}

impl Samples {
    /// Samples that each cover `length` from their time on, in any order.
    ///
    /// # Errors
    /// [`Error::BadSample`] for a value that is negative or not finite.
    pub fn every(
        length: Interval,
        channel: Channel,
        samples: impl IntoIterator<Item = (WallTime, f32)>,
    ) -> Result<Self> {
        let (times, values) = samples.into_iter().unzip();
        Self::from_columns(channel, Some(length), times, values)
    }

    /// Readings of an instant, such as a pulse every few seconds, in any order.
    ///
    /// # Errors
    /// As [`every`](Self::every).
    pub fn instants(
        channel: Channel,
        samples: impl IntoIterator<Item = (WallTime, f32)>,
    ) -> Result<Self> {
        let (times, values) = samples.into_iter().unzip();
        Self::from_columns(channel, None, times, values)
    }

    /// Samples from their columns, which are not copied if they are in order already.
    ///
    /// # Errors
    /// As [`every`](Self::every), and [`Error::Length`] if the columns differ in length.
    pub fn from_columns(
        channel: Channel,
        length: Option<Interval>,
        mut times: Vec<WallTime>,
        mut values: Vec<f32>,
    ) -> Result<Self> {
        Error::check_length("values, one for each time", times.len(), values.len())?;
        if let Some(at) = values.iter().position(|value| !(0.0..f32::INFINITY).contains(value)) {
            return Err(Error::BadSample { channel, time: times[at], value: values[at] });
        }
        if !times.is_sorted() {
            let mut samples: Vec<_> = times.into_iter().zip(values).collect();
            samples.sort_by_key(|&(time, _)| time);
            (times, values) = samples.into_iter().unzip();
        }
        Ok(Self { channel, length, absent: Absent::Unknown, times, values })
    }

    /// Says what the lack of a sample means.
    #[must_use]
    pub fn with_absent(self, absent: Absent) -> Self {
        Self { absent, ..self }
    }

    /// What was measured.
    pub fn channel(&self) -> Channel {
        self.channel
    }

    /// The time that each sample covers; `None` for readings of an instant.
    pub fn length(&self) -> Option<Interval> {
        self.length
    }

    /// What the lack of a sample means.
    pub fn absent(&self) -> Absent {
        self.absent
    }

    /// When each sample starts, ascending.
    pub fn times(&self) -> &[WallTime] {
        &self.times
    }

    /// Each sample's value, in the channel's unit.
    pub fn values(&self) -> &[f32] {
        &self.values
    }

    /// The number of samples.
    pub fn len(&self) -> usize {
        self.times.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.times.is_empty()
    }

    /// Each sample's time and value.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (WallTime, f32)> + Clone {
        self.times.iter().copied().zip(self.values.iter().copied())
    }

    /// The start of the first sample and the end of the last. An instant lasts a second.
    pub fn span(&self) -> Option<std::ops::Range<WallTime>> {
        let length = self.length.map_or(1, Interval::seconds);
        Some(*self.times.first()?..*self.times.last()? + length)
    }

    /// The samples that start within `range`.
    #[must_use]
    pub fn during(&self, range: &std::ops::Range<WallTime>) -> Self {
        let from = self.times.partition_point(|&time| time < range.start);
        let to = self.times.partition_point(|&time| time < range.end).max(from);
        Self {
            times: self.times[from..to].to_vec(),
            values: self.values[from..to].to_vec(),
            ..*self
        }
    }

    /// Whether whole samples make up `interval`, so that binning spreads none of them.
    pub fn fits(&self, interval: Interval) -> bool {
        self.length.is_none_or(|length| length.count_in(interval).is_some())
    }

    /// The samples combined by the interval in which they start. Empty intervals are left out.
    pub fn binned(&self, interval: Interval) -> impl Iterator<Item = Bin> {
        let (mut times, mut values) = (self.times(), self.values());
        std::iter::from_fn(move || {
            let start = times.first()?.floor(interval);
            let count = times.iter().take_while(|&&time| time < start + interval).count();
            let sum: f64 = values[..count].iter().copied().map(f64::from).sum();
            (times, values) = (&times[count..], &values[count..]);
            let value = match self.channel.aggregation() {
                Aggregation::Sum => sum,
                Aggregation::Mean => sum / count as f64,
            };
            Some(Bin { start, value: value as f32, count })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at_minutes(channel: Channel, samples: &[(i64, f32)]) -> Result<Samples> {
        let timed =
            samples.iter().map(|&(minute, value)| (WallTime::from_seconds(minute * 60), value));
        Samples::every(Interval::MINUTE, channel, timed)
    }

    #[test]
    fn amounts_add_up_and_rates_average_in_any_order() {
        let samples = [(185, 7.0), (0, 60.0), (59, 80.0), (59, 100.0)];
        let hourly = |channel| -> Vec<_> {
            let samples = at_minutes(channel, &samples).unwrap();
            samples
                .binned(Interval::HOUR)
                .map(|bin| (bin.start.hour(), bin.value, bin.count))
                .collect()
        };
        assert_eq!(hourly(Channel::Steps), [(0, 240.0, 3), (3, 7.0, 1)]);
        assert_eq!(hourly(Channel::HeartRate), [(0, 80.0, 3), (3, 7.0, 1)]);
    }

    #[test]
    fn impossible_values_are_refused() {
        for value in [-1.0, f32::NAN, f32::INFINITY] {
            let error = at_minutes(Channel::Steps, &[(0, 1.0), (1, value)]).unwrap_err();
            assert!(error.to_string().starts_with("steps at 1970-01-01T00:01:00"), "{error}");
        }
    }

    #[test]
    fn a_range_keeps_its_start_and_not_its_end() {
        let samples = at_minutes(Channel::Steps, &[(0, 1.0), (1, 2.0), (2, 3.0)]).unwrap();
        let range = WallTime::from_seconds(60)..WallTime::from_seconds(120);
        assert_eq!(samples.during(&range).values(), [2.0]);
    }
}
