use fitprint_core::{Error, Estimate, Labels, Result, Table, stats};
use ndarray::{Array2, ArrayView2};

use crate::{
    Attempt, Rank, Roc, Scorecard, Tally, Verification, metrics::Decisions, tally::Weighting,
};

/// What becomes of a row whose likeliest classes are equally likely.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Ties {
    /// They share it, so that the order of the classes never helps.
    #[default]
    Share,
    /// The first takes it, as in WEKA and scikit-learn.
    First,
}

/// Class probabilities for some test rows, beside the truth.
#[derive(Debug, Clone, PartialEq)]
pub struct Predictions {
    probabilities: Table,
    truth: Labels,
    people: Labels,
    rows: Vec<usize>,
    ties: Ties,
}

impl Predictions {
    /// Predictions from each row's class probabilities, true class and person.
    ///
    /// # Errors
    /// If there are no rows, the shapes disagree, or a probability is not finite.
    pub fn new(probabilities: Array2<f64>, truth: Labels, people: Labels) -> Result<Self> {
        Error::check_enough("test rows", 1, truth.len())?;
        Error::check_length("rows of probabilities", truth.len(), probabilities.nrows())?;
        Error::check_length("people, one for each row", truth.len(), people.len())?;
        let names = (0..truth.classes()).map(|class| format!("probability of class {class}"));
        Error::check_length("probabilities a row", names.len(), probabilities.ncols())?;
        let probabilities = Table::new(names, probabilities)?;
        probabilities.check_finite()?;
        let rows = (0..truth.len()).collect();
        Ok(Self { probabilities, truth, people, rows, ties: Ties::default() })
    }

    pub(crate) fn of_rows(self, rows: Vec<usize>) -> Self {
        Self { rows, ..self }
    }

    /// Settles ties another way.
    #[must_use]
    pub fn with_ties(self, ties: Ties) -> Self {
        Self { ties, ..self }
    }

    /// The probability of each class (column) for each test row.
    pub fn probabilities(&self) -> ArrayView2<'_, f64> {
        self.probabilities.values()
    }

    /// Each test row's true class.
    pub fn truth(&self) -> &Labels {
        &self.truth
    }

    /// Each test row's person.
    pub fn people(&self) -> &Labels {
        &self.people
    }

    /// Each test row's place among the examples, ascending.
    pub fn rows(&self) -> &[usize] {
        &self.rows
    }

    /// The share of rows whose likeliest class is right.
    ///
    /// Its chance level is that of always naming the commonest class.
    pub fn accuracy(&self) -> Estimate {
        self.top(1)
    }

    /// The share of rows whose class is among the `top` likeliest.
    ///
    /// Its chance level is that of always naming the commonest classes.
    pub fn top(&self, top: usize) -> Estimate {
        let mut counts = self.truth.counts();
        counts.sort_unstable();
        let chance = counts.iter().rev().take(top).sum::<usize>() as f64 / self.truth.len() as f64;
        self.tally(top).jackknife(Weighting::ByTrials).estimate(chance)
    }

    /// Each person's credit for rows whose class is among the `top` likeliest.
    pub fn tally(&self, top: usize) -> Tally {
        (0..self.truth.len()).map(|row| (self.people[row], self.rank(row).credit(top))).collect()
    }

    /// How many rows of each class (row) were taken for each class (column).
    pub fn confusion(&self) -> Array2<f64> {
        let mut confusion = Array2::zeros((self.truth.classes(), self.truth.classes()));
        for (row, &truth) in self.truth.as_slice().iter().enumerate() {
            let chosen = self.likeliest(row);
            chosen.iter().for_each(|&class| confusion[[truth, class]] += 1.0 / chosen.len() as f64);
        }
        confusion
    }

    /// Each class's metrics against the rest, and their weighted means.
    ///
    /// # Errors
    /// If fewer than two classes have test rows.
    pub fn scorecard(&self) -> Result<Scorecard> {
        let confusion = self.confusion();
        let decisions = |class| Decisions {
            right: confusion[[class, class]],
            all: confusion.column(class).sum(),
        };
        Scorecard::new(&self.truth, |class| Ok((decisions(class), self.roc(class)?)))
    }

    /// The curve of one class's probability, with its rows as the positives.
    ///
    /// # Errors
    /// If the class has no test row, or all of them.
    pub fn roc(&self, class: usize) -> Result<Roc> {
        Error::check_enough("classes", class + 1, self.truth.classes())?;
        let labelled = |row| (self.probabilities.row(row)[class], self.truth[row] == class);
        Roc::from_labelled((0..self.truth.len()).map(labelled))
    }

    /// Where the classes are people, every row as a claim to be each of them.
    ///
    /// # Errors
    /// If there is one class only.
    pub fn verification(&self) -> Result<Verification> {
        let claim = |((row, class), &score)| Attempt::new(self.truth[row], class, score);
        Verification::new(self.probabilities().indexed_iter().map(claim))
    }

    fn rank(&self, row: usize) -> Rank {
        let (scores, truth) = (self.probabilities.row(row), self.truth[row]);
        let rank = Rank::of(scores, truth);
        match self.ties {
            Ties::Share => rank,
            Ties::First => {
                Rank { above: rank.above + Rank::of(&scores[..=truth], truth).tied, tied: 0 }
            }
        }
    }

    fn likeliest(&self, row: usize) -> Vec<usize> {
        let scores = self.probabilities.row(row);
        let (_, greatest) = stats::range(scores);
        let tied = (0..scores.len()).filter(|&class| scores[class] == greatest);
        match self.ties {
            Ties::Share => tied.collect(),
            Ties::First => tied.take(1).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use ndarray::array;

    use super::*;

    fn with_a_tie() -> Predictions {
        let probabilities =
            array![[0.6, 0.3, 0.1], [0.4, 0.4, 0.2], [0.1, 0.7, 0.2], [0.5, 0.2, 0.3]];
        let truth = Labels::from(vec![0, 1, 1, 2]);
        Predictions::new(probabilities, truth.clone(), truth).unwrap()
    }

    #[test]
    fn a_tie_is_shared_unless_the_first_class_is_to_take_it() {
        let shared = with_a_tie();
        assert_eq!(shared.confusion(), array![[1.0, 0.0, 0.0], [0.5, 1.5, 0.0], [1.0, 0.0, 0.0]]);
        assert_eq!((shared.accuracy().value, shared.accuracy().chance), (0.625, 0.5));
        assert_eq!((shared.top(2).value, shared.top(2).chance), (1.0, 0.75));

        let first = shared.with_ties(Ties::First);
        assert_eq!(first.confusion().row(1), array![1.0, 1.0, 0.0]);
        assert_eq!(first.accuracy().value, 0.5);
    }

    #[test]
    fn a_class_that_is_never_predicted_scores_zero_not_nan() {
        let scorecard = with_a_tie().scorecard().unwrap();
        let [first, _, never] = [0, 1, 2].map(|class| scorecard.classes[class].unwrap());
        assert_eq!((first.precision, first.recall, first.false_positive_rate), (0.4, 1.0, 0.5));
        assert_eq!((never.precision, never.f1, never.auc), (0.0, 0.0, 1.0));
        assert_eq!(scorecard.weighted.recall, 0.625);
    }

    #[test]
    fn a_nan_probability_is_named() {
        let truth = Labels::from(vec![1]);
        let error = Predictions::new(array![[0.5, f64::NAN]], truth.clone(), truth).unwrap_err();
        assert!(error.to_string().contains("`probability of class 1` has NaN in row 0"), "{error}");
    }
}
