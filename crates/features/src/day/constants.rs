use fitprint_core::{Channel, stats};

use super::{Day, Row};
use crate::slots::Slots;

/// A number that the tracker computes from its wearer's profile, read back from one day.
///
/// Each column holds a natural logarithm, so that differences are relative.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Constant {
    /// Metres a step: the median over the hours, since running lengthens only a few of them.
    Stride,
    /// Kilocalories in the day's cheapest hour.
    Floor,
    /// Kilocalories in the mean hour near the floor. It shows what rounding hides of the floor.
    Rest,
    /// Calories above the floor for a given number of steps, relative to the floor.
    StepCost,
    /// The day's kilocalories less the usual share of its steps. It stands in for the three above
    /// where there are only daily totals.
    DailyRest,
}

impl Constant {
    /// Every constant.
    pub const ALL: [Self; 5] =
        [Self::Stride, Self::Floor, Self::Rest, Self::StepCost, Self::DailyRest];

    /// The name of its column.
    pub const fn column(self) -> &'static str {
        match self {
            Self::Stride => "log_stride",
            Self::Floor => "log_floor",
            Self::Rest => "log_rest",
            Self::StepCost => "log_step_cost",
            Self::DailyRest => "log_daily_rest",
        }
    }
}

/// Fewer steps than this in an hour give a ratio that is mostly rounding.
const MIN_STEPS: f64 = 50.0;

pub(super) fn describe(day: &Day<'_>, row: &mut Row<'_>) {
    let mut put =
        |constant: Constant, value: f64| row.put(format_args!("{}", constant.column()), value.ln());
    if let Some(stride) = stride(day) {
        put(Constant::Stride, stride);
    }
    if let Some(calories) = day.slots(Channel::Calories) {
        let floor = floor(&calories);
        put(Constant::Floor, floor);
        put(
            Constant::Rest,
            stats::mean(&calories.at(&calories, |kcal| (floor..1.1 * floor).contains(&kcal))),
        );
        if let Some(steps) = day.activity() {
            put(Constant::StepCost, stats::quantile(&step_costs(&calories, &steps), 0.5).exp());
        }
    } else if let Some(rest) = daily_rest(day) {
        put(Constant::DailyRest, rest);
    }
}

pub(super) fn daily_rest(day: &Day<'_>) -> Option<f64> {
    // 10,000 steps add about 55% to the resting rate, and further steps a little less each.
    let steps = day.total_activity().unwrap_or(0.0).max(0.0);
    Some(day.total(Channel::Calories)? / (1.0 + 0.55 * (steps / 10_000.0).powf(0.8)))
}

pub(super) fn stride(day: &Day<'_>) -> Option<f64> {
    let daily = day.total(Channel::Distance)? / day.total(Channel::Steps)?;
    let hourly = strides(day).map_or(f64::NAN, |strides| stats::quantile(&strides, 0.5));
    Some(if hourly > 0.0 { hourly } else { daily })
}

/// Metres a step in each hour of walking, ascending.
pub(super) fn strides(day: &Day<'_>) -> Option<Slots> {
    let steps = day.slots(Channel::Steps)?;
    let strides = day.slots(Channel::Distance)?.with(&steps, |metres, steps| metres / steps);
    Some(strides.at(&steps, |steps| steps >= MIN_STEPS).sorted())
}

/// The least calories in an hour. Zero is a tracker that was off.
pub(super) fn floor(calories: &Slots) -> f64 {
    stats::range(&calories.at(calories, |kcal| kcal > 0.0)).0
}

/// Each hour's calories above the floor, as a share of it.
pub(super) fn excess(calories: &Slots) -> Slots {
    let floor = floor(calories);
    calories.map(|kcal| if kcal >= floor { kcal / floor - 1.0 } else { f64::NAN })
}

/// The logarithm of each walking hour's excess, less what grows with its steps; ascending.
pub(super) fn step_costs(calories: &Slots, steps: &Slots) -> Slots {
    let cost = |excess: f64, steps: f64| {
        if steps >= 2.0 * MIN_STEPS { (excess + 0.02).ln() - 0.75 * steps.ln() } else { f64::NAN }
    };
    excess(calories).with(steps, cost).sorted()
}
