use fitprint_core::stats;

/// How numbers map to places, and how they are written. By default it fits the data.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Axis {
    /// What the numbers are.
    pub label: String,
    /// Whether equal ratios, not equal differences, take equal room.
    pub logarithmic: bool,
    /// Whether 0.5 is written `50%`.
    pub percent: bool,
    /// The ends. Values beyond them are drawn at the end.
    pub range: Option<(f64, f64)>,
    /// The numbers to mark. If there are none, round ones are chosen.
    pub ticks: Vec<f64>,
}

impl Axis {
    /// A linear axis.
    pub fn new(label: impl Into<String>) -> Self {
        Self { label: label.into(), ..Self::default() }
    }

    /// An axis from 0% to 100%, for values from 0 to 1.
    pub fn rate(label: impl Into<String>) -> Self {
        Self { percent: true, ..Self::new(label) }.range(0.0, 1.0)
    }

    /// Makes the axis logarithmic.
    #[must_use]
    pub fn log(self) -> Self {
        Self { logarithmic: true, ..self }
    }

    /// Fixes the ends.
    #[must_use]
    pub fn range(self, low: f64, high: f64) -> Self {
        Self { range: Some((low, high)), ..self }
    }

    /// Marks these numbers.
    #[must_use]
    pub fn ticks(self, ticks: impl IntoIterator<Item = f64>) -> Self {
        Self { ticks: ticks.into_iter().collect(), ..self }
    }

    /// A value as text, to three significant digits or the whole number.
    pub(super) fn write(&self, value: f64) -> String {
        let (value, unit) = if self.percent { (100.0 * value, "%") } else { (value, "") };
        let decimals = (2.0 - value.abs().log10().floor()).clamp(0.0, 9.0) as usize;
        let text = format!("{value:.decimals$}");
        let text =
            if decimals > 0 { text.trim_end_matches('0').trim_end_matches('.') } else { &text };
        format!("{text}{unit}")
    }

    fn straighten(&self, value: f64) -> Option<f64> {
        Some(if self.logarithmic { value.log10() } else { value }).filter(|at| at.is_finite())
    }

    /// Settles the ends and ticks for `values`.
    pub(super) fn fit(&self, values: impl IntoIterator<Item = f64>) -> Scale<'_> {
        let wanted: Vec<f64> = match self.range {
            Some((low, high)) => vec![low, high],
            None => values.into_iter().chain(self.ticks.iter().copied()).collect(),
        };
        let straight: Vec<f64> = wanted.into_iter().filter_map(|v| self.straighten(v)).collect();
        let (mut low, mut high) = match stats::range(&straight) {
            (low, high) if low < high => (low, high),
            (only, _) if only.is_finite() => (only - 0.5, only + 0.5),
            _ => (0.0, 1.0),
        };
        let mut ticks = self.ticks.clone();
        if ticks.is_empty() && self.logarithmic {
            ticks = round_ratios(low, high);
        } else if ticks.is_empty() {
            let step = round_step((high - low) / 6.0);
            if self.range.is_none() {
                (low, high) = ((low / step).floor() * step, (high / step).ceil() * step);
            }
            ticks = (0..10).map(|n| ((low / step).floor() + f64::from(n)) * step).collect();
        }
        let slack = 1e-9 * (high - low);
        let shown = low - slack..=high + slack;
        ticks.retain(|&tick| self.straighten(tick).is_some_and(|at| shown.contains(&at)));
        Scale { axis: self, low, high, ticks }
    }
}

/// The least of 1, 2, 5, 10, 20 and so on, and of their tenths, that reaches `least`.
fn round_step(least: f64) -> f64 {
    let power = 10f64.powf(least.log10().floor());
    power * [1.0, 2.0, 5.0].into_iter().find(|factor| factor * power >= least).unwrap_or(10.0)
}

/// Round numbers around the given powers of ten.
fn round_ratios(low: f64, high: f64) -> Vec<f64> {
    let factors: &[f64] = if high - low > 2.5 { &[1.0] } else { &[1.0, 2.0, 5.0] };
    let powers = (low.floor() as i32..=high.ceil() as i32).step_by(1 + (high - low) as usize / 8);
    powers.flat_map(|power| factors.iter().map(move |factor| factor * 10f64.powi(power))).collect()
}

/// An axis fitted to its data.
pub(super) struct Scale<'a> {
    axis: &'a Axis,
    low: f64,
    high: f64,
    ticks: Vec<f64>,
}

impl Scale<'_> {
    /// Where a value lies on an axis that is drawn `from` one coordinate `to` another.
    pub(super) fn place(&self, value: f64, (from, to): (f64, f64)) -> Option<f64> {
        let share = (self.axis.straighten(value)? - self.low) / (self.high - self.low);
        share.is_finite().then(|| from + (to - from) * share.clamp(0.0, 1.0))
    }

    /// Each tick's place and text.
    pub(super) fn ticks(&self, span: (f64, f64)) -> impl Iterator<Item = (f64, String)> {
        self.ticks.iter().filter_map(move |&at| Some((self.place(at, span)?, self.axis.write(at))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks(axis: &Axis, values: [f64; 2]) -> Vec<String> {
        axis.fit(values).ticks((0.0, 1.0)).map(|(_, text)| text).collect()
    }

    #[test]
    fn ticks_are_round_and_span_the_data() {
        assert_eq!(ticks(&Axis::new(""), [0.12, 0.48]), ["0.1", "0.2", "0.3", "0.4", "0.5"]);
        assert_eq!(ticks(&Axis::new("").log(), [2.0, 40.0]), ["2", "5", "10", "20"]);
        assert_eq!(ticks(&Axis::rate(""), [0.3; 2]), ["0%", "20%", "40%", "60%", "80%", "100%"]);
    }

    #[test]
    fn a_logarithmic_axis_puts_the_geometric_mean_halfway() {
        let axis = Axis::new("").log();
        let scale = axis.fit([1.0, 100.0]);
        assert_eq!([10.0, 0.0].map(|value| scale.place(value, (0.0, 8.0))), [Some(4.0), None]);
    }
}
