use fitprint_core::{Estimate, Result, Seed, stats};
use rand::RngExt;
use rayon::prelude::*;

use crate::{
    EqualError, Roc, Tally,
    interval::{Resampled, effective_count},
    roc::Weighted,
    tally::Weighting,
};

/// Enough to know a standard error within 5%.
const RESAMPLES: usize = 200;

/// One claim of identity, and its score. Higher is more alike.
///
/// Give a claim that could not be judged the score `f64::NEG_INFINITY`, and it is a rejection.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Attempt {
    person: usize,
    claimed: usize,
    genuine: bool,
    score: f64,
}

impl Attempt {
    /// A true claim by `person`.
    pub fn genuine(person: usize, score: f64) -> Self {
        Self { person, claimed: person, genuine: true, score }
    }

    /// A false claim by `person` to be `claimed`.
    ///
    /// Where a false claim concerns one person only, as in a test of membership, name them twice.
    pub fn impostor(person: usize, claimed: usize, score: f64) -> Self {
        Self { person, claimed, genuine: false, score }
    }

    /// A claim by `person` to be `claimed`, which is true if they are the same.
    pub fn new(person: usize, claimed: usize, score: f64) -> Self {
        Self { person, claimed, genuine: person == claimed, score }
    }

    /// The attempt in a resample that holds each person some number of times.
    fn repeated(&self, copies: &[f64]) -> Weighted {
        let targets = if self.claimed == self.person { 1.0 } else { copies[self.claimed] };
        Weighted {
            score: self.score,
            positive: self.genuine,
            weight: copies[self.person] * targets,
        }
    }
}

/// The error rates of claims of identity.
///
/// A false claim involves two people, so the intervals resample people in both roles at once.
/// The draws are fixed: the same attempts always give the same intervals.
///
/// ```
/// use fitprint_eval::{Attempt, Verification};
///
/// let scores = [[2.0, -1.0, 0.4], [0.1, 1.5, -2.0], [-0.5, 0.6, 0.5]];
/// let attempts = (0..9).map(|at| Attempt::new(at / 3, at % 3, scores[at / 3][at % 3]));
/// let verification = Verification::new(attempts)?;
///
/// assert_eq!(verification.false_match_rate(0.5).value, 1.0 / 6.0);
/// assert_eq!(verification.false_non_match_rate(0.5).value, 0.0);
/// assert_eq!(verification.false_non_match_at(0.01).value, 1.0 / 3.0);
/// # Ok::<(), fitprint_core::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Verification {
    /// By descending score.
    attempts: Vec<Attempt>,
    /// Everyone who claims or is claimed, ascending.
    people: Vec<usize>,
    roc: Roc,
}

impl Verification {
    /// Gathers attempts, in any order.
    ///
    /// # Errors
    /// If there is no genuine attempt or no impostor's, or a score is NaN.
    pub fn new(attempts: impl IntoIterator<Item = Attempt>) -> Result<Self> {
        let mut attempts: Vec<Attempt> = attempts.into_iter().collect();
        attempts.sort_unstable_by(|a, b| b.score.total_cmp(&a.score));
        let roc = Roc::from_labelled(attempts.iter().map(|at| (at.score, at.genuine)))?;
        let parts: Tally =
            attempts.iter().flat_map(|at| [(at.person, 0.0), (at.claimed, 0.0)]).collect();
        let people = parts.rates().map(|(person, _)| person).collect();
        Ok(Self { attempts, people, roc })
    }

    /// The ROC and DET curves, and the threshold for any false match rate.
    pub fn roc(&self) -> &Roc {
        &self.roc
    }

    /// The share of false claims that score `threshold` or more (FMR).
    ///
    /// Its chance level is that of a coin which accepts true claims as often.
    pub fn false_match_rate(&self, threshold: f64) -> Estimate {
        let chance = self.roc.at_threshold(threshold).true_positive_rate();
        let rate = |roc: &Roc| roc.at_threshold(threshold).false_positive_rate;
        self.bootstrap(rate, |attempt| !attempt.genuine).estimate(chance)
    }

    /// The share of true claims that score under `threshold` (FNMR).
    ///
    /// Its chance level is that of a coin which accepts false claims as often.
    pub fn false_non_match_rate(&self, threshold: f64) -> Estimate {
        let chance = 1.0 - self.roc.at_threshold(threshold).false_positive_rate;
        let genuine = self.attempts.iter().filter(|attempt| attempt.genuine);
        let rejected: Tally =
            genuine.map(|at| (at.person, f64::from(at.score < threshold))).collect();
        rejected.jackknife(Weighting::ByTrials).estimate(chance)
    }

