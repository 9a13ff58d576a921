use fitprint_core::Seed;
use rand::{RngExt, seq::SliceRandom};
use serde::{Deserialize, Serialize};

/// How many columns a node tries. It tries more if none of those tells the classes apart.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Features {
    /// One more than the binary logarithm of their number, rounded down, as in WEKA.
    #[default]
    Log2,
    /// The square root of their number, rounded down, as in scikit-learn.
    Sqrt,
    /// This many, or all if there are fewer.
    Count(usize),
}

impl Features {
    pub(super) fn of(self, columns: usize) -> usize {
        match self {
            Self::Log2 => columns.ilog2() as usize + 1,
            Self::Sqrt => columns.isqrt(),
            Self::Count(count) => count,
        }
    }
}

/// Where a tree stops growing although its leaves are mixed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    /// The fewest rows in a leaf: 1.
    pub min_leaf: u32,
    /// The most tests between the root and a leaf: no limit.
    pub max_depth: Option<usize>,
}

impl Default for Limits {
    fn default() -> Self {
        Self { min_leaf: 1, max_depth: None }
    }
}

/// The training rows that one tree sees.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sample {
    /// Every row, once.
    All,
    /// As many rows as there are, drawn with replacement.
    Bootstrap,
    /// This share of the rows (above 0, up to 1), drawn without replacement.
    Share(f64),
}

impl Sample {
    /// How many times each row is drawn.
    pub(super) fn draw(self, rows: usize, seed: Seed) -> Vec<u32> {
        let mut generator = seed.generator();
        let mut times = vec![0; rows];
        match self {
            Self::All => times.fill(1),
            Self::Bootstrap => (0..rows).for_each(|_| times[generator.random_range(0..rows)] += 1),
            Self::Share(share) => {
                times[..(share * rows as f64).ceil() as usize].fill(1);
                times.shuffle(&mut generator);
            }
        }
        times
    }
}
