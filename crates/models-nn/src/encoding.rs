//! From a table's values to a network's inputs, as learned from the training rows.

use std::f64::consts::PI;

use fitprint_core::{Error as CoreError, Result, Scaler, Sequence, Table, stats};
use ndarray::{Array2, Axis, aview1, s};
use serde::{Deserialize, Serialize};

use crate::Error;

/// How many quantiles stand for a column's distribution.
const QUANTILES: usize = 1_025;
/// A finer wave would be shorter than the gap between two quantiles.
const MAX_OCTAVES: usize = 10;

/// How a value becomes inputs. A missing value becomes zeros.
///
/// A channel of a sequence is scaled alike at every step. Columns after an LSTM's sequence are
/// always standardised.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Encoding {
    /// One input: the distance from the training mean, in standard deviations.
    Standard,
    /// The value's rank among the training values, and waves of that rank.
    ///
    /// A wearer's resting calories are one exact value, often within 1% of someone else's. Ranks
    /// pull such crowded values apart, and waves let the first layer respond to a narrow range
    /// (Tancik et al. 2020).
    Rank {
        /// The number of sine and cosine pairs, each twice as fast as the last; 10 at most.
        octaves: usize,
    },
}

/// An [`Encoding`], fitted.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Encoder {
    columns: Vec<String>,
    sequence: Option<Sequence>,
    /// One for each channel of the sequence, then one for each further column.
    scales: Vec<Scale>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Scale {
    Standard(Scaler),
    Rank { quantiles: Vec<f64>, octaves: usize },
}

impl Encoder {
    pub(crate) fn fit(
        encoding: Encoding,
        table: &Table,
        sequence: Option<Sequence>,
    ) -> Result<Self> {
        if let Encoding::Rank { octaves } = encoding {
            CoreError::check_setting(octaves <= MAX_OCTAVES, "octaves", "10 at most")?;
        }
        let (values, mut scales) = (table.values(), Vec::new());
        let (mut first_direct, mut direct) = (0, encoding);
        if let Some(sequence) = sequence {
            CoreError::check_enough("values in the sequence", 1, sequence.columns())?;
            (first_direct, direct) = (sequence.columns(), Encoding::Standard);
            scales.extend((0..sequence.channels).map(|channel| {
                Scale::fit(encoding, values.slice(s![.., channel..first_direct; sequence.channels]))
            }));
        }
        scales.extend(
            (first_direct..table.columns()).map(|at| Scale::fit(direct, values.column(at))),
        );
        Ok(Self { columns: table.names().to_vec(), sequence, scales })
    }

    /// The layout of the encoded sequence, and the number of inputs after it.
    pub(crate) fn layout(&self) -> (Option<Sequence>, usize) {
        let (stepwise, direct) = self.split();
        let width = |scales: &[Scale]| scales.iter().map(Scale::width).sum();
        (self.sequence.map(|it| Sequence { channels: width(stepwise), ..it }), width(direct))
    }

    pub(crate) fn check_columns(&self, table: &Table) -> Result<()> {
        let mut names = self.columns.iter().zip(table.names()).enumerate();
        if let Some((place, (expected, found))) = names.find(|(_, (then, now))| then != now) {
            return Err(
                Error::Column { place, expected: expected.clone(), found: found.clone() }.into()
            );
        }
        table.check_columns(self.columns.len())
    }

    /// The inputs for a table with the training table's columns.
    pub(crate) fn apply(&self, table: &Table) -> Array2<f32> {
        let (stepwise, direct) = self.split();
        let in_sequence = self.columns.len() - direct.len();
        let scales = Vec::from_iter(stepwise.iter().cycle().take(in_sequence).chain(direct));
        let width = scales.iter().map(|scale| scale.width()).sum();
        let mut inputs = Vec::with_capacity(table.rows() * width);
        for (&value, scale) in table.values().iter().zip(scales.iter().cycle()) {
            scale.encode(value, &mut inputs);
        }
        Array2::from_shape_vec((table.rows(), width), inputs).expect("each scale gave its width")
    }

