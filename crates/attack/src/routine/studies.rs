//! The paper's two studies: fewer channels (Figure 5), and fewer people (Figure 6).

use fitprint_core::{Cohort, Context, Error, Learner, Series, stats};
use fitprint_eval::Split;
use rand::seq::index;
use rayon::prelude::*;
use serde::Serialize;

use super::{Days, RoutineAttack, RoutineResult};
use crate::Result;

/// The Monte Carlo study of how accuracy falls as the cohort grows. The default is the paper's.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SizeStudy {
    /// The numbers of people to try. Those above the cohort's size are skipped.
    pub sizes: Vec<usize>,
    /// How many times people are drawn for each.
    pub rounds: usize,
}

impl Default for SizeStudy {
    fn default() -> Self {
        Self { sizes: (2..=15).collect(), rounds: 10 }
    }
}

/// The attack's accuracy among some number of people.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct SizeResult {
    /// The number of people.
    pub people: usize,
    /// How their days were divided.
    pub split: Split,
    /// The accuracy in each round.
    pub rounds: Vec<f64>,
}

impl SizeResult {
    /// The mean accuracy of the rounds.
    pub fn mean(&self) -> f64 {
        stats::mean(&self.rounds)
    }
}

impl<L: Learner> RoutineAttack<L> {
    /// The attack with the first channel, the first two, and so on, all on the same days and folds.
    ///
    /// # Errors
    /// As [`run`](Self::run).
    pub fn by_channels(
        &self,
        cohort: &Cohort<Series>,
        context: Context<'_>,
    ) -> Result<Vec<RoutineResult>> {
        let days = self.days(cohort)?;
        let progress = context.start("channels", days.channels.len());
        let with_first = |count| {
            self.identify(&days, &days.channels[..count], context.quiet())
                .inspect(|_| progress.advance())
        };
        (1..=days.channels.len()).map(with_first).collect()
    }

    /// The attack among people drawn at random. One seed draws the same people for any learner.
    ///
    /// # Errors
    /// As [`run`](Self::run), and for a size under two or no rounds.
    pub fn by_size(
        &self,
        cohort: &Cohort<Series>,
        study: &SizeStudy,
        context: Context<'_>,
    ) -> Result<Vec<SizeResult>> {
        Error::check_setting(study.sizes.iter().all(|&size| size >= 2), "sizes", "2 or more")?;
        Error::check_setting(study.rounds > 0, "rounds", "1 or more")?;
        let all = self.days(cohort)?;
        let everyone = Vec::from_iter(all.windows.by_person());
        let sizes = Vec::from_iter(study.sizes.iter().copied().filter(|&it| it <= everyone.len()));
        let progress = context.start("rounds", sizes.len() * study.rounds);

        let round = |people: usize, round: usize| {
            let context = context.derive(people).derive(round).quiet();
            let mut drawn =
                index::sample(&mut context.seed().generator(), everyone.len(), people).into_vec();
            drawn.sort_unstable();
            let windows = drawn.iter().map(|&at| (everyone[at].0.clone(), everyone[at].1.to_vec()));
            let days = Days { cohort, windows: windows.collect(), channels: all.channels.clone() };
            let result = self.identify(&days, &days.channels, context.derive(0))?;
            progress.advance();
            Ok(result.accuracy.value)
        };
        let size = |people| {
            let rounds = (0..study.rounds).into_par_iter().map(|at| round(people, at));
            Ok(SizeResult { people, split: self.split, rounds: rounds.collect::<Result<_>>()? })
        };
        sizes.into_iter().map(size).collect()
    }
}
