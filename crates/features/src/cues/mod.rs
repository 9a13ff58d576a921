//! What steps, pulse and sleep say about the wearer, as histograms.
//!
//! A [`Cue`] is one habit, such as the cadence of steady walking or the pulse at a given pace. It
//! counts what a window shows of that habit in a histogram for each of its contexts. A channel that
//! the window lacks leaves its cues empty.
//!
//! No cue reads a setting of the tracker, which a thief would inherit. Distance and calories are
//! not used, a pulse reading counts for the time that it covers, and a minute without a row of
//! steps is one in which no step was seen.
//!
//! ```
//! use fitprint_core::{Channel, Interval, Series};
//! use fitprint_features::cues;
//! use fitprint_windowing::Window;
//!
//! let mut minutes = Series::new("2020-03-02".parse()?, Interval::MINUTE, 6);
//! minutes.insert(Channel::Steps, vec![0.0, 110.0, 112.0, 111.0, 110.0, 0.0])?;
//! let hours = Series::new(minutes.start(), Interval::HOUR, 0);
//! let all = minutes.start()..minutes.end();
//!
//! let counts = cues::count(Window::new(&minutes, &all), Window::new(&hours, &all));
//! let steady = cues::all().next().unwrap();
//! assert_eq!(steady.name, "steady cadence");
//! assert_eq!(counts[..steady.cells()].iter().filter(|&&count| count > 0.0).count(), 2);
//! # Ok::<(), fitprint_core::Error>(())
//! ```

mod bouts;
mod gait;
mod hourly;
mod pulse;
mod routine;
mod scale;
mod signals;
mod sleep;
#[cfg(test)]
mod tests;

use fitprint_windowing::Window;

use self::{scale::Scale, signals::Signals};

/// One habit of a wearer, and how it is counted.
#[derive(Debug)]
pub struct Cue {
    /// What is counted.
    pub name: &'static str,
    /// The number of histograms, one for each circumstance that is told apart.
    pub contexts: usize,
    /// The standard deviation, in bins, within which values are as good as equal.
    pub blur: f32,
    /// How much its evidence counts beside that of the other cues, which it partly repeats.
    /// The weights were chosen on the earlier halves of PMData and Furberg et al.
    pub weight: f32,
    scale: Scale,
    observe: fn(&Signals, &mut Notes),
}

impl Cue {
    /// The number of bins in each histogram.
    pub fn bins(&self) -> usize {
        self.scale.bins()
    }

    /// The number of bins over all contexts.
    pub fn cells(&self) -> usize {
        self.contexts * self.bins()
    }
}

/// Every cue, in the order of their cells.
///
/// Stored templates hold counts by cell, and no samples to count again. So a cue keeps its place
/// and what it counts for good: a new or changed one goes at the end, and one that is retired gets a
/// weight of 0. Blurs and weights are not stored, and may change.
pub fn all() -> impl Iterator<Item = &'static Cue> + Clone {
    [gait::CUES, bouts::CUES, routine::CUES, sleep::CUES, pulse::CUES, hourly::CUES]
        .into_iter()
        .flatten()
}

/// The counts of [`all`] cues, context by context, from one stretch of time on two grids.
///
/// The events of one clock hour are far from independent, so `n` of them count as `√n` in all.
///
/// # Panics
/// Unless the cells of `minutes` are minutes, and those of `hours` are hours.
pub fn count(minutes: Window, hours: Window) -> Vec<f32> {
    let signals = Signals::new(minutes, hours);
    let mut counts = vec![0.0; all().map(Cue::cells).sum()];
    let mut notes = Notes::default();
    let mut rest = counts.as_mut_slice();
    for cue in all() {
        let cells = rest.split_off_mut(..cue.cells()).expect("there are cells for every cue");
        notes.0.clear();
        (cue.observe)(&signals, &mut notes);
        for hour in notes.0.chunk_by(|a, b| signals.same_hour(a.minute, b.minute)) {
            let damping = hour.iter().map(|note| note.amount).sum::<f32>().max(1.0).sqrt().recip();
            for note in hour {
                cells[note.context * cue.bins() + cue.scale.bin(note.value)] +=
                    note.amount * damping;
            }
        }
    }
    counts
}

/// What one cue has seen, in time order.
#[derive(Debug, Default)]
struct Notes(Vec<Note>);

#[derive(Debug, PartialEq)]
struct Note {
    minute: usize,
    context: usize,
    value: f32,
    amount: f32,
}

impl Notes {
    fn add(&mut self, minute: usize, context: usize, value: f32) {
        self.0.push(Note { minute, context, value, amount: 1.0 });
    }
}
