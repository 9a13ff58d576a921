//! Clues to the offset from UTC, where movement is on one clock and calories or sleep on the other.

use std::ops::Range;

use fitprint_core::{Channel, Interval, WallTime};

use super::zone::{Clue, OFFSETS, offset};
use crate::{Clock, Sleep, Stream, Wearer};

pub(super) fn clues(wearer: &Wearer) -> Vec<Clue> {
    let minutes = |channel, clock| {
        let is_wanted = |s: &&Stream| {
            (s.channel, s.clock, s.length) == (channel, clock, Some(Interval::MINUTE))
        };
        wearer.streams.iter().filter(is_wanted).max_by_key(|stream| stream.len())
    };
    let movement =
        |clock| minutes(Channel::Steps, clock).or_else(|| minutes(Channel::Distance, clock));
    let (in_utc, on_wall) =
        (movement(Clock::Utc).map(Moves::new), movement(Clock::Wall).map(Moves::new));

    let mut clues = Vec::new();
    if let Some((moves, calories)) = in_utc.as_ref().zip(minutes(Channel::Calories, Clock::Wall)) {
        let days = moves.0.chunk_by(|a, b| a.0.floor(Interval::DAY) == b.0.floor(Interval::DAY));
        clues.extend(days.filter_map(|day| by_calories(day, calories)));
    }
    let mut sleeps: Vec<_> = wearer.sleeps.iter().collect();
    sleeps.sort_unstable();
    sleeps.dedup();
    for sleep in sleeps {
        let moves = if sleep.clock == Clock::Wall { &in_utc } else { &on_wall };
        clues.extend(moves.as_ref().and_then(|moves| by_sleep(sleep, moves)));
    }
    clues
}

/// The minutes with movement, in order.
struct Moves(Vec<(WallTime, f32)>);

impl Moves {
    fn new(stream: &Stream) -> Self {
        Self(stream.iter().filter(|&(_, amount)| amount > 0.0).collect())
    }

    fn during(&self, range: Range<WallTime>) -> &[(WallTime, f32)] {
        let from = self.0.partition_point(|&(time, _)| time < range.start);
        &self.0[from..from + self.0[from..].partition_point(|&(time, _)| time < range.end)]
    }
}

/// A tracker derives calories from steps, so one day's minutes correlate at the true lag alone.
fn by_calories(day: &[(WallTime, f32)], calories: &Stream) -> Option<Clue> {
    const DAY: usize = 1_440;
    let midnight = day.first()?.0.floor(Interval::DAY);
    let start = midnight + offset(0);
    let mut burn = vec![f64::NAN; DAY + 15 * OFFSETS];
    let from = calories.times.partition_point(|&time| time < start);
    for (&time, &kcal) in calories.times[from..].iter().zip(&calories.values[from..]) {
        let Some(minute) = burn.get_mut((time - start) as usize / 60) else { break };
        *minute = kcal.into();
    }
    let rest = burn.iter().copied().fold(f64::NAN, f64::min);
    burn.iter_mut().for_each(|kcal| *kcal = (*kcal - rest).max(0.0));

    let spread = |(sum, squares): (f64, f64)| (squares - sum * sum / DAY as f64).max(0.0).sqrt();
    let add = |(sum, squares): (f64, f64), value: f64| (sum + value, squares + value * value);
    let moved = day.iter().map(|&(_, amount)| amount.into()).fold((0.0, 0.0), add);
    let running: Vec<_> = burn
        .iter()
        .scan((0.0, 0.0), |sums, &kcal| Some(std::mem::replace(sums, add(*sums, kcal))))
        .collect();
    let correlations: [f64; OFFSETS] = std::array::from_fn(|at| {
        let (before, after) = (running[15 * at], running[15 * at + DAY]);
        let burnt = (after.0 - before.0, after.1 - before.1);
        let burn = &burn[15 * at..];
        let product: f64 = day
            .iter()
            .map(|&(time, amount)| f64::from(amount) * burn[(time - midnight) as usize / 60])
            .sum();
        (product - moved.0 * burnt.0 / DAY as f64) / (spread(moved) * spread(burnt)).max(1e-9)
    });
    let best = correlations.into_iter().fold(0.0, f64::max);
    let weight = (day.len() as f64 / 5.0).min(1.0);
    let costs = correlations.map(|r| (weight * ((best - r) / (0.2 * best)).min(1.0)) as f32);
    let utc = day[day.len() / 2].0;
    (best > 0.4).then_some(Clue { utc, costs })
}

/// Nobody walks while asleep, and nearly everybody does just before and after.
fn by_sleep(sleep: &Sleep, moves: &Moves) -> Option<Clue> {
    /// One night is weaker than a stated offset: logs are typed by hand, and trackers taken off.
    const WEIGHT: f32 = 0.55;
    let Range { start, end } = sleep.span().filter(|span| span.end - span.start >= 3_600)?;
    let nearby = Moves(moves.during(start + -15 * 3_600..end + 15 * 3_600).to_vec());
    let is_asleep = |time: WallTime| {
        let at = sleep.stages.partition_point(|stage| stage.end <= time);
        let still = |channel| !matches!(channel, Channel::SleepAwake | Channel::SleepRestless);
        sleep.stages.get(at).is_some_and(|stage| stage.start <= time && still(stage.channel))
    };
    let clashes: [f32; OFFSETS] = std::array::from_fn(|at| {
        let shift = if sleep.clock == Clock::Wall { offset(at) } else { -offset(at) };
        let during = nearby.during(start + -shift..end + -shift);
        during.iter().filter(|&&(time, _)| is_asleep(time + shift + 30)).take(60).count() as f32
    });
    let fewest = clashes.into_iter().fold(f32::INFINITY, f32::min);
    // A minute or two of tossing is usual; four times as many is not.
    let costs = clashes.map(|count| WEIGHT * ((count + 3.0) / (fewest + 3.0)).log(4.0).min(1.0));
    Some(Clue { utc: start + (end - start) / 2, costs })
}
