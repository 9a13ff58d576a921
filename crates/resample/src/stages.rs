use fitprint_core::{Channel, Series};

/// Reduces a series' sleep channels to light, deep and awake minutes.
///
/// See [`Channel::of_three_stages`] for what becomes what. Do this before filling gaps, since
/// only measured values are carried over.
pub fn merge_sleep_stages(series: &mut Series) {
    let mut merged = Channel::THREE_STAGES.map(|stage| (stage, Vec::new()));
    for channel in Channel::SLEEP {
        let Some(column) = series.remove(channel) else { continue };
        for (stage, minutes) in &mut merged {
            minutes.resize(series.len(), f32::NAN);
            let share = f32::from(channel.of_three_stages() == Some(*stage));
            for (cell, sum) in minutes.iter_mut().enumerate() {
                // Where any stage is known, the others are known to be zero.
                if let Some(value) = column.measured(cell) {
                    *sum = sum.max(0.0) + share * value;
                }
            }
        }
    }
    for (stage, minutes) in merged.into_iter().filter(|(_, minutes)| !minutes.is_empty()) {
        series.insert(stage, minutes).expect("there is a value for each cell");
    }
}

#[cfg(test)]
mod tests {
    use fitprint_core::{Interval, WallTime};

    use super::*;

    #[test]
    fn every_minute_of_sleep_lands_in_one_of_three_stages() {
        let mut series = Series::new(WallTime::from_seconds(0), Interval::HOUR, 3);
        for (channel, minutes) in Channel::SLEEP.into_iter().zip([1.0, 2.0, 4.0, 8.0, 16.0, 29.0]) {
            let second = if channel == Channel::SleepRem { 5.0 } else { f32::NAN };
            series.insert(channel, vec![minutes, second, f32::NAN]).unwrap();
        }
        merge_sleep_stages(&mut series);

        let at = |cell| Channel::THREE_STAGES.map(|stage| series.column(stage).unwrap().get(cell));
        assert_eq!(at(0), [39.0, 4.0, 17.0].map(Some));
        assert_eq!((at(1), at(2)), ([5.0, 0.0, 0.0].map(Some), [None; 3]));
        assert_eq!(series.channels().count(), 3);
    }
}
