use serde::{Deserialize, Serialize};

use crate::split::Census;

/// The classes' shares of a leaf. Only those present are kept, so that many classes cost nothing.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Shares {
    Pure(u32),
    Mixed(Box<[(u32, f64)]>),
}

impl Shares {
    /// Adds each class's share to its weight.
    pub(crate) fn add_to(&self, weights: &mut [f64]) {
        match self {
            Self::Pure(class) => weights[*class as usize] += 1.0,
            Self::Mixed(shares) => {
                shares.iter().for_each(|&(class, share)| weights[class as usize] += share);
            }
        }
    }
}

impl From<&Census> for Shares {
    fn from(census: &Census) -> Self {
        if let [class] = census.present() {
            return Self::Pure(*class);
        }
        let share = |class| f64::from(census.of(class)) / f64::from(census.total());
        Self::Mixed(census.present().iter().map(|&class| (class, share(class))).collect())
    }
}
