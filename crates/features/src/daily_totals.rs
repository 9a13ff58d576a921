use fitprint_core::Channel;
use fitprint_windowing::Window;

use crate::Featuriser;

/// A day's steps, distance and calories.
///
/// This is the input of the attribute attack of Kazlouski, Marchioro and Markatos (2022).
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct DailyTotals;

impl DailyTotals {
    /// The channel of each column.
    pub const CHANNELS: [Channel; 3] = [Channel::Steps, Channel::Distance, Channel::Calories];
}

impl Featuriser for DailyTotals {
    fn names(&self) -> Vec<String> {
        Self::CHANNELS.map(|channel| channel.column().into()).into()
    }

    fn describe(&self, day: &Window<'_>, row: &mut [f64]) {
        for (total, channel) in row.iter_mut().zip(Self::CHANNELS) {
            *total = day.present(channel).reduce(|sum, value| sum + value).unwrap_or(f64::NAN);
        }
    }
}
