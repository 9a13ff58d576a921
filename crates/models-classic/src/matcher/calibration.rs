//! From the experts' evidence to probabilities, by a conditional logit (McFadden 1974) in which
//! "nobody known" is one more choice.

use fitprint_core::stats;
use linfa_linalg::cholesky::SolveC;
use ndarray::{Array1, Array2, Axis, s};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::pooling;

/// How firmly the prior holds an expert's weight, and the two terms of "nobody known". A rehearsal
/// spans less time than the real job, and left to itself would trust what drifts too much.
const WEIGHT_PRECISION: f64 = 60.0;
const UNKNOWN_PRECISION: [f64; 2] = [0.5, 1.0];
/// The log odds that "nobody known" gets beyond its prior until a rehearsal shows otherwise: for
/// one row, and more for each further row's worth.
const PRIOR_UNKNOWN: [f64; 2] = [0.0, 0.3];

/// What the experts found on one probe.
pub(super) struct Evidence {
    /// The people who were looked at.
    pub(super) people: Vec<usize>,
    /// Each expert's (column) log likelihood ratio for each of them.
    pub(super) scores: Array2<f64>,
    /// How many people are known in all.
    pub(super) known: usize,
    /// How many rows the probe has.
    pub(super) rows: usize,
}

impl Evidence {
    /// The prior log odds of a stranger against one known person.
    fn stranger_odds(&self, strangers: f64) -> f64 {
        (strangers / (1.0 - strangers) * self.known as f64).ln()
    }

    /// What multiplies each parameter (column) for each choice. "Nobody known" comes last.
    fn design(&self) -> Array2<f64> {
        let (people, experts) = self.scores.dim();
        let mut design = Array2::zeros((people + 1, experts + 2));
        design.slice_mut(s![..people, ..experts]).assign(&self.scores);
        design[[people, experts]] = 1.0;
        design[[people, experts + 1]] = pooling::effective(self.rows.max(1)) - 1.0;
        design
    }
}

/// A probe whose answer is known.
pub(super) struct Trial {
    design: Array2<f64>,
    stranger_odds: f64,
    truth: usize,
    weight: f64,
}

impl Trial {
    /// A probe of `person`, or of a stranger, among probes of which a share are `strangers`.
    pub(super) fn new(
        evidence: &Evidence,
        person: Option<usize>,
        strangers: f64,
        weight: f64,
    ) -> Self {
        let truth = evidence
            .people
            .iter()
            .position(|&listed| Some(listed) == person)
            .unwrap_or(evidence.people.len());
        Self {
            design: evidence.design(),
            stranger_odds: evidence.stranger_odds(strangers),
            truth,
            weight,
        }
    }

    fn log_odds(&self, parameters: &Array1<f64>) -> Vec<f64> {
        let mut odds = self.design.dot(parameters).to_vec();
        odds[self.design.nrows() - 1] += self.stranger_odds;
        odds
    }

    /// Adds the negative log likelihood and its derivatives.
    fn add_to(&self, slope: &mut Slope, parameters: &Array1<f64>) {
        let mut shares = self.log_odds(parameters);
        stats::softmax(&mut shares);
        slope.loss -= self.weight * shares[self.truth].max(f64::MIN_POSITIVE).ln();
        let shares = Array1::from(shares);
        let mean = shares.dot(&self.design);
        slope.gradient.scaled_add(self.weight, &(&mean - &self.design.row(self.truth)));
        let likely: Vec<usize> =
            (0..shares.len()).filter(|&choice| shares[choice] > 1e-4).collect();
        let spread = (self.design.select(Axis(0), &likely) - &mean)
            * shares.select(Axis(0), &likely).sqrt().insert_axis(Axis(1));
        slope.hessian.scaled_add(self.weight, &spread.t().dot(&spread));
    }
}

/// A loss with its first and second derivatives.
struct Slope {
    loss: f64,
    gradient: Array1<f64>,
    hessian: Array2<f64>,
}

/// The experts' weights, then the two terms of "nobody known".
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Calibration(Array1<f64>);

impl Calibration {
    pub(super) fn new(weights: impl Iterator<Item = f64>) -> Self {
        Self(weights.chain(PRIOR_UNKNOWN).collect())
    }

