use rand::SeedableRng;
use serde::{Deserialize, Serialize};

/// The generator behind every seeded draw. It is fast and portable, and not for secrets.
pub type Generator = rand_xoshiro::Xoshiro256PlusPlus;

/// Decides every random draw of a job.
///
/// Parallel parts each [`derive`](Self::derive) their own seed, so one seed gives the same bytes
/// at any thread count.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Seed(pub u64);

impl Seed {
    /// An unrelated seed for the tree, fold or person with the given index.
    #[must_use]
    pub fn derive(self, index: usize) -> Self {
        Self(mix(mix(self.0).wrapping_add(index as u64)))
    }

    /// A generator that starts from this seed.
    pub fn generator(self) -> Generator {
        Generator::seed_from_u64(self.0)
    }
}

/// One step of SplitMix64 (Steele, Lea and Flood 2014).
fn mix(state: u64) -> u64 {
    let z = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

impl From<u64> for Seed {
    fn from(seed: u64) -> Self {
        Self(seed)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn neighbouring_seeds_share_no_derived_seed() {
        let derived = (0..50).flat_map(|seed| (0..50).map(move |index| Seed(seed).derive(index)));
        assert_eq!(derived.collect::<HashSet<_>>().len(), 2_500);
    }
}