    /// Whether the parts of a stored encoder fit together.
    pub(crate) fn is_consistent(&self) -> bool {
        let Sequence { steps, channels } =
            self.sequence.unwrap_or(Sequence { steps: 1, channels: 1 });
        let repeats = steps.checked_sub(1).and_then(|later| later.checked_mul(channels));
        (1..=self.scales.len()).contains(&channels)
            && repeats.and_then(|it| it.checked_add(self.scales.len())) == Some(self.columns.len())
            && self.scales.iter().all(|scale| match scale {
                Scale::Standard(scaler) => scaler.columns() == 1,
                Scale::Rank { octaves, .. } => *octaves <= MAX_OCTAVES,
            })
    }

    fn split(&self) -> (&[Scale], &[Scale]) {
        self.scales.split_at(self.sequence.map_or(0, |sequence| sequence.channels))
    }
}

impl Scale {
    fn fit<'a>(encoding: Encoding, values: impl IntoIterator<Item = &'a f64>) -> Self {
        let mut values = Vec::from_iter(values.into_iter().copied().filter(|it| !it.is_nan()));
        match encoding {
            Encoding::Standard => {
                Self::Standard(Scaler::standard(aview1(&values).insert_axis(Axis(1))))
            }
            Encoding::Rank { octaves } => {
                stats::sort(&mut values);
                let count = values.len().min(QUANTILES);
                let quantile = |at| stats::quantile(&values, at as f64 / (count - 1).max(1) as f64);
                Self::Rank { quantiles: (0..count).map(quantile).collect(), octaves }
            }
        }
    }

    fn width(&self) -> usize {
        match self {
            Self::Standard(_) => 1,
            Self::Rank { octaves, .. } => 1 + 2 * octaves,
        }
    }

    fn encode(&self, value: f64, inputs: &mut Vec<f32>) {
        match self {
            _ if value.is_nan() => inputs.resize(inputs.len() + self.width(), 0.0),
            Self::Standard(scaler) => inputs.push(scaler.scale(0, value) as f32),
            Self::Rank { quantiles, octaves } => {
                let rank = rank(quantiles, value);
                // Ranks are uniform, so this has a mean of 0 and a variance of 1.
                inputs.push(((rank - 0.5) * 12f64.sqrt()) as f32);
                let (mut sine, mut cosine) = (2.0 * PI * rank).sin_cos();
                for _ in 0..*octaves {
                    inputs.extend([sine as f32, cosine as f32]);
                    (sine, cosine) = (2.0 * sine * cosine, cosine * cosine - sine * sine);
                }
            }
        }
    }
}

/// The share of the quantiles below `value`, with equal ones counting half.
fn rank(quantiles: &[f64], value: f64) -> f64 {
    let below = quantiles.partition_point(|&quantile| quantile < value);
    let up_to = quantiles.partition_point(|&quantile| quantile <= value);
    (below + up_to + 1) as f64 / (2 * quantiles.len() + 2) as f64
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;
    use ndarray::array;

    use super::*;

    #[test]
    fn a_channel_has_one_scale_for_all_steps_and_a_gap_is_zero() {
        let table =
            Table::from(array![[1.0, 10.0, 3.0, 30.0, 7.0], [5.0, 50.0, f64::NAN, f64::NAN, 7.0]]);
        let sequence = Some(Sequence { steps: 2, channels: 2 });
        let inputs = Encoder::fit(Encoding::Standard, &table, sequence).unwrap().apply(&table);
        assert_eq!(inputs, array![[-1.0, -1.0, 0.0, 0.0, 0.0], [1.0, 1.0, 0.0, 0.0, 0.0]]);
    }

    #[test]
    fn ranks_ignore_distances_and_each_wave_is_twice_as_fast() {
        let training = Table::from(array![[70.0], [70.1], [900.0]]);
        let encoder = Encoder::fit(Encoding::Rank { octaves: 2 }, &training, None).unwrap();
        let inputs = encoder.apply(&Table::from(array![[70.0], [70.1], [1e9]]));
        // The ranks are 1/4, 1/2 and 7/8.
        let (root_3, root_half) = (3f32.sqrt(), 0.5f32.sqrt());
        let expected = [
            [-0.5 * root_3, 1.0, 0.0, 0.0, -1.0],
            [0.0, 0.0, -1.0, 0.0, 1.0],
            [0.75 * root_3, -root_half, root_half, -1.0, 0.0],
        ];
        assert_abs_diff_eq!(inputs.as_slice().unwrap(), expected.as_flattened(), epsilon = 1e-6);
    }
}
