//! The defences that are tried unless the user names others.

use fitprint_core::{Channel, Interval};

use crate::{Defence, Transform, days::Days};

/// From the mildest to the most thorough, leaving out what would do nothing to these days.
///
/// The mild ones rarely pass. They are tried because a study team would think of them first.
pub(super) fn standard(days: &Days, max_risk: f64) -> Vec<Defence> {
    use Channel::{Calories, Distance, Steps};
    use Transform::*;

    let has = |channel| days.place(channel).is_some();
    let does_something = |transform: &Transform| match *transform {
        Drop(channel) | Round(channel, _) => has(channel),
        CommonStride => has(Steps) && has(Distance),
        CommonRestingRate => has(Calories),
        Coarsen(interval) => days.interval.count_in(interval) > Some(1),
        _ => true,
    };
    let (hourly, daily) = (Coarsen(Interval::HOUR), Coarsen(Interval::DAY));

    let k = (max_risk.recip() - 1e-9).ceil().clamp(2.0, 1e6) as usize;

    let mut plans = vec![
        vec![],
        vec![Drop(Distance), Drop(Calories)],
        vec![CommonStride, CommonRestingRate],
        vec![Round(Steps, 100.0), CommonStride, CommonRestingRate],
        vec![CommonStride, CommonRestingRate, daily, HideDates],
    ];
    plans.extend([1_000.0, 100.0, 10.0].map(|epsilon| vec![hourly, HideDates, Laplace(epsilon)]));
    plans.extend([k, 2 * k].map(|k| vec![hourly, AveragePeople(k)]));
    plans.extend([k, 2 * k].map(|k| vec![hourly, AverageDays(k)]));
    plans.extend([vec![hourly, Synthesise], vec![daily, Synthesise]]);

    let mut defences: Vec<Defence> = Vec::new();
    for mut plan in plans {
        plan.retain(does_something);
        if !defences.iter().any(|defence| defence.transforms == plan) {
            defences.push(plan.into());
        }
    }
    defences
}
