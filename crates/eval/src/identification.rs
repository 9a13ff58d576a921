use fitprint_core::{Estimate, Result};

use crate::{Rank, Tally};

/// Searches for a person among candidates: top-k accuracy, the CMC curve and failure to acquire.
///
/// ```
/// use fitprint_eval::Identification;
///
/// let mut searches = Identification::default();
/// searches.add(0, &[2.0, -1.0, 0.5], 0);
/// searches.add(1, &[1.5, 1.0, -3.0], 1);
/// searches.add(2, &[0.0, 0.0, 4.0], 2);
/// searches.add_undecided(2, 3);
///
/// let curve: Vec<f64> = searches.cumulative_match(3)?.iter().map(|top| top.value).collect();
/// assert_eq!(curve, [0.5, 0.75, 0.75]);
/// assert_eq!(searches.failure_to_acquire()?.value, 0.25);
/// # Ok::<(), fitprint_core::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Identification {
    searches: Vec<Search>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
struct Search {
    person: usize,
    candidates: usize,
    rank: Option<Rank>,
}

impl Identification {
    /// Adds a search for `person`, whose score is the one at `truth`. Higher is more alike.
    ///
    /// # Panics
    /// If there is no score at `truth`.
    pub fn add(&mut self, person: usize, scores: &[f64], truth: usize) {
        let rank = Some(Rank::of(scores, truth));
        self.searches.push(Search { person, candidates: scores.len(), rank });
    }

    /// Adds a search among `candidates` that gave no scores. It is a miss at every rank.
    pub fn add_undecided(&mut self, person: usize, candidates: usize) {
        self.searches.push(Search { person, candidates, rank: None });
    }

    /// Each person's credit for being among the first `top`.
    pub fn tally(&self, top: usize) -> Tally {
        self.count(|search| search.rank.map_or(0.0, |rank| rank.credit(top)))
    }

    /// The share of searches with the right person among the first `top`.
    ///
    /// # Errors
    /// If there are no searches.
    pub fn top(&self, top: usize) -> Result<Estimate> {
        let guess = |search: &Search| (top as f64 / search.candidates as f64).min(1.0);
        let chance = self.searches.iter().map(guess).sum::<f64>() / self.searches.len() as f64;
        self.tally(top).pooled(chance)
    }

    /// The cumulative match characteristic (CMC): [`top`](Self::top) for 1 to `ranks`.
    ///
    /// The curve cannot fall, so neither does the lower end of its interval.
    ///
    /// # Errors
    /// If there are no searches.
    pub fn cumulative_match(&self, ranks: usize) -> Result<Vec<Estimate>> {
        let mut low = 0.0;
        let rising = |top| {
            let estimate = self.top(top)?;
            low = estimate.low.max(low);
            Ok(Estimate { low, ..estimate })
        };
        (1..=ranks).map(rising).collect()
    }

    /// The share of searches that gave no scores. Its chance level is 0: a guess is always to hand.
    ///
    /// # Errors
    /// If there are no searches.
    pub fn failure_to_acquire(&self) -> Result<Estimate> {
        self.count(|search| f64::from(search.rank.is_none())).pooled(0.0)
    }

    fn count(&self, credit: impl Fn(&Search) -> f64) -> Tally {
        self.searches.iter().map(|search| (search.person, credit(search))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_that_tell_nothing_earn_the_chance_level() {
        let mut searches = Identification::default();
        assert!(searches.top(1).is_err());
        searches.add(0, &[1.0; 4], 0);
        searches.add(1, &[1.0; 2], 1);
        for (top, chance) in searches.cumulative_match(3).unwrap().iter().zip([0.375, 0.75, 0.875])
        {
            assert_eq!((top.value, top.chance), (chance, chance));
        }
    }

    #[test]
    fn reaching_every_person_does_not_widen_the_interval() {
        let mut searches = Identification::default();
        (0..100).for_each(|at| searches.add(at % 5, &[1.0, 0.0], (at == 0).into()));
        let curve = searches.cumulative_match(2).unwrap();
        assert!(searches.top(2).unwrap().low < curve[0].low);
        assert_eq!((curve[1].value, curve[1].low), (1.0, curve[0].low));
    }
}
