use fitprint_core::{Aggregation, Channel};
use fitprint_windowing::Window;

use crate::Featuriser;

/// The features of Khan et al. (2020): mean heart rate, and total steps, light sleep, deep sleep
/// and time awake during sleep.
///
/// Other sleep stages count as [one of the three](Channel::of_three_stages). As in the paper, no
/// record of steps or sleep counts as none, so drop unworn windows first. A window with no pulse
/// has NaN for its heart rate.
///
/// ```
/// use fitprint_core::{Channel, Interval, Series};
/// use fitprint_features::{Featuriser, FiveFeatures};
///
/// let mut series = Series::new("2020-03-01".parse()?, Interval::HOUR, 3);
/// series.insert(Channel::HeartRate, vec![50.0, f32::NAN, 90.0])?;
/// series.insert(Channel::Steps, vec![0.0, 20.0, 900.0])?;
/// series.insert(Channel::SleepLight, vec![40.0, 10.0, 0.0])?;
/// series.insert(Channel::SleepRem, vec![15.0, 0.0, 0.0])?;
///
/// let windows: Vec<_> = fitprint_windowing::days(&series).collect();
/// assert_eq!(FiveFeatures::All.table(&windows)?.row(0), [70.0, 920.0, 65.0, 0.0, 0.0]);
/// assert_eq!(FiveFeatures::WithoutHeartRate.table(&windows)?.row(0), [920.0, 65.0, 0.0, 0.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum FiveFeatures {
    /// All five.
    #[default]
    All,
    /// The other four, for data that has no heart rate.
    WithoutHeartRate,
}

impl FiveFeatures {
    /// The channel behind each column.
    pub fn channels(self) -> &'static [Channel] {
        use Channel::{HeartRate, SleepAwake, SleepDeep, SleepLight, Steps};
        let all = &[HeartRate, Steps, SleepLight, SleepDeep, SleepAwake];
        match self {
            Self::All => all,
            Self::WithoutHeartRate => &all[1..],
        }
    }
}

impl Featuriser for FiveFeatures {
    fn names(&self) -> Vec<String> {
        self.channels().iter().map(|channel| channel.column().into()).collect()
    }

    fn describe(&self, window: &Window<'_>, row: &mut [f64]) {
        for (value, &channel) in row.iter_mut().zip(self.channels()) {
            let parts = window.series().channels();
            let parts = parts.filter(|&part| part.of_three_stages().unwrap_or(part) == channel);
            let (sum, count) = parts
                .flat_map(|part| window.present(part))
                .fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
            *value = match channel.aggregation() {
                Aggregation::Sum => sum,
                Aggregation::Mean => sum / count,
            };
        }
    }
}
