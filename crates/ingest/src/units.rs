//! The unit of distances whose file does not give it.

use std::ops::Range;

use fitprint_core::Channel;

use crate::{Action, Stream, account::Tally, stream::Quirk};

pub(crate) const POUND_KG: f64 = 0.453_592_37;

/// The units that a file's distances may be in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Units {
    Any,
    /// Kilometres, unless the account is set to miles.
    Fitbit,
}

struct Unit {
    name: &'static str,
    metres: f64,
    /// The lengths of a step, in metres, that speak for this unit.
    strides: Range<f64>,
}

/// A stride of 0.58 m in kilometres reads as one of 0.93 m in miles, and both are rare.
static UNITS: [Unit; 4] = [
    Unit { name: "kilometres", metres: 1_000.0, strides: 0.58..5.0 },
    Unit { name: "miles", metres: 1_609.344, strides: 0.1..0.934 },
    Unit { name: "metres", metres: 1.0, strides: 0.1..5.0 },
    Unit { name: "centimetres", metres: 0.01, strides: 0.1..5.0 },
];

impl Units {
    /// Converts these people's distances by the one unit that gives a step a human length.
    /// Returns whether none is left without a unit. The streams are in order.
    pub(crate) fn settle<'a>(
        self,
        people: impl Iterator<Item = &'a mut Vec<Stream>>,
        tally: &mut Tally,
    ) -> bool {
        let lacks_unit = |stream: &Stream| stream.quirk == Some(Quirk::NoUnit(self));
        let people: Vec<_> = people.filter(|streams| streams.iter().any(lacks_unit)).collect();
        let (mut strides, mut all_zero) = (Vec::new(), true);
        for streams in &people {
            for distance in streams.iter().filter(|stream| lacks_unit(stream)) {
                all_zero &= distance.values.iter().all(|&far| far == 0.0);
                let beside =
                    |s: &&Stream| s.channel == Channel::Steps && s.length == distance.length;
                streams
                    .iter()
                    .filter(beside)
                    .for_each(|steps| strides.extend(per_step(distance, steps)));
            }
        }
        strides.sort_unstable_by(f64::total_cmp);
        let fits =
            |stride: &f64| UNITS.iter().find(|unit| unit.strides.contains(&(stride * unit.metres)));
        let (unit, reason) = match strides.get(strides.len() / 2).and_then(fits) {
            Some(unit) => (unit, "by the length of a step"),
            None if self == Self::Fitbit || all_zero => {
                (&UNITS[0], "with no steps to check them by")
            }
            None => return false,
        };
        for stream in people.into_iter().flatten().filter(|stream| lacks_unit(stream)) {
            stream.values.iter_mut().for_each(|far| *far = (f64::from(*far) * unit.metres) as f32);
            stream.quirk = None;
            tally.add(
                Action::Assumed,
                format!("distances are in {}, {reason}", unit.name),
                stream.len(),
            );
        }
        true
    }
}

/// The distance of a step at some of the times for which both streams have one.
fn per_step(distance: &Stream, steps: &Stream) -> impl Iterator<Item = f64> {
    let every = distance.len() / 500 + 1;
    distance.iter().filter(|&(_, far)| far > 0.0).step_by(every).filter_map(|(time, far)| {
        let count = steps.values[steps.times.binary_search(&time).ok()?];
        (count > 0.0).then(|| f64::from(far / count))
    })
}
