use std::ops::Range;

use fitprint_core::{Channel, Interval, WallTime, chrono::NaiveDate};

use crate::Clock;

/// One sleep, stage by stage.
///
/// Of sleeps that mostly overlap, one is kept: that of the best rank, then the one that tells
/// stages apart, then the longest.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sleep {
    pub(crate) clock: Clock,
    pub(crate) rank: u8,
    /// Whether its source is known to misdate some exports.
    pub(crate) may_be_a_day_late: bool,
    /// In time order, and not overlapping.
    pub(crate) stages: Vec<Stage>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Stage {
    pub(crate) start: WallTime,
    pub(crate) end: WallTime,
    pub(crate) channel: Channel,
}

impl Sleep {
    /// The longest sleep that is believed.
    pub const LONGEST: Interval = Interval::from_minutes(48 * 60).unwrap();

    /// A sleep with no stages yet.
    pub fn new(clock: Clock) -> Self {
        Self { clock, rank: 0, may_be_a_day_late: false, stages: Vec::new() }
    }

    /// Ranks the sleep among others of the same night; 0 is the most trusted.
    #[must_use]
    pub fn with_rank(self, rank: u8) -> Self {
        Self { rank, ..self }
    }

    /// Spends `during` in `stage`, one of [`Channel::SLEEP`], in place of whatever it covers.
    pub fn push(&mut self, stage: Channel, during: Range<WallTime>) {
        let Range { start, end } = during;
        if start >= end {
            return;
        }
        let from = self.stages.partition_point(|held| held.end <= start);
        let to = self.stages.partition_point(|held| held.start < end);
        let covered = &self.stages[from..to];
        let before = covered.first().map(|&held| Stage { end: start, ..held });
        let after = covered.last().map(|&held| Stage { start: end, ..held });
        let pieces = [before, Some(Stage { start, end, channel: stage }), after];
        self.stages.splice(from..to, pieces.into_iter().flatten().filter(|s| s.start < s.end));
    }

    /// From the start of the first stage to the end of the last.
    pub fn span(&self) -> Option<Range<WallTime>> {
        Some(self.stages.first()?.start..self.stages.last()?.end)
    }

    /// Groups stages that come without a sleep's id: an hour's break starts another sleep.
    pub(crate) fn split(clock: Clock, mut stages: Vec<Stage>) -> Vec<Self> {
        stages.sort_unstable();
        let mut sleeps: Vec<Self> = Vec::new();
        for Stage { start, end, channel } in stages {
            let goes_on = |span: Range<_>| {
                start < span.end + Interval::HOUR && end < span.start + Self::LONGEST
            };
            if !sleeps.last().and_then(Self::span).is_some_and(goes_on) {
                sleeps.push(Self::new(clock));
            }
            if let Some(sleep) = sleeps.last_mut() {
                sleep.push(channel, start..end);
            }
        }
        sleeps
    }
}

/// A sleep of which only the minutes in each stage are known.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Night {
    /// The day on which it ended.
    pub(crate) date: NaiveDate,
    /// On any clock: it tells a nap from a repeat of the night.
    pub(crate) span: Option<Range<WallTime>>,
    pub(crate) minutes: Vec<(Channel, f32)>,
}

impl Night {
    /// A night whose minutes `asleep` are unstaged if no `stages` has any.
    pub(crate) fn of_totals(
        date: NaiveDate,
        span: Option<Range<WallTime>>,
        asleep: f32,
        awake: f32,
        stages: &[(Channel, f32)],
    ) -> Self {
        let is_staged = stages.iter().any(|&(_, minutes)| minutes > 0.0);
        let mut minutes =
            if is_staged { stages.to_vec() } else { vec![(Channel::SleepUnstaged, asleep)] };
        minutes.push((Channel::SleepAwake, awake));
        Self { date, span, minutes }
    }

    pub(crate) fn total(&self) -> f32 {
        self.minutes.iter().map(|&(_, minutes)| minutes.max(0.0)).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_later_stage_lies_on_top() {
        let at = WallTime::from_seconds;
        let mut sleep = Sleep::new(Clock::Wall);
        sleep.push(Channel::SleepLight, at(0)..at(600));
        sleep.push(Channel::SleepDeep, at(600)..at(900));
        sleep.push(Channel::SleepAwake, at(120)..at(150));
        sleep.push(Channel::SleepAwake, at(570)..at(630));
        let stages: Vec<_> = sleep.stages.iter().map(|s| (s.channel, s.end - s.start)).collect();
        let (light, awake, deep) = (Channel::SleepLight, Channel::SleepAwake, Channel::SleepDeep);
        assert_eq!(stages, [(light, 120), (awake, 30), (light, 420), (awake, 60), (deep, 270)]);
    }
}
