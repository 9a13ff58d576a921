use fitprint_core::{Error, Estimate, Result, stats};

use crate::interval::{Resampled, effective_count};

/// Each person's trials and the credit that they earned, from 0 to 1 a trial.
///
/// ```
/// use fitprint_eval::Tally;
///
/// // Person 0 is found three times of three; person 1's only trial is a two-way tie.
/// let tally = Tally::from_iter([(0, 1.0), (0, 1.0), (0, 1.0), (1, 0.5)]);
/// assert_eq!(tally.pooled(0.5)?.value, 0.875);
/// assert_eq!(tally.averaged(0.5)?.value, 0.75);
/// # Ok::<(), fitprint_core::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Tally {
    of_person: Vec<Count>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
struct Count {
    credit: f64,
    trials: usize,
}

impl Count {
    fn rate(self) -> f64 {
        self.credit / self.trials as f64
    }
}

impl Tally {
    /// Adds one trial.
    pub fn add(&mut self, person: usize, credit: f64) {
        self.add_trials(person, credit, 1);
    }

    /// Adds several trials that earned `credit` between them.
    pub fn add_trials(&mut self, person: usize, credit: f64, trials: usize) {
        if person >= self.of_person.len() {
            self.of_person.resize(person + 1, Count::default());
        }
        self.of_person[person].credit += credit;
        self.of_person[person].trials += trials;
    }

    /// The number of trials.
    pub fn trials(&self) -> usize {
        self.of_person.iter().map(|count| count.trials).sum()
    }

    /// Each person who has a trial, with their own rate.
    pub fn rates(&self) -> impl Iterator<Item = (usize, f64)> {
        self.tried().map(|(person, count)| (person, count.rate()))
    }

    /// The rate over all trials, in which a person with more trials counts for more.
    ///
    /// # Errors
    /// If there are no trials, or someone's credit is not between 0 and their number of trials.
    pub fn pooled(&self, chance: f64) -> Result<Estimate> {
        self.check()?;
        Ok(self.jackknife(Weighting::ByTrials).estimate(chance))
    }

    /// The mean of the people's own rates, in which everyone counts the same.
    ///
    /// # Errors
    /// As [`pooled`](Self::pooled).
    pub fn averaged(&self, chance: f64) -> Result<Estimate> {
        self.check()?;
        Ok(self.jackknife(Weighting::Equal).estimate(chance))
    }

    fn tried(&self) -> impl Iterator<Item = (usize, Count)> {
        self.of_person.iter().copied().enumerate().filter(|(_, count)| count.trials > 0)
    }

    fn check(&self) -> Result<()> {
        Error::check_enough("trials", 1, self.trials())?;
        // Shares of a tie can add up to a rounding error over the whole.
        let in_range = self.rates().all(|(_, rate)| (0.0..=1.0 + 1e-9).contains(&rate));
        Error::check_setting(in_range, "credit", "from 0 to 1 for each trial")
    }

    /// Leaves out each person in turn, which takes one pass and no random draws.
    pub(crate) fn jackknife(&self, weighting: Weighting) -> Resampled {
        let counts: Vec<Count> = self.tried().map(|(_, count)| count).collect();
        let terms: Vec<(f64, f64)> = counts.iter().map(|&count| weighting.term(count)).collect();
        let credit: f64 = terms.iter().map(|(credit, _)| credit).sum();
        let weight: f64 = terms.iter().map(|(_, weight)| weight).sum();
        let without: Vec<f64> = terms.iter().map(|(c, w)| (credit - c) / (weight - w)).collect();
        let people = counts.len() as f64;
        let squares_by_trial: f64 =
            terms.iter().zip(&counts).map(|((_, w), count)| w * w / count.trials as f64).sum();
        Resampled {
            value: credit / weight,
            variance: (stats::standard_deviation(&without) * (people - 1.0)).powi(2) / people,
            people: counts.len(),
            trials: self.trials(),
            least_worth: effective_count(terms.iter().map(|&(_, weight)| weight)),
            most_worth: weight * weight / squares_by_trial,
        }
    }
}

