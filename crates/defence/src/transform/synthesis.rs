//! Synthetic people, drawn from a copula of whole days.
//!
//! The model's variables are each channel's daily total, each of its cells, and flags for gaps and
//! for days without a step. A copula alone is too loose a tie between steps and what follows from
//! them, so distance, calories and heart rate enter as ratios to what the steps lead one to expect.

use fitprint_core::{Channel, Error};
use ndarray::{Array2, Array3, ArrayView1, Axis, aview1, s};
use rand::rngs::StdRng;

use super::marginal::{Marginals, scale_to_totals};
use super::{constants::blurred, copula::Copula, totals::Targets};
use crate::Result;
use crate::days::{Day, Days, mean};
use crate::pattern::moments;

/// A model of fewer people would describe them, not a cohort. Rarer channels are left out.
const LEAST_PEOPLE: usize = 5;
/// Where there are steps, they are the first channel.
const STEPS: usize = 0;

pub(super) fn synthesise(days: Days, generator: &mut StdRng) -> Result<Days> {
    let people = days.by_id().count();
    Error::check_enough("people", LEAST_PEOPLE, people)?;
    let days = days.keep_channels(|days, place| {
        let totals = days.totals(place);
        let owners = days.by_id().filter(|rows| !mean(&totals[rows.clone()]).is_nan());
        owners.count() >= LEAST_PEOPLE
    });
    Error::check_enough("channels that five people have", 1, days.channels.len())?;

    let blurred = blurred(&days, generator);
    let targets = Targets::of(&days, &blurred);
    let days = blurred;
    let layout = Layout::fit(&days);
    let length = days.rows.len().div_ceil(people);
    let drawn = Copula::fit(layout.encode(&days), layout.channels, &days.rows)
        .draw(people, length, generator);
    let mut synthetic = Days {
        interval: days.interval,
        channels: days.channels.clone(),
        rows: (0..people * length).map(|row| Day::undated(row / length, row % length)).collect(),
        values: Array3::zeros((people * length, days.channels.len(), days.cells())),
        behind: vec![Vec::new(); people],
    };
    layout.decode(&drawn, &Marginals::of(&days), &targets, &mut synthetic);
    // Settling takes away the sleep that overfills a cell, which the next pass puts in others.
    let has_sleep = days.channels.iter().any(|channel| channel.is_sleep());
    for _ in 0..if has_sleep { 3 } else { 1 } {
        synthetic.mark_worn();
        targets.impose(&mut synthetic, layout.channels - 1);
        synthetic = synthetic.settle();
    }
    Ok(synthetic)
}

/// What a number of steps leads one to expect of another channel: a straight line.
#[derive(Debug, Clone, Copy)]
struct Expectation {
    at_rest: f32,
    per_step: f32,
}

impl Expectation {
    /// By least squares, but distance starts at zero and the others well above it.
    fn fit<'a>(channel: Channel, pairs: impl Iterator<Item = (&'a f32, &'a f32)>) -> Option<Self> {
        let [steps, value, squares, _, products] = moments(pairs);
        let slope = (products - steps * value) / (squares - steps * steps);
        let at_rest = match channel {
            Channel::Distance => 0.0,
            _ => (value - slope * steps).max(0.2 * value).min(value),
        };
        let per_step = (value - at_rest) / steps;
        (per_step.is_finite() && value > 0.0)
            .then_some(Self { at_rest: at_rest as f32, per_step: per_step as f32 })
    }

    fn given(self, steps: f32) -> f32 {
        self.at_rest + self.per_step * steps
    }

    /// Turns values into ratios, which are unobserved where nothing or no known amount is expected.
    fn divide(self, value: &mut f32, steps: f32) {
        *value =
            Some(*value / self.given(steps)).filter(|ratio| ratio.is_finite()).unwrap_or(f32::NAN);
    }
}

/// A variable that is 1 on some days and 0 on the rest.
#[derive(Debug, Clone, Copy)]
enum Flag {
    /// No step was counted all day. It would otherwise pass for very low activity.
    Idle,
    /// The channel at this place is missing all day.
    DayGap(usize),
    /// One cell of the channel is missing, on a day that has others.
    CellGap(usize, usize),
}

impl Flag {
    /// Its value on one row, given each channel's totals. NaN is unobserved.
    fn on(self, days: &Days, totals: &[Vec<f32>], row: usize) -> f32 {
        let given =
            |total: f32, is_raised: bool| if total.is_nan() { f32::NAN } else { is_raised.into() };
        match self {
            Self::Idle => given(totals[STEPS][row], totals[STEPS][row] == 0.0),
            Self::DayGap(place) => totals[place][row].is_nan().into(),
            Self::CellGap(place, cell) => {
                given(totals[place][row], days.values[[row, place, cell]].is_nan())
            }
        }
    }
}

/// Where a day's numbers stand among the variables: the totals, then the cells, then the flags.
pub(super) struct Layout {
    channels: usize,
    cells: usize,
    /// For each channel that follows steps, the expectation of its total and of a cell.
    followers: Vec<Option<[Expectation; 2]>>,
    flags: Vec<Flag>,
}

impl Layout {
    fn first_flag(&self) -> usize {
        self.cells_of(self.channels).start
    }

