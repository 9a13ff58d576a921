//! The unit of distances whose file does not give it.

use std::ops::Range;

use fitprint_core::Channel;

use crate::{Action, Cause, Stream, account::Tally, stream::Quirk};

pub(crate) const POUND_KG: f64 = 0.453_592_37;

#[derive(Debug)]
pub(crate) struct Unit {
    name: &'static str,
    metres: f64,
    /// The lengths of a step, in metres, that speak for this unit.
    strides: Range<f64>,
}

const METRES: Unit = Unit { name: "metres", metres: 1.0, strides: 0.1..5.0 };
const CENTIMETRES: Unit = Unit { name: "centimetres", metres: 0.01, strides: 0.1..5.0 };
/// A stride of 0.58 m in kilometres reads as one of 0.93 m in miles, and both are rare.
const KILOMETRES: Unit = Unit { name: "kilometres", metres: 1_000.0, strides: 0.58..5.0 };
const MILES: Unit = Unit { name: "miles", metres: 1_609.344, strides: 0.1..0.934 };

/// The units that a table may use. The first is assumed where there are no steps to go by.
pub(crate) const ANY: [Unit; 4] = [METRES, CENTIMETRES, KILOMETRES, MILES];
/// The units between which a Fitbit account chooses.
pub(crate) const FITBIT: [Unit; 2] = [KILOMETRES, MILES];

/// Converts the distances that have no unit, by the one that makes steps of a human length.
pub(crate) fn settle_distances<'a>(
    people: impl Iterator<Item = &'a mut Vec<Stream>>,
    units: &[Unit],
    tally: &mut Tally,
) -> Result<(), Cause> {
    let lacks_unit = |stream: &Stream| stream.quirk == Some(Quirk::NoUnit) && stream.len() > 0;
    let people: Vec<_> = people.filter(|streams| streams.iter().any(lacks_unit)).collect();
    let mut strides = Vec::new();
    for streams in &people {
        for distance in streams.iter().filter(|stream| lacks_unit(stream)) {
            let beside = |s: &&Stream| s.channel == Channel::Steps && s.length == distance.length;
            streams
                .iter()
                .filter(beside)
                .for_each(|steps| strides.extend(per_step(distance, steps)));
        }
    }
    let (unit, reason) = if strides.is_empty() {
        (&units[0], "with no steps to check them by")
    } else {
        let middle = strides.len() / 2;
        let stride = *strides.select_nth_unstable_by(middle, f64::total_cmp).1;
        let unit = units.iter().find(|unit| unit.strides.contains(&(stride * unit.metres)));
        let unknown = || {
            Cause::malformed(format!(
                "distances have no unit, and {stride:.3e} a step fits none; \
                 name it in the column, such as distance_km"
            ))
        };
        (unit.ok_or_else(unknown)?, "by the length of a step")
    };
    for stream in people.into_iter().flatten().filter(|stream| lacks_unit(stream)) {
        stream
            .values
            .iter_mut()
            .for_each(|value| *value = (f64::from(*value) * unit.metres) as f32);
        stream.quirk = None;
        tally.add(
            Action::Assumed,
            format!("distances are in {}, {reason}", unit.name),
            stream.len(),
        );
    }
    Ok(())
}

/// The distance of a step wherever both streams, which are in order, have some.
fn per_step(distance: &Stream, steps: &Stream) -> impl Iterator<Item = f64> {
    let every = distance.len() / 500 + 1;
    distance.iter().filter(|&(_, far)| far > 0.0).step_by(every).filter_map(|(time, far)| {
        let count = steps.values[steps.times.binary_search(&time).ok()?];
        (count > 0.0).then(|| f64::from(far / count))
    })
}
