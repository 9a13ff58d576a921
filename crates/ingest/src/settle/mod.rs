//! From what the files say about a person to one recording: duplicates first, then the clock.

mod alignment;
mod duplicates;
mod lost_minutes;
mod sleep;
mod strays;
mod zone;

use fitprint_core::{Channel, Interval, PersonId, Profile, Recording, Samples};

use self::zone::Offsets;
pub(crate) use self::zone::{Sighting, offset_in};
use crate::{
    Action, Clock, Error, Importer, Result, Stream, Wearer, account::Tally, stream::Quirk,
    units::Units,
};

pub(crate) struct Settled {
    pub(crate) id: PersonId,
    pub(crate) recording: Recording,
    pub(crate) profile: Option<Profile>,
    pub(crate) tally: Tally,
}

pub(crate) fn person(id: PersonId, mut wearer: Wearer, importer: &Importer) -> Result<Settled> {
    let mut tally = Tally::default();
    for stream in &mut wearer.streams {
        drop_sentinels(stream, &mut tally);
        stream.sort();
    }
    strays::drop(&mut wearer, importer.limits.years, &mut tally);
    for units in [Units::Any, Units::Fitbit] {
        if !units.settle([&mut wearer.streams].into_iter(), &mut tally) {
            return Err(Error::UnknownUnit { person: id });
        }
    }
    wearer.streams = duplicates::within_sources(wearer.streams, importer.time_zone, &mut tally);

    let offsets = match (wearer.needs_zone(), importer.time_zone) {
        (false, _) => Offsets::default(),
        (true, Some(zone)) => Offsets::of(zone),
        (true, None) => match Offsets::recover(&wearer, &mut tally) {
            Some(offsets) => offsets,
            None => {
                drop_incidental(&mut wearer, &mut tally);
                if wearer.needs_zone() {
                    return Err(Error::UnknownZone { person: id });
                }
                Offsets::default()
            }
        },
    };
    let Wearer { mut streams, sleeps, nights, facts, .. } = wearer;
    streams.extend(sleep::streams(sleeps, nights, &offsets, &mut tally));
    let mut streams = duplicates::across_sources(streams, &offsets, &mut tally);
    lost_minutes::mark(&mut streams, &mut tally);

    let samples = |Stream { channel, length, absent, times, values, .. }| {
        Ok(Samples::from_columns(channel, length, times, values)?.with_absent(absent))
    };
    let recording = streams.into_iter().map(samples).collect::<Result<Recording>>()?;
    let last_day = recording.span().map(|span| (span.end - Interval::MINUTE).date());
    let profile = facts.profile(last_day, &mut tally);
    Ok(Settled { id, recording, profile, tally })
}

impl Wearer {
    fn needs_zone(&self) -> bool {
        let streams = self.streams.iter().map(|stream| stream.clock);
        streams.chain(self.sleeps.iter().map(|sleep| sleep.clock)).any(|clock| clock == Clock::Utc)
    }
}

fn drop_sentinels(stream: &mut Stream, tally: &mut Tally) {
    let is_reading = |bpm: f32| bpm > 0.0 && bpm < 255.0;
    if stream.channel == Channel::HeartRate && !stream.values.iter().all(|&bpm| is_reading(bpm)) {
        let dropped = stream.retain(|_, bpm| is_reading(bpm));
        tally.add(Action::Skipped, "heart rates such as 0 or 255, which mean no reading", dropped);
    }
}

/// Gives up spot readings in UTC, if the rest of the export is on the wall clock.
fn drop_incidental(wearer: &mut Wearer, tally: &mut Tally) {
    let is_incidental = |stream: &mut Stream| stream.quirk == Some(Quirk::Incidental);
    if wearer.nights.is_empty() && wearer.streams.iter_mut().all(is_incidental) {
        return;
    }
    let count = wearer.streams.extract_if(.., is_incidental).map(|stream| stream.len()).sum();
    tally.add(Action::Skipped, "spot readings in UTC, for want of --time-zone", count);
}