    /// The variables of a channel's cells.
    fn cells_of(&self, place: usize) -> std::ops::Range<usize> {
        self.channels + place * self.cells..self.channels + (place + 1) * self.cells
    }

    pub(super) fn fit(days: &Days) -> Self {
        let (channels, cells) = (days.channels.len(), days.cells());
        let totals: Vec<Vec<f32>> = (0..channels).map(|place| days.totals(place)).collect();
        let of_channel = |place| days.values.index_axis(Axis(1), place);
        let has_steps = days.place(Channel::Steps).is_some();
        let follower = |(place, &channel): (usize, &Channel)| {
            (has_steps && place != STEPS && !channel.is_sleep()).then_some(())?;
            let total = Expectation::fit(channel, totals[STEPS].iter().zip(&totals[place]))?;
            Some([
                total,
                Expectation::fit(channel, of_channel(STEPS).into_iter().zip(of_channel(place)))?,
            ])
        };
        let followers = days.channels.iter().enumerate().map(follower).collect();
        let cell_gaps = |place| (0..cells).map(move |cell| Flag::CellGap(place, cell));
        let flags = (has_steps.then_some(Flag::Idle).into_iter())
            .chain(days.places().map(Flag::DayGap))
            .chain(days.places().flat_map(cell_gaps))
            .filter(|flag| (0..days.rows.len()).any(|row| flag.on(days, &totals, row) == 1.0));
        Self { channels, cells, followers, flags: flags.collect() }
    }

    /// The variables of days with these channels and cells, with a column for each day.
    pub(super) fn encode(&self, days: &Days) -> Array2<f32> {
        let totals: Vec<Vec<f32>> = days.places().map(|place| days.totals(place)).collect();
        let of_channel = |place| days.values.index_axis(Axis(1), place);
        let (has_steps, first_flag) = (days.place(Channel::Steps).is_some(), self.first_flag());
        let mut variables = Array2::zeros((first_flag + self.flags.len(), days.rows.len()));
        for (place, follower) in self.followers.iter().enumerate() {
            let (mut total, mut cells) =
                variables.multi_slice_mut((s![place, ..], s![self.cells_of(place), ..]));
            total.assign(&aview1(&totals[place]));
            cells.assign(&of_channel(place).t());
            if let Some([of_total, of_cell]) = follower {
                total.zip_mut_with(&aview1(&totals[STEPS]), |value, &steps| {
                    of_total.divide(value, steps);
                });
                cells.zip_mut_with(&of_channel(STEPS).t(), |value, &steps| {
                    of_cell.divide(value, steps);
                });
            } else if has_steps && place == STEPS {
                for row in (0..days.rows.len()).filter(|&row| totals[STEPS][row] == 0.0) {
                    total[row] = f32::NAN;
                    cells.column_mut(row).fill(f32::NAN);
                }
            }
        }
        for ((flag, row), value) in variables.slice_mut(s![first_flag.., ..]).indexed_iter_mut() {
            *value = self.flags[flag].on(days, &totals, row);
        }
        variables
    }

    /// Fills `days` with drawn variables.
    fn decode(
        &self,
        drawn: &Array2<f32>,
        marginals: &Marginals,
        targets: &Targets,
        days: &mut Days,
    ) {
        let flags = || self.flags.iter().copied().zip(drawn.outer_iter().skip(self.first_flag()));
        // A variable that was never observed, such as the stride at an hour when all sleep, is NaN.
        let observed = |value: f32| if value.is_nan() { 1.0 } else { value };
        for (place, follower) in self.followers.iter().enumerate() {
            let mut totals = drawn.row(place).to_owned();
            let mut cells = drawn.slice(s![self.cells_of(place), ..]).reversed_axes().to_owned();
            if let Some([of_total, of_cell]) = follower {
                let (daily, steps) = (days.totals(STEPS), days.values.index_axis(Axis(1), STEPS));
                totals
                    .zip_mut_with(&aview1(&daily), |ratio, n| *ratio *= of_total.given(n.max(0.0)));
                cells.zip_mut_with(&steps, |ratio, n| {
                    *ratio = observed(*ratio) * of_cell.given(n.max(0.0));
                });
            }
            for (flag, values) in flags() {
                match flag {
                    Flag::Idle if place == STEPS => {
                        for row in raised(values) {
                            (totals[row], days.rows[row].worn) = (0.0, false);
                        }
                    }
                    Flag::CellGap(own, cell) if own == place => {
                        raised(values).for_each(|row| cells[[row, cell]] = f32::NAN);
                    }
                    _ => {}
                }
            }
            days.values.index_axis_mut(Axis(1), place).assign(&cells);
            scale_to_totals(days, place, totals.view());
            // Scaling flattened the cells' distributions.
            marginals.restore(days, place);
            if place == STEPS {
                // Before the channels that follow from it.
                targets.impose(days, place);
            }
        }
        // Whole days go last, since the other channels needed their steps.
        for (flag, values) in flags() {
            if let Flag::DayGap(place) = flag {
                raised(values)
                    .for_each(|row| days.values.slice_mut(s![row, place, ..]).fill(f32::NAN));
                marginals.restore(days, place);
            }
        }
    }
}

/// The days on which a drawn flag is raised.
fn raised(flag: ArrayView1<'_, f32>) -> impl Iterator<Item = usize> {
    (0..flag.len()).filter(move |&row| flag[row] > 0.5)
}