    /// The least FNMR of any threshold whose FMR on these attempts is at most `false_match_rate`.
    pub fn false_non_match_at(&self, false_match_rate: f64) -> Estimate {
        let rate = |roc: &Roc| roc.at_false_positive_rate(false_match_rate).false_negative_rate;
        self.bootstrap(rate, |attempt| attempt.genuine).estimate(1.0 - false_match_rate)
    }

    /// The equal error rate (EER) under one threshold for everyone, and that threshold.
    pub fn equal_error(&self) -> EqualError<Estimate> {
        let rate = self.bootstrap(|roc| roc.equal_error().rate, |_| true).estimate(0.5);
        EqualError { rate, threshold: self.roc.equal_error().threshold }
    }

    /// The area under the ROC curve.
    pub fn auc(&self) -> Estimate {
        self.bootstrap(Roc::auc, |_| true).estimate(0.5)
    }

    /// Resamples a `rate` of the curve, whose trials are the attempts that `count`.
    fn bootstrap(
        &self,
        rate: impl Fn(&Roc) -> f64 + Sync,
        count: impl Fn(&Attempt) -> bool,
    ) -> Resampled {
        let rates: Vec<f64> = (0..RESAMPLES)
            .into_par_iter()
            .filter_map(|index| Some(rate(&self.resample(Seed::default().derive(index))?)))
            .collect();
        let mut made = vec![0.0; self.person_limit()];
        self.attempts.iter().filter(|at| count(at)).for_each(|at| made[at.person] += 1.0);
        let trials: f64 = made.iter().sum();
        let everyone = self.people.len() as f64;
        let variance = stats::standard_deviation(&rates).powi(2) * everyone / (everyone - 1.0);
        Resampled {
            value: rate(&self.roc),
            // Of two people, the only resample with an impostor is the sample itself.
            variance: if everyone > 2.0 { variance } else { f64::NAN },
            people: made.iter().filter(|&&attempts| attempts > 0.0).count(),
            trials: trials as usize,
            least_worth: effective_count(made.into_iter()),
            most_worth: trials,
        }
    }

    /// The curve of as many people drawn with replacement, if they make both kinds of attempt.
    fn resample(&self, seed: Seed) -> Option<Roc> {
        let mut random = seed.generator();
        let mut copies = vec![0.0; self.person_limit()];
        for _ in &self.people {
            copies[self.people[random.random_range(0..self.people.len())]] += 1.0;
        }
        let repeated = self.attempts.iter().map(|attempt| attempt.repeated(&copies));
        Roc::from_descending(repeated.filter(|attempt| attempt.weight > 0.0))
    }

    fn person_limit(&self) -> usize {
        self.people.last().map_or(0, |last| last + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Ten people with 30 probes each, whose true claims score `lead(person)` more than noise.
    fn verification(lead: impl Fn(usize) -> f64) -> Verification {
        let mut random = Seed(2).generator();
        let attempts = (0..3_000).map(|at| {
            let (person, claimed) = (at % 10, at / 10 % 10);
            let lead = if person == claimed { lead(person) } else { 0.0 };
            Attempt::new(person, claimed, lead + random.random::<f64>())
        });
        Verification::new(attempts).unwrap()
    }

    #[test]
    fn errors_that_fall_on_a_few_people_widen_the_interval() {
        // Uniform scores half their width apart err a quarter of the time.
        let even = verification(|_| 0.5).equal_error().rate;
        let uneven = verification(|person| if person < 3 { 0.0 } else { 2.0 }).equal_error().rate;
        assert!((even.low..even.high).contains(&0.25), "{even}");
        assert!(uneven.high - uneven.low > 3.0 * (even.high - even.low), "{uneven} {even}");
    }

    #[test]
    fn useless_scores_are_at_chance_and_perfect_ones_keep_some_doubt() {
        let useless = verification(|_| 0.0);
        for estimate in [useless.auc(), useless.equal_error().rate, useless.false_non_match_at(0.1)]
        {
            assert!((estimate.low..estimate.high).contains(&estimate.chance), "{estimate}");
        }
        let matches = verification(|_| 2.0).false_match_rate(1.5);
        assert_eq!((matches.value, matches.people, matches.trials), (0.0, 10, 2_700));
        assert!(matches.high > 0.2, "{matches}");
    }

    #[test]
    fn a_claim_that_was_not_judged_is_rejected() {
        let attempts = [
            Attempt::genuine(0, f64::NEG_INFINITY),
            Attempt::genuine(0, 1.0),
            Attempt::impostor(7, 0, f64::NEG_INFINITY),
        ];
        let verification = Verification::new(attempts).unwrap();
        assert_eq!(verification.false_non_match_rate(f64::MIN).value, 0.5);
        assert_eq!(verification.false_match_rate(f64::MIN).value, 0.0);
        assert_eq!(verification.false_non_match_at(0.1).value, 0.5);
    }
}
