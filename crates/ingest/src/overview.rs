use fitprint_core::{Channel, Interval, PersonId, Profile, Recording, Samples, WallTime};
use rayon::prelude::*;
use serde::Serialize;

use crate::{Account, Import};

/// Who is in an [`Import`], with which channels, spans and gaps.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Overview<'a> {
    /// Everyone who has samples or a profile, in the order of their ids.
    pub people: Vec<PersonOverview<'a>>,
    /// What was read, skipped, merged and assumed.
    #[serde(flatten)]
    pub account: &'a Account,
}

/// One person's part of an [`Overview`].
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct PersonOverview<'a> {
    /// Their id.
    pub person: &'a PersonId,
    /// The days on which any channel has a sample.
    #[serde(flatten)]
    pub coverage: Option<Coverage>,
    /// Each channel at each of its resolutions.
    pub channels: Vec<ChannelOverview>,
    /// What is stated about their body.
    pub profile: Option<&'a Profile>,
}

/// One channel at one resolution.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct ChannelOverview {
    /// The channel.
    pub channel: Channel,
    /// The length of a sample; `None` for readings of an instant.
    pub every: Option<Interval>,
    /// The number of samples.
    pub samples: usize,
    /// The days on which it has any.
    #[serde(flatten)]
    pub coverage: Option<Coverage>,
}

/// The calendar days that some samples fall on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Coverage {
    /// The start of the first sample.
    pub first: WallTime,
    /// The start of the last.
    pub last: WallTime,
    /// The days with a sample.
    pub days: usize,
    /// The days without one, between the first and the last.
    pub missing_days: usize,
    /// The most such days in a row.
    pub longest_gap_days: usize,
}

impl Import {
    /// Who is in it, with which channels, spans and gaps.
    pub fn overview(&self) -> Overview<'_> {
        let mut ids: Vec<_> = self.cohort.ids().iter().chain(self.profiles.ids()).collect();
        ids.sort();
        ids.dedup();
        let nothing = Recording::default();
        let person = |person| {
            let all = self.cohort.get(person).unwrap_or(&nothing).iter().as_slice();
            let channel = |samples: &Samples| ChannelOverview {
                channel: samples.channel(),
                every: samples.length(),
                samples: samples.len(),
                coverage: Coverage::of(std::slice::from_ref(samples)),
            };
            let (channels, profile) =
                (all.iter().map(channel).collect(), self.profiles.get(person));
            PersonOverview { person, coverage: Coverage::of(all), channels, profile }
        };
        Overview { people: ids.into_par_iter().map(person).collect(), account: &self.account }
    }
}

impl Coverage {
    fn of(all: &[Samples]) -> Option<Self> {
        let first = *all.iter().filter_map(|samples| samples.times().first()).min()?;
        let last = *all.iter().filter_map(|samples| samples.times().last()).max()?;
        let mut days: Vec<_> =
            all.iter().flat_map(|s| s.binned(Interval::DAY)).map(|day| day.start).collect();
        days.sort_unstable();
        days.dedup();
        let gaps = days
            .windows(2)
            .map(|pair| ((pair[1] - pair[0]) / Interval::DAY.seconds() - 1) as usize);
        let (missing_days, longest_gap_days) = (gaps.clone().sum(), gaps.max().unwrap_or(0));
        Some(Self { first, last, days: days.len(), missing_days, longest_gap_days })
    }
}
