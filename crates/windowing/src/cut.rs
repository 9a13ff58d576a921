use fitprint_core::{Interval, Series};

use crate::{Error, Result, Window};

/// The calendar days of a series that have any value, in order.
///
/// If the series starts or ends within a day, that day's window is shorter.
pub fn days(series: &Series) -> impl Iterator<Item = Window<'_>> {
    let first = series.start().floor(Interval::DAY);
    std::iter::successors(Some(first), |&midnight| Some(midnight + Interval::DAY))
        .take_while(|&midnight| midnight < series.end())
        .map(|midnight| Window::new(series, &(midnight..midnight + Interval::DAY)))
        .filter(Window::has_values)
}

/// Back-to-back windows of one length from the series' start. A shorter rest is left out.
///
/// # Errors
/// [`Error::Uneven`] unless the length is a whole number of cells.
pub fn consecutive(series: &Series, length: Interval) -> Result<impl Iterator<Item = Window<'_>>> {
    sliding(series, length, length)
}

/// Windows of one length that start every `step` from the series' start, while a whole one fits.
///
/// # Errors
/// [`Error::Uneven`] unless the length and the step are whole numbers of cells.
pub fn sliding(
    series: &Series,
    length: Interval,
    step: Interval,
) -> Result<impl Iterator<Item = Window<'_>>> {
    let cell = series.interval();
    let cells = |length| cell.count_in(length).ok_or(Error::Uneven { length, cell });
    let starts = (0..(series.len() + 1).saturating_sub(cells(length)?)).step_by(cells(step)?);
    Ok(starts
        .map(move |first| Window::new(series, &(series.time(first)..series.time(first) + length))))
}

#[cfg(test)]
mod tests {
    use fitprint_core::Channel;

    use super::*;

    fn hours_from(start: &str, steps: Vec<f32>) -> Series {
        let mut series = Series::new(start.parse().unwrap(), Interval::HOUR, steps.len());
        series.insert(Channel::Steps, steps).unwrap();
        series
    }

    #[test]
    fn days_break_at_midnight_and_skip_empty_ones() {
        let steps = [vec![1.0; 2], vec![f32::NAN; 24], vec![0.0; 5]].concat();
        let series = hours_from("2020-03-01T22:00:00", steps);
        assert!(days(&series).map(|day| day.cells()).eq([0..2, 26..31]));
    }

    #[test]
    fn only_whole_windows_are_cut() {
        let series = hours_from("2020-03-01", vec![1.0; 7]);
        let [two, three, nine] = ["2h", "3h", "9h"].map(|length| length.parse().unwrap());
        assert!(sliding(&series, three, two).unwrap().map(|window| window.cells()).eq([
            0..3,
            2..5,
            4..7
        ]));
        assert_eq!(consecutive(&series, nine).unwrap().count(), 0);
        assert!(consecutive(&series, "90m".parse().unwrap()).is_err());
    }
}
