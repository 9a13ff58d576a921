//! Sources that leave out their busiest minutes as well as their idle ones, as Mi Fit does.

use fitprint_core::{Absent, Interval, WallTime};

use crate::{Action, Stream, account::Tally, stream::Quirk};

/// On a day whose minutes fall short of its total, a minute without a row may have been a run.
/// Such minutes stay unknown, and the other days' are written out as zeros.
pub(super) fn mark(streams: &mut [Stream], tally: &mut Tally) {
    for at in 0..streams.len() {
        let minutes = &streams[at];
        let Some(Quirk::OmitsFrom(least)) = minutes.quirk else { continue };
        let is_total =
            |s: &&Stream| s.channel == minutes.channel && s.length == Some(Interval::DAY);
        let Some(totals) = streams.iter().find(is_total) else {
            let what = format!(
                "minutes of {least} steps or more, if any: there is no daily total to check by"
            );
            tally.add(Action::Missing, what, 1);
            continue;
        };

        let mut marked =
            Stream { times: Vec::new(), values: Vec::new(), absent: Absent::Unknown, ..*minutes };
        let (mut lost, mut short_days) = (0.0, 0);
        let samples: Vec<_> = minutes.iter().collect();
        let day_of = |&(time, _): &(WallTime, f32)| time.floor(Interval::DAY);
        for day in samples.chunk_by(|a, b| day_of(a) == day_of(b)) {
            let (midnight, sum) =
                (day_of(&day[0]), day.iter().map(|&(_, steps)| steps).sum::<f32>());
            let total = totals.times.binary_search(&midnight).map_or(sum, |at| totals.values[at]);
            if total - sum >= f32::from(least) {
                (lost, short_days) = (lost + f64::from(total - sum), short_days + 1);
            } else {
                (0..1_440)
                    .for_each(|minute| marked.push(midnight + Interval::MINUTE * minute, 0.0));
            }
            day.iter().for_each(|&(time, steps)| marked.push(time, steps));
        }
        if short_days > 0 {
            marked.add_up_repeats();
            streams[at] = marked;
            let what = format!(
                "steps in minutes of {least} or more, which the export leaves out; daily totals have them"
            );
            tally.add(Action::Missing, what, lost as usize);
            tally.add(
                Action::Missing,
                "rest on days with lost running minutes: a minute without a row is unknown",
                short_days,
            );
        }
    }
}
