use fitprint_core::{Error, Labels, Result};
use serde::Serialize;

use crate::Roc;

/// How well one class is told from the rest, or a mean of that over classes.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Metrics {
    /// The share of rows taken for the class that are of it; 0 if none is taken for it.
    pub precision: f64,
    /// The share of the class's rows that are taken for it: the true positive rate.
    pub recall: f64,
    /// The share of other rows that are taken for the class.
    pub false_positive_rate: f64,
    /// The harmonic mean of precision and recall.
    pub f1: f64,
    /// The area under the ROC curve of the class's probability.
    pub auc: f64,
    /// The equal error rate on that curve, so under a threshold of the class's own.
    pub equal_error_rate: f64,
}

/// The metrics of every class.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Scorecard {
    /// Each class's metrics, unless it has no test rows.
    pub classes: Vec<Option<Metrics>>,
    /// Their means, weighted by the classes' test rows as in WEKA.
    pub weighted: Metrics,
}

/// The rows taken for one class. A shared tie counts in part.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Decisions {
    pub(crate) right: f64,
    pub(crate) all: f64,
}

impl Scorecard {
    /// Asks `judge` about each class that has rows.
    pub(crate) fn new(
        truth: &Labels,
        judge: impl Fn(usize) -> Result<(Decisions, Roc)>,
    ) -> Result<Self> {
        let (counts, rows) = (truth.counts(), truth.len() as f64);
        let tested = counts.iter().filter(|&&count| count > 0).count();
        Error::check_enough("classes with test rows", 2, tested)?;

        let measure = |class: usize| {
            let (Decisions { right, all }, roc) = judge(class)?;
            let own = counts[class] as f64;
            Ok(Metrics {
                precision: if all > 0.0 { right / all } else { 0.0 },
                recall: right / own,
                false_positive_rate: (all - right) / (rows - own),
                f1: 2.0 * right / (all + own),
                auc: roc.auc(),
                equal_error_rate: roc.equal_error().rate,
            })
        };
        let classes: Vec<Option<Metrics>> = (0..counts.len())
            .map(|class| (counts[class] > 0).then(|| measure(class)).transpose())
            .collect::<Result<_>>()?;

        let mean = |metric: fn(Metrics) -> f64| {
            let weigh =
                |(metrics, &count): (&Option<_>, _)| Some(metric((*metrics)?) * count as f64);
            classes.iter().zip(&counts).filter_map(weigh).sum::<f64>() / rows
        };
        let weighted = Metrics {
            precision: mean(|class| class.precision),
            recall: mean(|class| class.recall),
            false_positive_rate: mean(|class| class.false_positive_rate),
            f1: mean(|class| class.f1),
            auc: mean(|class| class.auc),
            equal_error_rate: mean(|class| class.equal_error_rate),
        };
        Ok(Self { classes, weighted })
    }
}
