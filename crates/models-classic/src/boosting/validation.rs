use fitprint_core::{Error, Labels, Result, Seed};
use rayon::prelude::*;

use super::{Booster, Regressor, Term};
use crate::{
    numeric::{Design, Scores},
    split::Example,
    training,
};

/// Chooses the number of boosting rounds by cross-validation.
pub(crate) struct Validation {
    pub(crate) folds: usize,
    pub(crate) most_rounds: usize,
    /// The search stops this many rounds after the best so far.
    pub(crate) patience: usize,
    pub(crate) loss: fn(&mut Scores) -> f64,
}

impl Validation {
    /// The number of rounds with the least loss over all folds; of equally good ones, the least.
    pub(crate) fn best_rounds<R: Regressor>(
        &self,
        design: &Design,
        labels: &Labels,
        seed: Seed,
    ) -> Result<usize> {
        Error::check_setting(self.most_rounds > 0, "most_rounds", "at least 1")?;
        let scores = |rows| {
            let examples = Example::of_rows(labels, rows);
            Scores::new(design.columns(&examples), &examples, labels.classes())
        };
        let folds = training::folds(labels, self.folds, seed)?.into_par_iter();
        let mut trials: Vec<_> =
            folds.map(|fold| (Booster::<R>::new(scores(fold.train)), scores(fold.test))).collect();
        let (mut done, mut best, mut least) = (0, 0, f64::INFINITY);
        // All folds advance together, as far as is certain to be needed.
        while let rounds @ 1.. = self.most_rounds.min(best + self.patience.max(1)) - done {
            let advance = |(booster, held_out): &mut _| self.losses(booster, held_out, rounds);
            let losses: Vec<Vec<f64>> = trials.par_iter_mut().map(advance).collect();
            for round in 0..rounds {
                let loss: f64 = losses.iter().map(|fold| fold[round]).sum();
                if loss < least {
                    (best, least) = (done + round + 1, loss);
                }
            }
            done += rounds;
        }
        Ok(best)
    }

    /// The loss on `held_out` after each of so many more `rounds`.
    fn losses<R: Regressor>(
        &self,
        booster: &mut Booster<R>,
        held_out: &mut Scores,
        rounds: usize,
    ) -> Vec<f64> {
        let step = |_| {
            booster
                .round()
                .iter()
                .enumerate()
                .for_each(|(class, term)| term.add_to(held_out, class));
            (self.loss)(held_out)
        };
        (0..rounds).map(step).collect()
    }
}
