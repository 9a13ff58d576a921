use std::{cmp::Reverse, ops::Range};

use crate::{Channel, Samples, WallTime};

/// One person's samples, by channel.
///
/// A channel may come at several resolutions, such as daily totals beside hourly ones. They
/// describe the same activity and are never added: resampling takes each cell from one of them.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Recording {
    /// In [`order`], none empty.
    samples: Vec<Samples>,
}

fn order(samples: &Samples) -> impl Ord + use<> {
    (samples.channel(), Reverse(samples.length()))
}

impl Recording {
    /// Adds samples, in place of any of the same channel and length.
    pub fn insert(&mut self, samples: Samples) {
        self.samples.retain(|held| order(held) != order(&samples));
        if !samples.is_empty() {
            let at = self.samples.partition_point(|held| order(held) < order(&samples));
            self.samples.insert(at, samples);
        }
    }

    /// A channel's samples at each resolution, coarsest first. Empty if it was not recorded.
    pub fn samples(&self, channel: Channel) -> &[Samples] {
        let from = self.samples.partition_point(|samples| samples.channel() < channel);
        let to = self.samples.partition_point(|samples| samples.channel() <= channel);
        &self.samples[from..to]
    }

    /// The samples of every channel and resolution.
    pub fn iter(&self) -> std::slice::Iter<'_, Samples> {
        self.samples.iter()
    }

    /// The channels that have samples.
    pub fn channels(&self) -> impl Iterator<Item = Channel> {
        Channel::ALL.into_iter().filter(|&channel| !self.samples(channel).is_empty())
    }

    /// Whether there are no samples at all.
    pub fn is_empty(&self) -> bool {
        self.samples.is_empty()
    }

    /// The start of the first sample and the end of the last.
    pub fn span(&self) -> Option<Range<WallTime>> {
        self.iter().filter_map(Samples::span).reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
    }

    /// The samples that start within `range`.
    #[must_use]
    pub fn during(&self, range: &Range<WallTime>) -> Self {
        self.iter().map(|samples| samples.during(range)).collect()
    }

    /// The samples of the given channels alone.
    #[must_use]
    pub fn only(&self, channels: &[Channel]) -> Self {
        self.iter().filter(|samples| channels.contains(&samples.channel())).cloned().collect()
    }
}

impl FromIterator<Samples> for Recording {
    fn from_iter<I: IntoIterator<Item = Samples>>(all: I) -> Self {
        let mut recording = Self::default();
        all.into_iter().for_each(|samples| recording.insert(samples));
        recording
    }
}

impl IntoIterator for Recording {
    type Item = Samples;
    type IntoIter = std::vec::IntoIter<Samples>;

    fn into_iter(self) -> Self::IntoIter {
        self.samples.into_iter()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Interval;

    #[test]
    fn each_resolution_is_kept_once_coarsest_first() {
        let start = WallTime::from_seconds(0);
        let steps =
            |length, value| Samples::every(length, Channel::Steps, [(start, value)]).unwrap();
        let recording = Recording::from_iter([
            Samples::instants(Channel::HeartRate, [(start, 60.0)]).unwrap(),
            steps(Interval::HOUR, 1.0),
            steps(Interval::DAY, 2.0),
            steps(Interval::HOUR, 3.0),
        ]);
        let held = [steps(Interval::DAY, 2.0), steps(Interval::HOUR, 3.0)];
        assert_eq!(recording.samples(Channel::Steps), held);
        assert!(recording.channels().eq([Channel::Steps, Channel::HeartRate]));
        assert_eq!(recording.span(), Some(start..start + Interval::DAY));
    }
}
