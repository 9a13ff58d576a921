use std::{collections::BTreeSet, fmt, str::FromStr};

use fitprint_attack::audit::{Key, Release};
use fitprint_core::{Cohort, PersonId, Seed, Series};
use rand::rngs::{StdRng, SysRng};
use rand::{RngExt, SeedableRng};
use serde::Serialize;

use crate::{Error, Result, Transform, days::Days};

/// Where pseudonyms, noise and the order of a release come from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Randomness {
    /// The system's secure generator. Nobody can repeat the draws.
    #[default]
    Secure,
    /// A seed, for tests. Whoever guesses it can take the noise off again.
    Seeded(Seed),
}

impl Randomness {
    pub(crate) fn generator(self) -> Result<StdRng> {
        match self {
            Self::Secure => {
                StdRng::try_from_rng(&mut SysRng).map_err(|cause| Error::Entropy(cause.into()))
            }
            Self::Seeded(seed) => Ok(StdRng::seed_from_u64(seed.0)),
        }
    }
}

/// The privacy that a defence's noise spends, as ε. Smaller is more private.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Epsilon {
    /// For one day of one person.
    pub per_day: f64,
    /// For all the days of the person who has most.
    pub total: f64,
}

/// Transforms that are applied in order, after which every id gets a random pseudonym.
///
/// Pseudonyms start with `altered-` or `synthetic-`, so that the mark travels with every row.
///
/// ```
/// use fitprint_defence::{Defence, Transform};
///
/// let defence = Defence::from([Transform::CommonStride, Transform::Laplace(50.0)]);
/// assert_eq!(defence, "common-stride,laplace=50".parse()?);
/// assert_eq!(defence.describe(), "One stride for all, Laplace noise at ε = 50 a day");
/// # Ok::<(), fitprint_core::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[serde(into = "String")]
pub struct Defence {
    /// The transforms, first to last. With none, only the ids change.
    pub transforms: Vec<Transform>,
}

impl Defence {
    /// This defence, followed by another transform.
    #[must_use]
    pub fn then(mut self, transform: Transform) -> Self {
        self.transforms.push(transform);
        self
    }

    /// Makes a release with the system's secure generator. It says nothing about how safe that is.
    ///
    /// # Errors
    /// If a setting is out of range, or the cohort is too small or too fine for a transform.
    pub fn apply(&self, cohort: &Cohort<Series>) -> Result<Release> {
        self.apply_with(cohort, Randomness::Secure)
    }

    /// Makes a release with the given randomness.
    ///
    /// # Errors
    /// As [`apply`](Self::apply).
    pub fn apply_with(&self, cohort: &Cohort<Series>, randomness: Randomness) -> Result<Release> {
        self.release(Days::of(cohort)?, cohort.ids(), &mut randomness.generator()?)
    }

    /// Releases days whose real people are places in `people`.
    pub(crate) fn release(
        &self,
        days: Days,
        people: &[PersonId],
        generator: &mut StdRng,
    ) -> Result<Release> {
        let days = self.transforms.iter().try_fold(days, |days, t| t.apply(days, generator))?;
        let (mut taken, mut released, mut key) = (BTreeSet::new(), Vec::new(), Key::default());
        let mark = match self.transforms[..] {
            [] => "id",
            _ if self.is_synthetic() => "synthetic",
            _ => "altered",
        };
        for rows in days.by_id() {
            let series = days.series(rows.clone())?;
            if series.channels().next().is_none() {
                continue;
            }
            // A cohort is kept in order of id, so random ids also shuffle it.
            let number = loop {
                let number = generator.random::<u32>();
                if taken.insert(number) {
                    break number;
                }
            };
            let pseudonym = PersonId::from(format!("{mark}-{number:08x}"));
            for &person in &days.behind[days.rows[rows.start].id] {
                key.insert(people[person].clone(), pseudonym.clone());
            }
            released.push((pseudonym, series));
        }
        Ok(Release { cohort: released.into_iter().collect(), key })
    }

    /// Whether the values that it gives depend on random draws.
    pub fn is_random(&self) -> bool {
        self.transforms.iter().any(|transform| transform.is_random())
    }

    /// Whether no released id stands for a real person.
    pub fn is_synthetic(&self) -> bool {
        self.transforms.contains(&Transform::Synthesise)
    }

    /// The ε that its noise spends on a cohort, if it has noise that comes before any transform
    /// which lets one day's values reach another's.
    pub fn epsilon(&self, cohort: &Cohort<Series>) -> Option<Epsilon> {
        use Transform::{Coarsen, Drop, HideDates, Laplace, Round};
        let day_by_day = |t: &&Transform| matches!(t, Drop(_) | Coarsen(_) | Round(..) | HideDates);
        let &Laplace(per_day) = self.transforms.iter().find(|t| !day_by_day(t))? else {
            return None;
        };
        let days = cohort.values().iter().map(|series| fitprint_windowing::days(series).count());
        Some(Epsilon { per_day, total: per_day * days.max()? as f64 })
    }

    /// What the defence does, in plain words.
    pub fn describe(&self) -> String {
        let parts: Vec<String> = self.transforms.iter().map(|step| step.describe()).collect();
        let mut text = if parts.is_empty() { "new ids only".into() } else { parts.join(", ") };
        text[..1].make_ascii_uppercase();
        text
    }
}

impl<T: Into<Vec<Transform>>> From<T> for Defence {
    fn from(transforms: T) -> Self {
        Self { transforms: transforms.into() }
    }
}

/// The transforms with commas between them, or `none`.
impl fmt::Display for Defence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts: Vec<String> = self.transforms.iter().map(Transform::to_string).collect();
        f.pad(&if parts.is_empty() { "none".into() } else { parts.join(",") })
    }
}

impl FromStr for Defence {
    type Err = fitprint_core::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts = text.split(',').filter(|part| part.trim() != "none");
        Ok(Self { transforms: parts.map(str::parse).collect::<Result<_, _>>()? })
    }
}

impl From<Defence> for String {
    fn from(defence: Defence) -> Self {
        defence.to_string()
    }
}