    /// The log likelihood ratio of each person looked at against a stranger, and the log odds that
    /// a stranger has to begin with.
    pub(super) fn log_ratios(&self, evidence: &Evidence, strangers: f64) -> (Vec<f64>, f64) {
        let mut ratios = evidence.design().dot(&self.0).to_vec();
        let stranger = ratios.pop().expect("nobody known is always a choice");
        ratios.iter_mut().for_each(|ratio| *ratio -= stranger);
        (ratios, evidence.stranger_odds(strangers))
    }

    /// The likeliest parameters given the trials, with these as the prior. No weight goes negative.
    pub(super) fn refined_by(self, trials: &[Trial]) -> Self {
        let experts = self.0.len() - 2;
        let (mut best, mut slope) = (self.0.clone(), self.slope(trials, &self.0));
        let mut damping = 1.0;
        for _ in 0..40 {
            let mut next =
                &best - &(damping * newton_step(&slope, |at| at < experts && best[at] == 0.0));
            next.slice_mut(s![..experts]).mapv_inplace(|weight| weight.max(0.0));
            if (&next - &best).iter().all(|change| change.abs() < 5e-3) {
                break;
            }
            let there = self.slope(trials, &next);
            if there.loss < slope.loss {
                (best, slope, damping) = (next, there, 1.0);
            } else {
                damping /= 2.0;
            }
        }
        Self(best)
    }

    fn slope(&self, trials: &[Trial], parameters: &Array1<f64>) -> Slope {
        let count = parameters.len();
        let part = |trials: &[Trial]| {
            let mut slope = Slope {
                loss: 0.0,
                gradient: Array1::zeros(count),
                hessian: Array2::zeros((count, count)),
            };
            trials.iter().for_each(|trial| trial.add_to(&mut slope, parameters));
            slope
        };
        let precision: Array1<f64> =
            std::iter::repeat_n(WEIGHT_PRECISION, count - 2).chain(UNKNOWN_PRECISION).collect();
        let gradient = &precision * &(parameters - &self.0);
        let prior = Slope {
            loss: 0.5 * gradient.dot(&(parameters - &self.0)),
            gradient,
            hessian: Array2::from_diag(&precision),
        };
        // Fixed chunks, added in order, keep the sums the same at any thread count.
        let parts: Vec<Slope> = trials.par_chunks(128).map(part).collect();
        parts.into_iter().fold(prior, |sum, part| Slope {
            loss: sum.loss + part.loss,
            gradient: sum.gradient + part.gradient,
            hessian: sum.hessian + part.hessian,
        })
    }
}

/// The step to take off. A parameter that is at its bound and pressed against it stays.
fn newton_step(slope: &Slope, is_at_bound: impl Fn(usize) -> bool) -> Array1<f64> {
    let is_free = |&at: &usize| !(is_at_bound(at) && slope.gradient[at] > 0.0);
    let free: Vec<usize> = (0..slope.gradient.len()).filter(is_free).collect();
    let mut hessian = slope.hessian.select(Axis(0), &free).select(Axis(1), &free);
    let mut step = Array1::zeros(slope.gradient.len());
    if let Ok(solved) = hessian.solvec(&slope.gradient.select(Axis(0), &free).insert_axis(Axis(1)))
    {
        free.iter().zip(solved).for_each(|(&at, change)| step[at] = change);
    }
    step
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;
    use ndarray::array;

    use super::*;

    #[test]
    fn weights_follow_how_often_each_expert_is_right() {
        // The first expert backs person 0 by 1, who is right three times in four: a weight of ln 3.
        let evidence = |scores| Evidence { people: vec![0, 1], scores, known: 2, rows: 1 };
        let (first, second) =
            (evidence(array![[1.0, 0.0], [0.0, 0.0]]), evidence(array![[0.0, 1.0], [0.0, 0.0]]));
        // The second is wrong more often than right, and may not go below zero.
        let cases = [(&first, 0, 3e4), (&first, 1, 1e4), (&second, 0, 1e4), (&second, 1, 2e4)];
        let trials =
            cases.map(|(evidence, person, weight)| Trial::new(evidence, Some(person), 0.0, weight));
        let fitted = Calibration::new([0.3, 0.3].into_iter()).refined_by(&trials);
        assert_abs_diff_eq!(fitted.0[0], 3f64.ln(), epsilon = 0.01);
        assert_eq!(fitted.0.slice(s![1..]), array![0.0, PRIOR_UNKNOWN[0], PRIOR_UNKNOWN[1]]);
    }
}
