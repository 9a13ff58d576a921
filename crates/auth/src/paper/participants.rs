//! Who can take part, with which channels, and on which grid.

use fitprint_core::{Channel, Cohort, Interval, Recording};
use fitprint_features::FiveFeatures;
use fitprint_resample::Grid;

use crate::{Error, Result};

/// A week gives 12 windows of 14 hours, enough for ten folds.
const LEAST_DAYS: usize = 7;

/// What everyone must have, from the richest choice down. Sleep is never required, since people
/// take a tracker off at night.
const REQUIREMENTS: [&[Channel]; 3] =
    [&[Channel::HeartRate, Channel::Steps], &[Channel::Steps], &[Channel::HeartRate]];

/// People who can be compared on equal terms.
pub(super) struct Participants {
    /// Their recordings, of the channels behind the features alone.
    pub(super) cohort: Cohort<Recording>,
    pub(super) grid: Grid,
    pub(super) features: FiveFeatures,
}

impl Participants {
    /// Takes the richest requirement that two people meet, on the grid that suits more of them.
    pub(super) fn choose(cohort: &Cohort<Recording>) -> Result<Self> {
        let mut found = 0;
        for required in REQUIREMENTS {
            let meeting = |grid: Grid| -> (Grid, Vec<_>) {
                let meets = |own| required.iter().all(|&channel| has_enough(own, channel, grid));
                (grid, cohort.iter().filter(|&(_, own)| meets(own)).collect())
            };
            let (fine, coarse) = (meeting(Grid::minutely()), meeting(Grid::hourly()));
            let (grid, people) = if fine.1.len() >= coarse.1.len() { fine } else { coarse };
            found = found.max(people.len());
            if people.len() >= 2 {
                let has_pulse = required.contains(&Channel::HeartRate);
                let features =
                    if has_pulse { FiveFeatures::All } else { FiveFeatures::WithoutHeartRate };
                let channels = [required, &Channel::SLEEP].concat();
                let cohort = people.into_iter().map(|(id, own)| (id.clone(), own.only(&channels)));
                return Ok(Self { cohort: cohort.collect(), grid, features });
            }
        }
        Err(Error::TooFewWearers { days: LEAST_DAYS, found })
    }
}

fn has_enough(recording: &Recording, channel: Channel, grid: Grid) -> bool {
    recording.samples(channel).iter().filter(|samples| samples.fits(grid.interval)).any(|samples| {
        samples.binned(Interval::DAY).filter(|day| day.value > 0.0).nth(LEAST_DAYS - 1).is_some()
    })
}
