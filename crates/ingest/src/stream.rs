use fitprint_core::{Absent, Channel, Interval, WallTime};

use crate::{Cause, units::Units};

/// The clock from which a file's times were read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Clock {
    /// The wearer's own.
    Wall,
    /// UTC. The times are moved to the wearer's clock once the zone is known.
    Utc,
}

/// How far to trust a source when others record the same activity.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Priority {
    /// 0 is the most trusted.
    pub rank: u8,
    /// A sample is dropped if a more trusted source has one in the same interval of this length.
    /// Without it, only a sample at the same time is.
    pub yields_by: Option<Interval>,
}

/// One channel's samples as a file gives them: in any order, on either clock, perhaps repeated.
#[derive(Debug, Clone)]
pub struct Stream {
    pub(crate) channel: Channel,
    pub(crate) length: Option<Interval>,
    pub(crate) clock: Clock,
    pub(crate) absent: Absent,
    pub(crate) priority: Priority,
    /// Tells apart sources of equal priority whose samples interleave.
    pub(crate) device: u64,
    pub(crate) quirk: Option<Quirk>,
    pub(crate) times: Vec<WallTime>,
    pub(crate) values: Vec<f32>,
}

/// A flaw of a source that only the wearer's other files can mend.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Quirk {
    /// The file does not give the unit of its distances.
    NoUnit(Units),
    /// Samples of this value or more are left out of the file.
    OmitsFrom(u16),
    /// A few spot readings, which are not worth refusing an export whose zone is unknown.
    Incidental,
}

impl Stream {
    /// A stream of samples that each cover `length`, in the channel's unit.
    pub fn every(length: Interval, channel: Channel, clock: Clock) -> Self {
        Self { length: Some(length), ..Self::instants(channel, clock) }
    }

    /// A stream of readings of an instant.
    pub fn instants(channel: Channel, clock: Clock) -> Self {
        Self {
            channel,
            length: None,
            clock,
            absent: Absent::Unknown,
            priority: Priority::default(),
            device: 0,
            quirk: None,
            times: Vec::new(),
            values: Vec::new(),
        }
    }

    /// Says what the lack of a sample means.
    #[must_use]
    pub fn with_absent(self, absent: Absent) -> Self {
        Self { absent, ..self }
    }

    /// Ranks the stream among others of its channel.
    #[must_use]
    pub fn with_priority(self, priority: Priority) -> Self {
        Self { priority, ..self }
    }

    /// Adds a sample. `time` is what the stream's [`Clock`] showed at its start.
    #[inline]
    pub fn push(&mut self, time: WallTime, value: f32) {
        self.times.push(time);
        self.values.push(value);
    }

    pub(crate) fn with_quirk(self, quirk: Quirk) -> Self {
        Self { quirk: Some(quirk), ..self }
    }

    /// The first amount that is negative or not finite. Such a heart rate means "no reading".
    pub(crate) fn fault(&self) -> Option<Cause> {
        let is_bad = |value: f32| !(0.0..f32::INFINITY).contains(&value);
        // Without an early exit, the common case is vectorised.
        let any_bad = || self.values.iter().fold(false, |any, &value| any | is_bad(value));
        if self.channel == Channel::HeartRate || !any_bad() {
            return None;
        }
        let (time, value) = self.iter().find(|&(_, value)| is_bad(value))?;
        let field = format!("{} at {time}", self.channel);
        Some(Cause::bad_value(&field, value.to_string(), "a number, zero or more"))
    }

    pub(crate) fn len(&self) -> usize {
        self.times.len()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (WallTime, f32)> + Clone {
        self.times.iter().copied().zip(self.values.iter().copied())
    }

    /// Moves in the samples of another stream.
    pub(crate) fn append(&mut self, mut other: Self) {
        if self.times.is_empty() {
            (self.times, self.values) = (other.times, other.values);
        } else {
            self.times.append(&mut other.times);
            self.values.append(&mut other.values);
        }
    }

    /// The parts that threads collected of one stream, in time order.
    pub(crate) fn joined(parts: Vec<Self>) -> Option<Self> {
        let mut whole = parts.into_iter().reduce(|mut whole, part| {
            whole.append(part);
            whole
        })?;
        whole.sort();
        Some(whole)
    }

    /// Puts the samples in time order, and adds up those of one time.
    pub(crate) fn add_up_repeats(&mut self) {
        self.sort();
        self.combine_repeats(|_, values| values.iter().sum());
    }

    /// Puts the samples in time order.
    pub(crate) fn sort(&mut self) {
        if !self.times.is_sorted() {
            let mut samples: Vec<_> = self.iter().collect();
            samples.sort_by_key(|&(time, _)| time);
            self.times.clear();
            self.values.clear();
            samples.into_iter().for_each(|(time, value)| self.push(time, value));
        }
    }

    /// Keeps the samples that pass, and counts the others.
    pub(crate) fn retain(&mut self, mut keep: impl FnMut(WallTime, f32) -> bool) -> usize {
        let (before, mut kept) = (self.len(), 0);
        for at in 0..before {
            let (time, value) = (self.times[at], self.values[at]);
            if keep(time, value) {
                (self.times[kept], self.values[kept]) = (time, value);
                kept += 1;
            }
        }
        self.times.truncate(kept);
        self.values.truncate(kept);
        before - kept
    }

    /// Replaces each run of samples at one time by one value, and counts the samples lost.
    pub(crate) fn combine_repeats(
        &mut self,
        mut combine: impl FnMut(WallTime, &mut [f32]) -> f32,
    ) -> usize {
        let Some(first) = self.times.windows(2).position(|pair| pair[0] == pair[1]) else {
            return 0;
        };
        let (before, mut kept, mut at) = (self.len(), first, first);
        while at < before {
            let time = self.times[at];
            let run = self.times[at..].iter().take_while(|&&other| other == time).count();
            self.values[kept] = match &mut self.values[at..at + run] {
                [only] => *only,
                values => combine(time, values),
            };
            self.times[kept] = time;
            (kept, at) = (kept + 1, at + run);
        }
        self.times.truncate(kept);
        self.values.truncate(kept);
        before - kept
    }
}