/// How much each person counts.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Weighting {
    ByTrials,
    Equal,
}

impl Weighting {
    /// What a person adds to the rate's numerator and denominator.
    fn term(self, count: Count) -> (f64, f64) {
        match self {
            Self::ByTrials => (count.credit, count.trials as f64),
            Self::Equal => (count.rate(), 1.0),
        }
    }
}

/// Adds a trial for each person and credit.
impl Extend<(usize, f64)> for Tally {
    fn extend<I: IntoIterator<Item = (usize, f64)>>(&mut self, trials: I) {
        trials.into_iter().for_each(|(person, credit)| self.add(person, credit));
    }
}

/// A trial for each person and credit.
impl FromIterator<(usize, f64)> for Tally {
    fn from_iter<I: IntoIterator<Item = (usize, f64)>>(trials: I) -> Self {
        let mut tally = Self::default();
        tally.extend(trials);
        tally
    }
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;
    use fitprint_core::Seed;
    use rand::RngExt;

    use super::*;

    fn tally(counts: impl IntoIterator<Item = (f64, usize)>) -> Tally {
        let mut tally = Tally::default();
        for (person, (credit, trials)) in counts.into_iter().enumerate() {
            tally.add_trials(person, credit, trials);
        }
        tally
    }

    #[test]
    fn one_trial_a_person_gives_wilson_s_interval() {
        let tally = tally((0..263).map(|person| (f64::from(person < 81), 1)));
        let estimate = tally.pooled(0.5).unwrap();
        assert_abs_diff_eq!(estimate.low, 0.2553, epsilon = 1e-4);
        assert_abs_diff_eq!(estimate.high, 0.3662, epsilon = 1e-4);
        assert_eq!(estimate, tally.averaged(0.5).unwrap());
    }

    #[test]
    fn repeating_each_person_s_outcome_adds_no_certainty() {
        let low = |times: usize| {
            let counts = (0..10).map(|person| (f64::from(person < 7) * times as f64, times));
            tally(counts).pooled(0.1).unwrap().low
        };
        assert_abs_diff_eq!(low(1), low(500), epsilon = 1e-12);
    }

    #[test]
    fn a_perfect_score_counts_each_person_once() {
        let all = tally([(70.0, 70); 15]).pooled(0.1).unwrap();
        let none = tally([(0.0, 70); 15]).averaged(0.1).unwrap();
        assert_eq!((all.value, all.people, all.trials), (1.0, 15, 1_050));
        assert_abs_diff_eq!(all.low, 15.0 / (15.0 + 3.8415), epsilon = 1e-4);
        assert_abs_diff_eq!(none.high, 1.0 - all.low, epsilon = 1e-12);
    }

    #[test]
    fn one_person_says_little_about_people() {
        let estimate = tally([(500.0, 1_000)]).pooled(0.1).unwrap();
        assert!(estimate.low < 0.1 && estimate.high > 0.9, "{estimate}");
    }

    #[test]
    fn the_interval_covers_the_truth_for_a_few_unlike_people() {
        let mut random = Seed(3).generator();
        // The fourth root of a uniform number has mean 0.8, and a long tail of hard people.
        let mut person = || {
            let (rate, trials) = (random.random::<f64>().powf(0.25), random.random_range(20..80));
            ((0..trials).filter(|_| random.random_bool(rate)).count() as f64, trials)
        };
        let covers = |estimate: Estimate| (estimate.low..=estimate.high).contains(&0.8);
        let covered =
            (0..2_000).filter(|_| covers(tally((0..8).map(|_| person())).pooled(0.0).unwrap()));
        let share = covered.count() as f64 / 2_000.0;
        assert!((0.92..0.98).contains(&share), "{share}");
    }

    #[test]
    fn no_trials_and_impossible_credit_are_refused() {
        for counts in [vec![], vec![(2.0, 1)], vec![(-0.5, 1)], vec![(f64::NAN, 1)]] {
            assert!(tally(counts).pooled(0.5).is_err());
        }
    }
}
